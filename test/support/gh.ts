/** The real `gh` in a terminal, talking to the GitHub on loopback, with a script as its editor. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { provideCondaPackage } from '../../scripts/editor/conda';
import { UnavailableError } from '../../scripts/editor/programs';
import type { FakeGitHub } from './github/server';
import { cleanEnvironment, folderWith } from './repositories';

const SOON = { timeout: 20_000 };
const QUIET_MS = 700;

const installGh = () => join(provideCondaPackage('gh', '2.102.0'), 'bin', 'gh');

/** Installs gh on first use. Where it cannot be had that is said, and under `CI=true` it is a failure. */
export function canRunGh() {
  try {
    if (process.platform !== 'linux') throw new UnavailableError("Its terminal comes from util-linux's `script`.");
    installGh();
    return true;
  } catch (error) {
    if (!(error instanceof UnavailableError) || process.env.CI === 'true') throw error;
    console.warn(`The tests with gh are skipped. ${error.message}`);
    return false;
  }
}

/** It says which file it was given, and then stays open until told to close. */
const EDITOR = `#!/bin/sh
here=$(dirname "$0")
echo "$1" > "$here/opened"
while [ -d "$here" ] && [ ! -e "$here/close" ]; do sleep 0.05; done
`;

/** `command` is gh's arguments, as for a shell. */
export async function startGh(github: FakeGitHub, cwd: string, command: string) {
  const home = folderWith({ editor: EDITOR, opened: '' });
  chmodSync(join(home, 'editor'), 0o755);
  // With this setting gh sends all of its requests to a socket, unencrypted, so none can leave the machine.
  const socket = join(home, 'socket');
  writeFileSync(join(home, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  const bridge = createServer((client) => {
    const server = connect(Number(new URL(github.url).port), '127.0.0.1');
    for (const side of [client, server]) side.on('error', () => undefined);
    client.pipe(server).pipe(client);
  });
  await once(bridge.listen(socket), 'listening');
  const env = cleanEnvironment({
    GH: installGh(),
    HOME: home,
    GH_CONFIG_DIR: home,
    GH_EDITOR: join(home, 'editor'),
    GH_TOKEN: 'a-token',
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
    NO_COLOR: '1',
    SHELL: '/bin/sh',
    TERM: 'xterm',
  });
  // gh opens an editor only in a terminal, which `script` gives it.
  const terminal = spawn('script', ['-qec', `stty rows 40 cols 120; "$GH" ${command}`, '/dev/null'], { cwd, env });
  onTestFinished(() => {
    terminal.kill();
    bridge.close();
  });
  let [screen, output, answered] = ['', '', 0];
  let lastOutputAt = 0;
  terminal.stdout.on('data', (chunk: Buffer) => {
    screen += chunk.toString();
    output += chunk.toString();
    lastOutputAt = performance.now();
    // gh's prompts ask where the cursor is, and wait for the answer. A question may be split between two chunks.
    for (; answered < output.split('\x1b[6n').length - 1; answered++) terminal.stdin.write('\x1b[40;120R');
  });
  const until = <T>(found: () => T) =>
    vi.waitFor(() => {
      const value = found();
      if (!value) throw new Error(`gh shows:\n${screen}`);
      return value;
    }, SOON);
  return {
    /** Types once the prompt is on the screen and gh is quiet, since it drops keys while it asks about the cursor. */
    async answer(prompt: string, keys: string) {
      await until(() => screen.includes(prompt) && performance.now() - lastOutputAt > QUIET_MS);
      screen = '';
      terminal.stdin.write(keys);
    },
    /** The path of the file that gh has opened in the editor. */
    buffer: () => until(() => readFileSync(join(home, 'opened'), 'utf8').trim()),
    closeEditor: () => writeFileSync(join(home, 'close'), ''),
    async exitCode() {
      await until(() => terminal.exitCode !== null);
      return terminal.exitCode === 0 ? 0 : screen;
    },
  };
}
