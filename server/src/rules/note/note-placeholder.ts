import { scanInline } from '../../text/inline';
import { covers, indexBefore, textOf } from '../../text/span';
import { quote } from '../../text/words';
import { promptsLeftIn } from '../prompts';
import { inBlock, noteRule } from '../rule';
import { consequenceFor, readAs, refusalAt } from './consequences';
import { isPlaceholder, isWhole, orNone } from './meaning';
import { noteFormat } from './note-format';

export const notePlaceholder = noteRule({
  id: 'note-placeholder',
  severity: 'warning',
  summary:
    "The note is a placeholder such as `TBD`, the template's own sample or the words of a snippet, or its block holds a comment.",
  why: 'Any text satisfies most checks, so nothing stops a placeholder from reaching the changelog. Inside a code block, a comment is text like any other. Where a check fails on it, or the words are those of a Relnote snippet, this is an error.',
  supersedes: [noteFormat],
  explains: 'note',
  examples: [{ wrong: inBlock('TODO'), right: inBlock('Added a gadget cache.') }],
  *check(description) {
    const { draft, profile, programResults, blockers } = description;
    const form = profile.note;
    if (!form) return;
    for (const note of draft.notes.filter(isWhole)) {
      const prompts = promptsLeftIn(description);
      const prompt = prompts[indexBefore(prompts, note.content.start - 1) + 1];
      if (prompt && covers(note.content, prompt.start)) {
        const words = textOf(draft.text, prompt);
        const effect =
          words === note.text
            ? 'will be taken as the whole note'
            : 'is left from a snippet, and will be taken as part of the note';
        const message = `${quote(words)} ${effect}. Finish it${orNone(form)}`;
        yield { span: prompt, severity: 'error', message };
        continue;
      }
      const [comment] =
        note.holder.block && note.text.includes('<!--') ? scanInline(note.text, note.content.start).comments : [];
      if (!comment && !isPlaceholder(description, note)) continue;
      const isRead = programResults.every((result) => readAs(description, result, note));
      const refusal = refusalAt(description, note);
      const harm = refusal ?? (isRead ? undefined : consequenceFor(description, note));
      const isBlocking = harm !== undefined && blockers.some(({ topic }) => topic === 'note');
      const severity = refusal !== undefined || isBlocking ? 'error' : 'warning';
      if (!comment) {
        const effect =
          harm === undefined
            ? `${quote(note.text)} will be taken as the note`
            : `${harm} because ${quote(note.text)} is a placeholder`;
        yield { span: note.content, severity, message: `${effect}. Write the note${orNone(form)}` };
      } else if (isRead || !programResults.every(({ reader }) => reader.ignoresComments)) {
        const message =
          harm === undefined
            ? 'This comment will be read as part of the note, because it is inside the block. Remove it.'
            : `${harm} because the block holds a comment. Replace it with the note${orNone(form)}`;
        yield { span: comment, severity, message };
      }
    }
  },
});
