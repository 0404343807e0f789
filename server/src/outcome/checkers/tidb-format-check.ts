import type { Blocker, Checker } from '../../profile/program';
import { spanAt, type Span } from '../../text/span';

const name = "TiDB's format check";
const TESTS = 'Tests <!-- At least one of them must be included. -->';

const EMPTY_BOX = '- [ ] ';
const TICKED_BOX = /^- \[x\] /i;

function blocker(cause: string, span?: Span): Blocker {
  return { topic: 'check', message: `${name} will block the merge because ${cause}`, span };
}

/** A ticked box must follow the line on tests, with only blank lines and empty boxes between. */
function testsBlockers(body: string): Blocker[] {
  const start = body.indexOf(TESTS);
  if (start < 0) {
    return [blocker(`the line \`${TESTS}\` is missing. Restore it, and tick a box below it.`)];
  }

  const testsLine = spanAt(start, TESTS.length);
  const linesBelow = body.slice(testsLine.end).split(/[\r\n]+/);
  const firstAnswer = linesBelow
    .map((line) => line.trim())
    .find((line) => line !== '' && !line.startsWith(EMPTY_BOX));
  if (TICKED_BOX.test(firstAnswer ?? '')) {
    return [];
  }
  return [blocker('no box straight below "Tests" is ticked. Tick one.', testsLine)];
}

/** This check also refuses titles. That rule is declared as the dialect's `title`. */

export const tidbFormatCheck: Checker = {
  name,
  blockingLabels: ['do-not-merge/invalid-title', 'do-not-merge/needs-tests-checked'],
  blockers: (body, { baseBranch = 'master' }) =>
    baseBranch === 'master' ? testsBlockers(body) : [],
};
