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
  type Group,
  type ListItem,
  type Section,
} from '../../formats/changelog/document';
import { partsOf } from '../../formats/changelog/entry-parts';
import { kindOfName } from '../../notes/kinds';
import { applyEdits, difference, remove } from '../../text/edits';
import { offer, type Fix } from '../../text/fix';
import { oncePer } from '../../text/lazy';
import { lineAt, linesOf } from '../../text/lines';
import { textOf, trimmed, type Span } from '../../text/span';
import { oneLine, plainWords, quote } from '../../text/words';
import { asChoices, plainText, STAND_IN } from '../entries';
import { emptyNote } from '../faults';
import { categoryFor, numberFor, type NoteRequest } from '../request';
import type {
  ChangelogOnBase,
  Fault,
  FileNote,
  NewNote,
  NoteSource,
  NoteStore,
  Reading,
} from '../store';

export interface LineSetup extends Pick<UnreleasedEntry, 'profile' | 'configured'> {
  path: string;
}

interface ListedEntry {
  section: Section;
  group: Group;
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

/** The base's text stays the same from one keystroke to the next. */
const readBase = oncePer(({ atFork, latest }: ChangelogOnBase) => {
  const file = readChangelog(atFork);
  const versions = new Set(releasesIn(file).map(({ version }) => version));
  const releasedSince = latest === atFork ? [] : releasesIn(readChangelog(latest));
  const entries = entriesOf(file);
  // A heading that is deleted brings one more old section into view.
  const known = new Set(
    entriesOf(readChangelog(atFork, file.sections.length + 4)).map(({ words }) => words),
  );
  return {
    file,
    versions,
    entries,
    known,
    newRelease: releasedSince.find(({ version }) => !versions.has(version)),
  };
});

/** Some projects collect their entries under the next version's heading, which gets its date and its tag later. */
function isReleased(file: ChangelogFile, section: Section, tags: readonly string[]): boolean {
  const { version } = section;
  if (version === undefined || section === unreleasedSection(file)) {
    return false;
  }
  const isTagged = tags.some(
    (tag) => tag.endsWith(version) && !/[\d.]/.test(tag.at(-version.length - 1) ?? ''),
  );
  return (
    isTagged ||
    section !== file.sections[0] ||
    findDate(textOf(file.text, section.heading)) !== undefined
  );
}

/** So many corrections are a rewrite of the section, in which a new line cannot be told from an old one. */
const MOST_CORRECTIONS = 20;

/** An entry that was corrected looks both removed and added. Each removed one accounts for the added one most like it. */
function withoutCorrections(
  added: readonly ListedEntry[],
  removed: readonly ListedEntry[],
): ListedEntry[] {
  if (removed.length > MOST_CORRECTIONS) {
    return [];
  }
  let left = [...added];
  for (const old of removed) {
    const oldWords = new Set(plainWords(old.words).split(' '));
    const shared = left.map(
      ({ words }) =>
        plainWords(words)
          .split(' ')
          .filter((word) => oldWords.has(word)).length,
    );
    const closest = shared.indexOf(Math.max(...shared));
    left = left.filter((_, index) => index !== closest);
  }
  return left;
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

/** An entry that is moved must stay as its author wrote it, so only its place was asked for. */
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

/** Those under "Unreleased" with nothing after them. Some projects keep a few there to be filled in. */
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

function read(setup: LineSetup, { text, base }: NoteSource): Reading {
  if (!base) {
    return { notes: [], faults: [] };
  }
  const old = readBase(base);
  const file = readChangelog(text);
  const entries = entriesOf(file);
  const present = new Set(entries.map(({ words }) => words));
  const added = entries.filter(({ words }) => !old.known.has(words));
  const closed = file.sections.filter(
    (it) => old.versions.has(it.version ?? '') && isReleased(file, it, base.tags),
  );
  const firstLineOf = ({ item }: ListedEntry): Span =>
    trimmed(text, lineAt(file.lines, item.start));

  const late = closed.flatMap((section) => {
    const removed = old.entries.filter(
      (it) => it.section.version === section.version && !present.has(it.words),
    );
    return withoutCorrections(
      added.filter((it) => it.section === section),
      removed,
    );
  });
  const faults = late.map((entry): Fault => ({
    kind: 'released',
    span: firstLineOf(entry),
    severity: 'warning',
    message: `The next release will not list this, because it stands under ${quote(entry.section.version ?? '')}, which is out already. Move it under "Unreleased".`,
    fixes: () => moveToUnreleased(setup, file, entry),
  }));

  const bare = bareBullets(file);
  const [lastBare] = bare.length > bareBullets(old.file).length ? bare.slice(-1) : [];
  if (lastBare) {
    faults.push(emptyNote(trimmed(text, lastBare), 'The changelog will get an empty entry'));
  }

  const pending = added.filter(({ section }) => !closed.includes(section));
  const [first] = pending.filter(({ section }) => section === unreleasedSection(file));
  if (first && old.newRelease) {
    const cause = `${quote(base.branch)} has released ${quote(old.newRelease.version)} since the branch left it`;
    const message = `A merge may put this line into a released section, because ${cause}. Bring the branch up to date, and see where it stands then.`;
    faults.push({ kind: 'released', span: firstLineOf(first), severity: 'warning', message });
  }
  return { notes: pending.map((entry) => noteOf(text, entry)), faults };
}

/** Of "Unreleased" and the last few releases. */
function groupTitles({ sections }: ChangelogFile): string[] {
  const groups = sections.slice(0, 6).flatMap((section) => section.groups.filter(isListOfChanges));
  return [...new Set(groups.map(({ title }) => title).filter((title) => title !== ''))];
}

const MOSTLY = 0.6;

/** A group that the changelog has, or a kind of change for which it may get one. */
function categoryOf(file: ChangelogFile, request: NoteRequest): string | undefined {
  const titles = groupTitles(file);
  const { category, branch } = request;
  if (titles.length === 0) {
    return undefined;
  }
  const title = titles.find((it) => it.toLowerCase() === category?.toLowerCase());
  if (title !== undefined) {
    return title;
  }
  // Groups such as "Parser" are topics, and a "Fixed" would be a stranger among them.
  const areKinds =
    titles.filter((it) => kindOfName(it) !== undefined).length >= MOSTLY * titles.length;
  const kind = category ?? (branch.isBreaking ? 'breaking' : branch.kind);
  if (
    areKinds &&
    kind !== undefined &&
    (category === undefined || kindOfName(category) !== undefined)
  ) {
    return kind;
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
