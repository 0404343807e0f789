/** What a model of a project's own program gives. The models themselves are in `outcome`. */
import type { NoteForm } from '../dialects/dialect';
import type { NoteText } from '../notes/note';
import type { Fix } from '../text/fix';
import type { Span } from '../text/span';

/** What is known about a pull request besides its description. */
export interface PullFacts {
  repository?: string;
  title?: string;
  /** The labels that it has, or gets without any command. */
  labels: readonly string[];
  /** Whether `labels` has all that OWNERS files add. */
  knowsOwners: boolean;
  /** Once it is open, Prow runs no more of its commands. */
  isOpen: boolean;
  isDraft: boolean;
  baseBranch?: string;
  commits: readonly { id: string; message: string; isMerge?: boolean }[];
  /** The files that the branch changes. Absent unless git has told where it leaves its base. */
  changedFiles?: readonly string[];
  /** The labels of another pull request of the repository, if GitHub has told them. */
  labelsOf: (number: number) => readonly string[] | undefined;
}

/** What a program takes for a note, or for saying that there is none. */
export interface FoundNote extends Span, NoteText {
  isNone: boolean;
  /** It only stands in a note's place, as a sample or "N/A" does, and no program is known to publish it. */
  isFiller?: boolean;
}

/** A reason for which a program fails. */
export interface Refusal {
  /** Absent if it is about something that is missing. */
  span?: Span;
  /** Follows "because". */
  cause: string;
  advice: string;
  fix?: Fix;
  /** What would excuse it, but is not known. */
  unless?: string;
}

export interface ParseResult {
  found: FoundNote[];
  refusals: Refusal[];
  /** What only some versions of the program fail on. Each `cause` is a whole sentence. */
  doubts?: Refusal[];
  /** A label or a line says that no note is needed. */
  isExcused?: boolean;
  /** The first note as it is written, where that is more than the first one found. */
  written?: string;
  /** What is published in place of this description's note or title, as a sentence. */
  instead?: string;
  /** The changelog's entry, where the program is known to make one. */
  entry?: string;
}

/** What happens, each as the start of a sentence that goes on with "because". */
export interface Consequences {
  /** When it finds no note. */
  missing: string;
  refused: string;
  /** When it passes a note over. */
  skipped: string;
  /** When it takes some text, which comes quoted, for a note. */
  takes(text: string): string;
}

export interface Blocker {
  /** Rules say by this which blocker their findings explain. */
  topic:
    | 'note'
    | 'note-file'
    | 'kind'
    | 'label'
    | 'issue'
    | 'title'
    | 'title-length'
    | 'commit'
    | 'length'
    | 'check'
    | 'state';
  message: string;
  span?: Span;
  /** Where it is mended, if that is a file of the repository's. Lines count from 0. */
  inFile?: { file: string; line: number };
  /** It hangs on something that is not known. */
  isDoubtful?: boolean;
}

/** A program that reads the notes. */
export interface NoteReader {
  consequences: Consequences;
  /** False if its failure shows only after the merge. */
  blocksMerge: boolean;
  ignoresComments?: boolean;
  /** Without a note it publishes the title. */
  usesTitle?: boolean;
  read(body: string, form: NoteForm, pull: PullFacts): ParseResult;
}

/** A project's own program. Only the projects that run one load it. */
export interface Checker {
  /** As the subject of a sentence. */
  name: string;
  notes?: NoteReader;
  /** The groups whose label commands it runs, on every edit. It fails on a label that does not exist. */
  labelGroups?: readonly string[];
  /** What else keeps the pull request from merging. */
  blockers?: (body: string, pull: PullFacts) => Blocker[];
  /** The labels with which it blocks. It sets them anew on every edit. */
  blockingLabels?: readonly string[];
}

/** The consequences of a check that fails. */
export const consequencesOf = (name: string): Consequences => ({
  missing: `${name} will fail`,
  refused: `${name} will fail`,
  skipped: `${name} will skip this note`,
  takes: (text) => `${name} will take ${text} for the note`,
});
