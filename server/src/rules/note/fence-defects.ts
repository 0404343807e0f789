/** Finds what is wrong with the fences of a note's block, and the edits that put it right. */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { NoteBlock } from '../../draft/note-blocks';
import { BLOCK_MARGIN } from '../../draft/note-openings';
import { FENCE, tagsOf, writeCategories } from '../../profile/note-form';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';

/** One thing that is wrong with a block's fences. */
export interface FenceDefect {
  span: Span;
  /** What is wrong, as a clause that can follow "because". */
  cause: string;
  /** What to do, as a sentence. */
  remedy: string;
  edits: Edit[];
  /** The author's words that the edits delete. */
  drops?: string;
}

const NOT_BACKTICKS = {
  cause: 'the fences are not three backticks',
  remedy: 'Use three backticks.',
};
/** The `-action-required` of `release-note-action-required`, which the plain tag would lose. */
const TAG_SUFFIX = /(?<=notes?)-.+/i;

function tagFault(written: string, right: string): string {
  if (written === '') {
    return 'the block has no tag';
  }
  if (written === right) {
    return 'the tag stands apart from the fence';
  }
  return `the tag is ${quote(written)}`;
}

/** An opening fence that is not of backticks, or a tag that is not the project's. */
function tagDefect({ opening }: NoteBlock, closing: Span, form: NoteForm): FenceDefect | undefined {
  // Where the fence has categories and no tag, `note-category` reports what stands there.
  const isTagRight = form.marker === '' || tagsOf(form).includes(opening.tag);
  const isBackticks = opening.fence.startsWith(FENCE);
  if (isBackticks && isTagRight) {
    return undefined;
  }

  const fence = spanAt(opening.start, opening.fence.length);
  const edits: Edit[] = [];
  if (!isBackticks) {
    edits.push(replace(fence, FENCE));
  }
  if (!isTagRight) {
    edits.push(replace(spanAt(fence.end, opening.tag.length), form.marker));
  }
  const drops = isTagRight ? undefined : TAG_SUFFIX.exec(opening.tag)?.[0];

  if (!isBackticks) {
    return { span: { start: opening.start, end: closing.end }, ...NOT_BACKTICKS, edits, drops };
  }
  const cause = tagFault(opening.tag.trim(), form.marker);
  return {
    span: opening,
    cause,
    remedy: `Write \`${form.marker}\` straight after the backticks.`,
    edits,
    drops,
  };
}

function withoutBlanks(text: string): string {
  return text.replace(/\s/g, '');
}

/** Categories that are not parted from the tag, or from each other, as the form has it. */
function headerDefect(
  { text }: Draft,
  { opening }: NoteBlock,
  form: NoteForm,
): FenceDefect | undefined {
  const { marks } = opening;
  if (marks.list.length === 0) {
    return undefined;
  }

  const fenceEnd = opening.start + opening.fence.length;
  const followsTag = form.categoriesIn === 'tag';
  const span = followsTag
    ? { start: marks.start, end: opening.end }
    : { start: fenceEnd, end: marks.end };
  const written = textOf(text, span);
  const names = marks.list.map((mark) => mark.name);
  const right = writeCategories(form, names);
  const lacksColon = followsTag && !written.startsWith(':');
  if (withoutBlanks(written) === withoutBlanks(right) && !lacksColon) {
    return undefined;
  }

  return {
    span,
    cause: `its header is ${quote(text.slice(fenceEnd, span.end).trim())}`,
    remedy: `Write ${quote(form.marker + right)}.`,
    edits: [replace(span, right)],
  };
}

/** The indentation and quote marks with which a line starts, up to a width. */
function marginOf(text: string, line: Span, width: number): Span {
  const start = textOf(text, line).slice(0, width);
  return spanAt(line.start, /^[\s>]*/.exec(start)?.[0].length);
}

/** Indentation, a quote mark or text before the opening fence. */
function leadDefect(
  { text, lines }: Draft,
  block: NoteBlock,
  closing: Span,
): FenceDefect | undefined {
  const lead = { start: lineAt(lines, block.start).start, end: block.start };
  const written = textOf(text, lead);
  if (written === '') {
    return undefined;
  }

  if (!BLOCK_MARGIN.test(written)) {
    const edits = [replace({ start: trimmed(text, lead).end, end: block.start }, '\n')];
    return {
      span: block.opening,
      cause: 'the fence does not start its line',
      remedy: 'Move it to a new line.',
      edits,
    };
  }

  const innerLines = linesOf(lines, block).filter(
    (line) => line.start > block.start && line.next <= closing.start,
  );
  const margins = innerLines.map((line) => marginOf(text, line, written.length));
  return {
    span: { start: lead.start, end: closing.end },
    cause: written.includes('>') ? 'the block is quoted' : 'the block is indented',
    remedy: 'Start its lines at the margin.',
    edits: [lead, ...margins].map(remove),
  };
}

/** Anything after the tag on its line. */
function tagLineDefect(
  { text, lines }: Draft,
  block: NoteBlock,
  closing: Span,
): FenceDefect | undefined {
  const { opening, strayHeader } = block;
  const rest = { start: opening.end, end: Math.min(lineAt(lines, opening.end).end, closing.start) };
  if (rest.start === rest.end) {
    return undefined;
  }
  if (textOf(text, rest).trim() === '') {
    return {
      span: rest,
      cause: 'a space follows the tag',
      remedy: 'Remove the space.',
      edits: [remove(rest)],
    };
  }

  // Another project's category goes, with the blanks and the colon between it and the note.
  const headerEnd = strayHeader?.end ?? rest.start;
  const separator = /^[\s:]*/.exec(text.slice(headerEnd, rest.end))?.[0] ?? '';
  const beforeNote = { start: rest.start, end: headerEnd + separator.length };
  const hasNoteOnLine = beforeNote.end < rest.end;
  const drops = strayHeader && textOf(text, strayHeader).trim();

  let remedy = 'Remove it.';
  if (drops) {
    remedy = `Remove ${quote(drops)}.`;
  } else if (hasNoteOnLine) {
    remedy = 'Move it to the next line.';
  }

  const edits = [replace(beforeNote, hasNoteOnLine ? '\n' : '')];
  return { span: rest, cause: 'text follows the tag on its line', remedy, edits, drops };
}

/** A closing fence that is not alone at the margin, or is not like the opening one. */
function closingDefect(
  { text, lines }: Draft,
  block: NoteBlock,
  closing: Span,
): FenceDefect | undefined {
  const line = lineAt(lines, closing.start);
  const rightFence = block.opening.fence.startsWith(FENCE) ? block.opening.fence : FENCE;
  const hasTextBefore = block.content.end > line.start;
  const hasTextAfter = text.slice(closing.end, line.end).trim() !== '';

  const span = { start: Math.max(line.start, block.content.end), end: closing.end };
  const edits = [replace(span, hasTextBefore ? `\n${rightFence}` : rightFence)];
  if (hasTextAfter) {
    edits.push(insert(closing.end, '\n'));
  }

  if (hasTextBefore || hasTextAfter) {
    return {
      span,
      cause: 'the closing fence shares its line with text',
      remedy: 'Give it a line of its own.',
      edits,
    };
  }
  if (!text.startsWith(rightFence, closing.start)) {
    return {
      span,
      cause: 'the closing fence does not match the opening one',
      remedy: 'Make them the same.',
      edits,
    };
  }
  if (closing.start > line.start) {
    return {
      span,
      cause: 'the closing fence is indented',
      remedy: 'Start it at the margin.',
      edits,
    };
  }
  return undefined;
}

/** The defects of a closed block, the most telling first. Their edits can be applied together. */
export function fenceDefects(
  draft: Draft,
  block: NoteBlock,
  closing: Span,
  form: NoteForm,
): FenceDefect[] {
  const defects = [
    tagDefect(block, closing, form),
    headerDefect(draft, block, form),
    tagLineDefect(draft, block, closing),
    leadDefect(draft, block, closing),
    closingDefect(draft, block, closing),
  ];
  return defects.filter((defect) => defect !== undefined);
}

/** Fences of more than three backticks, around a note that has no need of them. */
export function overlongFences(block: NoteBlock, closing: Span): FenceDefect | undefined {
  const { opening } = block;
  if (opening.fence.length <= FENCE.length || block.text.includes(FENCE)) {
    return undefined;
  }

  const fences = [spanAt(opening.start, opening.fence.length), closing];
  return { span: opening, ...NOT_BACKTICKS, edits: fences.map((fence) => replace(fence, FENCE)) };
}
