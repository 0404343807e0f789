import type { Description } from '../../analysis/analysis';
import { meaningOfText, type Meaning } from '../../draft/meaning';
import type { DraftNote } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { oncePer } from '../../text/lazy';
import { lineAt } from '../../text/lines';
import { findOverlapping } from '../../text/span';

export { meaningOfText };

export const meaningOf = ({ saysNone, text }: DraftNote): Meaning => (saysNone ? 'none' : meaningOfText(text));

/** Whether the note is a placeholder, or the template's own sample. */
export const isPlaceholder = ({ profile }: Description, note: DraftNote): boolean =>
  !note.saysNone && (meaningOf(note) === 'placeholder' || profile.placeholders.includes(note.text.toLowerCase()));

/** A block that has both its fences, and none inside. A note of another syntax is always whole. */
export const isWhole = ({ holder: { block } }: DraftNote): boolean =>
  !block || (block.closing !== undefined && block.innerFences.length === 0);

/** The first note of each block. */
export const fencedNotes = oncePer(
  ({ draft: { notes } }: Description): readonly { note: DraftNote; block: NoteBlock }[] =>
    notes.flatMap((note, index) => {
      const { block } = note.holder;
      return block && block !== notes[index - 1]?.holder.block ? { note, block } : [];
    }),
);

/** The notes that are whole and hold words meant for the changelog. */
export const realNotes = oncePer((description: Description): DraftNote[] =>
  description.draft.notes.filter((note) => {
    if (!isWhole(note) || meaningOf(note) !== 'note' || isPlaceholder(description, note)) return false;
    const { block } = note.holder;
    // An untagged block may be a sample. On the fence's own line, a backtick that a fix adds would undo the fence.
    if (block) return block.opening.isTagged && lineAt(description.draft.lines, note.content.start).start > block.start;
    // Likewise, what follows a prefix or a heading may be about something else, and is no note until it is read as one.
    return description.programResults.some(({ found }) => findOverlapping(found, note.content));
  }),
);
