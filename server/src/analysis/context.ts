import type { Issue, Pull } from '../../../common/github/types';
import type { Unchecked } from '../../../common/report';
import type { Commit } from '../notes/commit-log';
import { KUBERNETES } from '../profile/built-in';
import type { KeptNotes } from '../profile/kept-notes';
import type { Profile } from '../profile/profile';

/** What GitHub said of an issue. `absent` only when it surely does not exist. */
export type IssueFact = Issue | 'absent';

/** What git says of the branch that a draft is for. */
export interface BranchFacts {
  /** The branch that it is aimed at. */
  base?: string;
  /** Absent if the default branch is not known. */
  isBaseDefault?: boolean;
  /** Its own commits, oldest first. */
  commits: readonly Commit[];
  /** The files that it changes. Absent unless git has told where it leaves its base. */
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
  /** Whether it was opened a moment ago, so that its commands are about to run. */
  justOpened?: boolean;
  branch?: BranchFacts;
  owners?: Owners;
  /** Git was asked about the branch and gave no answer, so its commits and OWNERS files are not known. */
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
export const commandsWillRun = ({ pull, justOpened = false }: Context): boolean => !pull || justOpened;

/** `owner/name#N`, or `#N` where the repository is unknown. */
export const issueName = (context: Context, target: { repository?: string; number: number }): string =>
  `${target.repository ?? context.repository ?? ''}#${target.number}`;

/** GitHub ignores the case of names. */
export const issueKey: typeof issueName = (context, target) => issueName(context, target).toLowerCase();

/** The checks whose result is not known, whatever the description says. */
export const uncheckedIn = ({ unchecked = [], keptNotes }: Pick<Context, 'unchecked' | 'keptNotes'>): Unchecked[] => [
  ...unchecked,
  ...(keptNotes?.unchecked ?? []),
];
