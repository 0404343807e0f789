import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { TestEditor } from '../../test/support/lsp';
import { folderWith } from '../../test/support/repositories';
import { draftOfSize } from './drafts';
import { ms, percentile, type Figure } from './figures';

/** Types a letter after some words and deletes it again, and gives the time until each set of diagnostics. */
export async function type(
  editor: TestEditor,
  uri: string,
  after: string,
  keys: number,
  pause = 0,
): Promise<number[]> {
  const { position: start } = editor.after(uri, after);
  const end = { line: start.line, character: start.character + 1 };
  const times: number[] = [];
  for (let key = 0; key < keys; key++) {
    const before = performance.now();
    await (key % 2 === 0
      ? editor.edit(uri, { start, end: start }, 's')
      : editor.edit(uri, { start, end }, ''));
    times.push(performance.now() - before);
    if (pause > 0) {
      await delay(pause);
    }
  }
  return times;
}

const SERVERS = 5;

/** The median of several fresh servers. */
async function latency(size: number): Promise<Figure> {
  const slowTimes: number[] = [];
  for (let round = 0; round < SERVERS; round++) {
    const editor = await new TestEditor().start();
    const uri = await editor.open(join(folderWith(), 'a.pr.md'), draftOfSize(size - 1));
    const times = await type(editor, uri, 'The controller', 400);
    slowTimes.push(percentile(times, 0.95));
    await editor.stop();
  }
  return {
    work: `keystroke to diagnostics, 95th percentile, ${size} characters`,
    measured: ms(percentile(slowTimes, 0.5)),
  };
}

const residentMb = ({ server }: TestEditor): number =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.pid)], { encoding: 'utf8' })) / 1024;

/** Enough for the heap to fill and be collected, so that its peak is seen. */
const ROUNDS = 40;

async function memory(drafts: readonly string[]): Promise<Figure> {
  const editor = await new TestEditor().start();
  const folder = folderWith();
  const uri = await editor.open(join(folder, 'a.pr.md'), draftOfSize(3000));
  const sizes: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await type(editor, uri, 'The controller', 1000);
    for (let index = round * 100; index < (round + 1) * 100; index++) {
      await editor.close(
        await editor.open(join(folder, `${index}.pr.md`), drafts[index % drafts.length] ?? ''),
      );
    }
    sizes.push(residentMb(editor));
  }
  await editor.stop();
  const halfway = sizes[ROUNDS / 2 - 1] ?? NaN;
  const last = sizes.at(-1) ?? NaN;
  const peak = Math.max(...sizes);
  return {
    work: 'server memory over 40,000 edits and 4,000 opens and closes',
    measured: `at most ${peak.toFixed(0)} MB resident; ${halfway.toFixed(0)} MB halfway, ${last.toFixed(0)} MB at the end`,
  };
}

export const serverFigures = async (drafts: readonly string[]): Promise<Figure[]> => [
  await latency(3000),
  await latency(65_536),
  await memory(drafts),
];
