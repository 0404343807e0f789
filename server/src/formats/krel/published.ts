/** What it means for a release that a project's notes are gathered by krel. */
import type { Description } from '../../analysis/analysis';
import type { NoteText } from '../../notes/note';
import { runs, type Profile } from '../../profile/profile';

export const usesKrel = (profile: Profile): boolean => runs(profile, 'krel');

/** What the project's tools publish of a description. */
export function publishedNotes(description: Description): NoteText[] {
  const { changelog, notes } = description.outcome;
  if (changelog && notes.length < 2) return [{ text: changelog.text, categories: notes[0]?.categories ?? [] }];
  // What krel's generator does not make one entry of reaches no changelog.
  if (usesKrel(description.profile)) return [];
  return notes.map(({ text, categories }) => ({ text: text.replaceAll('\r', ''), categories }));
}
