import type { Description } from '../../analysis/analysis';
import type { DraftNote } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { proseOf, scanInline } from '../../text/inline';
import { oncePer, wordList } from '../../text/lazy';
import { lineAt } from '../../text/lines';
import { findOverlapping } from '../../text/span';
import { plainWords } from '../../text/words';

/** What the text of a note stands for. */
export type Meaning = 'empty' | 'none' | 'none-sentence' | 'placeholder' | 'note';

const LONGEST_NON_NOTE = 300;
const NONE_WORD =
  /^(?:none|no|nope|nil|null|n a|na|non|nothing|not applicable|not needed|not required|release notes? none|noen|nnoe|onne)$/;
/** "None" and then an explanation. */
const NONE_AND_MORE =
  /^\W*(?:(?:none|no|n\/a)(?:[,.:;!]\s| [-–—(]|[ \t]*[\r\n])|(?:none|n\/a) (?:needed|required|necessary|as|since|because|for now)\b)/i;
/** All the words that a sentence needs to say "no note". One that names anything else is a note. */
const isAboutTheNote =
  wordList(`a an the any this it there is are has have does do be for to of on in and pr change changes changed
  no not nothing doesn isn t only just purely user users end facing visible release note notes need needs needed require
  requires required necessary introduce introduces impact effect affect affects functional behavior behaviour internal
  test tests testing refactor refactoring cleanup code`);
const DENIAL = /\b(?:no|not|nothing|doesn|isn|only|just|purely|internal)\b/;
const PLACEHOLDER =
  /^(?:(?:tbd|tba|todo|to do|fixme|wip|xxx+)(?: .{0,40})?|yes|pending|(?:i )?will (?:add|write|fill)(?: it| one| in| this)* later|placeholder|to be (?:added|determined|done|written|decided)|(?:(?:add|enter|insert|write) )?(?:your |a |the )?(?:release )?note(?: here| goes here)?)$/;

export function meaningOfText(text: string): Meaning {
  if (text === '') return 'empty';
  if (text === 'NONE') return 'none';
  if (text.startsWith('<!--') && proseOf(text, scanInline(text)).trim() === '') return 'placeholder';
  if (text.length > LONGEST_NON_NOTE) return 'note';
  const visible = text.replace(/<!--.*?-->/gs, '').trim();
  const words = plainWords(visible);
  if (NONE_WORD.test(words)) return 'none';
  if (PLACEHOLDER.test(words) || /^(?:\.{3}|…|\?+|<[^<>]*>)$/.test(visible)) return 'placeholder';
  if (words === '') return 'none';
  const isDenial = DENIAL.test(words) && words.split(' ').every(isAboutTheNote);
  return isDenial || NONE_AND_MORE.test(visible) ? 'none-sentence' : 'note';
}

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
