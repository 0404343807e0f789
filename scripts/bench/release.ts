/** A release in which every note has a map. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROGRAM } from '../../test/support/cli';
import { TestEditor } from '../../test/support/lsp';
import { drafts, map, mapName, note } from '../../test/support/releases';
import { folderWith, write } from '../../test/support/repositories';
import { medians, ms, percentile, running, type Figure } from './figures';
import { type } from './server';

const textOf = (pull: number): string =>
  `Added the \`--gadget-${pull}\` flag to \`kube-apiserver\`, which limits how many gadgets a Pod may claim on one node.`;

/** Each map gives its note another kind, so that a sync moves every entry. */
function releaseOf(size: number): { folder: string; pulls: number[]; sync: () => void } {
  const pulls = Array.from({ length: size }, (_, index) => 100_000 + index);
  const gathered = drafts(
    ...pulls.map((pull) => note(pull, textOf(pull), { sigs: ['api-machinery', 'node'] })),
  );
  const maps = pulls.flatMap((pull) =>
    Object.entries(map(pull, `|-\n    ${textOf(pull)}`, '  kinds: [bug]\n')),
  );
  const folder = folderWith({ ...gathered, ...Object.fromEntries(maps) });
  // Putting the drafts back is timed with it, and gives each run the same work.
  function sync(): void {
    running(folder, process.execPath, [PROGRAM, 'sync', '.'])();
    write(folder, gathered);
  }
  return { folder, pulls, sync };
}

async function keystrokeWith(openMaps: number): Promise<number> {
  const { folder, pulls } = releaseOf(400);
  const editor = await new TestEditor().start();
  let uri = '';
  for (const path of pulls.slice(0, openMaps).map((pull) => join(folder, mapName(pull)))) {
    uri = await editor.open(path, readFileSync(path, 'utf8'));
  }
  // A typist's pause is long enough for the other maps to be checked again, and the next key falls into that.
  const times = await type(editor, uri, 'Added the', 40, 300);
  await editor.stop();
  return percentile(times, 0.5);
}

export async function releaseFigures(): Promise<Figure[]> {
  const one = await keystrokeWith(1);
  const hundred = await keystrokeWith(100);
  const [few = NaN, many = NaN] = medians(3, [releaseOf(400).sync, releaseOf(4000).sync]);
  return [
    {
      work: 'a keystroke in one map with 100 maps open',
      measured: `${ms(hundred)}, ${(hundred / one).toFixed(1)} times that with one open`,
    },
    {
      work: 'sync that moves 4,000 notes',
      measured: `${ms(many)}, ${(many / few).toFixed(1)} times that of 400`,
    },
  ];
}
