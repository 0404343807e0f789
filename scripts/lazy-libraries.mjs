// An esbuild plugin that puts large libraries into the bundle as strings, each compiled when it is first used.
// Node parses all of a script's code at every start, and most commands use few of these. This saves a tenth of a start.
import { createRequire } from 'node:module';
import { build } from 'esbuild';

/** Each name with the library that provides it. The protocol's classes must be the very ones that the server uses. */
const LIBRARIES = {
  'js-yaml': 'js-yaml',
  re2js: 're2js',
  'vscode-languageserver/node': 'vscode-languageserver/node',
  'vscode-languageserver-protocol': 'vscode-languageserver/node',
  yaml: 'yaml',
};

const standInFor = (library, code) => `
  let loaded;
  function load() {
    const own = { exports: {} };
    const parameters = ['module', 'exports', 'require'];
    const options = { filename: ${JSON.stringify(library)} };
    require('node:vm').compileFunction(${JSON.stringify(code)}, parameters, options)(own, own.exports, require);
    return own.exports;
  }
  for (const name of ${JSON.stringify(Object.keys(createRequire(import.meta.url)(library)))})
    Object.defineProperty(exports, name, { enumerable: true, get: () => (loaded ??= load())[name] });
`;

/** `onBuilt` is given each library's build result, for its notices. */
export const lazyLibraries = (options, onBuilt) => ({
  name: 'lazy-libraries',
  setup(bundle) {
    const filter = new RegExp(`^(?:${Object.keys(LIBRARIES).join('|')})$`);
    bundle.onResolve({ filter }, ({ path }) => ({ path: LIBRARIES[path], namespace: 'lazy' }));
    bundle.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path }) => {
      const result = await build({ ...options, entryPoints: [path], write: false });
      onBuilt(result);
      return { contents: standInFor(path, result.outputFiles[0].text) };
    });
  },
});
