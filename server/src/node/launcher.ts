#!/usr/bin/env node
/**
 * Starts the bundled program from V8's cache of its compiled code, which the build makes.
 * Compiling took about half of a short run. V8 ignores a cache that another version of Node made.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** The build wraps the program in a function that takes these. */
type Program = (load: NodeJS.Require, file: string, folder: string) => void;

const filename = join(__dirname, 'program.js');
const cacheFile = join(__dirname, 'program.cache');

// The extension has no cache, since VS Code brings its own version of Node.
const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
const program = script.runInThisContext() as Program;
program(require, filename, __dirname);
