/** Turns a commit's title into a note that is worded like the project's other notes. */
import type { NoteStore } from '../note-files/store';
import { pathIn, type Tree } from '../note-files/tree';
import { conventionalOf } from '../notes/conventional';
import type { Profile } from '../profile/profile';
import type { HouseStyle } from '../prose/style';
import { fixAll } from '../rules/fix-all';
import { NOTE_FILES } from '../rules/note-files/index';
import { plainNoteFile } from '../rules/note-files/subject';

const MOST_SAMPLES = 12;
const FEWEST_SAMPLES = 3;
/** The share of the samples that makes a habit. */
const HABIT = 0.75;

function samplesIn(tree: Tree, store: NoteStore): string[] {
  const inFolders = store.folders.flatMap((folder) => tree.namesIn(folder).map((name) => pathIn(folder, name)));
  const paths = [...inFolders, store.changelog ?? ''].filter((path) => store.roleOf(path) === 'note');
  // Against an empty base, every entry of a changelog is a note.
  const base = { branch: '', atFork: '', latest: '', tags: [] };
  const notesAt = (path: string): string[] => {
    try {
      return store.read({ path, text: tree.read(path) ?? '', base }).notes.map(({ text }) => text);
    } catch {
      // A note that cannot be read teaches nothing.
      return [];
    }
  };
  return paths.slice(-MOST_SAMPLES).flatMap(notesAt).slice(0, MOST_SAMPLES);
}

function habitsOf(samples: readonly string[]): HouseStyle {
  const isHabit = (test: (text: string) => boolean): boolean =>
    samples.length >= FEWEST_SAMPLES && samples.filter(test).length >= HABIT * samples.length;
  const commitPrefix = isHabit((text) => conventionalOf(text.split('\n', 1)[0] ?? '') !== undefined);
  return {
    commitPrefix,
    ...(!commitPrefix && { capital: !isHabit((text) => /^[a-z]+ /.test(text)) }),
    ...(isHabit((text) => text.endsWith('.')) && { period: true }),
  };
}

/** What the project declares wins over what its notes show. */
export function noteFromCommit(title: string, tree: Tree, store: NoteStore, profile: Profile): string {
  const declared = Object.entries(profile.style).filter(([, value]) => value !== undefined);
  const style = { ...habitsOf(samplesIn(tree, store)), ...Object.fromEntries(declared) };
  const text = style.commitPrefix ? title : (conventionalOf(title)?.subject ?? title);
  return fixAll(NOTE_FILES, plainNoteFile(store, { ...profile, style }, text), 'style');
}
