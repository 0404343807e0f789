import { existsSync } from 'node:fs';
import { chromium, type Browser } from 'playwright-core';
import { findOnPath, runInstaller, UnavailableError } from './programs';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium(): string | undefined {
  return PROGRAM_NAMES.map(findOnPath).find((path) => path !== undefined);
}

function installChromium(): string | undefined {
  const apt = findOnPath('apt-get');
  if (apt === undefined || process.getuid?.() !== 0) return undefined;
  console.error('Installing Chromium with apt ...');
  runInstaller(apt, ['update']);
  runInstaller(apt, ['install', '--yes', 'chromium']);
  return findChromium();
}

export function provideChromium(): string {
  const configured = process.env.CHROMIUM;
  if (configured) {
    if (!existsSync(configured)) throw new UnavailableError(`CHROMIUM names ${configured}, which does not exist.`);
    return configured;
  }
  const path = findChromium() ?? installChromium();
  if (path === undefined)
    throw new UnavailableError('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return path;
}

/** Starts a headless browser to which every host but this machine is unknown. */
export function launchOfflineBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: provideChromium(),
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
      // A proxy would resolve names on the browser's behalf.
      '--no-proxy-server',
      '--disable-quic',
      '--disable-gpu',
    ],
  });
}
