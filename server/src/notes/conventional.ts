/** Reads a title in the form of Conventional Commits: `feat(pool)!: close idle cursors`. */
import { CommitParser } from 'conventional-commits-parser';
import { once } from '../text/lazy';
import { kindOfType, type ChangeKind } from './kinds';

export interface Conventional {
  kind: ChangeKind;
  scope?: string;
  isBreaking: boolean;
  /** The title after its prefix. */
  subject: string;
}

/** GitHub's limit for a title. */
const LONGEST_TITLE = 256;

const TYPE = String.raw`(\w[\w/.-]*)`;
/** `(pool)`. People also write `[pool]`. */
const SCOPE = String.raw`(?: ?[([]([^()[\]]*)[)\]])?`;
/** The mark of a breaking change belongs after the scope, but people also write `feat!(pool):`. */
const MARK = '(!)?';
const SUBJECT = String.raw`(\S.*)`;

const parser = once(
  () =>
    new CommitParser({
      headerPattern: new RegExp(`^${TYPE}${MARK}${SCOPE}${MARK}: +${SUBJECT}$`),
      headerCorrespondence: ['type', 'earlyMark', 'scope', 'mark', 'subject'],
      issuePrefixes: undefined,
      referenceActions: undefined,
      revertPattern: undefined,
    }),
);

/**
 * The parts of a title. It is undefined if the prefix is no known type, as in
 * `sql: close idle cursors`, and has no `!`.
 */
export function conventionalOf(title: string): Conventional | undefined {
  if (!title.includes(': ')) {
    return undefined;
  }
  const parsed = parser().parse(title.slice(0, LONGEST_TITLE));
  if (!parsed.type || !parsed.subject) {
    return undefined;
  }

  const subject = parsed.subject + title.slice(LONGEST_TITLE);
  const scope = parsed.scope ?? undefined;
  const isBreaking = parsed.earlyMark === '!' || parsed.mark === '!';
  const kind = kindOfType(parsed.type);
  if (kind !== undefined) {
    return { kind, scope, isBreaking, subject };
  }

  // In `sql!: drop cursors`, the word in the place of the type names a part of the project.
  if (isBreaking) {
    return { kind: 'other', scope: scope ?? parsed.type, isBreaking, subject };
  }
  return undefined;
}
