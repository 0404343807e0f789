/** What a title in the manner of Conventional Commits suggests for the rest of a draft. */
import { withBody, type Description } from '../../analysis/analysis';
import type { Category, NoteForm } from '../../dialects/dialect';
import { conventionalOf } from '../../notes/conventional';
import { HOUSEKEEPING, kindOfName, NEAREST_KINDS } from '../../notes/kinds';
import { categoryLists, writeNote } from '../../profile/note-form';
import { DESCRIPTIONS } from '../../rules/descriptions';
import { fixAll } from '../../rules/fix-all';

/** Of a project's kinds or categories, the one that the title's type stands for. */
export function nameForType(
  title: string | undefined,
  names: readonly string[],
): string | undefined {
  const kind = conventionalOf(title ?? '')?.kind;
  if (kind === undefined) {
    return undefined;
  }

  // Mending a test is not always mending a failing one, so that type takes the next best name.
  const bestFirst = kind === 'test' ? NEAREST_KINDS[kind] : [kind, ...NEAREST_KINDS[kind]];
  for (const wanted of bestFirst) {
    const found = names.find((name) => kindOfName(name) === wanted);
    if (found !== undefined) {
      return found;
    }
  }
  return undefined;
}

/** The categories, with the one that the title's type stands for moved to the front. */
export function withLikeliestFirst(
  categories: readonly Category[],
  title: string | undefined,
): Category[] {
  const names = categories.map((category) => category.name);
  const likeliest = nameForType(title, names);
  return [
    ...categories.filter((category) => category.name === likeliest),
    ...categories.filter((category) => category.name !== likeliest),
  ];
}

/**
 * Applies the style fixes to a note's text, by trying them on a description with only that note.
 */
function inHouseStyle(description: Description, form: NoteForm, text: string): string {
  // Any valid categories do, since only the text is kept.
  const categories = categoryLists(form).map(
    (list) => list.find((category) => !category.none)?.name ?? 'Changed',
  );
  const trial = withBody(description, writeNote(form, { text, categories }));
  const polished = withBody(description, fixAll(DESCRIPTIONS, trial, 'style'));
  return polished.draft.notes[0]?.text ?? text;
}

/** The title's subject as a note in the house style, unless users do not notice such a change. */
export function noteFromTitle(description: Description): string | undefined {
  const { title, profile } = description;
  if (!profile.note || !title) {
    return undefined;
  }
  const { kind, subject } = conventionalOf(title.text) ?? {};
  if (!kind || !subject || HOUSEKEEPING.includes(kind)) {
    return undefined;
  }

  const text = profile.style.commitPrefix ? title.text : subject;
  return inHouseStyle(description, profile.note, text);
}
