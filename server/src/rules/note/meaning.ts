import type { Description } from '../../analysis/analysis';
import type { NoteBlock } from '../../draft/note-blocks';
import { oncePer } from '../../text/lazy';
import { lineAt } from '../../text/lines';
import { plainWords } from '../../text/words';

/** What the text in a note block stands for. */
export type Meaning = 'empty' | 'none' | 'none-sentence' | 'placeholder' | 'note';

const LONGEST_NON_NOTE = 300;
const NONE_WORD = /^(?:none|no|nope|nil|null|n a|na|non|nothing|not applicable|not needed|not required)?$/;
const NONE_SENTENCES = [
  /^\W*(?:none|no|n\/a)(?:[,.:;!]\s| [-–—(]|[ \t]*[\r\n])/i,
  /^\W*(?:none|n\/a) (?:needed|required|necessary|as|since|because|for now)\b/i,
  /^\W*(?:there (?:is|are) |this (?:pr |change )?(?:has|is|introduces) )?(?:no|not(?: an?)?) (?:user[ -](?:facing|visible)|release[ -]notes?|functional)(?: (?:changes?|impact|is|needed|required|necessary|in this pr))*\s*(?:[,.;(]|$)/i,
  /^\W*(?:internal|tests?)(?: changes?)?[ -]only(?: changes?)?\W*$/i,
];
const PLACEHOLDER =
  /^(?:(?:tbd|tba|todo|to do|fixme|wip|xxx+)(?: .{0,40})?|yes|pending|placeholder|to be (?:added|determined|done|written|decided)|(?:(?:add|enter|insert|write) )?(?:your |a |the )?(?:release )?note(?: here| goes here)?)$/;

function readMeaning({ text, prose }: NoteBlock): Meaning {
  if (text === '') return 'empty';
  if (text === 'NONE') return 'none';
  if (prose.trim() === '') return 'placeholder';
  if (text.length > LONGEST_NON_NOTE) return 'note';
  const visible = text.replace(/<!--.*?-->/gs, '').trim();
  const words = plainWords(visible);
  if (PLACEHOLDER.test(words) || /^(?:\.{3}|…|\?+|<[^<>]*>)$/.test(visible)) return 'placeholder';
  if (NONE_WORD.test(words)) return 'none';
  return NONE_SENTENCES.some((pattern) => pattern.test(visible)) ? 'none-sentence' : 'note';
}

export const meaningOf = oncePer(readMeaning);

/** The note's block, if it is whole and holds words meant for the changelog. */
export function realNote({ draft: { note, lines }, profile }: Description): NoteBlock | undefined {
  if (!note?.closing || note.innerFences.length > 0 || meaningOf(note) !== 'note') return undefined;
  if (profile.placeholders.includes(note.text.toLowerCase())) return undefined;
  // On the fence's own line, a backtick that a fix adds would undo the fence.
  return lineAt(lines, note.content.start).start > note.start ? note : undefined;
}
