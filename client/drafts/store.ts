import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { BranchName, Home } from '../../common/protocol';
import { replaceFile } from '../../common/replace-file';

export interface KeptDraft {
  path: string;
  home: Home;
  /**
   * When it was started, or taken over by a later branch of the same name. Times are milliseconds
   * since the epoch.
   */
  since: number;
  editedAt: number;
}

type HomeFile = Home & { version?: number; since?: unknown };

/** Later releases must go on reading this version. */
const FORMAT_VERSION = 1;
const HOME_FILE = 'home.json';
const DRAFT_ENDING = '.pr.md';
/** Git notes times in whole seconds. */
const SECOND_MS = 1000;

/** Matches a draft's path within the store, such as "0123456789abcdef/fix-leak.pr.md". */
const PATH_IN_STORE = /^[\da-f]{16}[\\/][^\\/]+$/;
const UNSAFE_IN_FILE_NAME = /[^\p{L}\p{N}_-]+/gu;
/** Matches the names of devices, such as "con" and "lpt1", which no file may have on Windows. */
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;
const LONGEST_FILE_NAME = 60;

function safeFileName(name: string): string {
  const safe = name.replace(UNSAFE_IN_FILE_NAME, '-').slice(0, LONGEST_FILE_NAME);
  return RESERVED_ON_WINDOWS.test(safe) ? `_${safe}` : safe;
}

function codeOf(error: unknown): unknown {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Turns the error for a missing file into `undefined`, and throws any other again. */
function noneIfAbsent(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') {
    throw error;
  }
}

const homeFileOf = (path: string): string => join(dirname(path), HOME_FILE);

/**
 * Reads the `home.json` beside a draft. A damaged one gives an empty home and a `fault`, so that
 * the text still opens.
 */
async function readHomeFile(path: string): Promise<{ home: Home; since?: number; fault?: string }> {
  try {
    const file = homeFileOf(path);
    // `trim` drops a byte order mark too.
    const { since, ...home } = JSON.parse((await readFile(file, 'utf8')).trim()) as HomeFile;
    delete home.version;
    if (typeof since === 'number') {
      return { home, since };
    }

    // The first release did not note the time, but wrote this file whenever a branch opened its
    // draft.
    const { mtimeMs } = await stat(file);
    return { home, since: Math.floor(mtimeMs) };
  } catch (error) {
    // A draft that has just been deleted is open for a moment longer.
    if (codeOf(error) === 'ENOENT') {
      return { home: {} };
    }
    return { home: {}, fault: `its ${HOME_FILE} cannot be read (${String(error)})` };
  }
}

async function readKeptDraft(path: string): Promise<KeptDraft | undefined> {
  const stats = await stat(path).catch(noneIfAbsent);
  if (!stats) {
    return undefined;
  }
  const editedAt = stats.mtimeMs;
  const { home, since = Math.floor(editedAt) } = await readHomeFile(path);
  return { path, home, since, editedAt };
}

function wasStartedUnder(draft: KeptDraft, name: BranchName): boolean {
  const { since = -Infinity, until = Infinity } = name;
  return since <= draft.since && draft.since < until + SECOND_MS;
}

/**
 * Drafts kept outside any work tree. Each has a folder with its plain text, and a file that says
 * where it belongs.
 */
export class DraftStore {
  constructor(private readonly folder: string) {}

  /** `key` identifies the draft; `name` only titles its tab. */
  pathFor(key: string, name: string): string {
    const hash = createHash('sha256').update(key).digest('hex');
    return join(this.folder, hash.slice(0, 16), safeFileName(name) + DRAFT_ENDING);
  }

  /** Where a draft is kept once another branch has taken its name. */
  asidePath(name: BranchName, draft: KeptDraft): string {
    return this.pathFor(`${name.key}\n${draft.since}`, name.branch);
  }

  /**
   * The draft that was started while a branch had one of these names. The first name that has one
   * wins.
   */
  ownDraft(drafts: readonly KeptDraft[], names: readonly BranchName[]): KeptDraft | undefined {
    for (const name of names) {
      const candidates = drafts.filter((draft) => wasStartedUnder(draft, name));
      const usualPath = this.pathFor(name.key, name.branch);
      const found =
        candidates.find((draft) => draft.path === usualPath) ??
        candidates.find((draft) => draft.path === this.asidePath(name, draft));
      if (found) {
        return found;
      }
    }
    return undefined;
  }

  holds(path: string): boolean {
    return PATH_IN_STORE.test(relative(this.folder, path));
  }

  /** The text of a kept draft, or nothing if there is none. */
  read(path: string): Promise<string | undefined> {
    return readFile(path, 'utf8').catch(noneIfAbsent);
  }

  /** Every draft, the last edited first. */
  async list(): Promise<KeptDraft[]> {
    const names = await readdir(this.folder, { recursive: true }).catch(noneIfAbsent);
    if (!names) {
      return [];
    }
    const paths = names
      .map((name) => join(this.folder, name))
      .filter((path) => path.endsWith(DRAFT_ENDING) && this.holds(path));

    const drafts = await Promise.all(paths.map(readKeptDraft));
    return drafts.filter((draft) => draft !== undefined).sort((a, b) => b.editedAt - a.editedAt);
  }

  /**
   * Writes a draft only if there is none, even when two windows try at once. Answers whether it
   * did.
   */
  async create(
    path: string,
    text: string | Uint8Array,
    home: Home,
    since = Date.now(),
  ): Promise<boolean> {
    await mkdir(dirname(path), { recursive: true });
    if ((await this.read(path)) !== undefined) {
      return false;
    }
    await this.setHome(path, home, since);
    try {
      await writeFile(path, text, { flag: 'wx' });
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') {
        return false;
      }
      // Half a template would be taken for the author's work next time.
      await rm(path, { force: true });
      throw error;
    }
  }

  /** Copies a draft with its home. The copy has the same bytes and the same age. */
  async copy(draft: KeptDraft, target: string): Promise<void> {
    const { atime, mtime } = await stat(draft.path);
    const bytes = await readFile(draft.path);
    const isCreated = await this.create(target, bytes, draft.home, draft.since);
    if (!isCreated) {
      throw new Error(`The draft stays where it is, because ${target} exists already.`);
    }
    await utimes(target, atime, mtime);
  }

  /** `onFault` is told why the home is empty, if its file is damaged. */
  async home(path: string, onFault?: (fault: string) => void): Promise<Home> {
    const { home, fault } = await readHomeFile(path);
    if (fault !== undefined) {
      onFault?.(fault);
    }
    return home;
  }

  /** Without `since`, the draft keeps the time at which it was started. */
  async setHome(path: string, home: Home, since?: number): Promise<void> {
    since ??= (await readHomeFile(path)).since;
    const content = { version: FORMAT_VERSION, ...home, since };
    await replaceFile(homeFileOf(path), `${JSON.stringify(content, null, 2)}\n`);
  }
}
