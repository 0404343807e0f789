// Checks an example with the bundled program, and saves the code that V8 compiled for that. The launcher starts from it.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { Script } from 'node:vm';

const filename = resolve('dist/program.js');
const script = new Script(readFileSync(filename, 'utf8'), { filename });
process.on('exit', () => writeFileSync('dist/program.cache', script.createCachedData()));

process.argv = [process.execPath, filename, 'check', 'examples/widget-pools.pr.md'];
script.runInThisContext()(createRequire(filename), filename, dirname(filename));
