// Bundles the extension, the command line with the language server, and the webviews' pages into dist/.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { thirdPartyNotices } from './notices.mjs';

const PAGES = ['client/preview/page/preview', 'client/review/page/review'];
const isDebug = process.argv.includes('--debug');
const shared = {
  outdir: 'dist',
  entryNames: '[name]',
  bundle: true,
  minify: !isDebug,
  sourcemap: isDebug,
  metafile: true,
  legalComments: 'none',
};
const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // A library hands it to `createRequire`, which takes a path as well.
  define: { 'import.meta.url': '__filename' },
  // Its default build calls `require` in a way that no bundler can follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
};

// The launcher runs the program as a script, since only a script can start from V8's cache.
const asFunction = { banner: { js: '(function (require, __filename, __dirname) {' }, footer: { js: '})' } };

rmSync(shared.outdir, { recursive: true, force: true });
const results = await Promise.all([
  build({ ...forNode, entryPoints: ['client/extension.ts'] }),
  build({ ...forNode, ...asFunction, entryPoints: { program: 'server/src/cli/main.ts' } }),
  build({ ...forNode, entryPoints: { relnote: 'server/src/node/launcher.ts' } }),
  build({ ...shared, target: 'es2022', entryPoints: PAGES.flatMap((page) => [`${page}.ts`, `${page}.css`]) }),
]);
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs));
// The example's findings are of no interest. Without a cache the program only starts more slowly.
spawnSync(process.execPath, ['scripts/code-cache.mjs'], { stdio: 'ignore' });
