/** The GitHub gateway's contract. Every value is plain JSON, so it can cross the protocol unchanged. */

/** An issue or pull request. `repository` is `owner/name`. */
export interface IssueAddress {
  repository: string;
  number: number;
}

export type IssueState = 'open' | 'closed' | 'not-planned' | 'draft' | 'merged';

/** Its address is where it lives now, which differs from the one asked for if it was moved. */
export interface Issue extends IssueAddress {
  isPull: boolean;
  title: string;
  state: IssueState;
  /** Null for a deleted account. */
  author: string | null;
  createdAt: string;
  labels: string[];
  body: string;
}

export interface Pull extends Omit<Issue, 'isPull' | 'createdAt'> {
  baseBranch: string;
  defaultBranch: string;
  /** `owner:branch`. Absent if the fork is deleted. */
  head?: string;
}

/** A file that a pull request changes. */
export interface PullFile {
  path: string;
  isRemoved: boolean;
  /** Its old path, if it is renamed. */
  formerPath?: string;
  /** The id of its content. */
  blob: string;
  /** The hunks of its diff. GitHub leaves out large ones. */
  patch?: string;
}

/** The issues that were found, and why there may be more. */
export interface IssueMatches {
  issues: Issue[];
  failure?: Failure;
}

/** What an update writes. */
export type PullText = Pick<Pull, 'title' | 'body'>;

export interface TemplateFile {
  /** From the repository's root. */
  path: string;
  text: string;
}

export interface Label {
  name: string;
  description: string;
}

export type FailureKind =
  /** No answer in time, or none at all. */
  | 'offline'
  /** 404: absent, or private. */
  | 'not-found'
  /** 410: the issue was deleted. */
  | 'deleted'
  /** A redirect that was not followed. */
  | 'moved'
  | 'rate-limited'
  /** 401: the token was refused, or the request needs one. */
  | 'unauthorized'
  | 'forbidden'
  /** 422: GitHub found the request invalid. */
  | 'rejected'
  /** 5xx, a reply that is cut off, or one that is not what the API describes. */
  | 'bad-reply'
  /** The description is no longer the one that the update was based on. */
  | 'conflict'
  /** Not sent: network use is off, or the remaining requests are kept for hovers. */
  | 'not-sent';

export interface Failure {
  kind: FailureKind;
  /** One or two plain sentences for the user. Never holds a token. */
  message: string;
  /** Whether a token was sent. Without one, `not-found` may mean a private repository. */
  signedIn: boolean;
  /** For `rate-limited`: when to try again, in milliseconds since the epoch. */
  retryAt?: number;
  /** For an issue's `not-found`: a token was sent and can read the repository, so privacy is not the reason. */
  absent?: true;
}

export function isHelpedBySigningIn(failure: Failure): boolean {
  return !failure.signedIn && ['not-found', 'rate-limited', 'unauthorized'].includes(failure.kind);
}

export type Reply<T> = { ok: true; value: T } | { ok: false; failure: Failure };

/** `background` requests give way to `user` ones when few requests are left. */
export type Priority = 'user' | 'background';

/** What checking and completion read. No method rejects: a failure is a value. */
export interface GitHubReader {
  issue(address: IssueAddress, priority: Priority): Promise<Reply<Issue>>;
  labels(repository: string, priority: Priority): Promise<Reply<Label[]>>;
  /** Recently updated open issues for an empty query; else matches by number or by words of the title. */
  findIssues(repository: string, query: string): Promise<Reply<IssueMatches>>;
  /** Always asks GitHub, since an update is based on the answer. */
  pull(address: IssueAddress): Promise<Reply<Pull>>;
  /** Gives all the files or a failure, since a partial list would make a note look missing. */
  pullFiles(address: IssueAddress): Promise<Reply<PullFile[]>>;
  /** A file's content as UTF-8, by its id. */
  blobText(repository: string, blob: string): Promise<Reply<string>>;
  /** The number of the open pull request from `head` (`owner:branch`), or null if there is none. */
  findPull(repository: string, head: string): Promise<Reply<number | null>>;
  /** The open pull requests that were updated last. */
  recentPulls(repository: string, priority: Priority): Promise<Reply<Pull[]>>;
  /** One page of the closed pull requests, the last updated first. Pages count from 1. */
  closedPulls(repository: string, page: number): Promise<Reply<Pull[]>>;
  /** The pull requests that hold a commit, by its hash. */
  pullsOfCommit(repository: string, commit: string): Promise<Reply<Pull[]>>;
  defaultBranch(repository: string, priority: Priority): Promise<Reply<string>>;
  /** The pull request template that GitHub fills in. Null if there is none, or no such repository can be seen. */
  template(repository: string, priority: Priority): Promise<Reply<TemplateFile | null>>;
}

/** The names of the methods of `GitHubReader`. */
export const READS: readonly (keyof GitHubReader)[] = [
  'issue',
  'labels',
  'findIssues',
  'pull',
  'pullFiles',
  'blobText',
  'findPull',
  'recentPulls',
  'closedPulls',
  'pullsOfCommit',
  'defaultBranch',
  'template',
];

export const PULLS_PER_PAGE = 100;

export interface GitHub extends GitHubReader {
  /** The login that the token belongs to. Always asks GitHub, since a token can expire at any time. */
  user(): Promise<Reply<string>>;
  /** Whether the signed-in user is the pull request's author or may push to its repository. */
  canEdit(pull: Pull): Promise<Reply<boolean>>;
  /** Fetches again, and writes what differs from `expected`, if that is still what GitHub has. The only write. */
  updatePull(address: IssueAddress, expected: PullText, wanted: PullText): Promise<Reply<Pull>>;
}

/** One GitHub installation. */
export interface Site {
  /** Without a trailing slash. */
  apiUrl: string;
  /** The host in links and remotes, such as `github.com`. */
  host: string;
}

export interface GatewayOptions {
  site: Site;
  /** Asked before each request, so that signing in or out takes effect at once. */
  token: () => Promise<string | undefined>;
  /** VS Code applies its own proxy settings to `fetch`. Elsewhere, `HTTPS_PROXY` and `NO_PROXY` are read. */
  isHostProxied?: boolean;
  /** Ends the requests under way, as if they had timed out, and lets no more out. */
  signal?: AbortSignal;
}
