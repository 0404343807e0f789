/** What every tool that keeps notes in files provides. Each tool is one file in `tools`. */
import type { Category } from '../dialects/dialect';
import type { ScopedNote, ShownEntry } from '../profile/kept-notes';
import type { Severity } from '../profile/profile';
import type { Edit } from '../text/edits';
import type { Fix } from '../text/fix';
import type { Span } from '../text/span';
import type { NoteRequest } from './request';
import type { Tree } from './tree';

export type Markup = 'markdown' | 'rst';

/** Where a note's text stands in its file, which may quote or fold it. */
export interface TextPlace {
  span: Span;
  /** Turns a span of the text into one of the file. */
  locate(span: Span): Span;
  /** Turns edits of the text into edits of the file. */
  rewrite(edits: readonly Edit[]): Edit[];
}

export interface FileNote extends ScopedNote {
  place: TextPlace;
  /** None for a note that its tool accepts and does not publish. */
  entries: ShownEntry[];
}

/** Something on which the tool fails, or that it drops. Each kind is reported by one rule. */
export interface NoteFault {
  kind: 'name' | 'syntax' | 'value' | 'lost' | 'empty' | 'released';
  span: Span;
  /** What will happen, then what to do. */
  message: string;
  /** An error unless it says otherwise. */
  severity?: Severity;
  fixes?: Fix[] | (() => Fix[]);
  /** Further fixes that are many, and so are made only when someone asks for them. */
  choices?: () => Fix[];
}

/** What a tool makes of one file. */
export interface Reading {
  notes: FileNote[];
  faults: NoteFault[];
  /** Categories and packages as they are written, each with a sentence for its hover. */
  terms?: (Span & { name: string; meaning: string })[];
  /** Issue numbers that stand outside the notes' text. */
  issues?: (Span & { number: number })[];
}

export interface NoteFileText {
  path: string;
  text: string;
  /** For the changelog, of which only the branch's own lines are notes. */
  base?: ChangelogOnBase;
}

export interface ChangelogOnBase {
  branch: string;
  /** The text where the branch left its base. */
  atFork: string;
  /** The text that the base has now. */
  latest: string;
  tags: readonly string[];
}

/** What can be written at the cursor, best first. */
export interface Choices {
  span: Span;
  choices: { label: string; text?: string; detail?: string; isFollowedByMore?: boolean }[];
}

export interface NewNote {
  path: string;
  /** The file's whole text. */
  text: string;
  /** The file exists, and the text is its own with the note added. */
  isAddedTo?: boolean;
}

/** The tool's own command with which a workflow demands a note. */
export interface ToolCheck {
  name: string;
  command: RegExp;
  /** Without this option, the notes of other branches satisfy it too. */
  strictOption?: string;
  /** A change of this file satisfies it too. */
  passesWith?: string;
}

/** One place where a repository keeps notes: a tool with its config. */
export interface NoteStore {
  /** As the subject of a sentence. */
  tool: string;
  /** What a branch adds, such as "changeset in `.changeset`". */
  what: string;
  /** The folders that hold the notes. None for lines in a changelog. */
  folders: readonly string[];
  /** The changelog, if its lines are the notes. */
  changelog?: string;
  /** What the tool calls a category, such as "bump". */
  categoryName: string;
  categories: readonly Category[];
  /** The sections' titles as they are published, if that is not the order of the categories. */
  sectionOrder?: readonly string[];
  /** The options of `relnote add` besides `--category`, each with a sentence for the guide. */
  options?: Readonly<Record<string, string>>;
  /** By default Markdown. */
  markup?: Markup;
  /** How it says that there is no note, such as "an empty changeset". */
  emptyNote?: string;
  /** The project has a template of its own, so the entries are only near to what is published. */
  isApproximate?: boolean;
  /** Notes stay in their folder after a release. */
  keepsReleased?: boolean;
  check?: ToolCheck;
  /**
   * A `note` is also a file that is meant as one but is misnamed. `support` is the tool's own, such
   * as a README.
   */
  roleOf(path: string): 'note' | 'support' | undefined;
  read(source: NoteFileText): Reading;
  /** Whether a change of these files needs a note. By default any change does. */
  needsNote?(changedFiles: readonly string[]): boolean;
  complete?(text: string, offset: number, changedFiles: readonly string[]): Choices | undefined;
  /** Throws `Unanswered` for what the request does not say and the branch does not tell. */
  make(request: NoteRequest): NewNote;
}

export interface NoteTool {
  name: string;
  /**
   * What turns the pending notes into a release. Absent where Relnote writes the changelog from
   * them.
   */
  releaseCommand?: string;
  /** The file which shows that the tool is set up in this very folder. */
  recognise(tree: Tree, folder: string): string | undefined;
  /** Throws a `ConfigError`. Absent for a tool whose notes are not read. */
  open?(tree: Tree, folder: string, configFile: string): NoteStore;
}
