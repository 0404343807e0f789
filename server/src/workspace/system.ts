/** What the workspace is handed in place of a disk and programs. `node/system.ts` is the real one. */

export interface FileInfo {
  isFile: boolean;
  /** Differs whenever the file or folder has changed. */
  stamp: string;
}

export interface FileText {
  /** Without a byte-order mark. */
  text: string;
  encoding: 'UTF-8' | 'UTF-16';
  hasBom: boolean;
  /** Why some characters could not be read, as a clause. They are U+FFFD, so such a text must never be written back. */
  notice?: string;
}

/** An error's message is a clause that names the cause, such as "permission is denied". */
export interface Files {
  /** Nothing if there is no such path. */
  info(path: string): FileInfo | undefined;
  /** The sorted names in a folder. There are none if it is no folder or cannot be read; with `isNeeded` the latter throws. */
  namesIn(folder: string, options?: { isNeeded: boolean }): string[];
  /** The path with every link followed. May throw. */
  realPath(path: string): string;
  /** Throws if it cannot be read, is not text, or has more bytes than the limit. */
  read(path: string, limit: number): FileText;
  /** Writes a file all at once or not at all, with any missing folders. Without a content the file is deleted. Only `write.ts` calls this. */
  replace(path: string, content: string | undefined): Promise<void>;
  /** Does the work while no other process of Relnote writes in these folders, and while no signal can cut it short. */
  exclusively(folders: readonly string[], work: () => Promise<void>): Promise<void>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Git gave no answer. The message has its own words, if it said any. */
export class GitError extends Error {
  constructor(
    message: string,
    /** Its exit code, if it ran to its end. */
    readonly code?: number | 'not installed',
  ) {
    super(message);
  }
}

export interface System {
  files: Files;
  /** What git prints, or a `GitError`. Only for a trusted folder. */
  git(root: string, args: readonly string[], input?: string): Promise<Uint8Array>;
  /** The host that the user's SSH configuration gives for a name. */
  sshHost(alias: string): Promise<string | undefined>;
  /** Milliseconds on a clock that never goes back. */
  now: () => number;
  /** Milliseconds from now to a time that is counted from 1970. */
  timeUntil(time: number): number;
  pause(milliseconds: number): Promise<void>;
  /** The result of some synchronous work, or nothing if it had to be stopped after that many milliseconds. */
  withinTime: <Result>(milliseconds: number, work: () => Result) => { result: Result } | undefined;
  workingFolder: string;
  tempFolder: string;
}
