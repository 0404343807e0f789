/** Where a release's maps and drafts disagree, and which side wins. */
import { linesOfWording, splitLine } from './entry-line';
import { changedFields, comparable, type Field } from './map/apply';
import { textOfEntry, type MarkdownEntry } from './markdown';
import { changesOf, copiesOf, isEditedByHand, type Copies, type Release } from './release';

/** A place in the drafts that holds a field of a note. The text is in three. */
export type Copy = Field | 'markdown' | 'entry';

export interface Difference {
  pull: number;
  field: Field;
  /** The places that differ from the map. */
  copies: Copy[];
  /** As they are shown to people. */
  inMap: string;
  inDrafts: string;
  /** No map seems ever to have been applied to the note, and its drafts agree. */
  isUnmapped: boolean;
}

/**
 * Which side of a difference was changed last, as git shows it. It is `either` if the drafts may hold a correction and the
 * order is not known. It is absent if git cannot tell, and shows no sign of a correction.
 */
export type Newer = 'map' | 'drafts' | 'either' | undefined;

export interface SyncPlan {
  applied: Difference[];
  kept: (Difference & { newer: Newer })[];
}

/** Old versions of krel did not record that they had applied a map, so a later correction counts even without that. */
export function planSync(differences: readonly Difference[], newerOf: (difference: Difference) => Newer): SyncPlan {
  const plan: SyncPlan = { applied: [], kept: [] };
  for (const difference of differences) {
    const newer = newerOf(difference);
    const isFirstMap = difference.isUnmapped && newer === undefined;
    if (newer === 'map' || isFirstMap) plan.applied.push(difference);
    else plan.kept.push({ ...difference, newer });
  }
  return plan;
}

/** The entries that stand for a note. One of another wording beside its own may be a different note, misnumbered. */
export function ownEntries({ markdown }: Release, copies: Copies): MarkdownEntry[] {
  const entries = copies.entries.filter(({ section }) => !section?.isTeams);
  const known = entries.filter((entry) => markdown && !isEditedByHand(markdown, entry, copies));
  return known.length > 0 ? known : entries.slice(0, 1);
}

/** What the maps say of a field, in a form that is equal if the meaning is. */
export function valueInMaps(release: Release, pull: number, field: Field): string | undefined {
  const value = changesOf(copiesOf(release, pull))[field];
  if (value === undefined) return undefined;
  return field === 'text' ? linesOfWording(comparable(value)) : comparable(value);
}

function textsIn(release: Release, pull: number, copy: Copy): string[] {
  const { markdown } = release;
  const copies = copiesOf(release, pull);
  const record = copies.gathered?.record;
  if (copy === 'entry') return markdown ? ownEntries(release, copies).map((it) => textOfEntry(markdown, it)) : [];
  if (!record) return [];
  return [copy === 'markdown' ? splitLine(record.markdown).words.replaceAll('\n  ', '\n') : comparable(record[copy])];
}

/** The same for one place in the drafts. With `evenLines` as the form, a change of the first letter's case counts. */
export function valueInDrafts(release: Release, pull: number, copy: Copy, form = linesOfWording): string | undefined {
  const texts = textsIn(release, pull, copy);
  const isWording = copy === 'text' || copy === 'markdown' || copy === 'entry';
  if (texts.length === 0) return undefined;
  return [...new Set(isWording ? texts.map(form) : texts)].join('\0');
}

export function differencesOf(release: Release, pull: number): Difference[] {
  const copies = copiesOf(release, pull);
  const record = copies.gathered?.record;
  if (!record || copies.maps.length === 0) return [];
  const changes = changesOf(copies);
  const differences = changedFields(record, changes).map((field): Difference => ({
    pull,
    field,
    copies: [field],
    inMap: comparable(changes[field]),
    inDrafts: comparable(record[field]),
    isUnmapped: !record.is_mapped,
  }));
  const mapped = valueInMaps(release, pull, 'text');
  const wordingIn = (copy: Copy): string | undefined => valueInDrafts(release, pull, copy) ?? mapped;
  const places = (['entry', 'markdown', 'text'] as const).filter((copy) => wordingIn(copy) !== mapped);
  if (changes.text === undefined || !places[0]) return differences;
  // An entry that already has the map's wording is what a sync leaves if it is cut short.
  const agree = places.includes('markdown') && places.every((it) => wordingIn(it) === wordingIn('text'));
  const [inDrafts = ''] = textsIn(release, pull, places[0]);
  const isUnmapped = !record.is_mapped && agree;
  return [{ pull, field: 'text', copies: places, inMap: changes.text, inDrafts, isUnmapped }, ...differences];
}

export const differencesIn = (release: Release): Difference[] =>
  [...release.pulls.keys()].sort((a, b) => a - b).flatMap((pull) => differencesOf(release, pull));
