/** Finds the notes in the blocks that the author means. */
import type { NoteForm } from '../dialects/dialect';
import { hasInlineCategories, tagsOf } from '../profile/note-form';
import { lineAt, linesOf } from '../text/lines';
import { textOf } from '../text/span';
import { noteAt, type DraftNote } from './note';
import type { NoteBlock } from './note-blocks';
import type { NoteSource } from './note-openings';

/** The blocks that the author means: those in plain view. Where there is to be one, it is the first with text. */
function meantBlocks(blocks: readonly NoteBlock[], { several }: NoteForm): NoteBlock[] {
  const visible = blocks.filter(({ opening }) => opening.place === 'body');
  if (several && visible.length > 0) return visible;
  const candidates = visible.length > 0 ? visible : blocks.filter(({ opening }) => opening.place !== 'mention');
  const chosen = candidates.find(({ text }) => text !== '') ?? candidates[0];
  return chosen ? [chosen] : [];
}

function isInForm({ text, lines, form }: NoteSource, { opening, closing }: NoteBlock): boolean {
  const { start, end } = lineAt(lines, opening.start);
  const isAlone = start === opening.start && text.slice(opening.end, end).trim() === '';
  const isTagged = tagsOf(form).includes(opening.tag);
  const isHeaderRight = form.categoriesIn !== 'tag' || /^(?::|$)/.test(textOf(text, opening.marks));
  return (
    isAlone &&
    isTagged &&
    isHeaderRight &&
    opening.place === 'body' &&
    opening.fence.startsWith('```') &&
    closing !== undefined
  );
}

/** A block is one note, or one for each line where each line has its own category. */
export function notesInBlocks(source: NoteSource, blocks: readonly NoteBlock[]): DraftNote[] {
  const { text, lines, form } = source;
  return meantBlocks(blocks, form).flatMap((block) => {
    const { start, end, opening, content } = block;
    const holder = { start, end, opening, isInForm: isInForm(source, block), block };
    if (!hasInlineCategories(form) || block.text === '') return [noteAt(text, content, holder, form, opening.marks)];
    return linesOf(lines, content)
      .map((line) => ({ start: Math.max(line.start, opening.end), end: Math.min(line.end, content.end) }))
      .filter((line) => textOf(text, line).trim() !== '')
      .map((line) => noteAt(text, line, holder, form));
  });
}
