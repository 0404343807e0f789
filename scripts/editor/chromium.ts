import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium, type Browser } from 'playwright-core';
import { findOnPath, runInstaller, UnavailableError } from './programs';

/** The headless shell comes first: with no interface of its own to load, it starts a window sooner. */
const HEADLESS_SHELL = 'chromium-headless-shell';
const PROGRAM_NAMES = [HEADLESS_SHELL, 'chromium', 'chromium-browser', 'google-chrome'];

function findChromium(): string | undefined {
  return PROGRAM_NAMES.map(findOnPath).find((path) => path !== undefined);
}

function installChromium(): string | undefined {
  const apt = findOnPath('apt-get');
  if (apt === undefined || process.getuid?.() !== 0) {
    return undefined;
  }
  console.error('Installing Chromium with apt ...');
  runInstaller(apt, ['update']);
  const hasShell = spawnSync(apt, ['install', '--simulate', HEADLESS_SHELL]).status === 0;
  runInstaller(apt, ['install', '--yes', hasShell ? HEADLESS_SHELL : 'chromium']);
  return findChromium();
}

export function provideChromium(): string {
  const configured = process.env.CHROMIUM;
  if (configured) {
    if (!existsSync(configured)) {
      throw new UnavailableError(`CHROMIUM names ${configured}, which does not exist.`);
    }
    return configured;
  }
  const path = findChromium() ?? installChromium();
  if (path === undefined) {
    throw new UnavailableError('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  }
  return path;
}

/** Starts a headless browser to which every host but this machine is unknown. */
export function launchOfflineBrowser(args: readonly string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: provideChromium(),
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
      // A proxy would resolve names on the browser's behalf.
      '--no-proxy-server',
      '--disable-quic',
      '--disable-gpu',
      ...args,
    ],
  });
}
