// Bundles the extension, the command line with the language server, and the webviews' pages into dist/.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { lazyLibraries } from './lazy-libraries.mjs';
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

const libraries = [];
// A debugger needs the libraries' own sources.
const plugins = isDebug ? [] : [lazyLibraries(forNode, (result) => libraries.push(result))];

rmSync(shared.outdir, { recursive: true, force: true });
const results = await Promise.all([
  build({ ...forNode, entryPoints: ['client/extension.ts'] }),
  build({ ...forNode, plugins, entryPoints: { relnote: 'server/src/cli/main.ts' } }),
  build({ ...shared, target: 'es2022', entryPoints: PAGES.flatMap((page) => [`${page}.ts`, `${page}.css`]) }),
]);
const inputs = [...results, ...libraries].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs));
