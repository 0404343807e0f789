/**
 * What the rules on issues ask about a reference: the words around it, and what GitHub says of it.
 */
import type { Issue } from '../../../../common/github/types';
import type { Description } from '../../analysis/analysis';
import { issueKey, issueName, type IssueFact } from '../../analysis/context';
import type { Draft } from '../../draft/draft';
import type { Reference } from '../../draft/references';
import { replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { offer, type Example, type Fix } from '../rule';

/** No phrase that the rules look for is longer. The limit keeps a very long line quick. */
const LONGEST_PHRASE = 80;

/** The prose just before an offset, on the same line. */
export function lineBefore({ prose, lines }: Draft, offset: number): string {
  const start = Math.max(lineAt(lines, offset).start, offset - LONGEST_PHRASE);
  return prose.slice(start, offset);
}

/** The prose just after an offset, on the same line. */
export function lineAfter({ prose, lines }: Draft, offset: number): string {
  const end = Math.min(lineAt(lines, offset).end, offset + LONGEST_PHRASE);
  return prose.slice(offset, end);
}

/** Whether only bullets, quote marks, emphasis or the template's words are before an offset. */
export function startsLine(draft: Draft, offset: number): boolean {
  const start = offset - lineBefore(draft, offset).length;
  return /^[\s>*_+-]*$/.test(draft.authored.slice(start, offset));
}

const NEGATION = 'not|never|cannot';
const PARTLY = 'partial(?:ly)?|partly|in part';
const UNFINISHED = 'mostly|almost|may|might|helps?|towards?|step to|part of the';
const DONE_BEFORE = 'previously|already';
/** "a follow-up will" or "another PR to". */
const DONE_LATER = String.raw`\b(?:follow[ -]?up|later|future|next|separate|another)(?: \w+)? (?:will|to|should)`;
const HEDGE = `(?<![a-z])(?:${NEGATION}|${PARTLY}|${UNFINISHED}|${DONE_BEFORE})|n['’]t|${DONE_LATER}`;
/** The words that may part a hedge from its keyword, as in "not yet meant to fix". */
const BETWEEN =
  'yet|fully|completely|entirely|really|actually|quite|to|intended|meant|going|a|be|also';
const EMPHASIS = '[*_]{0,3}';
/** The end of a text such as "This does **not** fully ", before a keyword. */
const HEDGE_BEFORE = new RegExp(
  `(?:${HEDGE})${EMPHASIS}[ -](?:${EMPHASIS}(?:${BETWEEN})${EMPHASIS} ){0,3}${EMPHASIS}$`,
  'i',
);

/** "partially" with no word after it, "part 1" or "first step". */
const ONLY_A_PART = String.raw`(?:${PARTLY})\b(?!\s+\w)|part 1\b|first (?:part|step)\b`;
/** The start of a text such as " (but only partly)", after a reference. */
const HEDGE_AFTER = new RegExp(String.raw`^[\s,(*_]*(?:but )?(?:only )?(?:${ONLY_A_PART})`, 'i');

/**
 * Finds a hedge: words beside a keyword which say that the issue is not done, as in "does not
 * fix #1". The span covers the hedge, the keyword and the reference.
 */
export function hedgeAround(draft: Draft, keyword: Span, reference: Span): Span | undefined {
  const textBefore = lineBefore(draft, keyword.start);
  const before = HEDGE_BEFORE.exec(textBefore);
  if (before) {
    // In "doesn't" the match starts at "n't", and the span takes in the whole word.
    const startOfWord = /[a-z]*$/i.exec(textBefore.slice(0, before.index))?.[0] ?? '';
    return { start: keyword.start - before[0].length - startOfWord.length, end: reference.end };
  }

  const after = HEDGE_AFTER.exec(lineAfter(draft, reference.end));
  if (!after) {
    return undefined;
  }
  return { start: keyword.start, end: reference.end + after[0].length };
}

/** Why the project keeps an issue open after the merge, if it does. */
export function reasonToKeepOpen(
  { profile, outcome, context }: Description,
  reference: Reference,
): string | undefined {
  const { repositories, kinds } = profile.keepOpen;
  const repository = reference.repository ?? context.repository ?? '';
  if (repositories.includes(repository.toLowerCase())) {
    return 'an enhancement issue stays open until the feature is stable';
  }

  const kind = kinds.find((name) => outcome.labels.includes(`kind/${name}`));
  return kind && `a \`kind/${kind}\` issue stays open until the test has proved stable`;
}

/** Whether the author's words or the project's custom say that an issue is not to be closed. */
export function shouldStayOpen(
  description: Description,
  keyword: Span,
  reference: Reference,
): boolean {
  const isHedged = hedgeAround(description.draft, keyword, reference) !== undefined;
  return isHedged || reasonToKeepOpen(description, reference) !== undefined;
}

/** The form of "address" that stands for a keyword, such as "addresses" for "fixes". */
function formOfAddress(keyword: string): string {
  if (/s$/i.test(keyword)) {
    return 'addresses';
  }
  if (/d$/i.test(keyword)) {
    return 'addressed';
  }
  return 'address';
}

/** Replaces a closing keyword with a word that only links. */
export function linkOnly(draft: Draft, keyword: Span): Fix {
  const typed = textOf(draft.text, keyword);
  const word = startsLine(draft, keyword.start) ? 'Related to' : formOfAddress(typed);
  return offer(`Write "${word}"`, replace(keyword, word));
}

interface LookedUpIssue {
  reference: Reference;
  /** The issue's name for messages, such as `#77`. */
  name: string;
  fact: IssueFact;
}

/** The issues that the description closes, and about which GitHub has answered. */
export function lookedUpIssues({ closing, context }: Description): LookedUpIssue[] {
  const issues: LookedUpIssue[] = [];
  for (const reference of closing) {
    const fact = context.issues?.get(issueKey(context, reference));
    if (fact) {
      issues.push({ reference, name: issueName(context, reference), fact });
    }
  }
  return issues;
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

/** The setting of a rule's example in which GitHub gives this answer about `#77`. */
export function givenIssue(text: string, answer: 'absent' | Partial<Issue>): Example['given'] {
  const fact = answer === 'absent' ? answer : { ...OPEN_ISSUE, ...answer };
  return { text, context: { issues: new Map([['#77', fact]]) } };
}
