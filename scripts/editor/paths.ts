import { join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
export const VSIX = join(ROOT, 'relnote.vsix');
export const TEST_OUTPUT = join(ROOT, '.test-output');
