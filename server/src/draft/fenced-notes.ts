/** Finds the notes in the blocks that the author means. */
import type { NoteForm } from '../dialects/dialect';
import { FENCE, hasInlineCategories, tagsOf } from '../profile/note-form';
import { lineAt, linesOf } from '../text/lines';
import { textOf } from '../text/span';
import { noteAt, type DraftNote } from './note';
import type { NoteBlock } from './note-blocks';
import type { NoteSource } from './note-source';

/**
 * The author means the blocks in plain view, or else one that is hidden in a comment or a sample.
 * Where there is to be only one block, it is the first with text.
 */
function meantBlocks(blocks: readonly NoteBlock[], form: NoteForm): NoteBlock[] {
  let candidates = blocks.filter((block) => block.opening.place === 'body');
  if (candidates.length === 0) {
    candidates = blocks.filter((block) => block.opening.place !== 'mention');
  } else if (form.several) {
    return candidates;
  }

  const chosen = candidates.find((block) => block.text !== '') ?? candidates[0];
  return chosen ? [chosen] : [];
}

/** Whether a block is fenced and tagged exactly as the project's form says. */
function isInForm(source: NoteSource, block: NoteBlock, form: NoteForm): boolean {
  const { opening, closing } = block;
  if (!closing || opening.place !== 'body') {
    return false;
  }
  if (!opening.fence.startsWith(FENCE) || !tagsOf(form).includes(opening.tag)) {
    return false;
  }

  const line = lineAt(source.lines, opening.start);
  const restOfLine = source.text.slice(opening.end, line.end);
  if (line.start !== opening.start || restOfLine.trim() !== '') {
    return false;
  }

  // In `release-note:bug`, only a colon may part the category from the tag.
  const categories = textOf(source.text, opening.marks);
  return form.categoriesIn !== 'tag' || categories === '' || categories.startsWith(':');
}

/** A block is one note, or one for each line where each line has its own category. */
function notesInBlock(source: NoteSource, block: NoteBlock, form: NoteForm): DraftNote[] {
  const { text } = source;
  const { start, end, opening, content } = block;
  const holder = { start, end, opening, isInForm: isInForm(source, block, form), block };
  if (!hasInlineCategories(form) || block.text === '') {
    return [noteAt(text, content, holder, form, opening.marks)];
  }

  const notes: DraftNote[] = [];
  for (const line of linesOf(source.lines, content)) {
    const span = { start: Math.max(line.start, opening.end), end: Math.min(line.end, content.end) };
    if (textOf(text, span).trim() !== '') {
      notes.push(noteAt(text, span, holder, form));
    }
  }
  return notes;
}

export function notesInBlocks(
  source: NoteSource,
  blocks: readonly NoteBlock[],
  form: NoteForm,
): DraftNote[] {
  return meantBlocks(blocks, form).flatMap((block) => notesInBlock(source, block, form));
}
