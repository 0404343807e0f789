/**
 * Usage: npm run bench -- [FOLDER or FILE.jsonl] [--earlier PATH], where the path is an earlier release's `relnote.js`.
 * It reports, and never fails for being slow.
 */
import { statSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { removeFolders } from '../../test/support/repositories';
import { VSIX } from '../editor/paths';
import { changelogFigures } from './changelog';
import { coldEditorFigure } from './cold-editor';
import { commandLineFigures } from './command-line';
import { loadDrafts } from './drafts';
import type { Figure } from './figures';
import { noteFileFigures } from './note-files';
import { releaseFigures } from './release';
import { serverFigures } from './server';

function print(figures: readonly Figure[]): void {
  for (const { work, measured, goal, holds } of figures) {
    console.log(`${holds === undefined ? 'n/a  ' : holds ? 'holds' : 'SHORT'}  ${work}: ${measured} (goal: ${goal})`);
  }
}

async function bench(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { earlier: { type: 'string' } }, allowPositionals: true });
  // It adds a fixed cost to every start of Node, which would hide the differences.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const drafts = loadDrafts(positionals[0]);
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`);
  print(commandLineFigures(drafts));
  print(await serverFigures(drafts, values.earlier && resolve(values.earlier)));
  print(await releaseFigures());
  print(changelogFigures());
  print(await noteFileFigures());
  print([await coldEditorFigure()]);
  const { size } = statSync(VSIX);
  print([{ work: '.vsix', measured: `${Math.round(size / 1000)} KB`, goal: 'under 1.5 MB', holds: size < 1_500_000 }]);
}

bench()
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 2;
  })
  .finally(removeFolders);
