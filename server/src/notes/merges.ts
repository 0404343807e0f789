/** Reads a commit's message as the change that it merged. */
import { MERGE_SUBJECT, PREAMBLE, type Commit } from './commit-log';

/** One change as git shows it: a pull request, however it was merged, or a direct commit. */
export interface Merge {
  commit: Commit;
  /** The other commits that came in with it. */
  parts: readonly Commit[];
  subject: string;
  /** Absent for a commit that names no pull request. */
  pull?: number;
  /** Its number is also that of another change, which is the pull request itself. */
  citesOnly?: boolean;
  /** Empty for a merge that says only which branch it merged. */
  title: string;
  /** The rest of the message, which some ways of merging fill with the description. */
  body: string;
  /** Whether the body is surely the description, as the submit queue's is. A squash's may be a list of commits. */
  isDescription: boolean;
  /** The login, where the commit shows it. */
  author?: string;
  isBot: boolean;
  /** The branch that a merge commit names. */
  branch?: string;
  /** It only brings in other changes, each of which counts by itself. */
  isOpened?: boolean;
}

/** The last number, since the title of a revert or a cherry-pick holds that of the original too. */
export const SQUASH_SUBJECT = / ?\(#(\d{1,9})\)$/;
const PRIVATE_ADDRESS = /^(?:\d+\+)?([\w-]+(?:\[bot\])?)@users\.noreply\./;

const BOT_ENDING = /\[bot\]$|(?:[-_ ](?:ro)?bot|[a-z]Bot|[ -]Bot)$/;
const KNOWN_BOT = /^(?:dependabot|[Rr]enovate|github-actions)\b/;
const BOTS_BRANCH = /^(?:dependabot|renovate)\//;

/** Of a login or a commit's author. */
export function isBotName(name: string | null | undefined): boolean {
  return BOT_ENDING.test(name ?? '') || KNOWN_BOT.test(name ?? '');
}

/** What git writes for a merge that was made by hand. */
const LOCAL_MERGE = /^Merge (?:(?:remote-tracking )?branch(?:es)?|tag|commit) '(?<branch>[^']*)/;
/** GitLab writes the same subject, then the title, and then this line. */
const MERGE_REQUEST = /^See merge request \S*!\d+$/m;

/** The subjects that other forges and merge bots write. Where one has no title, the message's next line is the title. */
const OTHER_SUBJECTS = [
  // Gitea and Forgejo
  /^Merge pull request '(?<title>.*)' \(#(?<pull>\d{1,9})\) from (?<branch>\S+) into /,
  // Bitbucket
  /^Merged in (?<branch>\S+) \(pull request #(?<pull>\d{1,9})\)$/,
  // Azure DevOps, where `#12` would mean a work item
  /^Merged PR \d+: (?<title>.+)/,
  // bors
  /^(?:Auto|Rollup) merge of #(?<pull>\d{1,9}) - /,
];

export function firstLineOf(text: string): { line: string; rest: string } {
  const content = text.trimStart();
  const end = content.indexOf('\n');
  if (end < 0) return { line: content.trim(), rest: '' };
  return { line: content.slice(0, end).trim(), rest: content.slice(end + 1) };
}

const numberOf = (digits: string | undefined): number | undefined =>
  digits === undefined ? undefined : Number(digits);

/** A squashed pull request, or a direct commit. */
function asSquash(commit: Commit): Merge {
  const { line: subject, rest: body } = firstLineOf(commit.message);
  const pull = numberOf(SQUASH_SUBJECT.exec(subject)?.[1]);
  const title = subject.replace(SQUASH_SUBJECT, '');
  const author = PRIVATE_ADDRESS.exec(commit.authorEmail ?? '')?.[1];
  const isBot = isBotName(author) || isBotName(commit.authorName);
  return { commit, parts: [], subject, pull, title, body, isDescription: false, author, isBot };
}

/** In a merge commit the author is whoever merged, so only the message can tell whose change it is. */
function asMergeCommit(plain: Merge, text: string): Merge {
  const isDescription = text.trimStart().startsWith(PREAMBLE);
  const { line: title, rest: body } = firstLineOf(isDescription ? firstLineOf(text).rest : text);
  return { ...plain, title, body, isDescription, pull: undefined, author: undefined, isBot: false };
}

function asGitHubMerge(plain: Merge, repository: string): Merge | undefined {
  if (plain.subject.startsWith(PREAMBLE)) {
    const queued = asMergeCommit(plain, plain.commit.message);
    return { ...queued, subject: queued.title };
  }
  const [found, number, owner, branch] = MERGE_SUBJECT.exec(plain.subject) ?? [];
  if (!found) return undefined;
  const isOwnBranch = owner?.toLowerCase() === repository.toLowerCase().split('/')[0];
  const author = isOwnBranch ? undefined : owner;
  const isBot = isBotName(author) || BOTS_BRANCH.test(branch ?? '');
  return { ...asMergeCommit(plain, plain.body), pull: numberOf(number), author, isBot, branch };
}

function asOtherMerge(plain: Merge): Merge | undefined {
  for (const pattern of OTHER_SUBJECTS) {
    const found = pattern.exec(plain.subject)?.groups;
    if (!found) continue;
    const text = found.title === undefined ? plain.body : `${found.title}\n${plain.body}`;
    return { ...asMergeCommit(plain, text), pull: numberOf(found.pull), branch: found.branch };
  }
  return undefined;
}

function asLocalMerge(plain: Merge): Merge | undefined {
  const branch = LOCAL_MERGE.exec(plain.subject)?.groups?.branch;
  if (branch === undefined) return undefined;
  const text = MERGE_REQUEST.test(plain.body) ? plain.body.replace(MERGE_REQUEST, '') : '';
  return { ...asMergeCommit(plain, text), pull: plain.pull, branch };
}

/** `repository` is the base repository, whose own branches say nothing about who opened a pull request. */
export function mergeOf(commit: Commit, repository = ''): Merge {
  const plain = asSquash(commit);
  return asGitHubMerge(plain, repository) ?? asLocalMerge(plain) ?? asOtherMerge(plain) ?? plain;
}

export const shortId = ({ id }: Pick<Commit, 'id'>): string => id.slice(0, 7);
