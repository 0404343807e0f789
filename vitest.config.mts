import { defineConfig } from 'vitest/config';

/** These race a real program's input, and can lose when every core is busy. */
const NEED_A_FREE_CORE = ['test/server/gh.test.ts', 'test/server/lsp/load.test.ts'];

const common = { setupFiles: ['test/support/setup.ts'], testTimeout: 30_000, hookTimeout: 30_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'parallel',
          include: ['test/**/*.test.ts'],
          // The first two need an editor or an installed package, and have commands of their own.
          exclude: ['test/editor/**', 'test/installs/**', ...NEED_A_FREE_CORE],
          // The default leaves a core free, which on two cores means one file at a time.
          maxWorkers: '100%',
        },
      },
      { test: { ...common, name: 'alone', include: NEED_A_FREE_CORE, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
