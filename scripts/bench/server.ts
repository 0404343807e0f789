import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { TestEditor } from '../../test/support/lsp';
import { folderWith } from '../../test/support/repositories';
import { draftOfSize } from './drafts';
import { ms, percentile, type Figure } from './figures';

/** Types a letter in the description and deletes it again, and gives the time until each set of diagnostics. */
async function type(editor: TestEditor, uri: string, keystrokes: number): Promise<number[]> {
  const { position: start } = editor.after(uri, 'The controller');
  const end = { line: start.line, character: start.character + 1 };
  const times: number[] = [];
  for (let key = 0; key < keystrokes; key++) {
    const before = performance.now();
    await (key % 2 === 0 ? editor.edit(uri, { start, end: start }, 's') : editor.edit(uri, { start, end }, ''));
    times.push(performance.now() - before);
  }
  return times;
}

async function latency(size: number, goal: number): Promise<Figure> {
  const editor = await new TestEditor().start();
  const times = await type(editor, await editor.open(join(folderWith(), 'a.pr.md'), draftOfSize(size - 1)), 500);
  await editor.stop();
  const slow = percentile(times, 0.95);
  return {
    work: `keystroke to diagnostics, ${size} characters`,
    measured: `${ms(slow)} (95th percentile)`,
    goal: ms(goal),
    holds: slow <= goal,
  };
}

const ROUNDS = 10;
/** The heap grows in steps, so "flat" allows the second half this much more than the first. */
const FLAT_MB = 10;

async function memory(drafts: readonly string[]): Promise<Figure> {
  const editor = await new TestEditor().start();
  const folder = folderWith();
  const uri = await editor.open(join(folder, 'a.pr.md'), draftOfSize(3000));
  const sizes: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await type(editor, uri, 1000);
    for (let index = round * 100; index < (round + 1) * 100; index++) {
      await editor.close(await editor.open(join(folder, `${index}.pr.md`), drafts[index % drafts.length] ?? ''));
    }
    sizes.push(
      Number(execFileSync('ps', ['-o', 'rss=', '-p', String(editor.server.pid)], { encoding: 'utf8' })) / 1024,
    );
  }
  await editor.stop();
  const [halfway = NaN, last = NaN] = [sizes[ROUNDS / 2 - 1], sizes.at(-1)];
  return {
    work: 'server memory after 10,000 edits and 1,000 opens and closes',
    measured: `${last.toFixed(0)} MB resident; ${halfway.toFixed(0)} MB halfway`,
    goal: 'under 120 MB, and flat',
    holds: last < 120 && last - halfway < FLAT_MB,
  };
}

export const serverFigures = async (drafts: readonly string[]): Promise<Figure[]> => [
  await latency(3000, 5),
  await latency(65_536, 50),
  await memory(drafts),
];
