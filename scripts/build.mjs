// Bundles the extension, the command line and the language server into dist/.
import { build } from 'esbuild';
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { thirdPartyNotices } from './notices.mjs';

const OUTPUT = 'dist';
const isDebug = process.argv.includes('--debug');
const bundles = new Map([
  ['extension', resolve('client/extension.ts')],
  ['relnote', resolve('server/src/cli/main.ts')],
]);

/** Gives each `import()` of our own code a file of its own, so that start-up reads only what it needs. */
const separateLazyModules = {
  name: 'separate-lazy-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import' || resolveDir.includes('node_modules')) return undefined;
      const [name, source] = [basename(path), resolve(resolveDir, `${path}.ts`)];
      if ((bundles.get(name) ?? source) !== source) throw new Error(`two lazy modules are named ${name}`);
      bundles.set(name, source);
      return { path: `./${name}.js`, external: true };
    });
  },
};

const common = {
  bundle: true,
  minify: !isDebug,
  sourcemap: isDebug,
  metafile: true,
  write: false,
  legalComments: 'none',
  logLevel: 'warning',
};
const results = [];
// The map grows while it is walked, as each bundle names its lazy modules.
for (const [name, source] of bundles) {
  results.push(
    await build({
      ...common,
      entryPoints: [source],
      outfile: join(OUTPUT, `${name}.js`),
      platform: 'node',
      target: 'node20',
      external: ['vscode'],
      supported: { 'dynamic-import': false },
      banner: { js: name === 'relnote' ? '#!/usr/bin/env node' : '' },
      plugins: [separateLazyModules],
    }),
  );
}
const page = ['client/preview/page/preview.ts', 'client/preview/page/preview.css'];
results.push(await build({ ...common, entryPoints: page, outdir: OUTPUT, target: 'es2022' }));

const files = new Map(
  results.flatMap(({ outputFiles }) => outputFiles.map((file) => [basename(file.path), file.contents])),
);
files.set(
  'THIRD-PARTY-NOTICES.txt',
  thirdPartyNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

// Each file is replaced whole, so that a running editor or test never meets half a build.
mkdirSync(OUTPUT, { recursive: true });
for (const [name, contents] of files) {
  const partial = join(OUTPUT, `.${name}.${process.pid}`);
  writeFileSync(partial, contents);
  if (name === 'relnote.js') chmodSync(partial, 0o755);
  renameSync(partial, join(OUTPUT, name));
}
for (const stale of readdirSync(OUTPUT).filter((name) => !files.has(name) && !name.startsWith('.'))) {
  rmSync(join(OUTPUT, stale), { recursive: true });
}
