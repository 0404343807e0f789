/** The notes among a branch's changes, as its description is told of them. */
import type { KeptFile, KeptNotes } from '../profile/kept-notes';
import { splitLines } from '../text/lines';
import { indexBefore } from '../text/span';
import { listOf, quote } from '../text/words';
import type { ChangelogOnBase, NoteFileText, NoteStore } from './store';

/** Paths are from the root. */
export interface BranchChanges {
  /** Those that git tracks, committed or not, and with those that are deleted. */
  changed: readonly string[];
  committed: readonly string[];
  deleted: readonly string[];
  untracked: readonly string[];
  /** For each changelog whose lines are notes. */
  changelogs: ReadonlyMap<string, ChangelogOnBase>;
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** What a description is told of one note file: its notes, their entries, and its problems. */
export function keptFileOf(store: NoteStore, source: NoteFileText): KeptFile {
  const { notes, faults } = store.read(source);
  const entries = notes.flatMap((note) => note.entries);
  const serious = faults.filter(({ severity }) => severity !== 'info');
  const lines = serious.length > 0 ? splitLines(source.text) : [];

  return {
    file: source.path,
    notes: notes.map(({ text, categories, scopes }) => ({ text, categories, scopes })),
    entries: entries.map(({ section, entry }) => ({ section, entry: withLineFeeds(entry) })),
    isApproximate: store.isApproximate === true,
    problems: serious.map(({ span, message, severity = 'error' }) => ({
      line: indexBefore(lines, span.start),
      message,
      severity,
    })),
  };
}

/** The guide has room for only so many. */
const MOST_CATEGORIES = 20;

/** The command that adds a note to a store, and the guide's hints on its options. */
export function howToAdd({
  categories,
  categoryName,
  options = {},
  markup,
}: NoteStore): KeptNotes['howToAdd'] {
  const names = categories.slice(0, MOST_CATEGORIES).map(({ name }) => quote(name));
  const hints = Object.entries(options).map(([option, use]) => `\`${option}\` ${use}`);
  if (names.length > 0) {
    hints.unshift(`\`--category\` is the ${categoryName}: ${listOf(names, 'or')}.`);
  }
  if (markup === 'rst') {
    hints.push('The note is reStructuredText, so code stands between two backticks on each side.');
  }
  return { command: `relnote add ${names.length > 0 ? '--category NAME ' : ''}"THE NOTE"`, hints };
}
