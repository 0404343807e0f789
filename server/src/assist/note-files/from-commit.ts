/** Turns a commit's title into a note that is worded like the project's other notes. */
import type { NoteStore } from '../../note-files/store';
import { pathIn, type Tree } from '../../note-files/tree';
import { conventionalOf } from '../../notes/conventional';
import type { Profile } from '../../profile/profile';
import type { HouseStyle } from '../../prose/style';
import { fixAll } from '../../rules/fix-all';
import { NOTE_FILES } from '../../rules/note-files/index';
import { plainNoteFile } from '../../rules/note-files/subject';

const MOST_SAMPLES = 12;
const FEWEST_SAMPLES = 3;
/** The share of the samples that makes a habit. */
const HABIT = 0.75;

function noteTextsAt(tree: Tree, store: NoteStore, path: string): string[] {
  // Against an empty base, every entry of a changelog is a note.
  const base = { branch: '', atFork: '', latest: '', tags: [] };
  try {
    const { notes } = store.read({ path, text: tree.read(path) ?? '', base });
    return notes.map((note) => note.text);
  } catch {
    // A note that cannot be read shows nothing of the project's style.
    return [];
  }
}

/** The texts of some of the notes that the project has already. */
function samplesIn(tree: Tree, store: NoteStore): string[] {
  const inFolders = store.folders.flatMap((folder) =>
    tree.namesIn(folder).map((name) => pathIn(folder, name)),
  );
  const paths = [...inFolders, store.changelog ?? ''].filter(
    (path) => store.roleOf(path) === 'note',
  );
  const texts = paths.slice(-MOST_SAMPLES).flatMap((path) => noteTextsAt(tree, store, path));
  return texts.slice(0, MOST_SAMPLES);
}

function hasCommitPrefix(text: string): boolean {
  const [firstLine = ''] = text.split('\n', 1);
  return conventionalOf(firstLine) !== undefined;
}

/** The style that most of the samples share. */
function habitsOf(samples: readonly string[]): HouseStyle {
  function isHabit(test: (text: string) => boolean): boolean {
    const count = samples.filter(test).length;
    return samples.length >= FEWEST_SAMPLES && count >= HABIT * samples.length;
  }

  const style: HouseStyle = { commitPrefix: isHabit(hasCommitPrefix) };
  if (!style.commitPrefix) {
    style.capital = !isHabit((text) => /^[a-z]+ /.test(text));
  }
  if (isHabit((text) => text.endsWith('.'))) {
    style.period = true;
  }
  return style;
}

/** A commit's title as a note. The style that the project declares wins over its notes' habits. */
export function noteFromCommit(
  title: string,
  tree: Tree,
  store: NoteStore,
  profile: Profile,
): string {
  const declared = Object.entries(profile.style).filter(([, value]) => value !== undefined);
  const style = { ...habitsOf(samplesIn(tree, store)), ...Object.fromEntries(declared) };

  const subject = conventionalOf(title)?.subject ?? title;
  const text = style.commitPrefix ? title : subject;
  return fixAll(NOTE_FILES, plainNoteFile(store, { ...profile, style }, text), 'style');
}
