/** The real disk and programs, for the two entry points to hand to the service. */
import { execFile, type ExecFileException } from 'node:child_process';
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { replaceFile } from '../../../common/replace-file';
import { GitError, type Files, type System } from '../workspace/system';
import { exclusively } from './exclusive';
import { causeOf, readText } from './read-text';
import { withinTime } from './time-limit';

const TIME_LIMIT_MS = 15_000;
const LARGEST_OUTPUT = 256 * 1024 * 1024;

/** Runs a file operation, and gives any error that it throws a plain cause as its message. */
function namingCause<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw new Error(causeOf(error), { cause: error });
  }
}

const files: Files = {
  info(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return (
        stats && { isFile: stats.isFile(), stamp: `${stats.mtimeMs} ${stats.size} ${stats.ino}` }
      );
    } catch {
      return undefined;
    }
  },
  namesIn(folder, options) {
    try {
      return readdirSync(folder).sort();
    } catch (error) {
      const isAbsent = ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
      if (isAbsent || !options?.isNeeded) {
        return [];
      }
      throw new Error(`cannot read ${folder}: ${causeOf(error)}`, { cause: error });
    }
  },
  // The native call saves 12 ms in a repository of 500 packages.
  realPath: (path) => namingCause(() => realpathSync.native(path)),
  read: (path, limit) =>
    namingCause(() => readText(path, limit, `it is larger than ${limit / 1024} KiB`)),
  async replace(path, content) {
    try {
      await mkdir(dirname(path), { recursive: true });
      if (content === undefined) {
        await rm(path);
      } else {
        await replaceFile(path, content);
      }
    } catch (error) {
      throw new Error(causeOf(error), { cause: error });
    }
  },
  exclusively,
};

function failureOf(error: ExecFileException, stderr: string): GitError {
  const { code } = error;
  if (code === 'ENOENT') {
    return new GitError('git is not installed', 'not installed');
  }
  if (typeof code === 'number') {
    const said = stderr.trim().replace(/\s+/g, ' ');
    const cause = said || `exit code ${code}`;
    return new GitError(`git failed: ${cause}`, code);
  }
  if (error.killed && !code) {
    return new GitError(`git gave no answer in ${TIME_LIMIT_MS / 1000} seconds`);
  }
  return new GitError(`git failed: ${error.message}`);
}

function outputOf(program: string, args: readonly string[], input?: string): Promise<Buffer> {
  const options = {
    env: {
      ...process.env,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
      GIT_NO_LAZY_FETCH: '1',
    },
    // Windows looks for a program in the working folder first, which may be a repository.
    cwd: __dirname,
    encoding: 'buffer',
    timeout: TIME_LIMIT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: LARGEST_OUTPUT,
    windowsHide: true,
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (error) {
        reject(failureOf(error, String(stderr)));
      } else {
        resolve(stdout);
      }
    });
    // A program that ends without reading is reported by its exit.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** The file system monitor is turned off, since a repository's config could name any program as one. */
function git(root: string, args: readonly string[], input?: string): Promise<Buffer> {
  return outputOf('git', ['-C', root, '-c', 'core.fsmonitor=false', ...args], input);
}

async function sshHost(alias: string): Promise<string | undefined> {
  // `-G` prints the configuration and does not connect.
  const configuration = await outputOf('ssh', ['-G', '--', alias]).catch(() => '');
  return /^hostname (?<host>\S+)/m.exec(String(configuration))?.groups?.host;
}

export function nodeSystem(): System {
  return {
    files,
    git,
    sshHost,
    now: () => performance.now(),
    timeUntil: (time) => time - Date.now(),
    pause: (milliseconds) => delay(milliseconds),
    withinTime,
    workingFolder: process.cwd(),
    tempFolder: tmpdir(),
  };
}
