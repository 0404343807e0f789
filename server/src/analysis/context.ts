import type { Issue, Pull } from '../../../common/github/types';
import type { Unchecked } from '../../../common/report';
import type { Commit } from '../notes/commit-log';
import { KUBERNETES } from '../profile/built-in';
import type { KeptNotes } from '../profile/kept-notes';
import type { Profile } from '../profile/profile';

/** What GitHub said of an issue. It is `absent` only when it surely does not exist. */
export type IssueFact = Issue | 'absent';

/** What git says of the branch that a draft is for. */
export interface BranchFacts {
  /** The branch that the pull request is aimed at. */
  base?: string;
  /** This is absent if the default branch is not known. */
  isBaseDefault?: boolean;
  /** The branch's own commits, oldest first. */
  commits: readonly Commit[];
  /** The files that the branch changes, if git has told where it leaves its base. */
  changedFiles?: readonly string[];
}

/** What the OWNERS files above a branch's changes say. People come nearest first. */
export interface Owners {
  labels: readonly { label: string; file: string }[];
  approvers: readonly string[];
  reviewers: readonly string[];
}

/** Everything besides its text that decides how a draft is checked. */
export interface Context {
  profile: Profile;
  /** The GitHub host whose links are references. */
  host: string;
  /** The base repository, as `owner/name`. */
  repository?: string;
  /** The title, where it is known from outside the text. */
  title?: string;
  /** The open pull request whose description this is, as last fetched. */
  pull?: Pull;
  /** Whether the pull request was opened a moment ago, so that its commands are about to run. */
  justOpened?: boolean;
  branch?: BranchFacts;
  owners?: Owners;
  /** Whether git gave no answer about the branch, so that its commits and owners are not known. */
  hasGitFailed?: boolean;
  /** Where the project keeps its notes in files or under "Unreleased". */
  keptNotes?: KeptNotes;
  /** The repository's checks that have no model. */
  unchecked?: readonly Unchecked[];
  /** GitHub's answers so far, by `issueKey`. */
  issues?: ReadonlyMap<string, IssueFact>;
}

export const DEFAULT_CONTEXT: Context = { profile: KUBERNETES, host: 'github.com' };

/** Prow runs a description's commands once, when the pull request is opened. */
export function commandsWillRun(context: Context): boolean {
  return !context.pull || context.justOpened === true;
}

interface IssueAddress {
  repository?: string;
  number: number;
}

/** An issue's name is `owner/name#N`, or `#N` where the repository is unknown. */
export function issueName(context: Context, issue: IssueAddress): string {
  const repository = issue.repository ?? context.repository ?? '';
  return `${repository}#${issue.number}`;
}

/** An issue's name in lower case, since GitHub ignores the case of names. */
export function issueKey(context: Context, issue: IssueAddress): string {
  return issueName(context, issue).toLowerCase();
}

/** The checks whose result is not known, whatever the description says. */
export function uncheckedIn(context: Pick<Context, 'unchecked' | 'keptNotes'>): Unchecked[] {
  const ofRepository = context.unchecked ?? [];
  const ofKeptNotes = context.keptNotes?.unchecked ?? [];
  return [...ofRepository, ...ofKeptNotes];
}
