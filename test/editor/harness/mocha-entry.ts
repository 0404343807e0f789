// Runs inside the extension host.
import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';

export async function runMocha(loadTests: () => Promise<void>): Promise<void> {
  const { RELNOTE_TEST_PROOF: proof, RELNOTE_TEST_FILTER: filter, CI } = process.env;
  const mocha = new Mocha({ ui: 'bdd', timeout: 60_000, slow: 10_000, forbidOnly: CI === 'true' });
  if (filter !== undefined) mocha.grep(new RegExp(filter));
  // Mocha defines `describe` and `it` on this event, which it raises only for files that it loads itself.
  mocha.suite.emit('pre-require', globalThis, __filename, mocha);
  await loadTests();

  const runner = mocha.run();
  await new Promise<void>((resolve) => runner.once('end', resolve));
  if (runner.failures > 0) throw new Error(`${runner.failures} of the suite's tests failed.`);
  if (!runner.stats?.passes) throw new Error('No test ran.');
  if (proof !== undefined) writeFileSync(proof, '');
}
