import { mayClose, type Description } from '../../analysis/analysis';
import { issueKey } from '../../analysis/context';
import { sectionOf } from '../../draft/draft';
import { CLOSING_KEYWORD, type Reference } from '../../draft/references';
import { insert, remove, replace } from '../../text/edits';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, type Span } from '../../text/span';
import { plainWords, quote } from '../../text/words';
import { offer, SOURCES, type Problem, type Rule } from '../rule';
import { unlinkedAnswers } from './unlinked-answers';
import { hedgeAround, lineAfter, reasonToKeepOpen, startsLine } from './wording';

/** A keyword, then what authors put between it and a reference. */
const ATTEMPT = new RegExp(
  String.raw`\b(${CLOSING_KEYWORD})(?![a-z])((?:\*\*|[ \t\u00a0:=>\u2013\u2014-]){0,6})((?:(?:the |this |an? )?(?:issues?|bugs?|ticket)|for)\b[ \t:]{0,4})?([(<]|\[(?=#\d+\](?!\())|#<|#[ \t]{0,3}(?=[#h\d\r\n]))?([ \t]{0,8}\r?\n[ \t]{0,8}(?:[-*] )?)?`,
  'gi',
);

/** What GitHub does not link: a reference in backticks, without its owner, or as a URL without its scheme. */
const UNLINKED = /^(?:`(?=#\d+`)|(?:github\.com\/)?([\w.-]+(?:\/[\w.-]+)?))(?:#|\/issues\/)([1-9]\d{0,8})\b`?/;

interface Target {
  reference: Reference;
  /** How to write it plainly. */
  plain: string;
}

function targetAt({ draft, context }: Description, match: RegExpExecArray): Target | undefined {
  const { end } = matchSpan(match);
  const reference = findCovering(draft.references, end);
  // A keyword in a link's own text is part of some other change's title.
  if (reference && reference.start < match.index) return undefined;
  if (reference) {
    const written = textOf(draft.text, reference);
    return { reference, plain: written.startsWith('[') ? written.slice(written.indexOf('](') + 2, -1) : written };
  }
  const [written, name, digits] = UNLINKED.exec(draft.text.slice(end, end + 200)) ?? [];
  if (
    written !== undefined &&
    !match[4] &&
    !match[5] &&
    !/^(?:issue|pr|bug)$/i.test(name ?? '') &&
    startsLine(draft, match.index)
  ) {
    const owner = context.repository?.split('/')[0];
    const repository = name && !name.includes('/') && owner ? `${owner}/${name}` : name;
    const target = { start: end, end: end + written.length, repository, number: Number(digits) };
    return repository?.includes('/') === false
      ? undefined
      : { reference: target, plain: `${repository ?? ''}#${target.number}` };
  }
  // A bare number is an issue only if nothing follows that it could be counting.
  const hasHash = match[4]?.startsWith('#') ?? false;
  const number = (hasHash && !match[5] ? /^[1-9]\d{0,8}\b/ : /^[1-9]\d{1,8}(?=\.?\s*$|, )/).exec(
    lineAfter(draft, end),
  )?.[0];
  const isAnnounced = hasHash || /issue/i.test(match[3] ?? '') || startsLine(draft, match.index);
  if (number === undefined || !isAnnounced || (match[5] && !hasHash)) return undefined;
  return { reference: { start: end, end: end + number.length, number: Number(number) }, plain: `#${number}` };
}

function problemOf(
  { draft }: Description,
  match: RegExpExecArray,
  keyword: Span,
  { reference, plain }: Target,
): Problem {
  const [, typed = '', gap = '', filler, bracket = '', lineBreak] = match;
  const closer = { '(': ')', '<': '>', '#<': '>', '[': ']' }[bracket];
  const span = { start: keyword.start, end: reference.end + (closer && draft.text[reference.end] === closer ? 1 : 0) };
  const written = textOf(draft.text, reference);
  const isUndocumented =
    !filler && !lineBreak && (written.startsWith('[') || /^(?::|\*\*.*|)$/.test(gap) || bracket === '<');
  const mended = `${typed} ${plain}`;
  const bold = gap.includes('**') ? '**' : '';
  const effect = gap.includes('\u00a0')
    ? 'GitHub may not close this issue, because a non-breaking space follows the keyword.'
    : isUndocumented
      ? 'GitHub may not close this issue, because its documentation does not cover this form.'
      : 'GitHub will not close this issue, because a plain reference must come straight after the keyword.';
  return {
    span,
    message: `${effect} Write ${quote(mended)}.`,
    fixes: [offer(`Write ${mended}`, replace(span, mended + bold))],
  };
}

/** A line that is only a keyword and a number, in a code span or as all that a comment's line says. */
const HIDDEN = new RegExp(
  String.raw`^([ \t]{0,8}(?:[-*] )?)(?:\x60(${CLOSING_KEYWORD}:? #([1-9]\d{0,8}))\x60|(?:<!-- ?)?(${CLOSING_KEYWORD}:? #([1-9]\d{0,8}))(?: ?-->)?)\.?[ \t]{0,8}$`,
  'gim',
);
const SAMPLE_NUMBER = /^123(?:4(?:56?)?)?$/;

function* hidden({ draft, context, profile }: Description, closed: ReadonlySet<string>): Generator<Problem> {
  const matches = draft.text.includes(' #') ? matchesOf(HIDDEN, draft.text) : [];
  const section = matches.length > 0 && sectionOf(draft, 'issues');
  // The author has said in plain view that there is no issue.
  if (section && /^(?:none|n a)$/.test(plainWords(textOf(draft.authored, section.body)))) return;
  for (const match of matches) {
    const [line, lead = '', inCode, , inComment] = match;
    const [words = '', number = ''] = [inCode ?? inComment, match[3] ?? match[5]];
    const span = spanAt(match.index + line.indexOf(words), words.length);
    const comment = findCovering(draft.comments, span.start);
    const isHidden =
      inCode === undefined ? comment?.closed === true : !comment && !findCovering(draft.codeBlocks, span.start);
    if (!isHidden || SAMPLE_NUMBER.test(number) || profile.template.includes(words)) continue;
    if (closed.has(issueKey(context, { number: Number(number) }))) continue;
    const whole = spanAt(match.index + lead.length, line.trimEnd().length - lead.length);
    const isOwnComment = comment !== undefined && comment.start >= whole.start && comment.end <= whole.end;
    const fix =
      comment && !isOwnComment
        ? offer('Move it out of the comment', remove(span), insert(comment.end, `\n${words}`))
        : offer(`Write ${words}`, replace(whole, words));
    yield {
      span,
      message: `GitHub will not close this issue, because it does not read ${comment ? 'comments' : 'code'}. Write it as plain text.`,
      fixes: [fix],
    };
  }
}

export const issueKeyword: Rule = {
  id: 'issue-keyword',
  group: 'issue',
  severity: 'warning',
  scope: 'all',
  summary:
    'A closing keyword is nearly right, as in `Fixes issue #1`, `Fixes 1` or `Fixes#1`, or stands alone in a code span or a comment; or an answer links nothing, as with `Fixes #N/A` or a bare number.',
  why: 'GitHub documents one form only: the keyword, an optional colon, a space and the reference, on one line.',
  source: SOURCES.closingKeywords,
  fix: 'Offered: the plain form.',
  examples: [{ wrong: 'Closes issue #77', right: 'Closes #77' }],
  *check(description) {
    const { draft, context, closing } = description;
    yield* unlinkedAnswers(description);
    if (!mayClose(draft, context)) return;
    const closed = new Set(closing.map((reference) => issueKey(context, reference)));
    yield* hidden(description, closed);
    for (const match of matchesOf(ATTEMPT, draft.authored)) {
      const target = targetAt(description, match);
      if (!target || closed.has(issueKey(context, target.reference))) continue;
      const keyword = { start: match.index, end: match.index + (match[1]?.length ?? 0) };
      // Within a sentence, "the fix (#1)" and "a fix for #1" are nouns, and "the closed #1" closes nothing.
      const isLoose = match[3]?.startsWith('for') === true || match[4] === '(' || match[5] !== undefined;
      if (/\b(?:the|an?) $/i.test(draft.authored.slice(Math.max(0, match.index - 5), match.index))) continue;
      if (isLoose && !startsLine(draft, match.index)) continue;
      if (hedgeAround(draft, keyword, target.reference) || reasonToKeepOpen(description, target.reference)) continue;
      yield problemOf(description, match, keyword, target);
    }
  },
};
