/**
 * The `relnote` program. Compiling the command line's code takes longer than checking a draft, so this runs it from
 * the bytecode that the build saved, if that was made by the same Node. Otherwise it is compiled as usual.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'cli.js');
const cacheFile = join(__dirname, `cli-${process.version}-${process.platform}-${process.arch}.cache`);

const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const source = `(function (require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
const script = new Script(source, { filename, cachedData });

// The build sets this for one sample run. Saving at the end takes in every function that the run has compiled.
if (process.env.RELNOTE_SAVE_BYTECODE) process.on('exit', () => writeFileSync(cacheFile, script.createCachedData()));

(script.runInThisContext() as (...args: unknown[]) => void)(require, __filename, __dirname);
