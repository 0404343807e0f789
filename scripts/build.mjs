// Bundles the extension, the command line and the language server into dist/.
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { thirdPartyNotices } from './notices.mjs';

const OUTPUT = 'dist';
const isDebug = process.argv.includes('--debug');
const bundles = new Map([
  ['extension', resolve('client/extension.ts')],
  ['relnote', resolve('server/src/cli/launcher.ts')],
  ['cli', resolve('server/src/cli/main.ts')],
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

mkdirSync(OUTPUT, { recursive: true });
// First, since the old bytecode must never meet the new code.
for (const stale of readdirSync(OUTPUT).filter((name) => !files.has(name)))
  rmSync(join(OUTPUT, stale), { recursive: true });
for (const [name, contents] of files) writeFileSync(join(OUTPUT, name), contents);
chmodSync(join(OUTPUT, 'relnote.js'), 0o755);

// The sample has findings of every family, so that the saved bytecode covers most of what a run needs.
const sample = spawnSync(
  process.execPath,
  [resolve(OUTPUT, 'relnote.js'), 'check', '--repo', 'kubernetes/kubernetes', '-'],
  {
    cwd: tmpdir(),
    input: readFileSync('examples/widget-pools.pr.md'),
    env: { ...process.env, GITHUB_API_URL: '', RELNOTE_SAVE_BYTECODE: '1' },
    encoding: 'utf8',
  },
);
if (sample.status !== 1 || sample.stdout === '') throw new Error(`the built command does not run: ${sample.stderr}`);
