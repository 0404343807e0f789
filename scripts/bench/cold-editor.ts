/** From opening a draft in a window where the extension has not run yet, to its first squiggle. */
import { join } from 'node:path';
import { EditorPage } from '../../test/editor/harness/editor-page';
import { TestEditor } from '../../test/support/lsp';
import { KUBERNETES_REMOTES, repositoryWith } from '../../test/support/repositories';
import { VSIX } from '../editor/paths';
import { startWorkbench } from '../editor/workbench';
import { draftOfSize } from './drafts';
import { ms, percentile, type Figure } from './figures';

const ROUNDS = 3;
/** Time for the new window to finish its own start. */
const SETTLE_MS = 4000;

export async function coldEditorFigure(): Promise<Figure> {
  const text = `Fixes #1, #2\n\n${draftOfSize(3000)}`;
  const workbench = await startWorkbench({ vsix: VSIX });
  const editor = new EditorPage(workbench.page);
  const totals: number[] = [];
  const servers: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const root = repositoryWith({ 'a.pr.md': text }, KUBERNETES_REMOTES);
    await workbench.open(root);
    await workbench.page.waitForTimeout(SETTLE_MS);
    await editor.openFile(join(root, 'a.pr.md'));
    const shown = performance.now();
    await editor.waitForSquiggle('warning');
    const marked = performance.now();
    await workbench.page.goto('about:blank');

    const started = performance.now();
    const server = await new TestEditor().start();
    await server.open(join(root, 'a.pr.md'), text);
    servers.push(performance.now() - started);
    totals.push(marked - shown);
    await server.stop();
  }
  await workbench.stop();
  const total = percentile(totals, 0.5);
  const server = percentile(servers, 0.5);
  return {
    work: 'a draft shown in a cold editor, to its first diagnostics',
    measured: `${ms(total)}: ${ms(server)} to start the server and check, ${ms(total - server)} in VS Code and the extension`,
  };
}
