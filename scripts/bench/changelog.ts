/** `relnote changelog` beside git-cliff, offline, on the same history of titles. */
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { projectWith } from '../../test/support/histories';
import { medians, running, type Figure } from './figures';

const ROUNDS = 9;
const TYPES = ['feat', 'fix', 'fix(pool)', 'docs', 'refactor(cache)', 'chore'];
const EARLIER =
  '## 1.0.0 - 2025-03-01\n\n### Features\n\n- Add pools (#1)\n\n### Other\n\n- Tidy up (#2)\n';
const NOTES = 'note: { syntax: fence, marker: release-note }';

function historyOf(count: number, hasNotes = false): string {
  const steps = Array.from({ length: count }, (_, index) => {
    const title = `${TYPES[index % TYPES.length] ?? ''}: handle the limit of gadget ${index} (#${index + 3})`;
    return hasNotes
      ? `${title}\n\n\`\`\`release-note\nHandled the limit of gadget ${index}.\n\`\`\``
      : title;
  });
  const files = { 'CHANGELOG.md': EARLIER, ...(hasNotes && { '.relnote.yaml': NOTES }) };
  return projectWith(['feat: add pools (#1)', 'tag:v1.0.0 chore: tidy up (#2)', ...steps], files);
}

const relnote = (root: string): (() => void) =>
  running(root, process.execPath, [resolve('dist/relnote.js'), 'changelog']);

/** The program itself, since its launcher on npm would add Node's start to its time. */
function gitCliff(root: string): () => void {
  const isWindows = process.platform === 'win32';
  const system = isWindows ? 'windows' : process.platform;
  const ending = isWindows ? '.exe' : '';
  const program = createRequire(resolve('package.json')).resolve(
    `git-cliff-${system}-${process.arch}/bin/git-cliff${ending}`,
  );
  return running(root, program, ['--offline', '--unreleased']);
}

const times = (ratio: number, time: number): string =>
  `${ratio.toFixed(1)} times (${time.toFixed(0)} ms)`;

export function changelogFigures(): Figure[] {
  const long = historyOf(5000);
  const short = historyOf(50);
  const [ours = NaN, theirs = NaN] = medians(ROUNDS, [relnote(long), gitCliff(long)]);
  const [small = NaN, bare = NaN] = medians(ROUNDS, [
    relnote(short),
    running(short, process.execPath, ['-e', '0']),
  ]);
  const [some = NaN, many = NaN] = medians(3, [
    relnote(historyOf(1000, true)),
    relnote(historyOf(5000, true)),
  ]);
  return [
    {
      work: '`changelog` of 5,000 titles, speed beside git-cliff',
      measured: times(theirs / ours, ours),
    },
    {
      work: '`changelog` of 50 titles, time beside `node -e 0`',
      measured: times(small / bare, small),
    },
    {
      work: '`changelog` of 5,000 notes, time beside that of 1,000',
      measured: times(many / some, many),
    },
  ];
}
