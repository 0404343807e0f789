import { cpSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from '../../scripts/editor/paths';
import { cleanEnvironment, git } from '../support/repositories';

/** Without what `npm run` adds, as in a user's own shell. */
export function shellEnvironment(extra: NodeJS.ProcessEnv = {}) {
  const kept = Object.entries(cleanEnvironment()).filter(([name]) => !/^(npm_|INIT_CWD)/.test(name));
  const PATH = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter);
  // The lock file fixes every version, so npm need not ask the registry again about what is in its cache.
  const registry = { npm_config_prefer_offline: 'true', NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
  return { ...Object.fromEntries(kept), PATH, ...registry, ...extra };
}

/** The work tree as it is now, committed or not, with nothing installed or built. */
export function copySource(folder: string) {
  const files = git(ROOT, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files.filter((name) => existsSync(join(ROOT, name)))) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}
