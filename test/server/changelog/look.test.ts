import { expect, it } from 'vitest';
import { withoutUnknown } from '../../../server/src/formats/changelog/citations';
import { dateSpellingOf, formatDate } from '../../../server/src/formats/changelog/dates';
import { readChangelog } from '../../../server/src/formats/changelog/document';
import { samplesOf } from '../../../server/src/formats/changelog/learn-form';
import { isReleaseTitle } from '../../../server/src/notes/subjects';
import { describeLook } from '../../../server/src/service';
import { changelogOf, serviceAt, shortHash, written } from '../../support/changelogs';
import { PROJECT, projectWith, SITE } from '../../support/histories';
import { write } from '../../support/repositories';

const NEWS = ['tag:v1.0.0 Release 1.0.0', 'feat(pool): add a limit (#11)', 'fix: close idle gadgets (#12)'];

it.each([
  [
    'tags on a flat list',
    '## 1.0.0 / 2025-03-01\n\n* [FEATURE] Add pools. #1\n* [BUGFIX] Fix a crash. #2\n',
    '## 1.1.0 / 2025-06-03\n\n* [FEATURE] pool: Add a limit. #11\n* [BUGFIX] Close idle gadgets. #12\n\n',
  ],
  [
    'underlined headings and a date in words',
    'v1.0.0 (March 1st, 2025)\n========================\n\n  * add pools (#1)\n  * fix a crash (#2)\n',
    'v1.1.0 (June 3rd, 2025)\n=======================\n\n  * pool: add a limit (#11)\n  * close idle gadgets (#12)\n\n',
  ],
  [
    'a citation that comes first',
    '## 1.0.0\n\n- #1: Add pools\n- #2: Fix a crash\n',
    '## 1.1.0\n\n- #11: pool: Add a limit\n- #12: Close idle gadgets\n\n',
  ],
  [
    'labels in capitals',
    `## 1.0.0 (Mar 1, 2025)\n\nFEATURES:\n\n* Add pools [GH-1]\n\nBUG FIXES:\n\n* Fix a crash [GH-2]\n`,
    `## 1.1.0 (Jun 3, 2025)\n\nFEATURES:\n\n* pool: Add a limit [GH-11]\n\nBUG FIXES:\n\n* Close idle gadgets [GH-12]\n\n`,
  ],
  [
    'prefixes that are kept, and a nickname that is not',
    '# 1.0.0 - 2025-03-01 - Pool party\n- feat: add pools (#1)\n- fix: a crash (#2)\n',
    '# 1.1.0 - 2025-06-03\n- feat(pool): add a limit (#11)\n- fix: close idle gadgets (#12)\n\n',
  ],
  [
    'an anchor, a comparison and scopes',
    `<a name="1.0.0"></a>\n## [1.0.0](${SITE}/compare/v0.9.0...v1.0.0) (2025-03-01)\n\n### 🐛 Bug Fixes\n\n* **core:** a crash ([#2](${SITE}/issues/2))\n\n### ✨ Features\n\n* pools ([#1](${SITE}/issues/1))\n`,
    `<a name="1.1.0"></a>\n## [1.1.0](${SITE}/compare/v1.0.0...v1.1.0) (2025-06-03)\n\n### 🐛 Bug Fixes\n\n* close idle gadgets ([#12](${SITE}/issues/12))\n\n### ✨ Features\n\n* **pool:** add a limit ([#11](${SITE}/issues/11))\n\n`,
  ],
  [
    'a stray space after a heading',
    '## 1.0.0 - 2025-03-01 \n\n- Add pools (#1) \n- Fix a crash (#2) \n',
    '## 1.1.0 - 2025-06-03\n\n- pool: Add a limit (#11)\n- Close idle gadgets (#12)\n\n',
  ],
  [
    'stray spaces in an underlined heading',
    '1.0.0 \n----- \n\n- Add pools (#1)\n- Fix a crash (#2)\n',
    '1.1.0\n-----\n\n- pool: Add a limit (#11)\n- Close idle gadgets (#12)\n\n',
  ],
  [
    'a date on a line of its own',
    '## 1.0.0\n> Released on 2025/03/01\n\n- Add pools (#1)\n',
    '## 1.1.0\n> Released on 2025/06/03\n\n- pool: add a limit (#11)\n- close idle gadgets (#12)\n\n',
  ],
  [
    'a comparison on a line of its own',
    `## 1.0.0\n\n[Full Changelog](${SITE}/compare/v0.9.0...v1.0.0)\n\n- Add pools (#1)\n`,
    `## 1.1.0\n\n[Full Changelog](${SITE}/compare/v1.0.0...v1.1.0)\n\n- pool: add a limit (#11)\n- close idle gadgets (#12)\n\n`,
  ],
  [
    'that a patch is set smaller',
    '## <small>1.0.1</small>\n\n## 1.0.0\n\n- Add pools (#1)\n',
    '## 1.1.0\n\n- pool: add a limit (#11)\n- close idle gadgets (#12)\n\n',
  ],
  [
    "neither one release's nickname nor its milestone",
    `## [1.0.0](${SITE}/milestone/4) "Otter" - 2025-03-01\n\n## [0.9.0](${SITE}/milestone/3) "Newt" - 2025-02-01\n\n- Add pools (#1)\n`,
    '## 1.1.0 - 2025-06-03\n\n- pool: add a limit (#11)\n- close idle gadgets (#12)\n\n',
  ],
  [
    'no citation that would be untrue of another change',
    `## 1.0.0\n\n- Add pools (closes #1)\n- Fix a crash ([#2](${SITE}/pull/2#issuecomment-7))\n`,
    '## 1.1.0\n\n- pool: Add a limit\n- Close idle gadgets\n\n',
  ],
  [
    'the order of subheadings that are empty',
    '## 1.0.0\n\n### Fixed\n\n### Added\n\n- Add pools (#1)\n\n## 0.9.0\n\n### Fixed\n\n- Fix a crash (#2)\n',
    '## 1.1.0\n\n### Fixed\n\n- Close idle gadgets (#12)\n\n### Added\n\n- pool: Add a limit (#11)\n\n',
  ],
])('learns %s', async (_, old, added) => {
  const patch = old.includes('1.0.1') ? ['tag:v1.0.1 Release 1.0.1'] : [];
  const root = projectWith(NEWS.toSpliced(1, 0, ...patch), { 'CHANGELOG.md': old });
  expect(await written(root, 'v1.1.0')).toBe(added + old);
});

it('defines the links that it uses, beside the others', async () => {
  const old = '## [1.0.0] - 2025-03-01\n\n- Add pools ([#1][])\n- Fix a crash ([#2][])\n\n';
  const [release, pulls] = [
    `[1.0.0]: ${SITE}/compare/v0.9.0...v1.0.0\n`,
    `[#1]: ${SITE}/issues/1\n[#2]: ${SITE}/issues/2\n`,
  ];
  expect(await written(projectWith(NEWS.toSpliced(1, 1), { 'CHANGELOG.md': old + release + pulls }), 'v1.1.0')).toBe(
    `## [1.1.0] - 2025-06-03\n\n- Close idle gadgets ([#12][])\n\n${old}[1.1.0]: ${SITE}/compare/v1.0.0...v1.1.0\n${release}${pulls}[#12]: ${SITE}/issues/12\n`,
  );
});

it('defines a label such as pr-12', async () => {
  const old = `## 1.0.0\n\n- Add pools ([#1][pr-1])\n\n[pr-1]: ${SITE}/pull/1\n`;
  expect(await written(projectWith(NEWS, { 'CHANGELOG.md': old }))).toContain(`[pr-12]: ${SITE}/pull/12\n`);
});

it('leaves out what earlier releases left out, and counts it', async () => {
  const old = '## 1.0.0\n\n### Features\n\n- add pools (#1)\n\n### Housekeeping\n\n- explain pools (#2)\n';
  const earlier = [
    'tag:v0.9.0 Start',
    'feat: add pools (#1)',
    'docs: explain pools (#2)',
    'ci: cache (#3)',
    'bot: fix(deps): update a (#4)',
  ];
  const later = [
    'docs: explain limits (#5)',
    'ci: lint (#6)',
    'bot: fix(deps): update b (#7)',
    'ci!: drop Node 18 (#8)',
    'chore: release 1.1.0',
  ];
  const { text, said } = await changelogOf(
    projectWith([...earlier, 'tag:v1.0.0 v1.0.0', ...later], { 'CHANGELOG.md': old }),
  );
  expect(text).toBe(
    '## Unreleased\n\n### Breaking Changes\n\n- drop Node 18 (#8)\n\n### Housekeeping\n\n- explain limits (#5)\n',
  );
  expect(said).toBe(
    'left out: 1 change of the kind "ci", 1 change made by a bot and 1 change made for the release itself.',
  );
});

it('says in a plain sentence that it left out one change', async () => {
  const { said } = await changelogOf(projectWith(['tag:v1.0.0 Start', 'feat: add pools (#1)', 'chore: release 1.1.0']));
  expect(said).toBe('left out: 1 change made for the release itself.');
});

it('does not take one exception for a habit, and names what it leaves out by a guess', async () => {
  const old = '## 1.1.0-rc.1\n\nSee 1.1.0.\n\n## 1.0.0\n\n### Fixed\n\n- Mend the manual (#1)\n';
  const earlier = [
    'docs: mend the manual (#1)',
    'tag:v1.0.0 docs: explain pools (#2)',
    'tag:v1.1.0-rc.1 Add taps (#3)',
  ];
  const later = [
    'docs: explain limits (#4)',
    'Add a docs command (#5)',
    'bot: fix: close a tap (#6)',
    'bot: Bump a from 1 to 2 (#7)',
  ];
  const { text, said } = await changelogOf(projectWith([...earlier, ...later], { 'CHANGELOG.md': old }));
  expect(text).toBe('## Unreleased\n\n### Fixed\n\n- close a tap (#6)\n');
  expect(said).toBe(
    `left out: 2 changes of the kind "docs" and 1 change of the kind "deps".\nleft out: #5, by a guess from the title's words.`,
  );
});

it('reads only the last few releases', async () => {
  const versions = Array.from({ length: 30 }, (_, index) => index + 1);
  const steps = versions.flatMap((it) => [
    `${it > 24 ? 'fix' : 'perf'}: a (#${it + 100})`,
    `tag:v${it}.0.0 fix: b (#${it})`,
  ]);
  const sectionOf = (it: number) =>
    `## ${it}.0.0\n\n### ${it > 14 ? 'Fixed' : 'Ancient'}\n\n- b (#${it})\n- a (#${it + 100})\n\n`;
  const root = projectWith(steps, { 'CHANGELOG.md': versions.toReversed().map(sectionOf).join('') });
  expect(await describeLook(serviceAt(root), { folder: root, trusted: true })).not.toMatch(/Ancient|perf/);
  expect((await changelogOf(root, { write: true, release: 'v2.0.0' })).said).toContain(
    'is released, and has its section',
  );
});

it('reads the prefixes that people also write, and escapes no more than it must', async () => {
  const root = projectWith(['feat!(pool): drop taps', 'fix[pool]: close a tap', '--dry-run works with [a]: b']);
  expect((await changelogOf(root)).text.match(/^(?:###|-).*/gm)).toEqual([
    '### Breaking changes',
    '- **pool:** Drop taps',
    '### Changed',
    '- --dry-run works with [a]: b',
    '### Fixed',
    '- **pool:** Close a tap',
  ]);
});

it('gives a project with no file a look of its own', async () => {
  const steps = [
    'bot: Bump a from 1 to 2 (#1)',
    'iOS support (#2)',
    'sql: fix a leak (#3)',
    'feat!: take Vec<T>',
    'gRPC is faster (#5)',
  ];
  const cite = (pull: number) => ` ([#${pull}](${SITE}/pull/${pull}))`;
  expect(await written(projectWith(steps), 'v0.1.0')).toBe(
    [
      '# Changelog\n\nAll notable changes to this project are listed here.\n\n## 0.1.0 - 2025-06-03',
      '### Breaking changes\n\n- Take Vec\\<T>',
      `### Changed\n\n- iOS support${cite(2)}\n- gRPC is faster${cite(5)}`,
      `### Fixed\n\n- sql: fix a leak${cite(3)}`,
      `### Dependencies\n\n- Bump a from 1 to 2${cite(1)}\n`,
    ].join('\n\n'),
  );
});

it('shows the look as settings that load, and that overrule it', async () => {
  const root = projectWith(NEWS, { 'CHANGELOG.md': '## 1.0.0\n\n### Added\n\n- Add pools (#1)\n' }, PROJECT);
  const learnt = await changelogOf(root);
  const look = await describeLook(serviceAt(root), { folder: root, trusted: true });
  expect(await changelogOf(write(root, { '.relnote.yaml': look }))).toEqual(learnt);
  write(root, { '.relnote.yaml': 'changelog: { bullet: "* ", citation: " in {commit}", omit: [feat] }' });
  expect((await changelogOf(root)).text).toBe(
    `## Unreleased\n\n### Fixed\n\n* close idle gadgets in ${shortHash(root, 'main')}\n`,
  );
});

it.each([
  [' ([#{pull}](u/{pull})) - ([{commit}](u/{hash}))', 'commit hash', ' - ([{commit}](u/{hash}))'],
  [' (#{pull}, @{author})', 'pull', ' (#{pull})'],
  [' (#{pull}, @{author})', 'author', ' (@{author})'],
  [' (#{pull}, @{author})', '', ''],
  [' [#{pull}](u/{pull}) by [@{author}](u/{author})', 'pull', ' [#{pull}](u/{pull})'],
  [', see #{pull} (@{author}).', 'pull', ', see #{pull}.'],
])('cites only what is known in %j', (template, known, expected) => {
  expect(withoutUnknown(template, (name) => known.split(' ').includes(name))).toBe(expected);
});

it.each([
  [['May 12, 2024', 'Mar 02, 2024'], 'Jun 03, 2025'],
  [['2024.05.12'], '2025.06.03'],
  [['12/05/2024', '25/03/2024'], '03/06/2025'],
  [['12 December 2024'], '3 June 2025'],
])('spells a date as in %j', (dates, expected) =>
  expect(formatDate('2025-06-03', dateSpellingOf(dates.map((written) => ({ written }))).pattern)).toBe(expected),
);

it.each([
  ['chore(main): release 1.2.0', true],
  ['Prepare for v1.2.0', true],
  ['Update changelog', true],
  ['release: gadgets@1.2.0', true],
  ['Add next entry to changelog', true],
  ['Release the lock on error', false],
  ['fix: release 2 handles', false],
  ['Add changelog parsing', false],
  ['Bump serde from 1.0.1 to 1.0.2', false],
])("knows whether %j is a release's own commit", (title, expected) => expect(isReleaseTitle(title)).toBe(expected));

it.each(['[', '[#1](', '#1 ', ' ', '*', '`', 'a', '1.', '\n- a', '\n## 1.0.0'])(
  'reads 200 KB of %j at once',
  (part) => {
    const filler = part.repeat(200_000 / part.length);
    const start = performance.now();
    const file = readChangelog(`## 2.0.0 ${filler}\n\n- a${filler}b\n`);
    samplesOf(file, file.sections);
    expect(performance.now() - start).toBeLessThan(5000);
  },
);
