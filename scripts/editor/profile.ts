import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type Settings = Readonly<Record<string, unknown>>;

/** Nothing may cover the editor, take its focus, save behind a test's back or call home. */
const BASE_SETTINGS: Settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.untrustedFiles': 'open',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
};

export interface Profile {
  readonly folder: string;
  /** The arguments that make an editor use this profile. */
  readonly args: readonly string[];
}

export function createTemporaryFolder(purpose: string): string {
  return mkdtempSync(join(tmpdir(), `relnote-${purpose}-`));
}

export function removeFolder(folder: string): void {
  // An editor that is going down may still be writing its logs.
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

/** Leaves a profile with its extensions and these settings, and nothing that a user or an extension stored. */
export function resetProfile(folder: string, settings: Settings = {}): void {
  for (const name of ['User', 'Backups']) {
    removeFolder(join(folder, name));
  }
  mkdirSync(join(folder, 'User'));
  writeFileSync(
    join(folder, 'User', 'settings.json'),
    JSON.stringify({ ...BASE_SETTINGS, ...settings }, null, 2),
  );
}

/** Makes an editor profile with no history and no extensions, in a temporary folder. */
export function createProfile(settings?: Settings): Profile {
  const folder = createTemporaryFolder('profile');
  resetProfile(folder, settings);
  return {
    folder,
    args: [`--user-data-dir=${folder}`, `--extensions-dir=${join(folder, 'extensions')}`],
  };
}
