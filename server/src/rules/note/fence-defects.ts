import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { NoteBlock } from '../../draft/note-blocks';
import { tagsOf, writeCategories } from '../../profile/note-form';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';

/** One thing that is wrong with a block's fences. */
export interface Defect {
  span: Span;
  /** Follows "because". */
  cause: string;
  remedy: string;
  edits: Edit[];
  /** The author's words that the edits delete. */
  drops?: string;
}

const FENCE = '```';
const MARGIN = /^[\s>]*(?:[-*+]\s+)?$/;

function tagDefect(note: NoteBlock, closing: Span, form: NoteForm): Defect | undefined {
  const { opening } = note;
  // Where the categories are the whole header, what stands in their place is theirs to mend.
  const tag = form.marker === '' || tagsOf(form).includes(opening.tag) ? opening.tag : form.marker;
  const isBackticks = opening.fence.startsWith(FENCE);
  if (isBackticks && opening.tag === tag) return undefined;
  const written = spanAt(opening.start + opening.fence.length, opening.tag.length);
  const edits = [
    ...(isBackticks ? [] : [replace(spanAt(opening.start, opening.fence.length), FENCE)]),
    ...(opening.tag === tag ? [] : [replace(written, tag)]),
  ];
  // A tag such as `release-note-action-required` says something that the plain one would lose.
  const drops = opening.tag === tag ? undefined : /(?<=notes?)-.+/i.exec(opening.tag)?.[0];
  if (!isBackticks) {
    const span = { start: opening.start, end: closing.end };
    return { span, cause: 'the fences are not three backticks', remedy: 'Use three backticks.', edits, drops };
  }
  const typed = opening.tag.trim();
  const cause =
    typed === ''
      ? 'the block has no tag'
      : typed === tag
        ? 'the tag stands apart from the fence'
        : `the tag is ${quote(typed)}`;
  return { span: opening, cause, remedy: `Write \`${tag}\` straight after the backticks.`, edits, drops };
}

/** Categories that are not parted from the tag, or from each other, as the form has it. */
function headerDefect({ text }: Draft, { opening }: NoteBlock, form: NoteForm): Defect | undefined {
  const { marks, fence, start } = opening;
  if (marks.list.length === 0) return undefined;
  const isTyped = form.categoriesIn === 'tag';
  const span = isTyped ? { start: marks.start, end: opening.end } : { start: start + fence.length, end: marks.end };
  const right = writeCategories(
    form,
    marks.list.map(({ name }) => name),
  );
  if (textOf(text, span).replace(/\s/g, '') === right.replace(/\s/g, '') && (!isTyped || text[span.start] === ':'))
    return undefined;
  const cause = `its header is ${quote(textOf(text, { start: start + fence.length, end: span.end }).trim())}`;
  return { span, cause, remedy: `Write ${quote(form.marker + right)}.`, edits: [replace(span, right)] };
}

/** Indentation, a quote mark or text before the opening fence. */
function leadDefect({ text, lines }: Draft, note: NoteBlock, closing: Span): Defect | undefined {
  const lead = { start: lineAt(lines, note.start).start, end: note.start };
  const margin = textOf(text, lead);
  if (margin === '') return undefined;
  if (!MARGIN.test(margin)) {
    const edits = [replace({ start: trimmed(text, lead).end, end: note.start }, '\n')];
    return { span: note.opening, cause: 'the fence does not start its line', remedy: 'Move it to a new line.', edits };
  }
  const inner = linesOf(lines, note).filter((line) => line.start > note.start && line.next <= closing.start);
  const marginOf = (line: Span): Span =>
    spanAt(line.start, /^[\s>]*/.exec(textOf(text, line).slice(0, margin.length))?.[0].length);
  return {
    span: { start: lead.start, end: closing.end },
    cause: `the block is ${margin.includes('>') ? 'quoted' : 'indented'}`,
    remedy: 'Start its lines at the margin.',
    edits: [lead, ...inner.map(marginOf)].map(remove),
  };
}

/** Anything after the tag on its line. */
function tagLineDefect({ text, lines }: Draft, note: NoteBlock, closing: Span): Defect | undefined {
  const rest = { start: note.opening.end, end: Math.min(lineAt(lines, note.opening.end).end, closing.start) };
  if (rest.start === rest.end) return undefined;
  const words = trimmed(text, rest);
  if (words.start === words.end) {
    return { span: rest, cause: 'a space follows the tag', remedy: 'Remove the space.', edits: [remove(rest)] };
  }
  const stray = note.strayHeader;
  const from = stray?.end ?? rest.start;
  const gap = { start: rest.start, end: from + (/^[\s:]*/.exec(text.slice(from, rest.end))?.[0].length ?? 0) };
  const hasWords = gap.end < rest.end;
  const drops = stray && textOf(text, stray).trim();
  return {
    span: rest,
    cause: 'text follows the tag on its line',
    remedy: drops ? `Remove ${quote(drops)}.` : hasWords ? 'Move it to the next line.' : 'Remove it.',
    edits: [replace(gap, hasWords ? '\n' : '')],
    drops,
  };
}

function closingDefect({ text, lines }: Draft, note: NoteBlock, closing: Span): Defect | undefined {
  const line = lineAt(lines, closing.start);
  const fence = note.opening.fence.startsWith(FENCE) ? note.opening.fence : FENCE;
  const before = { start: Math.max(line.start, note.content.end), end: closing.start };
  const followsText = note.content.end > line.start;
  const after = trimmed(text, { start: closing.end, end: line.end });
  const hasTail = after.end > after.start;
  const isLongEnough = text.startsWith(fence, closing.start);
  if (!followsText && before.start === before.end && isLongEnough && !hasTail) return undefined;
  const span = { start: before.start, end: closing.end };
  const edits = [replace(span, (followsText ? '\n' : '') + fence), ...(hasTail ? [insert(closing.end, '\n')] : [])];
  if (followsText || hasTail) {
    return { span, cause: 'the closing fence shares its line with text', remedy: 'Give it a line of its own.', edits };
  }
  return isLongEnough
    ? { span, cause: 'the closing fence is indented', remedy: 'Start it at the margin.', edits }
    : { span, cause: 'the closing fence does not match the opening one', remedy: 'Make them the same.', edits };
}

/** The defects of a closed block, the most telling first. Their edits can be applied together. */
export function fenceDefects(draft: Draft, note: NoteBlock, closing: Span, form: NoteForm): Defect[] {
  const defects = [
    tagDefect(note, closing, form),
    headerDefect(draft, note, form),
    tagLineDefect(draft, note, closing),
    leadDefect(draft, note, closing),
    closingDefect(draft, note, closing),
  ];
  return defects.filter((defect) => defect !== undefined);
}
