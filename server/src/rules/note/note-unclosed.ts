import { insert } from '../../text/edits';
import { inBlock, noteRule, offer } from '../rule';
import { consequenceFor } from './consequences';
import { fencedNotes } from './meaning';
import { noteInnerFence } from './note-inner-fence';

export const noteUnclosed = noteRule({
  id: 'note-unclosed',
  severity: 'error',
  scope: 'fence',
  summary: 'The block has no closing fence of its own.',
  why: 'The bots either find no note, or read on to the next fence and take everything in between.',
  fix: "Offered: close the block after the note's first paragraph.",
  supersedes: [noteInnerFence],
  explains: 'note',
  examples: [{ wrong: '```release-note\nNONE', right: inBlock('NONE') }],
  *check(description) {
    for (const { note, block } of fencedNotes(description)) {
      if (block.closing) {
        continue;
      }
      const harm =
        consequenceFor(description, note) ?? 'GitHub will show what follows as part of the note';
      yield {
        span: block.opening,
        message: `${harm} because this block is never closed. End it with a line of three backticks.`,
        fixes: [offer('Close the block', insert(block.end, `\n${block.opening.fence}`))],
      };
    }
  },
});
