/**
 * What a description knows of the notes that its branch keeps in files. `note-files` reads them.
 */
import type { NoteText } from '../notes/note';
import { listOf, quote } from '../text/words';
import type { Severity } from './profile';
import type { Blocker, PullFacts } from './program';

export interface ScopedNote extends NoteText {
  /** Packages or components. */
  scopes: readonly string[];
}

/** An entry as the changelog will show it, under its heading. */
export interface ShownEntry {
  section: string;
  /** The entry in Markdown. */
  entry: string;
}

/** A note file that the branch adds or changes, or the changelog with the lines that it adds. */
export interface KeptFile {
  /** The path from the root of the repository. */
  file: string;
  notes: readonly ScopedNote[];
  entries: readonly ShownEntry[];
  /** The real entries may differ, because the project's own template for them is not run. */
  isApproximate: boolean;
  /** No commit of the branch has it yet, so a pull request would lack it. */
  isUncommitted?: boolean;
  /** Lines count from 0. */
  problems: readonly { line: number; message: string; severity: Severity }[];
}

/** How firmly a project asks for a note. */
export interface NoteRequirement {
  severity: Severity;
  /** What happens without a note, as a clause such as "`changeset status` will fail". */
  consequence: string;
  /** A pull request with one of these labels needs no note. */
  labels: readonly string[];
  /** A pull request whose title contains one of these needs no note. */
  titleMarks: readonly string[];
  /** How the tool itself says that there is no note, such as "an empty changeset". */
  emptyNote?: string;
}

export interface KeptNotes {
  /** What a branch adds, such as "changeset in `.changeset`". */
  what: string;
  demand: NoteRequirement;
  /** For the guide: a command line, and a sentence on each of its options. */
  howToAdd: { command: string; hints: readonly string[] };
  /**
   * The branch changes something that needs a note, and has none. False while that is not known.
   */
  isMissing: boolean;
  /** Absent until git or GitHub has told what the branch changes. */
  files?: readonly KeptFile[];
  /** What could not be judged: a config that does not load, or a file that could not be had. */
  unchecked: readonly { file: string; message: string }[];
}

type Excuses = Pick<PullFacts, 'title' | 'labels'>;

function isExcused({ labels, titleMarks }: NoteRequirement, pull: Excuses): boolean {
  const title = pull.title?.toLowerCase() ?? '';
  const hasLabel = labels.some((label) => pull.labels.includes(label));
  return hasLabel || titleMarks.some((mark) => title.includes(mark.toLowerCase()));
}

/** A sentence on how a change that users cannot notice goes without a note. */
export function howToGoWithout({
  labels,
  titleMarks,
  emptyNote,
  severity,
}: NoteRequirement): string {
  const ways = titleMarks.map((mark) => `put ${quote(mark)} in the title`);
  if (labels.length > 0) {
    ways.push(`ask for the label ${listOf(labels.map(quote), 'or')}`);
  }
  if (emptyNote !== undefined) {
    ways.push(`add ${emptyNote} with \`relnote add --none\``);
  }
  if (ways.length > 0) {
    return `If users cannot notice the change, ${listOf(ways, 'or')}.`;
  }
  if (severity === 'info') {
    return 'A change that users cannot notice needs none.';
  }
  return 'If users cannot notice the change, ask a maintainer how to go without.';
}

/** Why the branch needs a note that it does not have. */
export function missingNote(
  kept: KeptNotes,
  pull: Excuses,
): { severity: Severity; message: string } | undefined {
  const { what, demand, isMissing } = kept;
  if (!isMissing || isExcused(demand, pull)) {
    return undefined;
  }
  const cause = `${demand.consequence} because the branch adds no ${what}.`;
  const advice = `Add one with "Add Release Note" or \`relnote add\`. ${howToGoWithout(demand)}`;
  return { severity: demand.severity, message: `${cause} ${advice}` };
}

/** What is wrong in the branch's note files, each message with its file and line. */
export function problemsInFiles({
  files = [],
}: KeptNotes): (Pick<Blocker, 'message' | 'inFile'> & { severity: Severity })[] {
  return files.flatMap(({ file, problems }) =>
    problems.map(({ line, message, severity }) => {
      const location = quote(`${file}:${line + 1}`);
      return { severity, message: `${location}: ${message}`, inFile: { file, line } };
    }),
  );
}

/**
 * What blocks the merge in the branch's note files: each error, and a note that is missing.
 * Where a missing note is only a warning, since a label may excuse it, its blocker is doubtful.
 */
export function keptNoteBlockers(kept: KeptNotes | undefined, pull: Excuses): Blocker[] {
  if (!kept) {
    return [];
  }
  const errors = problemsInFiles(kept).filter(({ severity }) => severity === 'error');
  const blockers = errors.map(({ message, inFile }): Blocker => ({
    topic: 'note-file',
    message,
    inFile,
  }));
  const missing = missingNote(kept, pull);
  if (missing && missing.severity !== 'info') {
    blockers.push({
      topic: 'note',
      message: missing.message,
      isDoubtful: missing.severity === 'warning',
    });
  }
  return blockers;
}

/** The notes in all of the branch's note files. */
export function notesKeptIn(kept: KeptNotes | undefined): ScopedNote[] {
  return kept?.files?.flatMap(({ notes }) => notes) ?? [];
}
