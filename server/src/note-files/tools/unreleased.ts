/** A line under "Unreleased": the notes are the entries that the branch adds to the changelog. */
import { withUnreleasedEntry, type UnreleasedEntry } from '../../formats/changelog/add-entry';
import { findDate } from '../../formats/changelog/dates';
import {
  entriesIn,
  isListOfChanges,
  readChangelog,
  releasesIn,
  unreleasedSection,
  type ChangelogFile,
  type EntryGroup,
  type ListItem,
  type ChangelogSection,
} from '../../formats/changelog/document';
import { partsOf } from '../../formats/changelog/entry-parts';
import { kindOfName } from '../../notes/kinds';
import { applyEdits, difference, remove } from '../../text/edits';
import { offer, type Fix } from '../../text/fix';
import { memoizeLatest } from '../../text/lazy';
import { lineAt, linesOf } from '../../text/lines';
import { textOf, trimmed, type Span } from '../../text/span';
import { oneLine, plainWords, quote } from '../../text/words';
import { asChoices, plainText, STAND_IN } from '../entries';
import { emptyNote } from '../faults';
import { categoryFor, numberFor, type NoteRequest } from '../request';
import type {
  ChangelogOnBase,
  NoteFault,
  FileNote,
  NewNote,
  NoteFileText,
  NoteStore,
  Reading,
} from '../store';

export interface LineSetup extends Pick<UnreleasedEntry, 'profile' | 'configured'> {
  path: string;
}

interface ListedEntry {
  section: ChangelogSection;
  group: EntryGroup;
  item: ListItem;
  /** Without its bullet, on one line, so that wrapping it anew changes nothing. */
  words: string;
}

const wordsOf = (text: string, item: ListItem): string =>
  oneLine(textOf(text, item).slice(item.bullet.length));

function entriesOf({ text, sections }: ChangelogFile): ListedEntry[] {
  return sections.flatMap((section) => {
    const listed = new Set(entriesIn(section));
    return section.groups.flatMap((group) =>
      group.entries
        .filter((item) => listed.has(item))
        .map((item) => ({ section, group, item, words: wordsOf(text, item) })),
    );
  });
}

/**
 * What the changelog had on the base branch. It is kept, since it is the same at every keystroke.
 */
const readBase = memoizeLatest(({ atFork, latest }: ChangelogOnBase) => {
  const file = readChangelog(atFork);
  const versions = new Set(releasesIn(file).map(({ version }) => version));

  // A few more sections are read, since a heading that is deleted brings an older one into view.
  const withOlderSections = readChangelog(atFork, file.sections.length + 4);
  const known = new Set(entriesOf(withOlderSections).map(({ words }) => words));

  const latestReleases = latest === atFork ? [] : releasesIn(readChangelog(latest));
  const newRelease = latestReleases.find(({ version }) => !versions.has(version));
  return { file, versions, entries: entriesOf(file), known, newRelease };
});

/** Whether a tag is that of a version. `v11.2.0` is not that of `1.2.0`. */
function isTagOf(version: string, tag: string): boolean {
  return tag.endsWith(version) && !/[\d.]$/.test(tag.slice(0, -version.length));
}

/**
 * Whether a section is out already. Some projects collect their entries under the next version's
 * heading, so the top section is only out once it has a tag or a date.
 */
function isReleased(
  file: ChangelogFile,
  section: ChangelogSection,
  tags: readonly string[],
): boolean {
  const { version } = section;
  if (version === undefined || section === unreleasedSection(file)) {
    return false;
  }
  if (section !== file.sections[0]) {
    return true;
  }

  const isDated = findDate(textOf(file.text, section.heading)) !== undefined;
  return isDated || tags.some((tag) => isTagOf(version, tag));
}

/**
 * So many corrections are a rewrite of the section, in which a new line cannot be told from an old
 * one.
 */
const MOST_CORRECTIONS = 20;

function countSharedWords(entry: ListedEntry, oldWords: ReadonlySet<string>): number {
  const words = plainWords(entry.words).split(' ');
  return words.filter((word) => oldWords.has(word)).length;
}

/**
 * The added entries that are really new. A corrected entry looks both removed and added, so each
 * removed one accounts for the added one that is most like it.
 */
function withoutCorrections(
  added: readonly ListedEntry[],
  removed: readonly ListedEntry[],
): ListedEntry[] {
  if (removed.length > MOST_CORRECTIONS) {
    return [];
  }

  const remaining = [...added];
  for (const old of removed) {
    const oldWords = new Set(plainWords(old.words).split(' '));
    const counts = remaining.map((entry) => countSharedWords(entry, oldWords));
    const closest = counts.indexOf(Math.max(...counts));
    remaining.splice(closest, 1);
  }
  return remaining;
}

function moveToUnreleased(
  setup: LineSetup,
  { text, lines }: ChangelogFile,
  { group, item }: ListedEntry,
): Fix[] {
  // A subheading goes with its only entry, and so does the blank line above it.
  const isAlone = group.title !== '' && group.entries.length === 1 && group.end === item.end;
  const start = isAlone
    ? lineAt(lines, text.slice(0, group.heading.start).trimEnd().length).next
    : item.start;
  const without = applyEdits(text, [remove({ start, end: lineAt(lines, item.end).next })]);
  const written = textOf(text, item).slice(item.bullet.length);
  try {
    const moved = withUnreleasedEntry(without, {
      ...setup,
      text: STAND_IN,
      category: group.title || undefined,
    });
    return [
      offer('Move it under "Unreleased"', difference(text, inPlaceOfStandIn(moved, written))),
    ];
  } catch {
    // The finding stands without a fix where the changelog cannot take an entry.
    return [];
  }
}

/**
 * Puts an entry, exactly as its author wrote it, where the entry with the stand-in text was placed.
 */
function inPlaceOfStandIn(changelog: string, written: string): string {
  const file = readChangelog(changelog);
  const item = entriesOf(file).find(({ words }) =>
    words.toLowerCase().includes(STAND_IN.toLowerCase()),
  )?.item;
  if (!item) {
    throw new Error('the entry was not placed');
  }
  return changelog.slice(0, item.start + item.bullet.length) + written + changelog.slice(item.end);
}

function noteOf(text: string, { group, item }: ListedEntry): FileNote {
  const entry = { section: group.title, entry: textOf(text, item).trim() };
  const categories = group.title === '' ? [] : [group.title];
  return {
    ...plainText(text, partsOf(text, item).words),
    categories,
    scopes: [],
    entries: [entry],
  };
}

const BARE_BULLET = /^ {0,3}[-*+][ \t]*$/;

/**
 * The bullets under "Unreleased" with nothing after them. Some projects keep a few there to be
 * filled in.
 */
function bareBullets(file: ChangelogFile): Span[] {
  const { text, lines, sections } = file;
  const section = unreleasedSection(file);
  if (!section) {
    return [];
  }
  const end = sections[sections.indexOf(section) + 1]?.heading.start ?? text.length;
  return linesOf(lines, { start: section.heading.end, end }).filter((line) =>
    BARE_BULLET.test(textOf(text, line)),
  );
}

function firstLineOf(file: ChangelogFile, { item }: ListedEntry): Span {
  return trimmed(file.text, lineAt(file.lines, item.start));
}

/** The fault of a new entry in a section that is released already. */
function lateFault(setup: LineSetup, file: ChangelogFile, entry: ListedEntry): NoteFault {
  return {
    kind: 'released',
    span: firstLineOf(file, entry),
    severity: 'warning',
    message: `The next release will not list this, because it stands under ${quote(entry.section.version ?? '')}, which is out already. Move it under "Unreleased".`,
    fixes: () => moveToUnreleased(setup, file, entry),
  };
}

/** The fault of a bullet with no text, if the branch has added one. */
function bareBulletFaults(file: ChangelogFile, base: ChangelogOnBase): NoteFault[] {
  const bullets = bareBullets(file);
  const last = bullets.at(-1);
  if (!last || bullets.length <= bareBullets(readBase(base).file).length) {
    return [];
  }
  return [emptyNote(trimmed(file.text, last), 'The changelog will get an empty entry')];
}

/** The fault of a new entry under "Unreleased", if the base has released that section meanwhile. */
function staleBaseFaults(
  file: ChangelogFile,
  base: ChangelogOnBase,
  pending: readonly ListedEntry[],
): NoteFault[] {
  const { newRelease } = readBase(base);
  const first = pending.find(({ section }) => section === unreleasedSection(file));
  if (!first || !newRelease) {
    return [];
  }

  const cause = `${quote(base.branch)} has released ${quote(newRelease.version)} since the branch left it`;
  const message = `A merge may put this line into a released section, because ${cause}. Bring the branch up to date, and see where it stands then.`;
  return [{ kind: 'released', span: firstLineOf(file, first), severity: 'warning', message }];
}

function read(setup: LineSetup, { text, base }: NoteFileText): Reading {
  if (!base) {
    return { notes: [], faults: [] };
  }

  const old = readBase(base);
  const file = readChangelog(text);
  const entries = entriesOf(file);
  const presentWords = new Set(entries.map(({ words }) => words));
  const added = entries.filter(({ words }) => !old.known.has(words));
  const removed = old.entries.filter(({ words }) => !presentWords.has(words));
  const released = file.sections.filter(
    (section) => old.versions.has(section.version ?? '') && isReleased(file, section, base.tags),
  );

  const late = released.flatMap((section) => {
    const addedThere = added.filter((entry) => entry.section === section);
    const removedThere = removed.filter((entry) => entry.section.version === section.version);
    return withoutCorrections(addedThere, removedThere);
  });
  const pending = added.filter(({ section }) => !released.includes(section));

  const faults = [
    ...late.map((entry) => lateFault(setup, file, entry)),
    ...bareBulletFaults(file, base),
    ...staleBaseFaults(file, base, pending),
  ];
  return { notes: pending.map((entry) => noteOf(text, entry)), faults };
}

/** The titles of the groups in "Unreleased" and in the last few releases. */
function groupTitles({ sections }: ChangelogFile): string[] {
  const groups = sections.slice(0, 6).flatMap((section) => section.groups.filter(isListOfChanges));
  return [...new Set(groups.map(({ title }) => title).filter((title) => title !== ''))];
}

const MOSTLY = 0.6;

/**
 * The category of a new entry: a group that the changelog has, or a kind for which it may get one.
 */
function categoryOf(file: ChangelogFile, request: NoteRequest): string | undefined {
  const { category, branch } = request;
  const titles = groupTitles(file);
  if (titles.length === 0) {
    return undefined;
  }
  const existing = titles.find((title) => title.toLowerCase() === category?.toLowerCase());
  if (existing !== undefined) {
    return existing;
  }

  // Groups such as "Parser" are topics, and a "Fixed" would be a stranger among them.
  const kindTitles = titles.filter((title) => kindOfName(title) !== undefined);
  if (kindTitles.length >= MOSTLY * titles.length) {
    const kindOfBranch = branch.isBreaking ? 'breaking' : branch.kind;
    if (category === undefined && kindOfBranch !== undefined) {
      return kindOfBranch;
    }
    if (category !== undefined && kindOfName(category) !== undefined) {
      return category;
    }
  }
  return categoryFor(request, 'group', asChoices(titles));
}

function make(setup: LineSetup, request: NoteRequest): NewNote {
  const { path } = setup;
  const { text, site, issue, branch } = request;
  const changelog = request.textOf(path);
  const category = categoryOf(readChangelog(changelog ?? ''), request);
  const pull =
    issue === undefined ? branch.pull : Number(numberFor(request, 'pull request', undefined));
  const after = withUnreleasedEntry(changelog ?? '', { ...setup, text, category, pull, site });
  return { path, text: after, isAddedTo: changelog !== undefined };
}

export const unreleasedStore = (setup: LineSetup): NoteStore => ({
  tool: 'The changelog',
  what: `line under "Unreleased" in ${quote(setup.path)}`,
  folders: [],
  changelog: setup.path,
  categoryName: 'group',
  categories: [],
  options: {
    '--category': 'names the subheading, where the changelog has them.',
    '--issue': "is the pull request's number, where entries cite one.",
  },
  roleOf: (path) => (path === setup.path ? 'note' : undefined),
  read: (source) => read(setup, source),
  make: (request) => make(setup, request),
});
