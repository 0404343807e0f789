/** A title in the form of Conventional Commits. */
import { CommitParser } from 'conventional-commits-parser';
import { once } from '../text/lazy';
import { kindOfType, type Kind } from './kinds';

export interface Conventional {
  kind: Kind;
  scope?: string;
  isBreaking: boolean;
  subject: string;
}

/** GitHub's limit for a title. */
const LONGEST_TITLE = 256;

const parser = once(
  () =>
    new CommitParser({
      // People also write `feat!(pool):` and `fix[pool]:`.
      headerPattern: /^(\w[\w/.-]*)(!)?(?: ?[([]([^()[\]]*)[)\]])?(!)?: +(\S.*)$/,
      headerCorrespondence: ['type', 'earlyMark', 'scope', 'mark', 'subject'],
      issuePrefixes: undefined,
      referenceActions: undefined,
      revertPattern: undefined,
    }),
);

/** Nothing where the prefix is no known type, as in `sql: close idle cursors`, unless `!` follows it. */
export function conventionalOf(title: string): Conventional | undefined {
  if (!title.includes(': ')) return undefined;
  const head = title.slice(0, LONGEST_TITLE);
  const { type, scope, earlyMark, mark, subject: start } = parser().parse(head);
  if (!type || !start) return undefined;
  const subject = start + title.slice(head.length);
  const isBreaking = [earlyMark, mark].includes('!');
  const kind = kindOfType(type);
  if (kind !== undefined) return { kind, scope: scope ?? undefined, isBreaking, subject };
  return isBreaking ? { kind: 'other', scope: scope ?? type, isBreaking, subject } : undefined;
}
