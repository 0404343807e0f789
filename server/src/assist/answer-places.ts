/** Where a template wants its description, its issues and its commands. */
import { isGiven } from '../draft/command-lines';
import { sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { addCommand, appendParagraph, toLineEnd } from '../rules/placement';
import { insert, replace, type Edit } from '../text/edits';
import { spanAt, textOf, type Span } from '../text/span';

/** A few characters, or longer words in brackets. */
const SAMPLE = String.raw`.{0,20}|[<[({][^<>[\](){}\n]{1,60}[>\])}][^\w\n]{0,8}`;
const ISSUE_SLOT = new RegExp(
  String.raw`^((?:[-*] )?|(?:\w{1,20} ){0,2}\w{1,20}: )(${CLOSING_KEYWORD}:? {0,3}#)(?! ?[1-9]| ?n/?a\b| ?none\b)(${SAMPLE})$`,
  'im',
);

const ASKS_WHAT = /^(?:descri|summar|what (?:is |has )?change)/i;

/** A closing keyword that names no issue, as in `Fixes #xxx`. */
interface IssueSlot extends Span {
  /** What stands for the number. */
  sample: Span;
  /** Whether it follows a label such as `Issue Number:`, on whose line a check may look for the issues. */
  isLabelled: boolean;
}

export function findIssueSlot({ authored }: Draft): IssueSlot | undefined {
  const match = ISSUE_SLOT.exec(authored);
  if (!match) return undefined;
  const [, lead = '', keyword = '', sample = ''] = match;
  const start = match.index + lead.length;
  const number = spanAt(start + keyword.length, sample.trimEnd().length);
  return { start, end: number.end, sample: number, isLabelled: lead.includes(':') };
}

/** Below the description's heading and its comment or question, else below a comment that asks for one, else at the top. */
export function addDescription(template: Draft, text: string): Edit {
  const heading =
    sectionOf(template, 'description')?.heading ?? template.headings.find(({ title }) => ASKS_WHAT.test(title));
  const isHint = (comment: Span): boolean =>
    heading
      ? comment.start >= heading.end && template.text.slice(heading.end, comment.start).trim() === ''
      : /^<!--\s*(?:please )?descri/i.test(textOf(template.text, comment));
  const anchor = template.comments.find(isHint) ?? heading;
  if (!anchor) return template.text.startsWith('\n\n') ? insert(0, text) : appendParagraph(template, spanAt(0), text);
  const question = /^\s{2,4}\w.{1,200}\?$/m.exec(template.text.slice(anchor.end, anchor.end + 210));
  if (question?.index === 0) return appendParagraph(template, spanAt(anchor.end, question[0].length), text);
  const [below = '', emptyBullets] = /^\s*?\n((?:[-*] *(?:\n|$))+)/.exec(template.text.slice(anchor.end)) ?? [];
  if (!emptyBullets) return appendParagraph(template, anchor, text);
  return replace(spanAt(anchor.end + below.length - emptyBullets.length, emptyBullets.length), `${text}\n`);
}

/** Below the commands that are there, else below what the template says about the group. */
export function addLabelLines(draft: Draft, group: string, lines: string): Edit {
  const last = draft.commands.findLast((it) => it.name === 'kind' && isGiven(it));
  if (last) return addCommand(draft, lines, toLineEnd(draft, last));
  const hint = draft.comments.findLast((comment) => textOf(draft.text, comment).includes(`/${group}`));
  const anchor = sectionOf(draft, 'kind') ?? hint;
  return anchor ? appendParagraph(draft, anchor, lines) : addCommand(draft, lines);
}
