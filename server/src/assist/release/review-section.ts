/** A section of a changelog as its reviewer sees it, and what each step of the review makes of the file. */
import type { ItemDetails, MissingEntry, Review, ReviewItem, ReviewStep } from '../../../../common/review';
import type { Context } from '../../analysis/context';
import {
  entriesIn,
  isListOfChanges,
  readWholeChangelog,
  sectionNamed,
  type ChangelogFile,
  type Group,
  type ListItem,
  type Section,
} from '../../formats/changelog/document';
import { applied, asPlaceable, entryRemoval, groupOfEntry, markerEdit } from '../../formats/changelog/edit';
import { contained, withCitations } from '../../formats/changelog/entries';
import { partsOf, unindented } from '../../formats/changelog/entry-parts';
import { possibleGroups } from '../../formats/changelog/groups';
import { categoriesOf } from '../../formats/changelog/learn';
import type { Look } from '../../formats/changelog/look';
import type { Marker } from '../../formats/changelog/marker';
import { EntryIndex } from '../../formats/changelog/matching';
import { indented } from '../../formats/changelog/render';
import { updateChangelog, type Update } from '../../formats/changelog/update';
import { CHANGELOGS, type DraftedChangelog } from '../../rules/changelogs';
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
  /** Absent for "Unreleased". */
  version?: string;
  missing: readonly MissingEntry[];
}

/** An entry that stands in the file. */
interface Listed {
  item: ReviewItem;
  title: string;
  group: Group;
  entry: ListItem;
}

function requireSection(file: ChangelogFile, version: string | undefined): Section {
  const section = sectionNamed(file, version);
  if (!section) throw new Error(`The file no longer has the section ${version ?? '"Unreleased"'}.`);
  return section;
}

/** An entry has no identity but what it cites and says, and its place among those that are just like it. */
function listedIn({ file, version, look }: SectionUnderReview): Listed[] {
  const lineOf = (offset: number): number => positionOf(file.lines, offset).line;
  const copies = new Map<string, number>();
  const groups = requireSection(file, version).groups.filter(isListOfChanges);
  return groups.flatMap((group) =>
    group.entries.map((entry): Listed => {
      const { words, citations } = partsOf(file.text, entry);
      const text = unindented(file.text, words, entry);
      const cited = citations.findLast(({ kind }) => kind === 'pull');
      const key = `${cited?.value ?? ''} ${text}`;
      const copy = (copies.get(key) ?? 0) + 1;
      copies.set(key, copy);
      const lines: ReviewItem['lines'] = [lineOf(entry.start), lineOf(entry.end)];
      const pull = cited && Number(cited.value);
      const item: ReviewItem = { id: `${copy} ${key}`, pull, text, state: 'open', problems: [], lines };
      return { item, title: groupOfEntry(file, group, entry, look), group, entry };
    }),
  );
}

/** Those that the section's comment still waits for. Without a comment, those that no entry cites. */
function stillMissing({ file, version, missing }: SectionUnderReview): MissingEntry[] {
  const section = requireSection(file, version);
  const { marker } = section;
  if (marker) return missing.filter(({ names }) => names.some((name) => marker.waiting.includes(name)));
  const index = new EntryIndex(file, [section]);
  return missing.filter(({ names }) => !index.has(names));
}

function itemOfMissing(missing: MissingEntry): ReviewItem {
  return { id: missing.id, pull: missing.pull, text: missing.title, state: 'missing', problems: [] };
}

/** The missing entries come first. */
export function reviewSection(review: SectionUnderReview): Review {
  const sections: Review['sections'] = [];
  const missing = stillMissing(review).map(itemOfMissing);
  if (missing.length > 0) sections.push({ title: 'Missing', items: missing });
  for (const { item, title } of listedIn(review)) {
    const last = sections.at(-1);
    if (last?.title === title) last.items.push(item);
    else sections.push({ title, items: [item] });
  }
  return { sections, problems: [], awaitingSync: 0 };
}

/** An entry's words after the automatic style fixes, and the suggestions that are left. */
function polished(
  { file, context, look, version }: SectionUnderReview,
  index: number,
): Pick<ItemDetails, 'proposed' | 'advice'> {
  const entriesOf = (it: ChangelogFile): ListItem[] => entriesIn(requireSection(it, version)).slice(index, index + 1);
  const subject: DraftedChangelog = { file, profile: context.profile, look, entriesOf };
  const after = CHANGELOGS.withText(subject, fixAll(CHANGELOGS, subject, 'style'));
  const { text } = after.file;
  const [proposed = ''] = entriesOf(after.file).map((entry) => unindented(text, partsOf(text, entry).words, entry));
  return { proposed, advice: findingsIn(CHANGELOGS, after).map(({ message }) => message) };
}

export function reviewEntry(review: SectionUnderReview, id: string): ItemDetails | undefined {
  const { look, context } = review;
  const origin = context.repository === undefined ? undefined : { host: context.host, repository: context.repository };
  const missing = stillMissing(review).find((it) => it.id === id);
  if (missing) {
    const { title, reason, written, offer } = missing;
    const shown = { section: offer.group, facts: [title], reason, original: written, proposed: offer.words };
    return { ...itemOfMissing(missing), ...shown, origin, advice: [], groups: [] };
  }

  const all = listedIn(review);
  const index = all.findIndex(({ item }) => item.id === id);
  const listed = all[index];
  if (!listed) return undefined;
  const categories = categoriesOf(context.profile).map(({ name }) => name);
  const titles = possibleGroups(
    look,
    all.map(({ title }) => title),
    categories,
  );
  const groups = titles.filter((title) => title !== listed.title).map((title) => ({ name: title, title }));
  return { ...listed.item, ...polished(review, index), section: listed.title, origin, facts: [], groups };
}

function typedText(text: string): string {
  const typed = contained(text.replace(/\r\n?/g, '\n'));
  if (typed === '') throw new Error('The entry is empty.');
  return typed;
}

function withEntry(
  text: string,
  review: SectionUnderReview,
  entry: Update['entries'][number],
  marker?: Marker,
): string {
  const { version, look, site } = review;
  const file = readWholeChangelog(text);
  const sources = [requireSection(file, version)];
  const updated = updateChangelog(file, { version, sources, entries: [entry], marker, look, site });
  if (updated.fault !== undefined) throw new Error(`Nothing was changed, because ${updated.fault}.`);
  return updated.file.text;
}

/** Accepting adds the entry, and dropping stops waiting for it. */
function afterStepOnMissing(review: SectionUnderReview, { names, offer }: MissingEntry, step: ReviewStep): string {
  const { file, version } = review;
  const section = requireSection(file, version);
  const marker = section.marker && {
    ...section.marker,
    waiting: section.marker.waiting.filter((it) => !names.includes(it)),
  };
  if (step.action === 'drop') return applied(file, marker ? [markerEdit(section, marker)] : []);
  if (step.action !== 'accept') throw new Error('Add the entry first.');
  const text = withCitations(typedText(step.text), offer.opening, offer.tail);
  return withEntry(file.text, review, { ...offer, text, isBreaking: false, isBot: false }, marker);
}

/** The file's text after a step. */
export function afterStep(review: SectionUnderReview, step: ReviewStep): string {
  const { file, look } = review;
  const missing = stillMissing(review).find((it) => it.id === step.id);
  if (missing) return afterStepOnMissing(review, missing, step);

  const listed = listedIn(review).find(({ item }) => item.id === step.id);
  if (!listed) throw new Error('The entry is no longer there.');
  const { group, entry } = listed;
  switch (step.action) {
    case 'accept':
      return applied(file, [replace(partsOf(file.text, entry).words, indented(typedText(step.text), entry.bullet))]);
    case 'drop':
      return applied(file, [entryRemoval(file, group, entry)]);
    case 'move':
      return withEntry(
        applied(file, [entryRemoval(file, group, entry)]),
        review,
        asPlaceable(file, entry, step.group, look),
      );
    case 'urgency':
      throw new Error("Only krel's notes can be made urgent.");
  }
}
