/** The types for modelling a project's own programs. The models themselves are in `outcome`. */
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
  /** Once a pull request is open, Prow runs no more commands from its description. */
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
  /** The text is a sample or a word such as "N/A", which no program is known to publish. */
  isFiller?: boolean;
}

/** A reason for which a program fails. */
export interface Refusal {
  /** The text at fault. It is absent if the program fails because something is missing. */
  span?: Span;
  /** What is wrong, as a clause such as "it finds no release note". */
  cause: string;
  advice: string;
  fix?: Fix;
  /** A fact that would excuse it and is not known, as a clause such as "#1 has a note". */
  unless?: string;
}

/** What one program makes of a description. */
export interface ProgramReading {
  found: FoundNote[];
  refusals: Refusal[];
  /** What only some versions of the program fail on. Each `cause` is a whole sentence. */
  doubts?: Refusal[];
  /** A label or a line says that no note is needed. */
  isExcused?: boolean;
  /** The note as the author wrote it, where `found` has it split up or changed. */
  written?: string;
  /** What is published in place of this description's note or title, as a sentence. */
  instead?: string;
  /** The changelog's entry, where the program is known to make one. */
  entry?: string;
}

/** What a program does in each case, as a clause such as "Prow will block the merge". */
export interface Consequences {
  /** What it does when it finds no note. */
  missing: string;
  /** What it does when a note breaks its rules. */
  refused: string;
  /** What it does when it passes a note over. */
  skipped: string;
  /** What it does when it mistakes another text for the note. The text comes in quotes. */
  takes(text: string): string;
}

/** Something that keeps a pull request from merging. */
export interface Blocker {
  /** What the blocker is about. A rule names the topic that it `explains`. */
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
  /** Whether it really blocks depends on something that is not known. */
  isDoubtful?: boolean;
}

/** A program that reads the notes. */
export interface NoteReader {
  consequences: Consequences;
  /** It is false for a program that runs only after the merge, such as a release tool. */
  blocksMerge: boolean;
  ignoresComments?: boolean;
  /** Without a note it publishes the title. */
  usesTitle?: boolean;
  read(body: string, form: NoteForm, pull: PullFacts): ProgramReading;
}

/** A project's own program. Only the projects that run one load it. */
export interface Checker {
  /** The program's name as a sentence starts with it, such as "Mattermost's bot". */
  name: string;
  notes?: NoteReader;
  /**
   * The groups whose label commands it runs, on every edit. It fails on a label that does not
   * exist.
   */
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
