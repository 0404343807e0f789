/** The messages that the VS Code client and the server exchange beyond the Language Server Protocol. */
import {
  NotificationType,
  NotificationType0,
  RequestType,
  type Range,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  type TextEdit,
} from 'vscode-languageserver-protocol';
import type { FormView, KeyPress, FormText } from './form';
import type { GitHubReader, IssueAddress, Pull, Reply } from './github/types';
import type { Report } from './report';

export interface InitializationOptions {
  /** The client answers the requests under "From the server" and shows the issue hovers itself. */
  isRelnoteClient?: boolean;
  /** For editors without `workspace/configuration`: the `relnote` settings. */
  settings?: unknown;
}

/** Where the user says that a document belongs. */
export interface Home {
  /** The folder whose repository and conventions apply. */
  folder?: string;
  /** Whether the user picked the folder, so that it does not follow the branch to another worktree. */
  isFolderChosen?: boolean;
  /** The base repository, if the user chose one. */
  repository?: string;
  /** The base branch, if the user chose one. */
  base?: string;
  template?: string;
  /** The branch that a kept draft was started for. */
  branch?: string;
  /** The pull request whose description this is, as last fetched. */
  pull?: Pull;
  /** Descriptions that were sent to it since then, with no answer on whether they arrived. */
  unconfirmedBodies?: string[];
}

export interface HomeAndTrust {
  home: Home;
  /** Whether git may be run there. */
  trusted: boolean;
}

/** The branch that a pull request is aimed at. */
export interface BaseBranch {
  name: string;
  /** `history` covers what the branch tracks and what it was cut from. */
  source: 'user' | 'history' | 'default';
  /** Why it is taken for the base, as a clause such as "the branch tracks it". */
  reason: string;
  /** Absent if the repository's default branch is not known. */
  isDefault?: boolean;
}

/** How to bring a branch's commits to GitHub. */
export interface Unpushed {
  /** The branch is not there at all. Otherwise only some commits are missing. */
  isAbsent: boolean;
  /** Absent if no remote is known to take it. */
  remote?: string;
  refspec: string;
  /** What a branch tracks may tell its base, so that is never replaced. */
  setsUpstream: boolean;
}

/** Where a branch is pushed. */
export interface BranchHead {
  /** `owner:branch`. */
  name: string;
  /** Why it is taken for the head, as a clause such as "the branch tracks it". */
  reason: string;
  /** Null if it has all the branch's commits. Absent if git has not told, or keeps no copy of that remote branch. */
  unpushed?: Unpushed | null;
}

export interface BranchStatus {
  /** Absent for a detached HEAD. */
  name?: string;
  base?: BaseBranch;
  baseChoices: string[];
  head?: BranchHead;
  /** How many commits it has that its base lacks. Absent unless git has told. */
  commits?: number;
}

/** What is in use for a draft or a folder, and why. Each reason is a clause, such as "you chose it". */
export interface ProjectStatus {
  root?: string;
  repository?: string;
  repositoryReason?: string;
  /** The open pull request whose description the draft is. */
  pull?: Pick<Pull, 'number' | 'baseBranch'>;
  /** Absent outside a checkout, and for an open pull request. */
  branch?: BranchStatus;
  template?: string;
  /** The repository on GitHub that the template was fetched from, if it is not on disk. */
  templateRepository?: string;
  templates: string[];
  dialect: string;
  dialectReason: string;
  configFile?: string;
  problems: string[];
}

/** A name that a branch has had. Times are milliseconds since the epoch, and absent where git has no record. */
export interface BranchName {
  /** Names the repository and the branch. */
  key: string;
  branch: string;
  since?: number;
  until?: number;
}

/** What a new draft for the checked-out branch starts with. */
export interface BranchDraft {
  /** Names the repository and the branch; absent outside a repository. */
  key?: string;
  /** Absent for a detached HEAD. */
  branch?: string;
  base?: BaseBranch;
  /** When the branch got this name. */
  since?: number;
  /** The names that the branch had before, the latest first. */
  formerNames: BranchName[];
  /** `owner:branch`, as GitHub names the source of a pull request. */
  head?: string;
  /** The pull request that the branch was checked out from, if git knows. */
  pullNumber?: number;
  title: string;
  /** The template, filled in from the commits. */
  text: string;
  form: DraftForm;
}

/** A new draft below its title, with room made for each answer. */
export interface DraftForm {
  text: string;
  /** The answer that the commits gave to the question for a description. */
  fromCommits: string;
}

/** How well a text matches one of the repository's templates. */
export interface TemplateFit {
  /** The template's path from the root. */
  template: string;
  /** How many of the template's lines the text has, less those that it lacks. */
  fit: number;
}

/** A draft as it would go to GitHub. */
export interface Submission {
  body: string;
  /** Absent if it is empty. */
  title?: string;
  errors: { message: string; line: number }[];
  /** The release branch, for a cherry-pick. */
  baseBranch?: string;
  /** Commands that will not run because the pull request is open already. */
  addedCommands: string[];
  /** The comment with which a member changes the note, where Prow runs. */
  noteEditComment?: string;
}

/** The reference to an issue or a pull request that is under the cursor. */
export interface ReferenceAt {
  range: Range;
  /** Absent if no repository is known for a bare `#N`. */
  address?: IssueAddress;
  /** Whether the merge closes the issue. Absent outside a description. */
  closes?: boolean;
}

export interface Snippet {
  name: string;
  description: string;
  body: string;
  /** What it replaces. */
  range: Range;
}

/** Where a description's note is, or is to be inserted. Without a snippet, the range is only to be selected. */
export interface NotePlace {
  range: Range;
  snippet?: string;
}

/** Declares a request named `relnote/NAME`. */
export function request<Params, Result>(name: string): RequestType<Params, Result, void> {
  return new RequestType(`relnote/${name}`);
}

// From the client. A null result means that the document is no draft, or is too large.
export const ReportRequest = request<TextDocumentPositionParams, Report | null>('report');
export const ReferenceRequest = request<TextDocumentPositionParams, ReferenceAt | null>(
  'reference',
);
export const NotePlaceRequest = request<TextDocumentPositionParams, NotePlace | null>('notePlace');
export const FormViewRequest = request<TextDocumentIdentifier, FormView | null>('formView');
export const FormKeyRequest = request<TextDocumentIdentifier & KeyPress, FormText | null>(
  'formKey',
);
export const SnippetsRequest = request<TextDocumentPositionParams, Snippet[] | null>('snippets');
/** Null also if there is nothing to polish in the description at that position. */
export const PolishRequest = request<TextDocumentPositionParams, TextEdit | null>('polish');
export const SubmissionRequest = request<
  TextDocumentIdentifier & { title?: string; pull?: Pull },
  Submission | null
>('submission');
export const StatusRequest = request<HomeAndTrust & { uri?: string }, ProjectStatus>('status');
export const BranchRequest = request<HomeAndTrust & { uri?: string }, BranchDraft>('branch');
export const GuideRequest = request<HomeAndTrust, string>('guide');
/** For a description that is in no document. The diagnostics are those of `relnote check --format json`. */
export const CheckTextRequest = request<
  HomeAndTrust & { text: string; title?: string },
  { diagnostics: object[]; notices: string[] }
>('checkText');
/** Whether a buffer of gh's holds a pull request's description, if it is from that home. */
export const RecogniseRequest = request<HomeAndTrust & { text: string }, boolean>('recognise');
/** The template of that home that a text has most of, if it has most of any. A greater `fit` is a better one. */
export const TemplateFitRequest = request<HomeAndTrust & { text: string }, TemplateFit | null>(
  'templateFit',
);
/** A home, the sign-in or the trust has changed. */
export const RefreshNotification = new NotificationType0('relnote/refresh');

// From the server.
export const HomeRequest = request<TextDocumentIdentifier, HomeAndTrust>('home');
/** One call of a `GitHubReader`. */
export const GitHubRequest = request<{ read: keyof GitHubReader; args: unknown[] }, Reply<unknown>>(
  'github',
);
export const JudgedNotification = new NotificationType<TextDocumentIdentifier>('relnote/judged');

/** Commands that the server runs on a document's URI. A position after it limits polishing to one message of a log. */
export const SERVER_COMMANDS = {
  fixAll: 'relnote.server.fixAll',
  polish: 'relnote.server.polish',
  previewPolish: 'relnote.server.previewPolish',
  inheritNotes: 'relnote.server.inheritNotes',
} as const;
