/** What it means for a release that a project's notes are gathered by krel. */
import type { Description } from '../../analysis/analysis';
import type { NoteText } from '../../notes/note';
import { usesKrel } from '../../outcome/changelog';

/** What the project's tools publish of a description. */
export function publishedNotes(description: Description): NoteText[] {
  const { changelog, notes } = description.outcome;
  if (changelog && notes.length < 2) {
    const categories = notes[0]?.categories ?? [];
    return [{ text: changelog.text, categories }];
  }

  // krel publishes one entry for a pull request, or nothing at all.
  if (usesKrel(description.profile)) {
    return [];
  }
  return notes.map(({ text, categories }) => ({ text: text.replaceAll('\r', ''), categories }));
}
