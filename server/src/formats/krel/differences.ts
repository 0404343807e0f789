/** Where a release's maps and drafts disagree, and which side wins. */
import { linesOfWording, textOfLine } from './entry-line';
import { changedFields, comparable, type Field } from './map/apply';
import { textOfEntry, type MarkdownEntry } from './markdown';
import type { KrelRecord } from './record';
import { changesOf, copiesOf, isEditedByHand, type Copies, type KrelRelease } from './release';

/**
 * A place in the two drafts that holds a field of a note. The text is in three: the JSON's `text`,
 * the JSON's `markdown`, and the `entry` in the draft Markdown.
 */
export type Copy = Field | 'markdown' | 'entry';

/** One field of a note whose value in the maps is not the one in the drafts. */
export interface Difference {
  pull: number;
  field: Field;
  /** The places that differ from the map. */
  copies: Copy[];
  /** The map's value, as it is shown to people. */
  inMap: string;
  /** The drafts' value, as it is shown to people. */
  inDrafts: string;
  /** No map seems ever to have been applied to the note, and its drafts agree. */
  isUnmapped: boolean;
}

/**
 * Which side of a difference was changed last, as git shows it. It is `either` if the drafts may
 * hold a correction and the order is not known. It is absent if git cannot tell, and shows no sign
 * of a correction.
 */
export type NewerSide = 'map' | 'drafts' | 'either' | undefined;

/**
 * The differences in which the map is applied, and those in which the drafts are kept as they are.
 */
export interface SyncPlan {
  applied: Difference[];
  kept: (Difference & { newer: NewerSide })[];
}

/**
 * Decides for each difference whether the map wins. Old versions of krel did not record that they
 * had applied a map, so a later correction of the drafts is kept even if the note seems unmapped.
 */
export function planSync(
  differences: readonly Difference[],
  newerOf: (difference: Difference) => NewerSide,
): SyncPlan {
  const plan: SyncPlan = { applied: [], kept: [] };
  for (const difference of differences) {
    const newer = newerOf(difference);
    const isFirstMap = difference.isUnmapped && newer === undefined;
    if (newer === 'map' || isFirstMap) {
      plan.applied.push(difference);
    } else {
      plan.kept.push({ ...difference, newer });
    }
  }
  return plan;
}

/**
 * The entries of the draft Markdown that stand for a note. If some have a known wording, the others
 * are left out, since they may be different notes with a mistyped number.
 */
export function ownEntries({ markdown }: KrelRelease, copies: Copies): MarkdownEntry[] {
  const entries = copies.entries.filter(({ section }) => !section?.isTeams);
  const unedited = entries.filter((entry) => markdown && !isEditedByHand(markdown, entry, copies));
  if (unedited.length > 0) {
    return unedited;
  }
  return entries.slice(0, 1);
}

/** What the maps say of a field, in a form that is equal if the meaning is. */
export function valueInMaps(release: KrelRelease, pull: number, field: Field): string | undefined {
  const value = changesOf(copiesOf(release, pull))[field];
  if (value === undefined) {
    return undefined;
  }
  if (field === 'text') {
    return linesOfWording(comparable(value));
  }
  return comparable(value);
}

/** The places that hold a note's text. The first that differs from a map is shown to people. */
const TEXT_COPIES: readonly Copy[] = ['entry', 'markdown', 'text'];

/** What one place in the drafts holds for a note. Only the draft Markdown can have several. */
function textsIn(release: KrelRelease, pull: number, copy: Copy): string[] {
  const { markdown } = release;
  const copies = copiesOf(release, pull);
  if (copy === 'entry') {
    if (!markdown) {
      return [];
    }
    return ownEntries(release, copies).map((entry) => textOfEntry(markdown, entry));
  }

  const record = copies.gathered?.record;
  if (!record) {
    return [];
  }
  if (copy === 'markdown') {
    return [textOfLine(record.markdown)];
  }
  return [comparable(record[copy])];
}

/**
 * What one place in the drafts says of a note, in a form that is equal if the meaning is.
 * Pass `evenLines` as `normalise` to make a change of the first letter's case count.
 */
export function valueInDrafts(
  release: KrelRelease,
  pull: number,
  copy: Copy,
  normalise = linesOfWording,
): string | undefined {
  let texts = textsIn(release, pull, copy);
  if (texts.length === 0) {
    return undefined;
  }
  if (TEXT_COPIES.includes(copy)) {
    texts = texts.map(normalise);
  }
  return [...new Set(texts)].join('\0');
}

/** How the drafts differ from the text that the maps give a note, if they do. */
function textDifference(
  release: KrelRelease,
  pull: number,
  record: KrelRecord,
): Difference | undefined {
  const inMap = changesOf(copiesOf(release, pull)).text;
  if (inMap === undefined) {
    return undefined;
  }

  const mappedWording = valueInMaps(release, pull, 'text');
  const wordingIn = (copy: Copy): string | undefined =>
    valueInDrafts(release, pull, copy) ?? mappedWording;
  const differing = TEXT_COPIES.filter((copy) => wordingIn(copy) !== mappedWording);
  const [shownCopy] = differing;
  if (!shownCopy) {
    return undefined;
  }

  // The entry need not be among them: a sync that was cut short has already given it the map's
  // text.
  const draftsAgree =
    differing.includes('markdown') &&
    differing.every((copy) => wordingIn(copy) === wordingIn('text'));
  const isUnmapped = !record.is_mapped && draftsAgree;
  const [inDrafts = ''] = textsIn(release, pull, shownCopy);
  return { pull, field: 'text', copies: differing, inMap, inDrafts, isUnmapped };
}

/** Where the drafts differ from the maps of one pull request. The text comes first. */
export function differencesOf(release: KrelRelease, pull: number): Difference[] {
  const copies = copiesOf(release, pull);
  const record = copies.gathered?.record;
  if (!record || copies.maps.length === 0) {
    return [];
  }

  const differences: Difference[] = [];
  const ofText = textDifference(release, pull, record);
  if (ofText) {
    differences.push(ofText);
  }

  const changes = changesOf(copies);
  for (const field of changedFields(record, changes)) {
    differences.push({
      pull,
      field,
      copies: [field],
      inMap: comparable(changes[field]),
      inDrafts: comparable(record[field]),
      isUnmapped: !record.is_mapped,
    });
  }
  return differences;
}

/** All the differences of a release, in the order of the pull requests' numbers. */
export function differencesIn(release: KrelRelease): Difference[] {
  const pulls = [...release.pulls.keys()].sort((a, b) => a - b);
  return pulls.flatMap((pull) => differencesOf(release, pull));
}
