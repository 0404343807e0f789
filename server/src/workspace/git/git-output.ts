/** Reads what git's commands print. */
import type { Commit } from '../../notes/commit-log';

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

export interface ReflogEntry {
  commit: string;
  /** What happened, such as "commit: Fix a leak" or "branch: Created from main". */
  message: string;
}

/** A file as a commit has it. */
export interface CommittedFile {
  path: string;
  /** The id of its content. */
  id: string;
  isLink: boolean;
}

/** The format that `parseLog` reads: the ids, the author's address and name, and the message. */
export const LOG_FORMAT = '--format=%H %P%n%ae%n%an%n%B';
/** The fields that `parseRef` reads. */
export const REF_FIELDS = [
  'refname',
  'objectname',
  'committerdate:unix',
  'symref',
  'push:remoteref',
];

export const LOCAL_BRANCHES = 'refs/heads/';
const REMOTE_BRANCHES = 'refs/remotes/';

/** An entry of `ls-tree -z`, such as `100644 blob 1a2b3c…`, a tab and the path. */
const TREE_ENTRY = /(?<mode>\d+) \w+ (?<id>[\da-f]+)\t(?<path>[^\0]*)\0/g;
/** The line above an object in `cat-file --batch`, such as `1a2b3c… blob 120`. A missing object has another. */
const OBJECT_HEADER = /^[\da-f]+ (?<type>\w+) (?<size>\d+)$/;
const LINE_FEED = 0x0a;

export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function linesOf(output: string): string[] {
  return output.split('\n').filter((line) => line !== '');
}

/** The lines of an output, each split into its fields at the NUL characters. */
export function rowsOf(output: string): string[][] {
  return linesOf(output).map((line) => line.split('\0'));
}

/** The items of an output that was asked for with `-z`. */
export function itemsOf(output: string): string[] {
  return output.split('\0').filter((item) => item !== '');
}

export function parseLog(output: string): Commit[] {
  return itemsOf(output).map((entry) => {
    const [ids = '', authorEmail = '', authorName = ''] = entry.split('\n', 3);
    const [id = '', ...parents] = ids.trimEnd().split(' ');
    const header = `${ids}\n${authorEmail}\n${authorName}\n`;
    const message = entry.slice(header.length).trim();
    return { id, authorName, authorEmail, message, isMerge: parents.length > 1, parents };
  });
}

/** The remote in a name such as `refs/remotes/origin/main`. Its name may have a slash, so the known ones are tried first. */
function remoteOf(fullName: string, remotes: readonly string[]): string | undefined {
  if (fullName.startsWith(LOCAL_BRANCHES)) {
    return undefined;
  }
  const withSlash = remotes.find(
    (name) => name.includes('/') && fullName.startsWith(`${REMOTE_BRANCHES}${name}/`),
  );
  return withSlash ?? fullName.split('/')[2];
}

export function parseRef(row: readonly string[], remotes: readonly string[]): Ref {
  const [fullName = '', id = '', time, target, pushRef = ''] = row;
  const remote = remoteOf(fullName, remotes);
  const prefix = remote === undefined ? LOCAL_BRANCHES : `${REMOTE_BRANCHES}${remote}/`;
  return {
    fullName,
    remote,
    branch: fullName.slice(prefix.length),
    id,
    time: Number(time),
    target: target ? target.slice(prefix.length) : undefined,
    pushedAs: /^refs\/heads\/(?<name>.+)/.exec(pushRef)?.groups?.name,
  };
}

export function parseTree(output: string): CommittedFile[] {
  return [...output.matchAll(TREE_ENTRY)].map((entry) => {
    const { mode = '', id = '', path = '' } = entry.groups ?? {};
    // A regular file has the mode 100644 or 100755.
    return { path, id, isLink: !mode.startsWith('100') };
  });
}

/** The texts of the files in the output of `cat-file --batch`, by the names that were asked for. */
export function parseObjects(output: Uint8Array, names: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  let offset = 0;
  for (const name of names) {
    const headerEnd = output.indexOf(LINE_FEED, offset);
    const header = OBJECT_HEADER.exec(decode(output.subarray(offset, headerEnd)))?.groups;
    offset = headerEnd + 1;
    if (!header) {
      continue;
    }

    const contentEnd = offset + Number(header.size);
    if (header.type === 'blob') {
      texts.set(name, decode(output.subarray(offset, contentEnd)));
    }
    offset = contentEnd + 1;
  }
  return texts;
}

/** Splits the output of `diff-tree --stdin`, in which a commit's id stands alone above its lines. */
export function parseDiffs(output: string, commitIds: ReadonlySet<string>): Map<string, string[]> {
  const diffs = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of linesOf(output)) {
    if (commitIds.has(line)) {
      current = [];
      diffs.set(line, current);
    } else {
      current.push(line);
    }
  }
  return diffs;
}

/** The lines that a patch adds, without their `+`. */
export function addedLinesOf(patch: readonly string[]): string[] {
  const added = patch.filter((line) => line.startsWith('+') && !line.startsWith('+++ '));
  return added.map((line) => line.slice(1));
}
