import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { TEST_OUTPUT } from '../../../scripts/editor/paths';

const SOURCE = join(__dirname, 'fixtures', 'extension');

/** Returns the folder that it was built in. */
export async function buildFixtureExtension(): Promise<string> {
  const folder = join(TEST_OUTPUT, 'fixture-extension');
  await build({ entryPoints: [join(SOURCE, 'extension.ts')], outdir: folder, format: 'cjs', platform: 'node' });
  copyFileSync(join(SOURCE, 'manifest.json'), join(folder, 'package.json'));
  return folder;
}

/** Returns the path of the `.vsix`. */
export async function packageFixtureExtension(): Promise<string> {
  const packagePath = join(TEST_OUTPUT, 'fixture.vsix');
  const cwd = await buildFixtureExtension();
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}
