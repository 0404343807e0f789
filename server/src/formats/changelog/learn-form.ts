/** Learns from a changelog's text how its entries are written. */
import { conventionalOf } from '../../notes/conventional';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { templateOf } from './citations';
import {
  isListOfChanges,
  type ChangelogFile,
  type EntryGroup,
  type ListItem,
  type ChangelogSection,
} from './document';
import { partsOf, type EntryParts } from './entry-parts';
import type { Look } from './look';

/** An entry of an earlier release. */
export interface Sample extends EntryParts {
  entry: ListItem;
  group: EntryGroup;
  section: ChangelogSection;
  text: string;
}

/** The newest entries decide how one is written, so that a project may change its mind. */
const RECENT_ENTRIES = 40;
const MOST_IN_GROUP = 200;

/** The entries of some sections, taken apart, in the file's order. */
export function samplesOf(
  { text }: ChangelogFile,
  sections: readonly ChangelogSection[],
): Sample[] {
  const samples: Sample[] = [];
  for (const section of sections) {
    for (const group of section.groups.filter(isListOfChanges)) {
      for (const entry of group.entries.slice(0, MOST_IN_GROUP)) {
        const parts = partsOf(text, entry);
        samples.push({ ...parts, entry, group, section, text: textOf(text, parts.words) });
      }
    }
  }
  return samples;
}

/** The value that occurs most often, not counting undefined. The first wins a tie. */
export function commonest<Value>(values: readonly (Value | undefined)[]): Value | undefined {
  const defined = values.filter((value) => value !== undefined);
  const groups = [...groupBy(defined, (value) => value).values()];
  const [largest] = groups.sort((a, b) => b.length - a.length);
  return largest?.[0];
}

/** The share of the items, from 0 to 1, that pass a test. */
function shareOf<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.filter(test).length / Math.max(items.length, 1);
}

/** True if nearly all texts match, false if nearly none do, and undefined if they show no habit. */
function habit(texts: readonly string[], pattern: RegExp): boolean | undefined {
  if (texts.length < 2) {
    return undefined;
  }
  const share = shareOf(texts, (text) => pattern.test(text));
  if (share >= 0.85) {
    return true;
  }
  if (share <= 0.1) {
    return false;
  }
  return undefined;
}

const MOST_BLANK_LINES = 3;

function countBlankLinesAbove({ text, lines }: ChangelogFile, offset: number): number {
  let count = 0;
  let line = lineAt(lines, offset);
  while (line.start > 0 && count < MOST_BLANK_LINES) {
    line = lineAt(lines, line.start - 1);
    if (textOf(text, line).trim() !== '') {
      break;
    }
    count++;
  }
  return count;
}

/** Learns how many blank lines stand above headings, subheadings and entries. */
function spacingOf(
  file: ChangelogFile,
  releases: readonly ChangelogSection[],
  groups: readonly EntryGroup[],
): Look['spacing'] {
  function usualAbove(spans: readonly Span[]): number | undefined {
    const recent = spans.slice(0, RECENT_ENTRIES);
    return commonest(recent.map(({ start }) => countBlankLinesAbove(file, start)));
  }

  const titled = groups.filter(({ title }) => title !== '');
  const lists = titled.length > 0 ? titled : groups;
  const firstEntries = lists.flatMap(({ entries }) => entries.slice(0, 1));
  const laterEntries = groups.flatMap(({ entries }) => entries.slice(1));
  return {
    heading: usualAbove(releases.slice(1).map(({ heading }) => heading)) ?? 1,
    aboveGroup: usualAbove(titled.map(({ heading }) => heading)) ?? 1,
    belowGroup: usualAbove(firstEntries) ?? 1,
    entries: usualAbove(laterEntries) ?? 0,
  };
}

/** Each two entries that follow each other in one group, and under one tag. */
function neighboursIn(samples: readonly Sample[]): { upper: Sample; lower: Sample }[] {
  const pairs = [];
  for (const [index, lower] of samples.entries()) {
    const upper = samples[index - 1];
    if (upper?.group === lower.group && upper.tag?.name === lower.tag?.name) {
      pairs.push({ upper, lower });
    }
  }
  return pairs;
}

function sortKeyOf({ scope, text }: Sample): string {
  return `${scope?.name ?? ''} ${text}`.trim().toLowerCase();
}

/**
 * The last pull request that an entry cites, or NaN, which is neither above nor below any other.
 */
function pullOf({ citations }: Sample): number {
  return Number(citations.findLast(({ kind }) => kind === 'pull')?.value);
}

/** Learns whether the entries of a group are sorted by their words, or by their pull requests. */
function orderOf(samples: readonly Sample[]): Look['order'] {
  const pairs = neighboursIn(samples);
  const sortedShare = shareOf(pairs, ({ upper, lower }) => sortKeyOf(upper) <= sortKeyOf(lower));
  if (pairs.length >= 4 && sortedShare > 0.85) {
    return 'alphabetical';
  }

  const falling = pairs.filter(({ upper, lower }) => pullOf(upper) > pullOf(lower));
  const rising = pairs.filter(({ upper, lower }) => pullOf(upper) < pullOf(lower));
  return falling.length > 2 * rising.length ? 'newest' : 'oldest';
}

/**
 * Learns the template of the citations at one end of the entries. It is empty unless `leastShare`
 * of the entries cite something there.
 */
function citationOf(
  samples: readonly Sample[],
  side: 'opening' | 'tail',
  leastShare: number,
): string {
  const ends = samples.map((sample) => sample[side]);
  const citingShare = shareOf(ends.slice(0, 3 * RECENT_ENTRIES), (end) => end !== '');
  if (citingShare < leastShare) {
    return '';
  }

  const written = ends.filter((end) => end !== '');
  const templates = written.map(templateOf).filter((template) => template !== undefined);
  // A direct commit's entry has no number. It is written by leaving that out of the full template.
  const withPull = templates.filter((template) => template.includes('{pull}'));
  const candidates = withPull.length > 0 ? withPull : templates;
  return commonest(candidates.slice(0, RECENT_ENTRIES)) ?? '';
}

/** Learns how groups are named: by a tag that starts each entry, by subheadings, or not at all. */
function groupingOf(text: string, recent: readonly Sample[]): Partial<Look> {
  const isTagged = shareOf(recent, ({ tag }) => tag) > 0.6;
  if (isTagged) {
    return { subheading: '', tag: commonest(recent.map(({ tag }) => tag?.template)) };
  }

  const titled = recent.filter(({ group }) => group.title !== '');
  if (titled.length < recent.length / 3) {
    return { subheading: '', tag: '' };
  }

  const groups = new Set(titled.map(({ group }) => group));
  const templates = [...groups].map(({ heading, title }) => {
    const written = textOf(text, heading).replaceAll('\r', '');
    return written.replace(title, '{title}').trimEnd();
  });
  return { subheading: commonest(templates), tag: '' };
}

/** Learns all that decides how one entry is written. */
function entryLook(text: string, samples: readonly Sample[]): Partial<Look> {
  const recent = samples.slice(0, RECENT_ENTRIES);
  const wordings = recent.map((sample) => sample.text);
  const firstLines = wordings.map((wording) => wording.split('\n', 1).join());
  const startingWithWord = wordings.filter((wording) => /^[A-Za-z]+ /.test(wording));

  // Where entries open with their citation, it takes more of them to show that there is a tail too.
  const opening = citationOf(recent, 'opening', 0.5);
  const citation = citationOf(samples, 'tail', opening === '' ? 0.2 : 0.5);

  return {
    ...groupingOf(text, recent),
    bullet: commonest(recent.map(({ entry }) => entry.bullet)),
    scope: commonest(samples.map(({ scope }) => scope?.template)) ?? '{scope}: ',
    breaking: commonest(samples.map(({ breaking }) => breaking)) ?? '',
    keepPrefix: shareOf(firstLines, (line) => conventionalOf(line)) > 0.5,
    capital: habit(startingWithWord, /^[A-Z]/),
    period: citation.endsWith('.') ? false : habit(wordings, /\.$/),
    opening,
    citation,
    order: orderOf(samples),
  };
}

/** The fields of a look that the earlier sections show. There are none if those have no entry. */
export function learnForm(
  file: ChangelogFile,
  earlier: readonly ChangelogSection[],
  samples: readonly Sample[],
): Partial<Look> {
  if (samples.length === 0) {
    return {};
  }
  const releases = earlier.filter(({ isUnreleased }) => !isUnreleased);
  const groups = [...new Set(samples.map(({ group }) => group))];
  return { ...entryLook(file.text, samples), spacing: spacingOf(file, releases, groups) };
}
