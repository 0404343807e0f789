import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need an editor; `npm test` runs them after this suite.
    exclude: ['test/editor/**'],
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
