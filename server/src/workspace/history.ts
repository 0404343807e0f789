/** The questions that are put to git about one checkout. One that it does not answer throws a `GitError`. */
import type { Tag } from '../formats/changelog/tags';
import type { Commit } from '../notes/commit-log';
import { parseConfigListing, type GitSettings } from './git-settings';
import { GitError, type System } from './system';

/** A local branch, or a remote's branch as last fetched or pushed. */
export interface Ref {
  fullName: string;
  /** Absent for a local branch. */
  remote?: string;
  branch: string;
  id: string;
  /** When its last commit was made, in seconds. */
  time: number;
  /** For a remote's `HEAD`, the branch that it names. */
  target?: string;
  /** The name that a push refspec gives a local branch. */
  pushedAs?: string;
}

/** What a branch's reflog remembers. */
export interface Origins {
  /** What it was cut from, as the user wrote it: `upstream/develop`, `main`, a tag or a commit. */
  createdFrom?: string;
  /** The commits that were made on it, newest first, including those since amended or rebased. */
  ownIds: string[];
}

const MOST_REFLOG_ENTRIES = 2000;
const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am|.*\(finish\)|.*: Merge made)/;

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const rowsOf = (output: string): string[][] => output.split('\n').flatMap((line) => (line ? [line.split('\0')] : []));
const idsOf = (refs: readonly Ref[]): string[] => refs.map(({ id }) => id);

/** As git reads them from its standard input. */
const revisions = (tip: string, excluded: readonly (string | undefined)[]): string =>
  `${tip}\n${excluded.map((commit) => (commit === undefined ? '' : `^${commit}\n`)).join('')}`;

export class History {
  /** Paths count from `folder`, which may be any in the checkout. */
  constructor(
    private readonly system: System,
    private readonly folder: string,
  ) {}

  async settings(): Promise<GitSettings> {
    // In a repository that git refuses, it would list the user's own settings and not complain.
    const [listing] = await Promise.all([this.ask(['config', '--list', '-z']), this.ask(['rev-parse', '--git-dir'])]);
    return parseConfigListing(listing);
  }

  /** For a repository whose `HEAD` file does not say. */
  async branchName(): Promise<string | undefined> {
    return (await this.askOrNo(['symbolic-ref', '--quiet', 'HEAD']))?.slice('refs/heads/'.length);
  }

  /** Nothing if there is no such commit, as for `HEAD` before the first one. */
  async commitId(name: string): Promise<string | undefined> {
    return name.startsWith('-') ? undefined : this.askOrNo(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
  }

  /** Nothing if they have no commit in common. */
  mergeBase(ids: readonly string[]): Promise<string | undefined> {
    return this.askOrNo(['merge-base', ...ids]);
  }

  /** The commits of `tip` that none of the excluded commits has. */
  async log(tip: string, excluded: readonly (string | undefined)[], ...options: string[]): Promise<Commit[]> {
    const form = ['-z', '--no-show-signature', '--encoding=UTF-8', '--format=%H %P%n%ae%n%an%n%B'];
    const listing = await this.ask(['log', ...form, ...options, '--stdin'], revisions(tip, excluded));
    return listing.split('\0').flatMap((entry) => {
      const [header = '', authorEmail = '', authorName = ''] = entry.split('\n', 3);
      const [id = '', ...parents] = header.trimEnd().split(' ');
      const message = entry.slice(header.length + authorEmail.length + authorName.length + 3).trim();
      return entry === '' ? [] : { id, authorName, authorEmail, message, isMerge: parents.length > 1, parents };
    });
  }

  async tags(): Promise<Tag[]> {
    const rows = await this.listRefs(
      ['refname:strip=2', 'creatordate:short', 'objectname', '*objectname'],
      ['refs/tags'],
    );
    return rows.map(([tag = '', date = '', object = '', target = '']) => ({ tag, date, commit: target || object }));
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
    return rowsOf(await this.ask(['rev-list', '--first-parent', '--stdin'], revisions(tip, [base]))).at(-1)?.[0];
  }

  /** The first parents of `tip` that changed a file and that none of the excluded commits has, newest first. */
  async commitsChanging(path: string, tip: string, excluded: readonly string[], most = -1): Promise<string[]> {
    const question = ['rev-list', '--first-parent', `--max-count=${most}`, '--stdin', '--', path];
    return rowsOf(await this.ask(question, revisions(tip, excluded))).flat();
  }

  /** `remotes` are needed to tell where a remote's name ends, since it may have a slash. */
  async refs(remotes: readonly string[]): Promise<Ref[]> {
    const fields = ['refname', 'objectname', 'committerdate:unix', 'symref', 'push:remoteref'];
    const rows = await this.listRefs(fields, ['refs/heads', 'refs/remotes']);
    return rows.map(([fullName = '', id = '', time, target, pushedAs]) => {
      const [, kind, first] = fullName.split('/');
      const named = remotes.find((name) => name.includes('/') && fullName.startsWith(`refs/remotes/${name}/`));
      const remote = kind === 'heads' ? undefined : (named ?? first);
      const prefix = remote === undefined ? 'refs/heads/' : `refs/remotes/${remote}/`;
      return {
        fullName,
        remote,
        branch: fullName.slice(prefix.length),
        id,
        time: Number(time),
        target: target ? target.slice(prefix.length) : undefined,
        pushedAs: /^refs\/heads\/(.+)/.exec(pushedAs ?? '')?.[1],
      };
    });
  }

  async origins(branch: string): Promise<Origins> {
    const entries = await this.reflog(`refs/heads/${branch}`);
    // A rebase that had nothing to replay ends on someone else's commit.
    const own = entries.filter(([id = '', what = '']) => MAKES_COMMIT.test(what) && !what.endsWith(id));
    const start = entries.find(([, what]) => what?.startsWith('branch: '));
    let createdFrom = /^branch: (?:Created from|Reset to) (.+)/.exec(start?.[1] ?? '')?.[1];
    if (createdFrom === 'HEAD') {
      const moves = await this.reflog('HEAD');
      const move = moves.findLast(([id, what]) => id === start?.[0] && what?.endsWith(` to ${branch}`));
      createdFrom = /^checkout: moving from (\S+)/.exec(move?.[1] ?? '')?.[1];
    }
    return { createdFrom, ownIds: own.map(([id = '']) => id) };
  }

  /** Those of the refs that have the commit at which HEAD's line of history leaves all of them. */
  async nearest(refs: readonly Ref[]): Promise<Ref[]> {
    const line = await this.ask(['rev-list', '--first-parent', '--parents', '--stdin'], revisions('HEAD', idsOf(refs)));
    const fork = line === '' ? 'HEAD' : rowsOf(line).at(-1)?.[0]?.split(' ')[1];
    return fork === undefined ? [] : this.filter(refs, [`--contains=${fork}`]);
  }

  /** Those of the refs that have none of the commits. */
  async lacking(refs: readonly Ref[], commits: readonly string[]): Promise<Ref[]> {
    const conditions = commits.map((commit) => `--no-contains=${commit}`);
    return refs.length === 0 ? [] : this.filter(refs, conditions);
  }

  /** HEAD's commits that none of the refs has, oldest first. With no ref, only the latest is surely the branch's. */
  commitsBeyond(refs: readonly Ref[]): Promise<Commit[]> {
    return this.log('HEAD', idsOf(refs), '--reverse', ...(refs.length === 0 ? ['--max-count=1'] : []));
  }

  /** The files that a pull request would show: changed in the end, and under their new names. */
  async filesChangedSince(refs: readonly Ref[]): Promise<string[]> {
    const fork = await this.mergeBase(['HEAD', ...idsOf(refs)]);
    if (fork === undefined) return [];
    const diff = (renames: string): Promise<string> =>
      this.ask(['diff-tree', '-r', '-z', '--name-only', renames, fork, 'HEAD', '--']);
    // A partial clone may lack the old contents, which finding renames needs.
    const names = await diff('--find-renames').catch(() => diff('--no-renames'));
    return names.split('\0').filter((name) => name !== '');
  }

  /** The commits that changed any of the paths, newest first, each with its nearest ancestors among them. */
  async changesOf(paths: readonly string[]): Promise<Map<string, string[]>> {
    const rows = rowsOf(await this.ask(['rev-list', '--topo-order', '--parents', 'HEAD', '--', ...paths]));
    return new Map(rows.map(([ids = '']) => ids.split(' ')).map(([id = '', ...parents]) => [id, parents]));
  }

  /** The ids of those commits that differ from their first parent at or below the paths. */
  async thatChange(commits: readonly Commit[], paths: readonly string[]): Promise<Set<string>> {
    return new Set((await this.diffs(commits, paths, ['--no-patch'])).keys());
  }

  /** The files that each commit adds below a folder, by its id. */
  addedFiles(commits: readonly Commit[], folder: string): Promise<Map<string, string[]>> {
    return this.diffs(commits, [folder], ['--name-only', '--diff-filter=A']);
  }

  /** The lines that each commit adds to a file, by its id. */
  async addedLines(commits: readonly Commit[], path: string): Promise<Map<string, string[]>> {
    const patches = await this.diffs(commits, [path], ['--patch', '--unified=0']);
    const addedIn = (patch: string[]): string[] => patch.filter((line) => /^\+(?!\+\+ )/.test(line));
    return new Map(Array.from(patches, ([id, patch]) => [id, addedIn(patch).map((line) => line.slice(1))]));
  }

  /** The files of a commit at or below the paths. */
  async filesIn(commit: string, paths: readonly string[]): Promise<{ path: string; id: string; isLink: boolean }[]> {
    const listing = await this.ask(['ls-tree', '-r', '-z', commit, '--', ...paths]);
    const rows = [...listing.matchAll(/(\d+) \w+ ([\da-f]+)\t([^\0]*)\0/g)];
    return rows.map(([, mode = '', id = '', path = '']) => ({ path, id, isLink: !mode.startsWith('100') }));
  }

  /** The texts of those of the names that are files, by name. A name is a file's id, or `commit:path`. */
  async texts(names: readonly string[]): Promise<Map<string, string>> {
    const asked = names.filter((name) => !/[\r\n]/.test(name));
    const texts = new Map<string, string>();
    if (asked.length === 0) return texts;
    const output = await this.system.git(this.folder, ['cat-file', '--batch'], `${asked.join('\n')}\n`);
    let start = 0;
    for (const name of asked) {
      const headerEnd = output.indexOf(0x0a, start);
      const [, type, size] = /^[\da-f]+ (\w+) (\d+)$/.exec(decode(output.subarray(start, headerEnd))) ?? [];
      start = headerEnd + 1;
      if (type === 'blob') texts.set(name, decode(output.subarray(start, start + Number(size))));
      if (size !== undefined) start += Number(size) + 1;
    }
    return texts;
  }

  /** The lines that git prints of each commit that differs from its first parent at the paths. */
  private async diffs(
    commits: readonly Commit[],
    paths: readonly string[],
    form: string[],
  ): Promise<Map<string, string[]>> {
    const pairs = commits.map(({ id, parents = [] }) => `${[id, ...parents.slice(0, 1)].join(' ').trim()}\n`);
    const options = ['--stdin', '--root', '-r', '--no-renames', ...form];
    const output = await this.ask(['diff-tree', ...options, '--', ...paths], pairs.join(''));
    const ids = new Set(commits.map(({ id }) => id));
    const diffs = new Map<string, string[]>();
    let lines: string[] = [];
    for (const line of output.split('\n')) {
      if (ids.has(line)) diffs.set(line, (lines = []));
      else if (line !== '') lines.push(line);
    }
    return diffs;
  }

  private async tagNames(condition: string): Promise<Set<string>> {
    return new Set((await this.listRefs(['refname:strip=2'], [condition, 'refs/tags'])).flat());
  }

  private async filter(refs: readonly Ref[], conditions: string[]): Promise<Ref[]> {
    // Naming them spares git the other branches, but a command line has room for only so many.
    const names = refs.length > 100 ? ['refs/heads', 'refs/remotes'] : refs.map(({ fullName }) => fullName);
    const found = new Set((await this.listRefs(['refname'], [...conditions, ...names])).flat());
    return refs.filter(({ fullName }) => found.has(fullName));
  }

  private async listRefs(fields: readonly string[], selection: readonly string[]): Promise<string[][]> {
    const format = `--format=${fields.map((field) => `%(${field})`).join('%00')}`;
    return rowsOf(await this.ask(['for-each-ref', format, ...selection]));
  }

  /** Each entry's commit and what happened, newest first. */
  private async reflog(ref: string): Promise<string[][]> {
    const options = ['--walk-reflogs', '--no-show-signature', `--max-count=${MOST_REFLOG_ENTRIES}`];
    return rowsOf(await this.ask(['log', ...options, '--format=%H%x00%gs', ref, '--']));
  }

  private async ask(args: readonly string[], input?: string): Promise<string> {
    return decode(await this.system.git(this.folder, args, input));
  }

  /** For the commands that say "no" by exit code 1. */
  private async askOrNo(args: readonly string[]): Promise<string | undefined> {
    try {
      return (await this.ask(args)).trim();
    } catch (error) {
      if (error instanceof GitError && error.code === 1) return undefined;
      throw error;
    }
  }
}
