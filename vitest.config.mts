import { defineConfig } from 'vitest/config';

/** These race a real program's input, and can lose when every core is busy. */
const NEED_A_FREE_CORE = ['test/server/gh.test.ts', 'test/server/lsp/load.test.ts'];
/** These replace a module or the clock, which would outlast them in a shared worker. */
const NEED_A_FRESH_WORKER = ['test/server/workspace/write.test.ts', 'test/common/github/deadlines.test.ts'];
const ALONE = [...NEED_A_FREE_CORE, ...NEED_A_FRESH_WORKER];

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
          exclude: ['test/editor/**', 'test/installs/**', ...ALONE],
          // The default leaves a core free, which on two cores means one file at a time.
          maxWorkers: '100%',
          // A worker then loads and compiles the source once, and not for each file.
          isolate: false,
        },
      },
      { test: { ...common, name: 'alone', include: ALONE, maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
