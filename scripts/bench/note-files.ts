/** Notes in files: a large workspace, and a crowded folder. */
import { join } from 'node:path';
import { PROGRAM } from '../../test/support/cli';
import { TestEditor } from '../../test/support/lsp';
import * as samples from '../../test/support/note-repositories';
import {
  branchOf,
  changeset,
  manifest,
  NOTE,
  type Files,
} from '../../test/support/note-repositories';
import { write } from '../../test/support/repositories';
import { ROOT } from '../editor/paths';
import { medians, ms, percentile, running, type Figure } from './figures';
import { type } from './server';

const CHANGESETS_PROGRAM = join(ROOT, 'node_modules', '@changesets', 'cli', 'bin.js');

const many = (count: number, fileAt: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => fileAt(index)));

const SOUND = changeset('"@example/pool": patch');

function besideChangesets(): Figure {
  const packages = many(496, (index) => [
    `packages/p${index}/package.json`,
    manifest(`@example/p${index}`),
  ]);
  const changes = { 'packages/pool/a.js': '1', '.changeset/owls.md': SOUND };
  const root = write(branchOf({ ...samples.CHANGESETS, ...packages }, 'Close gadgets', changes), {
    'pr.md': samples.DESCRIPTION,
  });
  const [ours = NaN, theirs = NaN] = medians(11, [
    running(root, process.execPath, [PROGRAM, 'check', 'pr.md']),
    running(root, process.execPath, [CHANGESETS_PROGRAM, 'status', '--since=main']),
  ]);
  return {
    work: 'check a description with its changeset, among 500 packages',
    measured: `${ms(ours)}, ${(theirs / ours).toFixed(2)} times as fast as changeset status`,
  };
}

async function keystroke(
  tool: string,
  files: Files,
  pathAt: (index: number) => string,
  text: string,
): Promise<Figure> {
  const root = branchOf(
    { ...files, ...many(2000, (index) => [pathAt(index + 1), text]) },
    'Close gadgets',
  );
  const editor = await new TestEditor().start();
  const uri = await editor.open(join(root, pathAt(9999)), text, 'plaintext');
  const time = percentile(await type(editor, uri, 'Idle gadget', 400, 5), 0.95);
  await editor.stop();
  return {
    work: `keystroke in a ${tool} note beside 2,000 others, 95th percentile`,
    measured: ms(time),
  };
}

const renoPath = (index: number): string =>
  `releasenotes/notes/a-${index.toString(16).padStart(16, '0')}.yaml`;

export const noteFileFigures = async (): Promise<Figure[]> => [
  besideChangesets(),
  await keystroke('changesets', samples.CHANGESETS, (index) => `.changeset/a${index}.md`, SOUND),
  await keystroke('towncrier', samples.TOWNCRIER, (index) => `news/${index}.bugfix.rst`, NOTE),
  await keystroke('reno', {}, renoPath, `fixes:\n  - ${NOTE}\n`),
];
