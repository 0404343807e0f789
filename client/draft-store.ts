import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { BranchName, Home } from '../common/protocol';
import { replaceFile } from '../common/replace-file';

export interface KeptDraft {
  path: string;
  home: Home;
  /** When it was started, or taken over by a later branch of the same name. Times are milliseconds since the epoch. */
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

const codeOf = (error: unknown): unknown => (error as NodeJS.ErrnoException | undefined)?.code;

function noneIfAbsent(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
}

const homeFileOf = (path: string): string => join(dirname(path), HOME_FILE);

/** A damaged file costs the draft its repository, never its text. */
async function readHomeFile(path: string): Promise<{ home: Home; since?: number; fault?: string }> {
  try {
    const file = homeFileOf(path);
    // `trim` drops a byte order mark too.
    const { since, ...home } = JSON.parse((await readFile(file, 'utf8')).trim()) as HomeFile;
    delete home.version;
    // The first release did not note the time, but wrote this file whenever a branch opened its draft.
    return { home, since: typeof since === 'number' ? since : Math.floor((await stat(file)).mtimeMs) };
  } catch (error) {
    // A draft that has just been deleted is open for a moment longer.
    if (codeOf(error) === 'ENOENT') return { home: {} };
    return { home: {}, fault: `its ${HOME_FILE} cannot be read (${String(error)})` };
  }
}

/** Drafts kept outside any work tree. Each has a folder with its plain text, and a file that says where it belongs. */
export class DraftStore {
  constructor(private readonly folder: string) {}

  /** `key` identifies the draft; `name` only titles its tab. */
  pathFor(key: string, name: string): string {
    const hash = createHash('sha256').update(key).digest('hex').slice(0, 16);
    // The prefix keeps clear of names that Windows reserves, such as "con".
    const safe = name
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .slice(0, 60)
      .replace(/^(?:con|prn|aux|nul|com\d|lpt\d)$/i, '_$&');
    return join(this.folder, hash, safe + DRAFT_ENDING);
  }

  /** Where a draft is kept once another branch has taken its name. */
  asidePath({ key, branch }: BranchName, { since }: KeptDraft): string {
    return this.pathFor(`${key}\n${since}`, branch);
  }

  /** The draft that was started while a branch had one of these names. The first name that has one wins. */
  ownDraft(drafts: readonly KeptDraft[], names: readonly BranchName[]): KeptDraft | undefined {
    return names.flatMap((name) => {
      const { key, branch, since = -Infinity, until = Infinity } = name;
      const inTime = drafts.filter((draft) => since <= draft.since && draft.since < until + SECOND_MS);
      const inPlace = inTime.find(({ path }) => path === this.pathFor(key, branch));
      return inPlace ?? inTime.filter((draft) => draft.path === this.asidePath(name, draft));
    })[0];
  }

  holds(path: string): boolean {
    return /^[\da-f]{16}[\\/][^\\/]+$/.test(relative(this.folder, path));
  }

  /** The text of a kept draft, or nothing if there is none. */
  read(path: string): Promise<string | undefined> {
    return readFile(path, 'utf8').catch(noneIfAbsent);
  }

  /** Every draft, the last edited first. */
  async list(): Promise<KeptDraft[]> {
    const names = (await readdir(this.folder, { recursive: true }).catch(noneIfAbsent)) ?? [];
    const paths = names.map((name) => join(this.folder, name));
    const drafts = paths
      .filter((path) => path.endsWith(DRAFT_ENDING) && this.holds(path))
      .map(async (path): Promise<KeptDraft[]> => {
        const editedAt = (await stat(path).catch(noneIfAbsent))?.mtimeMs;
        const { home, since } = await readHomeFile(path);
        return editedAt === undefined ? [] : [{ path, home, since: since ?? Math.floor(editedAt), editedAt }];
      });
    return (await Promise.all(drafts)).flat().sort((a, b) => b.editedAt - a.editedAt);
  }

  /** Writes a draft only if there is none, even when two windows try at once. Answers whether it did. */
  async create(path: string, text: string | Uint8Array, home: Home, since = Date.now()): Promise<boolean> {
    await mkdir(dirname(path), { recursive: true });
    if ((await this.read(path)) !== undefined) return false;
    await this.setHome(path, home, since);
    try {
      await writeFile(path, text, { flag: 'wx' });
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      // Half a template would be taken for the author's work next time.
      await rm(path, { force: true });
      throw error;
    }
  }

  /** The copy has the same bytes and the same age. */
  async copy({ path, home, since }: KeptDraft, target: string): Promise<void> {
    const { atime, mtime } = await stat(path);
    if (!(await this.create(target, await readFile(path), home, since)))
      throw new Error(`The draft stays where it is, because ${target} exists already.`);
    await utimes(target, atime, mtime);
  }

  /** `onFault` is told why the home is empty, if its file is damaged. */
  async home(path: string, onFault?: (fault: string) => void): Promise<Home> {
    const { home, fault } = await readHomeFile(path);
    if (fault !== undefined) onFault?.(fault);
    return home;
  }

  async setHome(path: string, home: Home, since?: number): Promise<void> {
    const content = { version: FORMAT_VERSION, ...home, since: since ?? (await readHomeFile(path)).since };
    await replaceFile(homeFileOf(path), `${JSON.stringify(content, null, 2)}\n`);
  }
}
