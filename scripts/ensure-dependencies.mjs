// Installs the packages if they are missing or the lock file has changed, so that a fresh clone needs one command.
// With `--build` it leaves out those of `tools/package.json`, unless they are installed already.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Relnote needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const withTools = !process.argv.includes('--build') || existsSync('node_modules/vitest');
const manifests = withTools ? ['package.json', 'tools/package.json'] : ['package.json'];
const locked = packagesIn('package-lock.json');
const isCurrent = manifests
  .flatMap((file) => Object.keys(JSON.parse(readFileSync(file, 'utf8')).devDependencies))
  .map((name) => `node_modules/${name}`)
  .every((path) => existsSync(path) && (!installed[path] || installed[path].version === locked[path]?.version));

if (!isCurrent) {
  // During a global install from git, npm's environment would send the tools to the global folder.
  const options = '--ignore-scripts --include=dev --global=false --dry-run=false --prefix . --no-audit --no-fund';
  const command = `npm ci ${options} ${withTools ? '--workspaces --include-workspace-root' : '--workspaces=false'}`;
  process.exitCode = spawnSync(command, { shell: true, stdio: ['ignore', process.stderr, 'inherit'] }).status ?? 1;
}
