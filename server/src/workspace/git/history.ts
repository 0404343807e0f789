/** The questions that are put to git about one checkout. One that it does not answer throws a `GitError`. */
import type { Tag } from '../../formats/changelog/tags';
import type { Commit } from '../../notes/commit-log';
import {
  addedLinesOf,
  decode,
  itemsOf,
  linesOf,
  LOCAL_BRANCHES,
  LOG_FORMAT,
  parseDiffs,
  parseLog,
  parseObjects,
  parseRef,
  parseTree,
  REF_FIELDS,
  rowsOf,
  type CommittedFile,
  type Ref,
  type ReflogEntry,
} from './git-output';
import { parseConfigListing, type GitSettings } from './git-settings';
import { GitError, type System } from '../system';

export type { Ref };

/** What a branch's reflog remembers. */
export interface Origins {
  /** What the branch was cut from, as the user wrote it: `upstream/develop`, `main`, a tag or a commit. */
  createdFrom?: string;
  /** The commits that were made on it, newest first, including those since amended or rebased. */
  ownIds: string[];
}

const MOST_REFLOG_ENTRIES = 2000;
/** A command line has room for only so many names. */
const MOST_NAMED_REFS = 100;
const ALL_BRANCHES = ['refs/heads', 'refs/remotes'];

/** A reflog's message such as "commit (amend): …", "rebase (finish): …" or "merge x: Merge made by …". */
const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am|.*\(finish\)|.*: Merge made)/;
const BRANCH_CREATED = /^branch: (?:Created from|Reset to) (?<source>.+)/;
const CHECKED_OUT = /^checkout: moving from (?<source>\S+)/;

function idsOf(items: readonly { id: string }[]): string[] {
  return items.map((item) => item.id);
}

/** A range of commits, as git reads it from its standard input. */
function revisions(tip: string, excluded: readonly (string | undefined)[]): string {
  const exclusions = excluded
    .filter((commit) => commit !== undefined)
    .map((commit) => `^${commit}\n`);
  return `${tip}\n${exclusions.join('')}`;
}

function madeCommit({ commit, message }: ReflogEntry): boolean {
  // A rebase that had nothing to replay ends on the commit that it was onto, which is someone else's.
  return MAKES_COMMIT.test(message) && !message.endsWith(commit);
}

export class History {
  /** Paths count from `folder`, which may be any in the checkout. */
  constructor(
    private readonly system: System,
    private readonly folder: string,
  ) {}

  async settings(): Promise<GitSettings> {
    // In a repository that git refuses, it would list the user's own settings and not complain.
    const [listing] = await Promise.all([
      this.ask(['config', '--list', '-z']),
      this.ask(['rev-parse', '--git-dir']),
    ]);
    return parseConfigListing(listing);
  }

  /** The checked-out branch, for a repository whose `HEAD` file does not name it. */
  async branchName(): Promise<string | undefined> {
    const fullName = await this.askOrNo(['symbolic-ref', '--quiet', 'HEAD']);
    return fullName?.slice(LOCAL_BRANCHES.length);
  }

  /** Nothing if there is no such commit, as for `HEAD` before the first one. */
  async commitId(name: string): Promise<string | undefined> {
    // Git would take such a name for an option.
    if (name.startsWith('-')) {
      return undefined;
    }
    return this.askOrNo(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
  }

  /** Nothing if they have no commit in common. */
  mergeBase(ids: readonly string[]): Promise<string | undefined> {
    return this.askOrNo(['merge-base', ...ids]);
  }

  /** The commits of `tip` that none of the excluded commits has. */
  async log(
    tip: string,
    excluded: readonly (string | undefined)[],
    ...options: string[]
  ): Promise<Commit[]> {
    const format = ['-z', '--no-show-signature', '--encoding=UTF-8', LOG_FORMAT];
    const output = await this.ask(
      ['log', ...format, ...options, '--stdin'],
      revisions(tip, excluded),
    );
    return parseLog(output);
  }

  async tags(): Promise<Tag[]> {
    const fields = ['refname:strip=2', 'creatordate:short', 'objectname', '*objectname'];
    const rows = await this.listRefs(fields, ['refs/tags']);
    // Only an annotated tag has a target. Any other is the commit itself.
    return rows.map(([tag = '', date = '', object = '', target = '']) => ({
      tag,
      date,
      commit: target || object,
    }));
  }

  /** The names of the tags that a commit has in its history. */
  tagsWithin(commit: string): Promise<Set<string>> {
    return this.tagNames(`--merged=${commit}`);
  }

  /** The names of the tags that have a commit in their history. */
  tagsContaining(commit: string): Promise<Set<string>> {
    return this.tagNames(`--contains=${commit}`);
  }

  /** The oldest of the first parents of `tip` that `base` does not have. */
  async firstCommitAfter(base: string | undefined, tip: string): Promise<string | undefined> {
    const output = await this.ask(
      ['rev-list', '--first-parent', '--stdin'],
      revisions(tip, [base]),
    );
    return linesOf(output).at(-1);
  }

  /** The first parents of `tip` that changed a file and that none of the excluded commits has, newest first. */
  async commitsChanging(
    path: string,
    tip: string,
    excluded: readonly string[],
    most = -1,
  ): Promise<string[]> {
    const args = ['rev-list', '--first-parent', `--max-count=${most}`, '--stdin', '--', path];
    return linesOf(await this.ask(args, revisions(tip, excluded)));
  }

  /** All local and remote branches. `remotes` tell where a remote's name ends, since it may have a slash. */
  async refs(remotes: readonly string[]): Promise<Ref[]> {
    const rows = await this.listRefs(REF_FIELDS, ALL_BRANCHES);
    return rows.map((row) => parseRef(row, remotes));
  }

  async origins(branch: string): Promise<Origins> {
    const entries = await this.reflog(LOCAL_BRANCHES + branch);
    const ownIds = entries.filter(madeCommit).map((entry) => entry.commit);

    const creation = entries.find((entry) => entry.message.startsWith('branch: '));
    const createdFrom = BRANCH_CREATED.exec(creation?.message ?? '')?.groups?.source;
    if (createdFrom !== 'HEAD') {
      return { createdFrom, ownIds };
    }

    // After `git switch -c`, only HEAD's own reflog says which branch was checked out before.
    const moves = await this.reflog('HEAD');
    const firstVisit = moves.findLast(
      (move) => move.commit === creation?.commit && move.message.endsWith(` to ${branch}`),
    );
    return { createdFrom: CHECKED_OUT.exec(firstVisit?.message ?? '')?.groups?.source, ownIds };
  }

  /** The refs that share the most of HEAD's first-parent history. */
  async nearest(refs: readonly Ref[]): Promise<Ref[]> {
    const output = await this.ask(
      ['rev-list', '--first-parent', '--parents', '--stdin'],
      revisions('HEAD', idsOf(refs)),
    );
    // Each line has a commit that all the refs lack, and then its parents. The oldest comes last.
    const oldest = linesOf(output).at(-1);
    const newestShared = oldest === undefined ? 'HEAD' : oldest.split(' ')[1];
    if (newestShared === undefined) {
      return [];
    }
    return this.refsThatMeet(refs, [`--contains=${newestShared}`]);
  }

  /** The refs that have none of the commits. */
  async lacking(refs: readonly Ref[], commits: readonly string[]): Promise<Ref[]> {
    if (refs.length === 0) {
      return [];
    }
    const conditions = commits.map((commit) => `--no-contains=${commit}`);
    return this.refsThatMeet(refs, conditions);
  }

  /** HEAD's commits that none of the refs has, oldest first. With no ref, only the latest is surely the branch's. */
  commitsBeyond(refs: readonly Ref[]): Promise<Commit[]> {
    if (refs.length === 0) {
      return this.log('HEAD', [], '--reverse', '--max-count=1');
    }
    return this.log('HEAD', idsOf(refs), '--reverse');
  }

  /** The files that a pull request would show: changed in the end, and under their new names. */
  async filesChangedSince(refs: readonly Ref[]): Promise<string[]> {
    const fork = await this.mergeBase(['HEAD', ...idsOf(refs)]);
    if (fork === undefined) {
      return [];
    }

    const diff = (renames: string): Promise<string> =>
      this.ask(['diff-tree', '-r', '-z', '--name-only', renames, fork, 'HEAD', '--']);
    // A partial clone may lack the old contents, which finding renames needs.
    const output = await diff('--find-renames').catch(() => diff('--no-renames'));
    return itemsOf(output);
  }

  /** The tracked files that differ on disk from a commit, and which of them are deleted. */
  async filesChangedOnDisk(commit: string): Promise<{ changed: string[]; deleted: string[] }> {
    const options = [
      '--name-status',
      '--no-renames',
      '--no-ext-diff',
      '--ignore-submodules=dirty',
      '-z',
    ];
    const items = itemsOf(await this.ask(['diff', ...options, commit, '--']));

    const changed: string[] = [];
    const deleted: string[] = [];
    // Each path follows the letter of its status.
    for (let index = 0; index < items.length; index += 2) {
      const [status, path = ''] = items.slice(index, index + 2);
      changed.push(path);
      if (status === 'D') {
        deleted.push(path);
      }
    }
    return { changed, deleted };
  }

  /** The files on disk that git neither tracks nor ignores. */
  async untrackedFiles(): Promise<string[]> {
    return itemsOf(await this.ask(['ls-files', '--others', '--exclude-standard', '-z']));
  }

  /** The commits that changed any of the paths, newest first, each with its nearest ancestors among them. */
  async changesOf(paths: readonly string[]): Promise<Map<string, string[]>> {
    const output = await this.ask([
      'rev-list',
      '--topo-order',
      '--parents',
      'HEAD',
      '--',
      ...paths,
    ]);
    const parentsById = new Map<string, string[]>();
    for (const line of linesOf(output)) {
      const [id = '', ...parents] = line.split(' ');
      parentsById.set(id, parents);
    }
    return parentsById;
  }

  /** The ids of those commits that differ from their first parent at or below the paths. */
  async thatChange(commits: readonly Commit[], paths: readonly string[]): Promise<Set<string>> {
    const diffs = await this.diffs(commits, paths, ['--no-patch']);
    return new Set(diffs.keys());
  }

  /** The files that each commit adds below a folder, by its id. */
  addedFiles(commits: readonly Commit[], folder: string): Promise<Map<string, string[]>> {
    return this.diffs(commits, [folder], ['--name-only', '--diff-filter=A']);
  }

  /** The lines that each commit adds to a file, by its id. */
  async addedLines(commits: readonly Commit[], path: string): Promise<Map<string, string[]>> {
    const patches = await this.diffs(commits, [path], ['--patch', '--unified=0']);
    const added = new Map<string, string[]>();
    for (const [id, patch] of patches) {
      added.set(id, addedLinesOf(patch));
    }
    return added;
  }

  /** The files of a commit at or below the paths. */
  async filesIn(commit: string, paths: readonly string[]): Promise<CommittedFile[]> {
    return parseTree(await this.ask(['ls-tree', '-r', '-z', commit, '--', ...paths]));
  }

  /** The texts of files, by name. A name is a file's id, or `commit:path`. One that names no file is left out. */
  async texts(names: readonly string[]): Promise<Map<string, string>> {
    // Git reads one name from each line.
    const asked = names.filter((name) => !/[\r\n]/.test(name));
    if (asked.length === 0) {
      return new Map();
    }
    const output = await this.system.git(
      this.folder,
      ['cat-file', '--batch'],
      `${asked.join('\n')}\n`,
    );
    return parseObjects(output, asked);
  }

  /** The texts of a commit's files, by their paths from the root. A file that it lacks is left out. */
  async textsAt(commit: string, paths: readonly string[]): Promise<Map<string, string>> {
    const prefix = `${commit}:`;
    const byName = await this.texts(paths.map((path) => prefix + path));
    const byPath = new Map<string, string>();
    for (const [name, text] of byName) {
      byPath.set(name.slice(prefix.length), text);
    }
    return byPath;
  }

  /** The lines that git prints of each commit that differs from its first parent at the paths. */
  private async diffs(
    commits: readonly Commit[],
    paths: readonly string[],
    format: string[],
  ): Promise<Map<string, string[]>> {
    const withFirstParents = commits.map(({ id, parents }) => {
      const firstParent = parents?.[0] ?? '';
      return `${`${id} ${firstParent}`.trim()}\n`;
    });
    const options = ['--stdin', '--root', '-r', '--no-renames', ...format];
    const output = await this.ask(
      ['diff-tree', ...options, '--', ...paths],
      withFirstParents.join(''),
    );
    return parseDiffs(output, new Set(idsOf(commits)));
  }

  private async tagNames(condition: string): Promise<Set<string>> {
    const rows = await this.listRefs(['refname:strip=2'], [condition, 'refs/tags']);
    return new Set(rows.flat());
  }

  /** `conditions` are options of `for-each-ref`, such as `--contains=COMMIT`. */
  private async refsThatMeet(refs: readonly Ref[], conditions: string[]): Promise<Ref[]> {
    // Naming the refs spares git the other branches.
    const names = refs.length > MOST_NAMED_REFS ? ALL_BRANCHES : refs.map((ref) => ref.fullName);
    const rows = await this.listRefs(['refname'], [...conditions, ...names]);
    const found = new Set(rows.flat());
    return refs.filter((ref) => found.has(ref.fullName));
  }

  private async listRefs(
    fields: readonly string[],
    selection: readonly string[],
  ): Promise<string[][]> {
    const format = fields.map((field) => `%(${field})`).join('%00');
    return rowsOf(await this.ask(['for-each-ref', `--format=${format}`, ...selection]));
  }

  /** A ref's reflog, newest first. */
  private async reflog(ref: string): Promise<ReflogEntry[]> {
    const options = ['--walk-reflogs', '--no-show-signature', `--max-count=${MOST_REFLOG_ENTRIES}`];
    const output = await this.ask(['log', ...options, '--format=%H%x00%gs', ref, '--']);
    return rowsOf(output).map(([commit = '', message = '']) => ({ commit, message }));
  }

  private async ask(args: readonly string[], input?: string): Promise<string> {
    return decode(await this.system.git(this.folder, args, input));
  }

  /** Asks a command that says "no" by exit code 1, and then gives nothing. */
  private async askOrNo(args: readonly string[]): Promise<string | undefined> {
    try {
      return (await this.ask(args)).trim();
    } catch (error) {
      if (error instanceof GitError && error.code === 1) {
        return undefined;
      }
      throw error;
    }
  }
}
