/** Reads a commit's message as the change that it merged. */
import { MERGE_SUBJECT, PREAMBLE, type Commit } from './commit-log';

/** One change as git shows it: a pull request, however it was merged, or a direct commit. */
export interface Merge {
  commit: Commit;
  /** The other commits that came in with the change. */
  parts: readonly Commit[];
  /** The first line of the commit's message. */
  subject: string;
  /** The pull request's number. It is absent for a commit that names none. */
  pull?: number;
  /** The commit only cites the number in `pull`. Another change is the pull request itself. */
  citesOnly?: boolean;
  /** The change's title. It is empty for a merge that says only which branch it merged. */
  title: string;
  /** The rest of the message, which some ways of merging fill with the description. */
  body: string;
  /**
   * Whether the body is surely the description, as the submit queue's is. A squash's may be a list
   * of commits.
   */
  isDescription: boolean;
  /** The author's login, where the commit shows it. */
  author?: string;
  isBot: boolean;
  /** The branch that a merge commit names. */
  branch?: string;
  /** The merge only brings in other changes, each of which counts by itself. */
  isOpened?: boolean;
}

/**
 * The " (#12)" that ends a squashed commit's subject. A revert or a cherry-pick has the original's
 * number before it.
 */
export const SQUASH_SUBJECT = / ?\(#(?<pull>\d{1,9})\)$/;
/** The address that GitHub gives an account: `123+login@users.noreply.github.com`. */
const NOREPLY_ADDRESS = /^(?:\d+\+)?(?<login>[\w-]+(?:\[bot\])?)@users\.noreply\./;

/** The end of "gadgets[bot]", "ci-robot" or "ReleaseBot", but not of "Talbot". */
const BOT_ENDING = /\[bot\]$|(?:[-_ ](?:ro)?bot|[a-z]Bot|[ -]Bot)$/;
const KNOWN_BOT = /^(?:dependabot|[Rr]enovate|github-actions)\b/;
const BOTS_BRANCH = /^(?:dependabot|renovate)\//;

/** Whether a login, or the name of a commit's author, is that of a bot. */
export function isBotName(name: string | null | undefined): boolean {
  if (!name) {
    return false;
  }
  return BOT_ENDING.test(name) || KNOWN_BOT.test(name);
}

const MERGED_REF = '(?:(?:remote-tracking )?branch(?:es)?|tag|commit)';
/** What git writes for a merge that was made by hand: "Merge branch 'topic'". */
const LOCAL_MERGE = new RegExp(`^Merge ${MERGED_REF} '(?<branch>[^']*)`);
/** GitLab writes the same subject, then the title, and then this line. */
const MERGE_REQUEST = /^See merge request \S*!\d+$/m;

const PULL = String.raw`#(?<pull>\d{1,9})`;
const BRANCH = String.raw`(?<branch>\S+)`;

/**
 * The subjects that other forges and merge bots write. Where one has no title, the message's next
 * line is the title.
 */
const OTHER_SUBJECTS = [
  // Gitea and Forgejo
  new RegExp(String.raw`^Merge pull request '(?<title>.*)' \(${PULL}\) from ${BRANCH} into `),
  // Bitbucket
  new RegExp(String.raw`^Merged in ${BRANCH} \(pull request ${PULL}\)$`),
  // Azure DevOps, where `#12` would mean a work item
  /^Merged PR \d+: (?<title>.+)/,
  // bors
  new RegExp(`^(?:Auto|Rollup) merge of ${PULL} - `),
];

/** The first line of a text that is not blank, and the text after it. */
export function firstLineOf(text: string): { line: string; rest: string } {
  const content = text.trimStart();
  const end = content.indexOf('\n');
  if (end < 0) {
    return { line: content.trim(), rest: '' };
  }
  return { line: content.slice(0, end).trim(), rest: content.slice(end + 1) };
}

function numberOf(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits);
}

/**
 * Reads a commit as a squashed pull request or a direct commit. The other readings start from this
 * one.
 */
function asSquash(commit: Commit): Merge {
  const { line: subject, rest: body } = firstLineOf(commit.message);
  const pull = numberOf(SQUASH_SUBJECT.exec(subject)?.groups?.pull);
  const title = subject.replace(SQUASH_SUBJECT, '');
  const author = NOREPLY_ADDRESS.exec(commit.authorEmail ?? '')?.groups?.login;
  const isBot = isBotName(author) || isBotName(commit.authorName);
  return { commit, parts: [], subject, pull, title, body, isDescription: false, author, isBot };
}

/**
 * Reads a merge commit whose title and body are in `text`. The commit's author is whoever merged,
 * so it does not tell whose change it is.
 */
function asMergeCommit(plain: Merge, text: string): Merge {
  const isDescription = text.trimStart().startsWith(PREAMBLE);
  const withoutPreamble = isDescription ? firstLineOf(text).rest : text;
  const { line: title, rest: body } = firstLineOf(withoutPreamble);
  return { ...plain, title, body, isDescription, pull: undefined, author: undefined, isBot: false };
}

/** Reads a commit that GitHub's merge button or Kubernetes' submit queue made. */
function asGitHubMerge(plain: Merge, repository: string): Merge | undefined {
  if (plain.subject.startsWith(PREAMBLE)) {
    const queued = asMergeCommit(plain, plain.commit.message);
    return { ...queued, subject: queued.title };
  }

  const match = MERGE_SUBJECT.exec(plain.subject);
  if (!match) {
    return undefined;
  }
  const [, number, owner, branch] = match;

  // The owner of a fork is the author, but anyone may have pushed a branch of the base repository.
  const [baseOwner] = repository.toLowerCase().split('/');
  const isOwnBranch = owner?.toLowerCase() === baseOwner;
  const author = isOwnBranch ? undefined : owner;
  const isBot = isBotName(author) || BOTS_BRANCH.test(branch ?? '');
  return { ...asMergeCommit(plain, plain.body), pull: numberOf(number), author, isBot, branch };
}

/** Reads a commit that another forge or a merge bot made. */
function asOtherMerge(plain: Merge): Merge | undefined {
  for (const pattern of OTHER_SUBJECTS) {
    const found = pattern.exec(plain.subject)?.groups;
    if (!found) {
      continue;
    }
    const text = found.title === undefined ? plain.body : `${found.title}\n${plain.body}`;
    return { ...asMergeCommit(plain, text), pull: numberOf(found.pull), branch: found.branch };
  }
  return undefined;
}

/** Reads a commit that `git merge` or GitLab made. Only GitLab's has a title. */
function asLocalMerge(plain: Merge): Merge | undefined {
  const branch = LOCAL_MERGE.exec(plain.subject)?.groups?.branch;
  if (branch === undefined) {
    return undefined;
  }
  const text = MERGE_REQUEST.test(plain.body) ? plain.body.replace(MERGE_REQUEST, '') : '';
  return { ...asMergeCommit(plain, text), pull: plain.pull, branch };
}

/** The change that a commit merged. `repository` is the base repository, as `owner/name`. */
export function mergeOf(commit: Commit, repository = ''): Merge {
  const plain = asSquash(commit);
  return asGitHubMerge(plain, repository) ?? asLocalMerge(plain) ?? asOtherMerge(plain) ?? plain;
}

export function shortId(commit: Pick<Commit, 'id'>): string {
  return commit.id.slice(0, 7);
}
