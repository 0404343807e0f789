/** Turns what is typed at the form's stop for issues into the line that was meant. */
import type { Answer } from '../../../common/form';
import type { Description } from '../analysis/analysis';
import { sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { spanAt, textOf, touches, type Span } from '../text/span';
import { issueAnswers } from './issue-completion';

const KEYWORD = String.raw`(?:${CLOSING_KEYWORD}|refs?|related to):? {0,3}`;
const LEAD = new RegExp(String.raw`\b${KEYWORD}#?$`, 'i');
/** A keyword and `#`, either of which may be left out, and what follows. */
const ANSWER = new RegExp(String.raw`^(${KEYWORD}(?=[#\d]|(?<= )))?(#*) ?(.*)$`, 'is');
const NUMBERS = /^[1-9]\d{0,8}(?:(?:,? and |, ?| )#?[1-9]\d{0,8})*$/;
const NO_ISSUE = /^(?:n\/?a?|no(?:ne| issues?)?)\.?$/i;

/** `N/A` answers a section or a label such as `Issue:`. Elsewhere it would answer nothing, so the slot only goes. */
function noIssue({ draft }: Description, slot: Span): Edit {
  const body = sectionOf(draft, 'issues')?.body;
  const isAsked =
    (body !== undefined && touches(body, slot.start)) || lineAt(draft.lines, slot.start).start < slot.start;
  return replace(slot, isAsked ? 'N/A' : '');
}

/** The keyword, with any `#`, that stands before an offset. */
function leadBefore({ text, lines }: Draft, offset: number): Span {
  const { length } = LEAD.exec(text.slice(lineAt(lines, offset).start, offset))?.[0] ?? '';
  return spanAt(offset - length, length);
}

/** `typed` lies on one line. `listed` is the first row of a list that has been shown for its words. */
export function answerIssue(description: Description, typed: Span, isDismissed: boolean, listed?: string): Answer {
  const { draft } = description;
  const lead = leadBefore(draft, typed.start);
  const whole = { start: lead.start, end: typed.end };
  const given = textOf(draft.text, lead);
  const [, own, hash = '', rest = ''] = ANSWER.exec(textOf(draft.text, typed)) ?? [];
  const keyword = `${(own ?? (given || 'Fixes')).replace(/[ #]+$/, '')} `;
  const write = (line: string): Answer => ({
    edit: line.startsWith(given) ? replace(typed, line.slice(given.length)) : replace(whole, line),
  });

  if (NUMBERS.test(rest))
    return write(
      rest
        .match(/\d+/g)
        ?.map((number) => `${keyword}#${number}`)
        .join(', ') ?? '',
    );
  if (NO_ISSUE.test(rest) || (rest === '' && !isDismissed)) return { edit: noIssue(description, whole) };
  const named = draft.references.find(({ start }) => touches(typed, start));
  if (named && given !== '' && !/^\d/.test(rest))
    return write(
      own === undefined && named.start === typed.end - rest.length ? keyword + rest : textOf(draft.text, typed),
    );
  if (named) return {};
  const isSearch = given !== '' || hash !== '';
  const found = /#\d+$/.exec(listed ?? '')?.[0];
  if (isSearch && !isDismissed && found !== undefined) return write(keyword + found);
  if (given !== '' && hash !== '') return write(`${keyword}#${rest}`);
  if (isDismissed) return {};
  const [begun] = given === '' && own === undefined ? issueAnswers(description, typed) : [];
  return begun ? { edit: replace(typed, begun.label), isBegun: true } : {};
}
