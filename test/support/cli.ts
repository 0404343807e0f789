import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { cleanEnvironment, folderWith } from './repositories';

export const PROGRAM = join(process.cwd(), 'dist', 'relnote.js');

interface Options {
  cwd?: string;
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
}

/** Runs the built program. It does not block, so a server in this process can answer it. */
export async function relnote(args: string[], { cwd = folderWith(), input = '', env }: Options = {}) {
  const child = spawn(process.execPath, [PROGRAM, ...args], { cwd, env: cleanEnvironment(env) });
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr] = await Promise.all(
    [child.stdout, child.stderr].map((stream) => text(stream.setEncoding('utf8'))),
  );
  const [code] = child.exitCode === null ? ((await once(child, 'exit')) as [number]) : [child.exitCode];
  return { code, stdout: stdout ?? '', stderr: stderr ?? '' };
}

export interface FileResult {
  file: string;
  diagnostics: { rule: string; severity: string; message: string; range: unknown; fixable: boolean }[];
}

export async function checked(args: string[], options?: Options) {
  const result = await relnote(['check', '--format', 'json', ...args], options);
  const files = JSON.parse(result.stdout) as FileResult[];
  return { ...result, files, rules: files.flatMap(({ diagnostics }) => diagnostics.map(({ rule }) => rule)) };
}

export async function explained(args: string[], options?: Options) {
  return JSON.parse((await relnote(['explain', '--format', 'json', ...args], options)).stdout) as Record<
    string,
    unknown
  >[];
}
