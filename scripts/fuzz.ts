/** Usage: npm run fuzz -- [RUNS] [SEED]. Runs the property tests for long, with a new seed unless one is given. */
import { randomInt } from 'node:crypto';

async function fuzz([
  runs = '20000',
  seed = String(randomInt(2 ** 31)),
]: readonly string[]): Promise<void> {
  console.log(`To repeat this run: npm run fuzz -- ${runs} ${seed}`);
  Object.assign(process.env, { FUZZ_RUNS: runs, FUZZ_SEED: seed });
  const { startVitest } = await import('vitest/node');
  await (
    await startVitest('test', ['test/fuzz', 'invariants', 'robustness'], {
      watch: false,
      testTimeout: 0,
    })
  ).close();
}

void fuzz(process.argv.slice(2));
