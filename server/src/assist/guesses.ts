/** What a title in the manner of Conventional Commits suggests for the rest of a draft. */
import { withBody, type Description } from '../analysis/analysis';
import type { Category } from '../dialects/dialect';
import { conventionalOf } from '../notes/conventional';
import { HOUSEKEEPING, kindOfName, NEAREST_KINDS } from '../notes/kinds';
import { categoryLists, writeNote } from '../profile/note-form';
import { DESCRIPTIONS } from '../rules/descriptions';
import { fixAll } from '../rules/fix-all';

/** Of a project's kinds or categories, the one that the title's type stands for. */
export function nameForType(title: string | undefined, names: readonly string[]): string | undefined {
  const kind = conventionalOf(title ?? '')?.kind;
  // Mending a test is not always mending a failing one, so that type takes the next best name.
  const kinds = kind === undefined ? [] : [...(kind === 'test' ? [] : [kind]), ...NEAREST_KINDS[kind]];
  return kinds.flatMap((it) => names.find((name) => kindOfName(name) === it) ?? [])[0];
}

export function withLikeliestFirst(list: readonly Category[], title: string | undefined): Category[] {
  const names = list.map(({ name }) => name);
  const likeliest = nameForType(title, names);
  return list.toSorted((a, b) => Number(b.name === likeliest) - Number(a.name === likeliest));
}

/** The title's subject as a note in the house style. Nothing for a change that users do not notice. */
export function noteFromTitle(description: Description): string | undefined {
  const { title, profile } = description;
  const { note: form, style } = profile;
  const { kind, subject } = conventionalOf(title?.text ?? '') ?? {};
  if (!form || !title || !kind || !subject || HOUSEKEEPING.includes(kind)) return undefined;
  const text = style.commitPrefix ? title.text : subject;
  const categories = categoryLists(form).map((list) => list.find(({ none }) => !none)?.name ?? 'Changed');
  const polished = fixAll(DESCRIPTIONS, withBody(description, writeNote(form, { text, categories })), 'style');
  return withBody(description, polished).draft.notes[0]?.text ?? text;
}
