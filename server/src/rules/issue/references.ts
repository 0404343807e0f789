/** What the rules on issues ask about a reference: the words around it, and what GitHub says of it. */
import type { Issue } from '../../../../common/github/types';
import type { Description } from '../../analysis/analysis';
import { issueKey, issueName, type IssueFact } from '../../analysis/context';
import type { Draft } from '../../draft/draft';
import type { Reference } from '../../draft/references';
import { replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { offer, type Example, type Fix } from '../rule';

const WINDOW = 80;

/** The prose of a line before an offset, as far back as any phrase that matters. */
export const lineBefore = ({ prose, lines }: Draft, offset: number): string =>
  prose.slice(Math.max(lineAt(lines, offset).start, offset - WINDOW), offset);

export const lineAfter = ({ prose, lines }: Draft, offset: number): string =>
  prose.slice(offset, Math.min(lineAt(lines, offset).end, offset + WINDOW));

/** Whether only a list marker, a quote mark or a heading stands before the offset on its line. */
export const startsLine = (draft: Draft, offset: number): boolean =>
  /^[\s>*_+-]*$/.test(draft.authored.slice(offset - lineBefore(draft, offset).length, offset));

const HEDGE_BEFORE =
  /(?:(?<![a-z])(?:not|never|cannot|partial(?:ly)?|partly|in part|mostly|almost|may|might|helps?|towards?|previously|already|step to|part of the)|n['’]t|\b(?:follow[ -]?up|later|future|next|separate|another)(?: \w+)? (?:will|to|should))[*_]{0,3}[ -](?:[*_]{0,3}(?:yet|fully|completely|entirely|really|actually|quite|to|intended|meant|going|a|be|also)[*_]{0,3} ){0,3}[*_]{0,3}$/i;
const HEDGE_AFTER =
  /^[\s,(*_]*(?:but )?(?:only )?(?:(?:partial(?:ly)?|partly|in part)\b(?!\s+\w)|part 1\b|first (?:part|step)\b)/i;

/** The words around a keyword and its reference which say that the issue is not done. */
export function hedgeAround(draft: Draft, keyword: Span, reference: Span): Span | undefined {
  const before = HEDGE_BEFORE.exec(lineBefore(draft, keyword.start));
  if (before) {
    const wordStart = /[a-z]*$/i.exec(before.input.slice(0, before.index))?.[0].length ?? 0;
    return { start: keyword.start - before[0].length - wordStart, end: reference.end };
  }
  const after = HEDGE_AFTER.exec(lineAfter(draft, reference.end));
  return after ? { start: keyword.start, end: reference.end + after[0].length } : undefined;
}

/** Why a project keeps this issue open, if it does. */
export function reasonToKeepOpen({ profile, outcome, context }: Description, reference: Reference): string | undefined {
  const { repositories, kinds } = profile.keepOpen;
  if (repositories.includes((reference.repository ?? context.repository ?? '').toLowerCase()))
    return 'an enhancement issue stays open until the feature is stable';
  const kind = kinds.find((name) => outcome.labels.includes(`kind/${name}`));
  return kind && `a \`kind/${kind}\` issue stays open until the test has proved stable`;
}

/** Replaces the closing keyword with a word that only links. */
export function linkOnly(draft: Draft, keyword: Span): Fix {
  const typed = textOf(draft.text, keyword);
  const ending = /s$/i.test(typed) ? 'es' : /d$/i.test(typed) ? 'ed' : '';
  const word = startsLine(draft, keyword.start) ? 'Related to' : `address${ending}`;
  return offer(`Write "${word}"`, replace(keyword, word));
}

/** The closing references of which GitHub has given an answer. */
export function answered({ closing, context }: Description): { reference: Reference; name: string; fact: IssueFact }[] {
  return closing.flatMap((reference) => {
    const fact = context.issues?.get(issueKey(context, reference));
    return fact ? { reference, name: issueName(context, reference), fact } : [];
  });
}

const OPEN_ISSUE: Issue = {
  repository: 'example/gadgets',
  number: 77,
  isPull: false,
  title: 'The cache leaks',
  state: 'open',
  author: null,
  createdAt: '2026-01-01T00:00:00Z',
  labels: [],
  body: '',
};

/** For examples: what GitHub says of `#77`. */
export const givenIssue = (text: string, fact: 'absent' | Partial<Issue>): Example['given'] => ({
  text,
  context: { issues: new Map([['#77', fact === 'absent' ? fact : { ...OPEN_ISSUE, ...fact }]]) },
});
