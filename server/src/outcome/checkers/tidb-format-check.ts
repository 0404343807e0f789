import type { Blocker, Checker } from '../../profile/program';
import { spanAt } from '../../text/span';

const name = "TiDB's format check";
const TESTS = 'Tests <!-- At least one of them must be included. -->';

const blocker = (cause: string, start?: number): Blocker => ({
  topic: 'check',
  message: `${name} will block the merge because ${cause}`,
  span: start === undefined ? undefined : spanAt(start, TESTS.length),
});

/** The boxes must follow that line with only blank lines between. */
function testsBlockers(body: string): Blocker[] {
  const start = body.indexOf(TESTS);
  if (start < 0) return [blocker(`the line \`${TESTS}\` is missing. Restore it, and tick a box below it.`)];
  const below = body.slice(start + TESTS.length).split(/[\r\n]+/);
  const next = below.map((line) => line.trim()).find((line) => line !== '' && !line.startsWith('- [ ] '));
  return /^- \[x\] /i.test(next ?? '') ? [] : [blocker('no box straight below "Tests" is ticked. Tick one.', start)];
}

/** Its rule for titles is the dialect's `title`. */
export const tidbFormatCheck: Checker = {
  name,
  blockingLabels: ['do-not-merge/invalid-title', 'do-not-merge/needs-tests-checked'],
  blockers: (body, { baseBranch = 'master' }) => (baseBranch === 'master' ? testsBlockers(body) : []),
};
