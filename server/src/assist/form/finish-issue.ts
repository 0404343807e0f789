/** What Tab makes of the words that are typed where an issue is asked for: `Fixes #12` of `12`. */
import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { ISSUE_KEYWORD, NO_ISSUE_SENTENCE } from '../../template/slots';
import { replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { covers, findCovering, findOverlapping, textOf, type Span } from '../../text/span';
import { issueAnswers } from '../completion/issues';

export interface IssueAnswer {
  edit: Edit;
  /** Whether the number is still to be typed. */
  isBegun?: boolean;
}

/**
 * A pattern for `Fixes #`, of which either part may be left out. `name` starts its groups' names.
 */
function leadPattern(name: string): string {
  const keyword = String.raw`(?<${name}Keyword>${ISSUE_KEYWORD}:?)(?: +|(?=[#\d])|$)`;
  return `(?:${keyword})?(?<${name}Sign>#*) ?`;
}

/** The author may type a lead of their own after the template's: `Fixes #Closes #12`. */
const ANSWER = new RegExp(`^${leadPattern('first')}${leadPattern('second')}(?<rest>.*)$`, 'is');
/** `12`, `12, 13`, `12 and #13`. */
const NUMBERS = /^[1-9]\d{0,8}(?:(?:,? and |, ?| )#?[1-9]\d{0,8})*$/;
/** `n`, `N/A`, `none`, `No issue.` */
const NO_ISSUE = /^(?:n|n\/?a?|no(?:ne| issues?)?)\.?$/i;

/** An answer taken apart into up to two leads like `Fixes #`, and the words after them. */
interface TypedIssue {
  /** The keyword that counts, which is the later one if there are two. */
  keyword?: string;
  hasSecondKeyword: boolean;
  hasFirstSign: boolean;
  hasSecondSign: boolean;
  /** Whether there is any keyword or `#`. */
  hasLead: boolean;
  rest: string;
}

function readAnswer(text: string): TypedIssue {
  const groups = ANSWER.exec(text)?.groups ?? {};
  const keyword = groups.secondKeyword ?? groups.firstKeyword;
  const hasFirstSign = Boolean(groups.firstSign);
  const hasSecondSign = Boolean(groups.secondSign);
  return {
    keyword,
    hasSecondKeyword: groups.secondKeyword !== undefined,
    hasFirstSign,
    hasSecondSign,
    hasLead: keyword !== undefined || hasFirstSign || hasSecondSign,
    rest: groups.rest ?? '',
  };
}

/** Whether words such as `Issue:` stand before an answer on its line. */
function followsLabel(draft: Draft, answer: Span): boolean {
  const lineStart = lineAt(draft.lines, answer.start).start;
  return /\p{L}{2}/u.test(draft.text.slice(lineStart, answer.start));
}

/** The keyword to write before a reference, with its blank. */
function keywordFor(draft: Draft, answer: Span, typed: TypedIssue): string {
  if (typed.keyword !== undefined) {
    return `${typed.keyword} `;
  }
  // After a label, a bare `#` is the template's way to link an issue without closing it.
  return typed.hasLead && followsLabel(draft, answer) ? '' : 'Fixes ';
}

/**
 * Says that there is no issue: `N/A` under a heading or after a label, and elsewhere a sentence.
 */
export function noIssue({ draft }: Description, answer: Span): Edit {
  const section = findCovering(draft.sections, answer.start);
  if (followsLabel(draft, answer) || section?.role === 'issues') {
    return replace(answer, 'N/A');
  }

  const hasFullStop = draft.text[answer.end] === '.';
  return replace(answer, hasFullStop ? NO_ISSUE_SENTENCE.slice(0, -1) : NO_ISSUE_SENTENCE);
}

/** The `#12` with which the text of a suggestion ends. */
export function listedIssue(listed = ''): string | undefined {
  return /#\d+$/.exec(listed)?.[0];
}

/**
 * The answer without the template's `Fixes #`, where that is in the way of `owner/name#1`, of an
 * address, or of a sentence that names an issue.
 */
function withoutFirstSign(draft: Draft, answer: Span, typed: TypedIssue): string | undefined {
  const rest = { start: answer.end - typed.rest.length, end: answer.end };
  const reference = draft.references.find(({ start }) => covers(rest, start));
  if (!reference || !typed.hasFirstSign || /^\d/.test(typed.rest)) {
    return undefined;
  }

  const isSentence = reference.start !== rest.start && !typed.hasSecondKeyword;
  return isSentence ? typed.rest : keywordFor(draft, answer, typed) + typed.rest;
}

/** Completes words that name no issue yet, from the list of issues or of the ways to answer. */
function completeWords(
  description: Description,
  answer: Span,
  typed: TypedIssue,
  listed?: string,
): IssueAnswer | undefined {
  if (!typed.hasLead) {
    // `fi` becomes `Fixes #`.
    const [suggestion] = issueAnswers(description, answer);
    return suggestion && { edit: replace(answer, suggestion.label), isBegun: true };
  }

  const keyword = keywordFor(description.draft, answer, typed);
  const issue = listedIssue(listed);
  if (issue !== undefined) {
    return { edit: replace(answer, keyword + issue) };
  }
  // `Fixes ##evict` loses the sign that was typed twice.
  if (typed.hasSecondSign) {
    return { edit: replace(answer, `${keyword}#${typed.rest}`) };
  }
  return undefined;
}

/**
 * Rewrites one line's answer, with its keyword, or gives `undefined` if it should stay as it is.
 * @param isAsTyped Whether the words must not be completed.
 * @param listed What the first suggestion writes, if a list was shown for the words.
 */
export function answerIssue(
  description: Description,
  answer: Span,
  isAsTyped: boolean,
  listed?: string,
): IssueAnswer | undefined {
  const { draft } = description;
  const typed = readAnswer(textOf(draft.text, answer));
  if (typed.rest === '') {
    return undefined;
  }

  if (NUMBERS.test(typed.rest)) {
    const keyword = keywordFor(draft, answer, typed);
    const numbers = typed.rest.match(/\d+/g) ?? [];
    const references = numbers.map((number) => `${keyword}#${number}`);
    return { edit: replace(answer, references.join(', ')) };
  }
  if (NO_ISSUE.test(typed.rest)) {
    return { edit: noIssue(description, answer) };
  }

  const cleared = withoutFirstSign(draft, answer, typed);
  if (cleared !== undefined) {
    return { edit: replace(answer, cleared) };
  }
  if (isAsTyped || findOverlapping(draft.references, answer)) {
    return undefined;
  }
  return completeWords(description, answer, typed, listed);
}
