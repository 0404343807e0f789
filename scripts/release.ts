/**
 * Usage: npm run release -- [FOLDER]. Makes a prebuilt release: the command as a tarball, the extension, and a tree
 * for the Action that runs with no install.
 */
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { version } from '../package.json';
import { ROOT, VSIX } from './editor/paths';

const ACTION_FILES = [
  'dist/relnote.js',
  'dist/program.js',
  'dist/program.cache',
  'dist/THIRD-PARTY-NOTICES.txt',
  'LICENSE',
];

const folder = resolve(process.argv[2] ?? 'release');
const tarball = `relnote-${version}.tgz`;
const vsix = `relnote-${version}.vsix`;
const action = 'action';
mkdirSync(folder, { recursive: true });

execSync('npm pack --silent --ignore-scripts', {
  cwd: ROOT,
  stdio: ['ignore', 'ignore', 'inherit'],
});
cpSync(join(ROOT, tarball), join(folder, tarball));
rmSync(join(ROOT, tarball));
cpSync(VSIX, join(folder, vsix));

for (const file of ACTION_FILES) {
  cpSync(join(ROOT, file), join(folder, action, file));
}
const manifest = parseDocument(readFileSync(join(ROOT, 'action.yml'), 'utf8'));
if (manifest.getIn(['runs', 'steps', 0, 'id']) !== 'build') {
  throw new Error("the action's first step is not its build");
}
manifest.deleteIn(['runs', 'steps', 0]);
writeFileSync(join(folder, action, 'action.yml'), manifest.toString({ lineWidth: 0 }));

console.log([tarball, vsix, action].map((name) => join(folder, name)).join('\n'));
