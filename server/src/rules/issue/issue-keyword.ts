import { mayClose, type Description } from '../../analysis/analysis';
import { issueKey } from '../../analysis/context';
import { sectionOf, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD, type Reference } from '../../draft/references';
import { insert, remove, replace } from '../../text/edits';
import { covers, findCovering, matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { plainWords, quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { issueRule, offer, type Problem } from '../rule';
import { hedgeAround, lineAfter, reasonToKeepOpen, startsLine } from './references';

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
  const [, , , filler = '', bracket = '', lineBreak] = match;
  const { end } = matchSpan(match);
  const reference = findCovering(draft.references, end);
  // A keyword in a link's own text is part of some other change's title.
  if (reference && reference.start < match.index) return undefined;
  if (reference) {
    const written = textOf(draft.text, reference);
    return { reference, plain: written.startsWith('[') ? written.slice(written.indexOf('](') + 2, -1) : written };
  }
  const [written, name, digits] = UNLINKED.exec(draft.text.slice(end, end + 200)) ?? [];
  const isUnlinked = written !== undefined && !bracket && !lineBreak && !/^(?:issue|pr|bug)$/i.test(name ?? '');
  if (isUnlinked && startsLine(draft, match.index)) {
    const owner = context.repository?.split('/')[0];
    const repository = name && !name.includes('/') && owner ? `${owner}/${name}` : name;
    if (repository?.includes('/') === false) return undefined;
    const number = Number(digits);
    return {
      reference: { ...spanAt(end, written.length), repository, number },
      plain: `${repository ?? ''}#${number}`,
    };
  }
  // A bare number is an issue only if nothing follows that it could be counting.
  const hasHash = bracket.startsWith('#');
  const bare = hasHash && !lineBreak ? /^[1-9]\d{0,8}\b/ : /^[1-9]\d{1,8}(?=\.?\s*$|, )/;
  const number = bare.exec(lineAfter(draft, end))?.[0];
  if (number === undefined || (lineBreak && !hasHash)) return undefined;
  if (!hasHash && !/issue/i.test(filler) && !startsLine(draft, match.index)) return undefined;
  return { reference: { ...spanAt(end, number.length), number: Number(number) }, plain: `#${number}` };
}

function problemOf(draft: Draft, match: RegExpExecArray, { reference, plain }: Target): Problem {
  const [, typed = '', gap = '', filler, bracket = '', lineBreak] = match;
  const closer = { '(': ')', '<': '>', '#<': '>', '[': ']' }[bracket];
  const span = { start: match.index, end: reference.end + (closer && draft.text[reference.end] === closer ? 1 : 0) };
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

const wholeLine = (content: string): RegExp =>
  new RegExp(String.raw`^([ \t]{0,8}(?:[-*] )?)(${content})\.?[ \t]{0,40}$`, 'gim');

const LINKING = '(?:related to|refs?|part of)';
const NOT_APPLICABLE = wholeLine(String.raw`${CLOSING_KEYWORD}:? {0,3}# {0,2}n/a`);
const NUMBER = wholeLine(String.raw`(${LINKING}:? )?([1-9]\d{0,8})`);
/** What a search by title leaves if no issue is picked. One word after a closing keyword is a slot, for `issue-empty`. */
const WORDS = wholeLine(
  String.raw`${CLOSING_KEYWORD}:? #[a-z][\w-]{0,40}(?: [\w-]{1,40}){1,5}|(?:${LINKING}:? )?#[a-z][\w-]{0,40}(?: [\w-]{1,40}){0,5}|${LINKING}:? #`,
);

const spanOf = ({ index, 1: lead = '', 2: content = '' }: RegExpExecArray, origin = 0): Span =>
  spanAt(origin + index + lead.length, content.length);

/** Lines that are meant to name an issue and link nothing. */
function* unlinkedAnswers({ draft }: Description): Generator<Problem> {
  const { authored, text } = draft;
  const body = sectionOf(draft, 'issues')?.body ?? spanAt(0);
  const answer = trimmed(authored, body);
  const isWholeAnswer = ({ start, end }: Span): boolean =>
    covers(answer, start) && answer.end - answer.start <= end - start + 3;

  for (const span of matchesOf(NOT_APPLICABLE, authored).map((match) => spanOf(match))) {
    const [advice, fix] = isWholeAnswer(span)
      ? ['Write only `N/A`', offer('Write N/A', replace(span, 'N/A'))]
      : ['Remove it', offer('Remove it', removeWithLines(draft, span))];
    yield { span, message: `${quote(textOf(text, span))} links no issue. ${advice}.`, fixes: [fix] };
  }
  const section = textOf(authored, body);
  for (const match of matchesOf(NUMBER, section)) {
    const [span, { 3: keyword, 4: number = '' }] = [spanOf(match, body.start), match];
    // Beside other text, a number may be counting something, or belong to a keyword on the line above.
    if (keyword === undefined && !isWholeAnswer(span)) continue;
    const lines = (keyword === undefined ? ['Fixes ', 'Related to '] : [keyword]).map((lead) => `${lead}#${number}`);
    yield {
      span,
      message: `GitHub will not link a number without \`#\`. Write ${lines.map(quote).join(' or ')}.`,
      fixes: lines.map((it) => offer(`Write ${it}`, replace(span, it))),
    };
  }
  const words = matchesOf(WORDS, section).map((match) => spanOf(match, body.start));
  for (const span of words.filter(({ start }) => !findCovering(draft.headings, start)))
    yield { span, message: `${quote(textOf(text, span))} links no issue. Put the issue's number after \`#\`.` };
}

export const issueKeyword = issueRule({
  id: 'issue-keyword',
  severity: 'warning',
  summary:
    'A closing keyword is nearly right, as in `Fixes issue #1`, `Fixes 1` or `Fixes#1`, or stands alone in a code span or a comment; or an answer links nothing, as with `Fixes #N/A` or a bare number.',
  why: 'GitHub documents one form only: the keyword, an optional colon, a space and the reference, on one line.',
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
      const keyword = spanAt(match.index, match[1]?.length);
      // Within a sentence, "the fix (#1)" and "a fix for #1" are nouns, and "the closed #1" closes nothing.
      const isLoose = match[3]?.startsWith('for') === true || match[4] === '(' || match[5] !== undefined;
      if (/\b(?:the|an?) $/i.test(draft.authored.slice(Math.max(0, match.index - 5), match.index))) continue;
      if (isLoose && !startsLine(draft, match.index)) continue;
      if (hedgeAround(draft, keyword, target.reference) || reasonToKeepOpen(description, target.reference)) continue;
      yield problemOf(draft, match, target);
    }
  },
});
