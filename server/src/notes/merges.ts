/** From commits to the pull requests that they merged. */
import { MERGE_SUBJECT, PREAMBLE, type Commit } from './commit-log';

export interface Merge {
  commit: Commit;
  subject: string;
  /** Absent for a commit that names no pull request. */
  pull?: number;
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
}

/** The last number, since the title of a revert or a cherry-pick holds that of the original too. */
export const SQUASH_SUBJECT = / ?\(#(\d{1,9})\)$/;
const PRIVATE_ADDRESS = /^(?:\d+\+)?([\w-]+(?:\[bot\])?)@users\.noreply\./;

const BOT = /\[bot\]$|(?:[-_ ](?:ro)?bot|[a-z]Bot|[ -]Bot)$|^(?:dependabot|[Rr]enovate|github-actions)\b/;
const BOTS_BRANCH = /^(?:dependabot|renovate)\//;

/** Of a login or a commit's author. */
export const isBotName = (name: string | null = ''): boolean => BOT.test(name ?? '');

function firstLine(text: string): [line: string, rest: string] {
  const content = text.trimStart();
  const end = content.indexOf('\n');
  return end < 0 ? [content.trim(), ''] : [content.slice(0, end).trim(), content.slice(end + 1)];
}

/** A squashed pull request, or a direct commit. */
function squashOf(commit: Commit, subject: string, body: string): Merge {
  const number = SQUASH_SUBJECT.exec(subject)?.[1];
  const pull = number === undefined ? undefined : Number(number);
  const title = subject.replace(SQUASH_SUBJECT, '');
  const author = PRIVATE_ADDRESS.exec(commit.authorEmail ?? '')?.[1];
  const isBot = isBotName(author) || isBotName(commit.authorName);
  return { commit, subject, pull, title, body, isDescription: false, author, isBot };
}

/** `repository` is the base repository, whose own branches say nothing about who opened a pull request. */
export function mergeOf(commit: Commit, repository = ''): Merge {
  const [subject, rest] = firstLine(commit.message);
  const [merge, number, owner, branch] = MERGE_SUBJECT.exec(subject) ?? [];
  if (!merge && !subject.startsWith(PREAMBLE)) return squashOf(commit, subject, rest);
  const queued = (merge ? rest : commit.message).trimStart();
  const isDescription = queued.startsWith(PREAMBLE);
  const [title, body] = firstLine(isDescription ? firstLine(queued)[1] : queued);
  const pull = merge ? Number(number) : undefined;
  const author = owner?.toLowerCase() === repository.toLowerCase().split('/')[0] ? undefined : owner;
  const isBot = isBotName(author) || BOTS_BRANCH.test(branch ?? '');
  return { commit, subject: merge ? subject : title, pull, title, body, isDescription, author, isBot, branch };
}

/** What git writes for a merge that was made by hand. It tells of no change. */
export const LOCAL_MERGE = /^Merge (?:(?:remote-tracking )?branch(?:es)?|tag|commit) '/;

export const LONG_LIVED =
  /^(?:main|master|trunk|dev|develop(?:ment)?|next|staging|stable|(?:release|support)\b.*|v?\d+\.[\dx.]+)$/;

/** Whether a merge may only bring in what was merged elsewhere. A fork's `main` is an ordinary pull request's. */
export const mayHoldMerges = ({ commit, subject, branch, author }: Merge): boolean =>
  commit.isMerge === true &&
  (LOCAL_MERGE.test(subject) || (author === undefined && branch !== undefined && LONG_LIVED.test(branch)));

/** The line of first parents, with the line of each long-lived branch in place of its merge. Newest first. */
export function withBranchesOpened(line: readonly Merge[], all: readonly Merge[]): Merge[] {
  const unvisited = new Map(all.map((merge) => [merge.commit.id, merge]));
  for (const { commit } of line) unvisited.delete(commit.id);
  const oldestFirst: Merge[] = [];
  // The oldest is taken first, so that a branch which is merged many times gives each merge its own commits.
  const waiting = [...line];
  for (let merge = waiting.pop(); merge; merge = waiting.pop()) {
    const inner: Merge[] = [];
    const tip = mayHoldMerges(merge) ? merge.commit.parents?.[1] : undefined;
    for (let it = unvisited.get(tip ?? ''); it; it = unvisited.get(it.commit.parents?.[0] ?? '')) {
      unvisited.delete(it.commit.id);
      inner.push(it);
    }
    const isOpened = merge.pull === undefined ? inner.length > 0 : inner.some(({ pull }) => pull !== undefined);
    if (isOpened) for (const it of inner) waiting.push(it);
    else oldestFirst.push(merge);
  }
  return oldestFirst.reverse();
}

const VERSION = String.raw`(?:[\w@/.-]{1,60}[ @-])?v?\d+\.\d+[\w.+-]*`;
const RELEASE_TITLE = new RegExp(
  [
    String.raw`^(?:chore|build|ci)\(release\)|^release(?:\(.*\))?: (?:prepare|cut|v?\d|[\w@/-]+@\d)`,
    String.raw`^(?:(?:chore|build|docs)(?:\(.*\))?: )?(?:${[
      String.raw`v?\d+\.\d+\.\d+[\w.+-]*(?: release)?$`,
      String.raw`(?:release|publish|cut)(?: release| version)?(?:$| (?:main|master)$| ${VERSION}(?:$| [-(/]| release))`,
      String.raw`prep(?:are)? (?:for |the )*(?:(?:next )?release\b|v?\d+\.\d|\S+ v?\d+\.\d+\.\d+$)`,
      String.raw`(?:bump|update) (?:the )?version(?:$| (?:to|for) )|bump to v?\d|version (?:bump|packages|v?\d)`,
      String.raw`(?:update|add|prepare|fix(?:up)?|amend) (?:the |v?\d\S* |(?:upcoming|unreleased|next) (?:\w+ )?to )?(?:changelog|release notes)(?:\.md)?(?:$| \(#| (?:for|and) )`,
      String.raw`update \w+ for v?\d[\w.-]* release$`,
    ].join('|')})`,
  ].join('|'),
  'i',
);

/** Whether a title is that of a release's own commit, such as a new version number. */
export const isReleaseTitle = (title: string): boolean => RELEASE_TITLE.test(title.slice(0, 200));

/** A change that undoes another and does more, or undoes only a part, has another title. */
export const isRevertTitle = (title: string): boolean => /^(?:\w+(?:\([^()]*\))?: )?(?:revert|reapply)\b/i.test(title);

/** For each merge that a later one in the list reverts, that later one. A revert that is itself reverted does not count. */
export function reverts(newestFirst: readonly Merge[]): Map<Merge, Merge> {
  const earlier = new Map<string | undefined, Merge>();
  const pairs: [target: Merge, revert: Merge][] = [];
  for (const merge of newestFirst.toReversed()) {
    const quoted = /^Revert (".*")$/.exec(merge.title)?.[1];
    const names = [
      /^This reverts commit ([\da-f]{10})/m.exec(merge.body)?.[1],
      /^Reverts [\w./-]{0,140}(#\d+)/m.exec(merge.body)?.[1],
      quoted && /\((#\d+)\)"$/.exec(quoted)?.[1],
      quoted,
    ];
    const target = names.map((name) => earlier.get(name)).find((it) => it);
    if (target) pairs.push([target, merge]);
    earlier.set(merge.commit.id.slice(0, 10), merge).set(`"${merge.title}"`, merge);
    if (merge.pull !== undefined) earlier.set(`#${merge.pull}`, merge);
  }
  const reverted = new Map<Merge, Merge>();
  for (const [target, revert] of pairs.reverse()) if (!reverted.has(revert)) reverted.set(target, revert);
  return reverted;
}
