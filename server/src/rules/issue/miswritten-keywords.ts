/** Finds closing keywords that are not joined to their issue as GitHub requires. */
import type { Description } from '../../analysis/analysis';
import { issueKey } from '../../analysis/context';
import type { Draft } from '../../draft/draft';
import { CLOSING_KEYWORD, type Reference } from '../../draft/references';
import { replace } from '../../text/edits';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { offer, type Problem } from '../rule';
import { lineAfter, shouldStayOpen, startsLine } from './references';

/** Spaces, bold marks and punctuation: the `:** ` of `**Fixes:** #1`. */
const GAP = String.raw`(?:\*\*|[ \t\u00a0:=>\u2013\u2014-]){0,6}`;
/** Words before the reference, as in `Fixes the issue #1` and `Fix for #1`. */
const FILLER = String.raw`(?:(?:the |this |an? )?(?:issues?|bugs?|ticket)|for)\b[ \t:]{0,4}`;
/** What opens `(#1)`, `<#1>`, `[#1]` or `#<1>`, or the first `#` of `##1` or `# 1`. */
const OPENER = String.raw`[(<]|\[(?=#\d+\](?!\())|#<|#[ \t]{0,3}(?=[#h\d\r\n])`;
/** A line break, with the next line's indentation and bullet. */
const LINE_BREAK = String.raw`[ \t]{0,8}\r?\n[ \t]{0,8}(?:[-*] )?`;
const ATTEMPT = new RegExp(
  String.raw`\b(?<keyword>${CLOSING_KEYWORD})(?![a-z])(?<gap>${GAP})` +
    `(?<filler>${FILLER})?(?<opener>${OPENER})?(?<lineBreak>${LINE_BREAK})?`,
  'gi',
);
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '<': '>', '#<': '>', '[': ']' };

/** The backtick that opens a code span around `#1`. */
const OPENING_BACKTICK = '`(?=#\\d+`)';
/** `gadgets`, `example/gadgets` or `github.com/example/gadgets`. */
const REPOSITORY = String.raw`(?:github\.com\/)?(?<name>[\w.-]+(?:\/[\w.-]+)?)`;
/** `#1` or `/issues/1`. */
const ISSUE = String.raw`(?:#|\/issues\/)(?<digits>[1-9]\d{0,8})\b`;
/**
 * What GitHub does not link: a reference in backticks, without its owner, or without `https://`.
 */
const UNLINKED_REFERENCE = new RegExp(`^(?:${OPENING_BACKTICK}|${REPOSITORY})${ISSUE}\`?`);
/** In `issue#1` the word is not a repository's name. */
const NOT_A_REPOSITORY = /^(?:issue|pr|bug)$/i;

const NUMBER = /^[1-9]\d{0,8}\b/;
/** A number that ends its line or its clause, so that it counts nothing, unlike `12 leaks`. */
const FINAL_NUMBER = /^[1-9]\d{1,8}(?=\.?\s*$|, )/;
const ENDS_IN_ARTICLE = /\b(?:the|an?) $/i;

/** A closing keyword and what the author put after it. A part that is absent is empty. */
interface ClosingAttempt extends Span {
  keyword: string;
  gap: string;
  filler: string;
  opener: string;
  lineBreak: string;
}

/** The issue that an attempt is meant to close. */
interface IntendedIssue {
  reference: Reference;
  /** The reference in a form that GitHub reads after a keyword. */
  plain: string;
}

function attemptOf(match: RegExpExecArray): ClosingAttempt {
  const { keyword = '', gap = '', filler = '', opener = '', lineBreak = '' } = match.groups ?? {};
  return { keyword, gap, filler, opener, lineBreak, ...matchSpan(match) };
}

/** A reference's text, or the URL of one that is written as `[#1](url)`. */
function withoutLinkMarkup(written: string): string {
  if (!written.startsWith('[')) {
    return written;
  }
  return written.slice(written.indexOf('](') + 2, -1);
}

/** The issue in a line such as `Fixes gadgets#1`, whose reference GitHub does not link. */
function unlinkedIssue(
  { draft, context }: Description,
  attempt: ClosingAttempt,
): IntendedIssue | undefined {
  if (attempt.opener || attempt.lineBreak) {
    return undefined;
  }
  const match = UNLINKED_REFERENCE.exec(draft.text.slice(attempt.end, attempt.end + 200));
  if (!match || !startsLine(draft, attempt.start)) {
    return undefined;
  }
  const { name, digits } = match.groups ?? {};
  if (NOT_A_REPOSITORY.test(name ?? '')) {
    return undefined;
  }

  let repository = name;
  if (name !== undefined && !name.includes('/')) {
    const owner = context.repository?.split('/')[0];
    if (!owner) {
      return undefined;
    }
    repository = `${owner}/${name}`;
  }
  const number = Number(digits);
  return {
    reference: { ...spanAt(attempt.end, match[0].length), repository, number },
    plain: `${repository ?? ''}#${number}`,
  };
}

/** The issue in `Fixes # 12`, `Fixes 12` or `This fixes issue 12`. */
function bareNumberIssue(draft: Draft, attempt: ClosingAttempt): IntendedIssue | undefined {
  const hasHash = attempt.opener.startsWith('#');
  if (attempt.lineBreak && !hasHash) {
    return undefined;
  }
  const pattern = hasHash && !attempt.lineBreak ? NUMBER : FINAL_NUMBER;
  const digits = pattern.exec(lineAfter(draft, attempt.end))?.[0];
  if (digits === undefined) {
    return undefined;
  }

  const isAboutIssue = hasHash || /issue/i.test(attempt.filler) || startsLine(draft, attempt.start);
  if (!isAboutIssue) {
    return undefined;
  }
  return {
    reference: { ...spanAt(attempt.end, digits.length), number: Number(digits) },
    plain: `#${digits}`,
  };
}

function intendedIssue(
  description: Description,
  attempt: ClosingAttempt,
): IntendedIssue | undefined {
  const { draft } = description;
  const reference = findCovering(draft.references, attempt.end);
  if (!reference) {
    return unlinkedIssue(description, attempt) ?? bareNumberIssue(draft, attempt);
  }

  // A keyword in a link's own text is part of some other change's title.
  if (reference.start < attempt.start) {
    return undefined;
  }
  return { reference, plain: withoutLinkMarkup(textOf(draft.text, reference)) };
}

/** Whether the keyword is an ordinary word, as in "the closed #1" or "one more fix for #1". */
function isOrdinaryWord(draft: Draft, attempt: ClosingAttempt): boolean {
  const before = draft.authored.slice(Math.max(0, attempt.start - 5), attempt.start);
  if (ENDS_IN_ARTICLE.test(before)) {
    return true;
  }

  const isLooselyJoined =
    attempt.filler.startsWith('for') || attempt.opener === '(' || attempt.lineBreak !== '';
  return isLooselyJoined && !startsLine(draft, attempt.start);
}

/** Whether GitHub may well read the form, as with `Fixes#1`, `**Fixes** #1` or a Markdown link. */
function isUndocumentedForm(attempt: ClosingAttempt, writtenReference: string): boolean {
  const { gap, filler, opener, lineBreak } = attempt;
  if (filler || lineBreak) {
    return false;
  }
  const lacksSpace = gap === '' || gap === ':';
  return lacksSpace || gap.startsWith('**') || opener === '<' || writtenReference.startsWith('[');
}

function effectOf(attempt: ClosingAttempt, writtenReference: string): string {
  if (attempt.gap.includes('\u00a0')) {
    return 'GitHub may not close this issue, because a non-breaking space follows the keyword.';
  }
  if (isUndocumentedForm(attempt, writtenReference)) {
    return 'GitHub may not close this issue, because its documentation does not cover this form.';
  }
  return 'GitHub will not close this issue, because a plain reference must come straight after the keyword.';
}

function problemOf(
  draft: Draft,
  attempt: ClosingAttempt,
  { reference, plain }: IntendedIssue,
): Problem {
  const span = { start: attempt.start, end: reference.end };
  const closer = CLOSERS[attempt.opener];
  if (closer && draft.text[span.end] === closer) {
    span.end += 1;
  }

  const mended = `${attempt.keyword} ${plain}`;
  // Bold text that ended after the keyword now ends after the reference.
  const boldEnd = attempt.gap.includes('**') ? '**' : '';
  const effect = effectOf(attempt, textOf(draft.text, reference));
  return {
    span,
    message: `${effect} Write ${quote(mended)}.`,
    fixes: [offer(`Write ${mended}`, replace(span, mended + boldEnd))],
  };
}

/** Attempts such as `Fixes issue #1`. `closed` has the keys of the issues that do close. */
export function* miswrittenKeywords(
  description: Description,
  closed: ReadonlySet<string>,
): Generator<Problem> {
  const { draft, context } = description;
  for (const match of matchesOf(ATTEMPT, draft.authored)) {
    const attempt = attemptOf(match);
    const issue = intendedIssue(description, attempt);
    if (!issue || closed.has(issueKey(context, issue.reference))) {
      continue;
    }
    if (isOrdinaryWord(draft, attempt)) {
      continue;
    }

    const keyword = spanAt(attempt.start, attempt.keyword.length);
    if (shouldStayOpen(description, keyword, issue.reference)) {
      continue;
    }
    yield problemOf(draft, attempt, issue);
  }
}
