/** Usage: npm run bench -- [FOLDER or FILE.jsonl], which has the drafts to check. It never fails for being slow. */
import { statSync } from 'node:fs';
import { cpus } from 'node:os';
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
  for (const { work, measured } of figures) {
    console.log(`${work}: ${measured}`);
  }
}

async function bench(): Promise<void> {
  // It adds a fixed cost to every start of Node, which would hide the differences.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const drafts = loadDrafts(process.argv[2]);
  console.log(
    `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`,
  );
  print(commandLineFigures(drafts));
  print(await serverFigures(drafts));
  print(await releaseFigures());
  print(changelogFigures());
  print(await noteFileFigures());
  print([await coldEditorFigure()]);
  const { size } = statSync(VSIX);
  print([{ work: '.vsix', measured: `${Math.round(size / 1000)} KB` }]);
}

bench()
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 2;
  })
  .finally(removeFolders);
