/** What the command "Insert Release Note" does to a description. */
import { withBody, type Description } from '../../analysis/analysis';
import { NOTE_BLOCK } from '../../dialects/dialect';
import { noteFence } from '../../rules/note/note-fence';
import { noteMarker } from '../../rules/note/note-marker';
import { noteUnclosed } from '../../rules/note/note-unclosed';
import { fixesOf, SCOPES } from '../../rules/rule';
import { applyEdits, difference } from '../../text/edits';
import { textOf, type Span } from '../../text/span';
import { openNote, saysNothing } from './empty-note';
import { tabStop, toSnippet } from './syntax';

/** A span to replace with a snippet, or only to select if there is no snippet. */
export interface NoteInsertion {
  span: Span;
  snippet?: string;
}

/** The description with its first note's fences or prefix put right. */
function mended(description: Description): Description {
  let current = description;
  for (const rule of [noteUnclosed, noteFence, noteMarker]) {
    if (!SCOPES[rule.scope].includes(description.profile)) {
      continue;
    }
    const [problem] = rule.check(current);
    const fix = problem && fixesOf(problem)[0];
    // A fix that says it is not safe would drop words of the author's.
    if (fix && fix.auto !== false) {
      current = withBody(current, applyEdits(current.draft.text, fix.edits));
    }
  }
  return current;
}

/** One snippet that turns `before` into `after`, and selects the note's `words` in that. */
function rewriteAndSelect(before: string, after: string, words: Span): NoteInsertion {
  const change = difference(before, after);
  const start = Math.min(change.start, words.start);
  const end = Math.max(change.start + change.text.length, words.end);
  const marked =
    after.slice(start, words.start) + tabStop(textOf(after, words)) + after.slice(words.end, end);

  const growth = after.length - before.length;
  return { span: { start, end: end - growth }, snippet: toSnippet(marked) };
}

/** Fills a note's empty place, adds one where it belongs, or mends and selects a written note. */
export function placeForNote(description: Description): NoteInsertion {
  const { draft, profile } = description;
  const [note] = draft.notes;
  // What a placeholder says may be the author's own reminder, so it is selected and not removed.
  if (!note || (note.text === '' && saysNothing(description, note))) {
    const edit = openNote(draft, profile.note ?? NOTE_BLOCK, note);
    return { span: edit, snippet: toSnippet(edit.text) };
  }

  const after = mended(description).draft;
  const words = after.notes[0]?.content;
  if (after.text === draft.text || !words) {
    return { span: note.content };
  }
  return rewriteAndSelect(draft.text, after.text, words);
}
