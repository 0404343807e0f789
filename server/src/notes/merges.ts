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
}

/** The last number, since the title of a revert or a cherry-pick holds that of the original too. */
const SQUASH_SUBJECT = / ?\(#(\d{1,9})\)$/;
const PRIVATE_ADDRESS = /^(?:\d+\+)?([\w-]+(?:\[bot\])?)@users\.noreply\./;

function firstLine(text: string): [line: string, rest: string] {
  const content = text.trimStart();
  const end = content.indexOf('\n');
  return end < 0 ? [content.trim(), ''] : [content.slice(0, end).trim(), content.slice(end + 1)];
}

/** `owner` is the base repository's, whose own branches say nothing about who opened a pull request. */
export function mergeOf(commit: Commit, owner = ''): Merge {
  const [subject, rest] = firstLine(commit.message);
  const merge = MERGE_SUBJECT.exec(subject);
  if (!merge && !subject.startsWith(PREAMBLE)) {
    const number = SQUASH_SUBJECT.exec(subject)?.[1];
    const [title, author] = [subject.replace(SQUASH_SUBJECT, ''), PRIVATE_ADDRESS.exec(commit.authorEmail ?? '')?.[1]];
    return {
      commit,
      subject,
      pull: number === undefined ? undefined : Number(number),
      title,
      body: rest,
      isDescription: false,
      author,
    };
  }
  const queued = merge ? rest.trimStart() : commit.message.trimStart();
  const isDescription = queued.startsWith(PREAMBLE);
  const [title, body] = firstLine(isDescription ? firstLine(queued)[1] : queued);
  const author = merge?.[2]?.toLowerCase() === owner.toLowerCase() ? undefined : merge?.[2];
  return {
    commit,
    subject: merge ? subject : title,
    pull: merge ? Number(merge[1]) : undefined,
    title,
    body,
    isDescription,
    author,
  };
}

/** For each merge that a later one in the list reverts, that later one. A revert that is itself reverted does not count. */
export function reverts(newestFirst: readonly Merge[]): Map<Merge, Merge> {
  const byName = new Map<string, Merge>();
  for (const merge of newestFirst) {
    if (merge.commit.id !== '') byName.set(merge.commit.id.slice(0, 10), merge);
    if (merge.pull !== undefined) byName.set(`#${merge.pull}`, merge);
    byName.set(`"${merge.title}"`, merge);
  }
  const reverted = new Map<Merge, Merge>();
  for (const merge of newestFirst) {
    const quoted = /^Revert (".*")$/.exec(merge.title)?.[1];
    const names = [
      /^This reverts commit ([\da-f]{10})/m.exec(merge.body)?.[1],
      /^Reverts [\w./-]{0,140}(#\d+)/m.exec(merge.body)?.[1],
      quoted && /\((#\d+)\)"$/.exec(quoted)?.[1],
      quoted,
    ];
    const target = names.map((name) => byName.get(name ?? '')).find((it) => it && it !== merge);
    if (target && !reverted.has(merge)) reverted.set(target, merge);
  }
  return reverted;
}
