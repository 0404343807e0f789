import { withBody, type Description } from '../analysis/analysis';
import { NOTE_BLOCK } from '../dialects/dialect';
import { noteFence } from '../rules/note/note-fence';
import { noteMarker } from '../rules/note/note-marker';
import { noteUnclosed } from '../rules/note/note-unclosed';
import { fixesOf, SCOPES } from '../rules/rule';
import { applyEdits, difference } from '../text/edits';
import { textOf, type Span } from '../text/span';
import { openNote, saysNothing } from './note-snippet';
import { stop, toSnippet } from './snippet-syntax';

/** Without a snippet, the span is only to be selected. */
export interface Placed {
  span: Span;
  snippet?: string;
}

/** The description with its first note's fences or prefix put right. */
function mended(description: Description): Description {
  return [noteUnclosed, noteFence, noteMarker]
    .filter(({ scope }) => SCOPES[scope].includes(description.profile))
    .reduce((current, rule) => {
      const [problem] = rule.check(current);
      const { edits, auto } = (problem && fixesOf(problem)[0]) ?? {};
      // A fix that says it is not safe would drop words of the author's.
      return edits && auto !== false ? withBody(current, applyEdits(current.draft.text, edits)) : current;
    }, description);
}

/** Where "Insert Release Note" acts: it fills an empty place, adds one where it belongs, or mends and selects a note. */
export function placeForNote(description: Description): Placed {
  const { draft, profile } = description;
  const [note] = draft.notes;
  // What a placeholder says may be the author's own reminder, so it is selected and not removed.
  if (!note || (note.text === '' && saysNothing(description, note))) {
    const edit = openNote(draft, profile.note ?? NOTE_BLOCK, note);
    return { span: edit, snippet: toSnippet(edit.text) };
  }
  const { text, notes } = mended(description).draft;
  const content = notes[0]?.content;
  if (text === draft.text || !content) return { span: note.content };
  const change = difference(draft.text, text);
  const start = Math.min(change.start, content.start);
  const end = Math.max(change.start + change.text.length, content.end);
  return {
    span: { start, end: end - text.length + draft.text.length },
    snippet: toSnippet(text.slice(start, content.start) + stop(textOf(text, content)) + text.slice(content.end, end)),
  };
}
