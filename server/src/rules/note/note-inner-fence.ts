import { replace, type Edit } from '../../text/edits';
import type { Span } from '../../text/span';
import { inBlock, noteRule, offer, SOURCES } from '../rule';
import { fencedNotes } from './meaning';
import { noteDuplicate } from './note-duplicate';

/** The rest of an opening fence's line, with any language. */
const LANGUAGE_LINE = /^[\w+-]*[ \t]*\r?\n/;

/** The edit that turns each line of the code between two fences into a code span. */
function asCodeSpans(text: string, opening: Span, closing: Span): Edit {
  const code = text.slice(opening.end, closing.start).replace(LANGUAGE_LINE, '');
  const lines = code.split(/[\r\n]+/).map((line) => line.trim().replaceAll('`', "'"));
  const codeSpans = lines.filter((line) => line !== '').map((line) => `\`${line}\``);
  return replace({ start: opening.start, end: closing.end }, codeSpans.join('\n'));
}

/** Each pair of fences becomes inline code, and a fence that is left over is removed. */
function inlineEdits(text: string, fences: readonly Span[]): Edit[] {
  const edits: Edit[] = [];
  for (let index = 0; index < fences.length; index += 2) {
    const [opening, closing] = fences.slice(index, index + 2);
    if (opening && closing) {
      edits.push(asCodeSpans(text, opening, closing));
    } else if (opening) {
      edits.push(replace(opening, ''));
    }
  }
  return edits;
}

export const noteInnerFence = noteRule({
  id: 'note-inner-fence',
  severity: 'error',
  scope: 'fence',
  summary: 'A code block inside the note cuts it short.',
  why: 'The bots end the note at the first three backticks, however long the outer fence is.',
  source: SOURCES.generator,
  fix: 'Offered: turn the inner block into inline code.',
  supersedes: [noteDuplicate],
  explains: 'note',
  examples: [
    {
      wrong: '````release-note\nAdded a way to list gadgets:\n```sh\ngadgetctl list\n```\n````',
      right: inBlock('Added a way to list gadgets: `gadgetctl list`.'),
    },
  ],
  *check(description) {
    for (const { block } of fencedNotes(description)) {
      const [first] = block.innerFences;
      if (!first) {
        continue;
      }

      const edits = inlineEdits(description.draft.text, block.innerFences);
      const effect = first.start <= block.content.start ? 'be empty' : 'be cut short here';
      yield {
        span: first,
        message: `The note will ${effect} because a fence inside it ends it. Use single backticks for code.`,
        fixes: [offer('Make the code inline', ...edits)],
      };
    }
  },
});
