import { replace, type Edit } from '../../text/edits';
import type { Span } from '../../text/span';
import { inBlock, noteRule, offer, SOURCES } from '../rule';
import { fencedNotes } from './meaning';
import { noteDuplicate } from './note-duplicate';

/** Each line of the code between two fences as a code span. */
function inlined(text: string, open: Span, close: Span): Edit {
  const code = text.slice(open.end, close.start).replace(/^[\w+-]*[ \t]*\r?\n/, '');
  const lines = code.split(/[\r\n]+/).map((line) => line.trim().replaceAll('`', "'"));
  const spans = lines.filter((line) => line !== '').map((line) => `\`${line}\``);
  return replace({ start: open.start, end: close.end }, spans.join('\n'));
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
      if (!first) continue;
      const edits = block.innerFences.flatMap((fence, index, fences) => {
        const close = fences[index + 1];
        if (index % 2 === 1) return [];
        return close ? inlined(description.draft.text, fence, close) : replace(fence, '');
      });
      const isFirst = first.start <= block.content.start;
      yield {
        span: first,
        message: `The note will ${isFirst ? 'be empty' : 'be cut short here'} because a fence inside it ends it. Use single backticks for code.`,
        fixes: [offer('Make the code inline', ...edits)],
      };
    }
  },
});
