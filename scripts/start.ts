// Shows the command line on an example draft, then opens that draft in an editor with the extension loaded.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { dirname, join, relative } from 'node:path';
import { startCodeServer } from './editor/code-server';
import { openDesktopEditor } from './editor/desktop';
import { ROOT, VSIX } from './editor/paths';
import { UnavailableError } from './editor/programs';

const DRAFT = join(ROOT, 'examples', 'widget-pools.pr.md');

function demonstrate(command: 'check' | 'explain'): void {
  const args = [join('dist', 'relnote.js'), command, relative(ROOT, DRAFT)];
  console.log(`\n$ node ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
  // The draft has mistakes on purpose, so that there is something to fix.
  const expected = command === 'check' ? [0, 1] : [0];
  if (status === null || !expected.includes(status)) {
    throw new Error(`relnote ${command} could not run.`);
  }
}

function pointToPackage(reason: string): void {
  console.log(`\n${reason}\nThe extension is ${VSIX}`);
  console.log(
    'To install it in VS Code, run "Extensions: Install from VSIX..." from the Command Palette.',
  );
}

async function serveEditor(): Promise<void> {
  const password = randomBytes(12).toString('hex');
  const server = await startCodeServer({ vsix: VSIX, password });
  console.log(`\nVS Code is running with Relnote. Open this in a browser; Ctrl+C stops it.\n`);
  console.log(
    `  ${server.windowUrl(dirname(DRAFT), { openFile: DRAFT })}\n\n  Password: ${password}`,
  );
}

async function main(): Promise<void> {
  demonstrate('check');
  demonstrate('explain');
  if (openDesktopEditor([`--extensionDevelopmentPath=${ROOT}`, dirname(DRAFT), DRAFT])) {
    console.log('\nThe draft is opening in VS Code, with Relnote loaded.');
    return;
  }
  // Without a terminal, nobody is there to read the password or to stop the server.
  if (!process.stdout.isTTY) {
    pointToPackage('Desktop VS Code (`code`) is not available.');
    return;
  }
  try {
    await serveEditor();
  } catch (error) {
    if (!(error instanceof UnavailableError)) {
      throw error;
    }
    pointToPackage(
      `Neither desktop VS Code (\`code\`) nor code-server is available. ${error.message}`,
    );
  }
}

void main();
