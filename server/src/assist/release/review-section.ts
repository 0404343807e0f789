/** A changelog's next section as its reviewer sees it, and what each step makes of the file. */
import type {
  ItemDetails,
  MissingEntry,
  Review,
  ReviewItem,
  ReviewStep,
} from '../../../../common/review';
import type { Context } from '../../analysis/context';
import {
  entriesIn,
  isListOfChanges,
  readWholeChangelog,
  sectionNamed,
  type ChangelogFile,
  type EntryGroup,
  type ListItem,
  type ChangelogSection,
} from '../../formats/changelog/document';
import {
  applied,
  asPlaceable,
  entryRemoval,
  groupOfEntry,
  markerEdit,
} from '../../formats/changelog/edit';
import { contained, withCitations } from '../../formats/changelog/entries';
import { partsOf, unindented } from '../../formats/changelog/entry-parts';
import { possibleGroups } from '../../formats/changelog/groups';
import { categoriesOf } from '../../formats/changelog/learn';
import type { Look } from '../../formats/changelog/look';
import type { Marker } from '../../formats/changelog/marker';
import { EntryIndex } from '../../formats/changelog/matching';
import { indented } from '../../formats/changelog/render';
import { updateChangelog, type ChangelogUpdate } from '../../formats/changelog/update';
import { CHANGELOGS, type ChangelogSubject } from '../../rules/changelogs';
import { fixAll } from '../../rules/fix-all';
import { findingsIn } from '../../rules/runner';
import { replace } from '../../text/edits';
import { positionOf } from '../../text/lines';

export interface SectionUnderReview {
  file: ChangelogFile;
  context: Context;
  look: Look;
  /** The repository's address. */
  site?: string;
  /** The section's version. It is absent for "Unreleased". */
  version?: string;
  missing: readonly MissingEntry[];
}

/** An entry that stands in the file. */
interface EntryUnderReview {
  item: ReviewItem;
  title: string;
  group: EntryGroup;
  entry: ListItem;
}

function requireSection(file: ChangelogFile, version: string | undefined): ChangelogSection {
  const section = sectionNamed(file, version);
  if (!section) {
    throw new Error(`The file no longer has the section ${version ?? '"Unreleased"'}.`);
  }
  return section;
}

/**
 * The section's entries. An entry's id is what it cites and says, and its number among the entries
 * that are just like it, since it has no other identity.
 */
function listedIn({ file, version, look }: SectionUnderReview): EntryUnderReview[] {
  const lineOf = (offset: number): number => positionOf(file.lines, offset).line;
  const countByKey = new Map<string, number>();
  const listed: EntryUnderReview[] = [];

  for (const group of requireSection(file, version).groups.filter(isListOfChanges)) {
    for (const entry of group.entries) {
      const { words, citations } = partsOf(file.text, entry);
      const text = unindented(file.text, words, entry);
      const cited = citations.findLast((citation) => citation.kind === 'pull');

      const key = `${cited?.value ?? ''} ${text}`;
      const count = (countByKey.get(key) ?? 0) + 1;
      countByKey.set(key, count);

      const item: ReviewItem = {
        id: `${count} ${key}`,
        pull: cited && Number(cited.value),
        text,
        state: 'open',
        problems: [],
        lines: [lineOf(entry.start), lineOf(entry.end)],
      };
      listed.push({ item, title: groupOfEntry(file, group, entry, look), group, entry });
    }
  }
  return listed;
}

/**
 * The missing entries that the section's comment waits for or, with no comment, that none cites.
 */
function stillMissing({ file, version, missing }: SectionUnderReview): MissingEntry[] {
  const section = requireSection(file, version);
  const { marker } = section;
  if (marker) {
    return missing.filter(({ names }) => names.some((name) => marker.waiting.includes(name)));
  }

  const index = new EntryIndex(file, [section]);
  return missing.filter(({ names }) => !index.has(names));
}

function itemOfMissing(missing: MissingEntry): ReviewItem {
  return {
    id: missing.id,
    pull: missing.pull,
    text: missing.title,
    state: 'missing',
    problems: [],
  };
}

/** The section's entries by group, below those that are missing. */
export function reviewSection(review: SectionUnderReview): Review {
  const sections: Review['sections'] = [];
  const missing = stillMissing(review).map(itemOfMissing);
  if (missing.length > 0) {
    sections.push({ title: 'Missing', items: missing });
  }
  for (const { item, title } of listedIn(review)) {
    const last = sections.at(-1);
    if (last?.title === title) {
      last.items.push(item);
    } else {
      sections.push({ title, items: [item] });
    }
  }
  return { sections, problems: [], awaitingSync: 0 };
}

/**
 * The words of the section's entry at `index` after the style fixes, and the advice that is left.
 */
function polished(
  { file, context, look, version }: SectionUnderReview,
  index: number,
): Pick<ItemDetails, 'proposed' | 'advice'> {
  // The rules are shown only that entry, which is found anew after each fix.
  const entriesOf = (current: ChangelogFile): ListItem[] =>
    entriesIn(requireSection(current, version)).slice(index, index + 1);
  const before: ChangelogSubject = { file, profile: context.profile, look, entriesOf };
  const after = CHANGELOGS.withText(before, fixAll(CHANGELOGS, before, 'style'));

  const { text } = after.file;
  const [entry] = entriesOf(after.file);
  const proposed = entry ? unindented(text, partsOf(text, entry).words, entry) : '';
  const advice = findingsIn(CHANGELOGS, after).map((finding) => finding.message);
  return { proposed, advice };
}

function originOf({ host, repository }: Context): ItemDetails['origin'] {
  return repository === undefined ? undefined : { host, repository };
}

function detailsOfMissing(missing: MissingEntry, context: Context): ItemDetails {
  return {
    ...itemOfMissing(missing),
    section: missing.offer.group,
    facts: [missing.title],
    reason: missing.reason,
    original: missing.written,
    proposed: missing.offer.words,
    origin: originOf(context),
    advice: [],
    groups: [],
  };
}

/** The groups that an entry can be moved to. `all` are the section's entries. */
function otherGroups(
  { look, context }: SectionUnderReview,
  all: readonly EntryUnderReview[],
  own: EntryUnderReview,
): ItemDetails['groups'] {
  const inUse = all.map((listed) => listed.title);
  const categories = categoriesOf(context.profile).map((category) => category.name);
  const titles = possibleGroups(look, inUse, categories).filter((title) => title !== own.title);
  return titles.map((title) => ({ name: title, title }));
}

/** All that the review shows of one entry, whether it is in the file or missing. */
export function reviewEntry(review: SectionUnderReview, id: string): ItemDetails | undefined {
  const missing = stillMissing(review).find((entry) => entry.id === id);
  if (missing) {
    return detailsOfMissing(missing, review.context);
  }

  const all = listedIn(review);
  const listed = all.find(({ item }) => item.id === id);
  if (!listed) {
    return undefined;
  }
  return {
    ...listed.item,
    ...polished(review, all.indexOf(listed)),
    section: listed.title,
    origin: originOf(review.context),
    facts: [],
    groups: otherGroups(review, all, listed),
  };
}

/** What the reviewer typed, made safe to stand in one list item. */
function typedText(text: string): string {
  const typed = contained(text.replace(/\r\n?/g, '\n'));
  if (typed === '') {
    throw new Error('The entry is empty.');
  }
  return typed;
}

/** A changelog's text with one more entry in the section, and with `marker` as its comment. */
function withEntry(
  text: string,
  review: SectionUnderReview,
  entry: ChangelogUpdate['entries'][number],
  marker?: Marker,
): string {
  const { version, look, site } = review;
  const file = readWholeChangelog(text);
  const sources = [requireSection(file, version)];
  const updated = updateChangelog(file, { version, sources, entries: [entry], marker, look, site });
  if (updated.fault !== undefined) {
    throw new Error(`Nothing was changed, because ${updated.fault}.`);
  }
  return updated.file.text;
}

/** Accepting a missing entry adds it. Both that and dropping it stop the section's wait for it. */
function afterStepOnMissing(
  review: SectionUnderReview,
  { names, offer }: MissingEntry,
  step: ReviewStep,
): string {
  const { file, version } = review;
  const section = requireSection(file, version);
  const marker = section.marker && {
    ...section.marker,
    waiting: section.marker.waiting.filter((name) => !names.includes(name)),
  };
  if (step.action === 'drop') {
    return applied(file, marker ? [markerEdit(section, marker)] : []);
  }
  if (step.action !== 'accept') {
    throw new Error('Add the entry first.');
  }

  const text = withCitations(typedText(step.text), offer.opening, offer.tail);
  return withEntry(file.text, review, { ...offer, text, isBreaking: false, isBot: false }, marker);
}

/** The file's text after a step of the review. It throws if the step cannot be taken. */
export function afterStep(review: SectionUnderReview, step: ReviewStep): string {
  const missing = stillMissing(review).find((entry) => entry.id === step.id);
  if (missing) {
    return afterStepOnMissing(review, missing, step);
  }
  const listed = listedIn(review).find(({ item }) => item.id === step.id);
  if (!listed) {
    throw new Error('The entry is no longer there.');
  }

  const { file, look } = review;
  const { group, entry } = listed;
  switch (step.action) {
    case 'accept': {
      const { words } = partsOf(file.text, entry);
      return applied(file, [replace(words, indented(typedText(step.text), entry.bullet))]);
    }
    case 'drop':
      return applied(file, [entryRemoval(file, group, entry)]);
    case 'move': {
      const withoutEntry = applied(file, [entryRemoval(file, group, entry)]);
      return withEntry(withoutEntry, review, asPlaceable(file, entry, step.group, look));
    }
    case 'urgency':
      throw new Error("Only krel's notes can be made urgent.");
  }
}
