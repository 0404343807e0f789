import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: join(import.meta.dirname, '..', '..', '..'),
    include: ['test/editor/{harness,workbench}/*.test.ts'],
    // One editor keeps two cores busy.
    fileParallelism: false,
    // The files take turns with one worker's editors.
    isolate: false,
    reporters: ['verbose'],
    // Longer than any single wait, so that a failure names what was waited for.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
