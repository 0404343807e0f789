import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { changelogOf, noteLensText } from '../../../server/src/assist/report/changelog-entry';
import { explainAt } from '../../../server/src/assist/report/hover';
import { DIALECTS } from '../../../server/src/dialects/index';
import { answered, block, crlf, described, findings, fixed } from '../../support/drafts';
import { contextWith, HOMES } from '../../support/profiles';

const loud = (text: string, context: object) => findings(text, context).filter(({ severity }) => severity !== 'info');
const at = (repository: string) => contextWith({ repository, hasCheckout: false, sample: '' });

describe.each(HOMES)('$dialect.id', ({ dialect, repository }) => {
  const { right, wrong } = dialect.examples;

  it('holds for its repository without a checkout', async () => {
    expect((await at(repository)).profile.dialect.id).toBe(dialect.id);
  });

  it.each([String, crlf])('passes its right example untouched %#', async (ending) => {
    const [context, text] = [await at(repository), ending(answered(`${right}\n`))];
    expect([loud(text, context), described(text, context).blockers]).toEqual([[], []]);
    expect(fixed(text, 'all', context)).toBe(text);
  });

  it.each([String, crlf])('reports its wrong example, and names Prow only where it runs %#', async (ending) => {
    const context = await at(repository);
    const messages = loud(ending(`${wrong}\n`), context).map(({ message }) => message);
    expect(messages).not.toEqual([]);
    if (!context.profile.programs.includes('prow-commands')) expect(messages.join()).not.toContain('Prow');
  });

  it("leaves every other dialect's right note with its words and categories", async () => {
    const context = await at(repository);
    const words = (text: string) =>
      text
        .toLowerCase()
        .match(/[a-z]+/g)
        ?.filter((word) => !/^(?:releases?|notes?)$/.test(word));
    for (const { examples } of DIALECTS)
      expect(words(fixed(`${examples.right}\n`, 'conventions', context))).toEqual(words(examples.right));
  });
});

const [GOOGLE, GARDENER, ELECTRON, TELEPORT, PROMETHEUS] = [
  'GoogleCloudPlatform/magic-modules',
  'gardener/gardener',
  'electron/electron',
  'gravitational/teleport',
  'prometheus/prometheus',
];
const [ZED, REACT, CLICKHOUSE, PRESTO, REDPANDA, FALCO] = [
  'zed-industries/zed',
  'facebook/react-native',
  'ClickHouse/ClickHouse',
  'prestodb/presto',
  'redpanda-data/redpanda',
  'falcosecurity/falco',
];
/** React Native's check wants a description of some length. */
const SUMMARY = 'Frees the views of a gadget when its owner goes away.\n\n';
const fence = (header: string, text: string) => `\`\`\`${header}\n${text}\n\`\`\`\n`;

it.each([
  [
    GOOGLE,
    fence('release-note:bug', 'dns: fixed a') + fence('releasenote: note', 'b') + fence('release-note:none', ''),
    ['bug|dns: fixed a', 'note|b'],
  ],
  [GARDENER, fence(' Fix User example.com/a #1 @b', 'A.\nB.') + fence('other operator', 'none'), ['fix user|A.\nB.']],
  [ELECTRON, 'Text.\n\nNotes:\n* Fixed a.\n* Added b.\n', ['|Fixed a.', '|Added b.']],
  [ELECTRON, 'notes: no_notes.', []],
  [TELEPORT, 'Changelog: Fixed a.\nchangelog: Added b.', ['|Fixed a.', '|Added b.']],
  [
    PROMETHEUS,
    fence('release-notes', '[PERF] UI: Draw less.\n\n[CHANGE] Drop a.'),
    ['PERF|UI: Draw less.', 'CHANGE|Drop a.'],
  ],
  [FALCO, block('new(engine)!: add a\nBREAKING CHANGE: b is gone'), ['new|add a', 'BREAKING CHANGE|b is gone']],
  [ZED, 'Release Notes:\n\n- Fixed a\n  and b.\n- Added c.\n\nThanks.', ['|Fixed a\n  and b.', '|Added c.']],
  [ZED, 'Release Notes:\n\n- N/A', []],
  [REACT, `${SUMMARY}Changelog: [iOS][Fixed] - Free views`, ['IOS FIXED|Free views']],
  [REACT, `${SUMMARY}## Changelog:\n\n[Internal]`, []],
  [
    CLICKHOUSE,
    '### Changelog category (leave one):\n- New Feature\n\n### Changelog entry (short):\nAdd a.\n',
    ['New Feature|Add a.'],
  ],
  [CLICKHOUSE, '### Changelog category\n- Not for changelog (changelog entry is not required)\n', []],
  [
    PRESTO,
    fence('', '== RELEASE NOTES ==\n\nSPI Changes\n* Add a\n  and b.\n\nWeb UI Changes\n* Fix c.'),
    ['SPI Changes|Add a\n  and b.', 'Web UI Changes|Fix c.'],
  ],
  [PRESTO, fence('', '== RELEASE NOTES ==\nSPI Changes\n* Add a\nand b\nand c.'), ['SPI Changes|Add a\nand b\nand c.']],
  [PRESTO, fence('', '== NO RELEASE NOTE =='), []],
  [
    REDPANDA,
    '## Release Notes\n\n### Features\n\n* A.\n\n### Bug Fixes\n* B.\n\n## Other\n* C',
    ['Features|A.', 'Bug Fixes|B.'],
  ],
  [REDPANDA, '## Release Notes\n\n* none\n', []],
  ['projectcalico/calico', `${block('A.')}\n${block('B.')}`, ['|A.', '|B.']],
  ['kubernetes/kubernetes', `/kind bug\n${block('NONE')}`, []],
])('%s takes %j without a word', async (repository, text, notes) => {
  const context = await at(repository);
  expect(described(text, context).outcome.notes.map((it) => `${it.categories.join(' ')}|${it.text}`)).toEqual(notes);
  expect(loud(text, context)).toEqual([]);
});

it.each([
  [GOOGLE, fence('release-note:Bug', 'dns: fixed a'), fence('release-note:bug', 'dns: fixed a'), 'auto'],
  [GOOGLE, fence('release-notes:bug', 'dns: fixed a'), fence('release-note:bug', 'dns: fixed a'), 'auto'],
  [GOOGLE, fence('release-note', 'NONE'), fence('release-note:none', 'NONE'), 'offered'],
  [GOOGLE, fence('release-note:bug', ''), fence('release-note:none', ''), 'offered'],
  [GOOGLE, fence('release-note:new-resource', 'google_a'), fence('release-note:new-resource', '`google_a`'), 'offered'],
  [GARDENER, fence('user feature', 'A.'), fence('feature user', 'A.'), 'offered'],
  [GARDENER, fence('release-note', 'A.'), fence('breaking operator', 'A.'), 'offered'],
  [GARDENER, '~~~doc user\nA.\n~~~\n', fence('doc user', 'A.'), 'auto'],
  [GARDENER, fence('yaml linenums', 'a: b'), fence('yaml', 'a: b'), 'offered'],
  [
    GARDENER,
    fence('doc user', '') + fence('fix user', 'A.'),
    fence('doc user', 'NONE') + fence('fix user', 'A.'),
    'offered',
  ],
  [ELECTRON, ' Notes:Fixed a.', 'Notes: Fixed a.', 'auto'],
  [ELECTRON, 'A\nNotes:\n- Fixed a.\n- Added b.\n', 'A\nNotes:\n* Fixed a.\n* Added b.\n', 'auto'],
  [ELECTRON, 'Release note: Fixed a.', 'Notes: Fixed a.', 'offered'],
  [ELECTRON, 'Notes: <!-- one line -->', 'Notes: none <!-- one line -->', 'offered'],
  [TELEPORT, 'CHANGELOG: Fixed a.', 'changelog: Fixed a.', 'auto'],
  [PROMETHEUS, fence('release-notes', '[FIX] Close a.'), fence('release-notes', '[BUGFIX] Close a.'), 'offered'],
  [FALCO, block('fix: a\n\nnew: b'), block('fix: a\nnew: b'), 'offered'],
  [ZED, '## Release Notes\n\n- Fixed a.', 'Release Notes:\n\n- Fixed a.', 'auto'],
  [ZED, 'Release Notes: Fixed a.', 'Release Notes:\n\n- Fixed a.', 'auto'],
  [ZED, 'Release Notes:\n\n- None', 'Release Notes:\n\n- N/A', 'auto'],
  [
    REACT,
    `${SUMMARY}## Changelog:\n\n[IOS] - Free views`,
    `${SUMMARY}## Changelog:\n\n[IOS] [BREAKING] - Free views`,
    'offered',
  ],
  [
    REACT,
    `${SUMMARY}## Changelog:\n\n<!-- Pick. -->\n\n## Test Plan:\n`,
    `${SUMMARY}## Changelog:\n\n<!-- Pick. -->\n\n[INTERNAL]\n\n## Test Plan:\n`,
    'offered',
  ],
  [
    CLICKHOUSE,
    '### Changelog category\n- Improvment\n\n### Changelog entry\nA.',
    '### Changelog category\n- Improvement\n\n### Changelog entry\nA.',
    'offered',
  ],
  [
    CLICKHOUSE,
    '### Changelog entry\nA.',
    '### Changelog category\n- Backward Incompatible Change\n\n### Changelog entry\nA.',
    'offered',
  ],
  [
    PRESTO,
    fence('', '== RELEASE NOTES ==\n\n* Fix a.'),
    fence('', '== RELEASE NOTES ==\n\nGeneral Changes\n* Fix a.'),
    'offered',
  ],
  [
    PRESTO,
    fence('', '== RELEASE NOTES ==\n\nSPI Changes\n- Fix a.'),
    fence('', '== RELEASE NOTES ==\n\nSPI Changes\n* Fix a.'),
    'auto',
  ],
  [REDPANDA, '## Release Notes\n\n### Bug Fix\n\n* A.', '## Release Notes\n\n### Bug Fixes\n\n* A.', 'offered'],
  [REDPANDA, answered('## Release Notes\n'), answered('## Release Notes\n\n* none\n'), 'offered'],
])('%s mends %j', async (repository, wrong, right, kind) => {
  const context = await at(repository);
  const found = loud(wrong, context).map(({ results, fixes }) => [results[0], fixes[0]?.auto ? 'auto' : 'offered']);
  expect(found).toEqual([[right, kind]]);
  expect(loud(right, context)).toEqual([]);
});

it.each([
  [ELECTRON, 'Text.', { title: 'build: bump a tool' }],
  [TELEPORT, 'Text.', { labels: ['no-changelog'] }],
  ['projectcalico/calico', 'Text.', {}],
  ['knative/serving', answered(block('')), {}],
])('%s needs no note in %j, given %j', async (repository, body, facts) => {
  const pull = {
    repository,
    number: 1,
    title: '',
    body,
    author: null,
    labels: [],
    state: 'open' as const,
    baseBranch: 'a',
    defaultBranch: 'a',
  };
  const context = { ...(await at(repository)), pull: { ...pull, ...facts } };
  expect([loud(body, context), described(body, context).blockers]).toEqual([[], []]);
});

it("does not polish a note into one that the project's check refuses", async () => {
  const text = 'changelog: idle_pool_size is no longer ignored.';
  const context = await at(TELEPORT);
  expect(findings(text, context).some(({ marked, fixes }) => marked.startsWith('idle_pool') && fixes.length > 0)).toBe(
    true,
  );
  expect(fixed(text, 'all', context)).toMatch(/^changelog: idle_pool/);
});

it('shows each note under its category, in the lens, the hover and the preview', async () => {
  const text = fence('fix user', 'A.') + fence('doc operator', 'B.') + fence('bug user', 'C.');
  const description = described(text, await at(GARDENER));
  expect(description.draft.notes.map(({ holder }) => noteLensText(description, holder))).toEqual([
    'changelog: Bug Fixes',
    'changelog: Documentation',
    'not accepted',
  ]);
  expect(explainAt(description, text.indexOf('user'))?.paragraphs[0]).toContain('`user`** For those who use');
  expect(changelogOf(description)).toMatchObject({
    entry: '### Bug Fixes\n\n- `user` A.\n\n### Documentation\n\n- `operator` B.',
  });
});

it('promises no changelog entry for a note that the check refuses', async () => {
  const context = await at(GOOGLE);
  const changelog = (type: string) =>
    changelogOf(described(fence(`release-note:${type}`, 'compute: fixed a'), context));
  expect(changelog('bugfix')).toEqual({ absent: 'Not known until the note is accepted.' });
  expect(changelog('bug')).toMatchObject({ entry: '- compute: fixed a' });
});

describe('outside dialects/', () => {
  const BRANCH =
    /\bdialect\??\.(?:id|name)\s*[!=]==|[!=]==\s*[\w.]*dialect(?:\.(?:id|name))\b|switch \([\w.]*dialect\b|(?:includes|has|test)\([\w.]*dialect\.id|\[[\w.]*dialect\.id\]/;
  const ONE_DIALECT = /from '[./]+\/(?:server\/src\/)?dialects\/(?!dialect'|index'|title-form')/;

  it('no file asks which dialect it has', () => {
    expect(BRANCH.test("if (profile.dialect.id === 'zed')") && ONE_DIALECT.test("from '../dialects/zed'")).toBe(true);
    const offenders = ['server/src', 'client', 'common']
      .flatMap((folder) =>
        readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
          (name) => `${folder}/${name.replaceAll('\\', '/')}`,
        ),
      )
      .filter((path) => path.endsWith('.ts') && !path.includes('/dialects/'))
      .filter((path) => {
        const source = readFileSync(path, 'utf8');
        return BRANCH.test(source) || ONE_DIALECT.test(source);
      });
    expect(offenders).toEqual([]);
  });
});

describe('what only looks like a mistake', () => {
  it.each([
    [FALCO, fence('release-note', 'action required: rebuild your gadgets')],
    [ELECTRON, 'Notes:\n- start at the lock\n\nNotes: Fixed a leak.\n'],
    ['cilium/cilium', answered(fence('release-note', ''))],
  ])('passes in %s: %j', async (repository, text) => {
    const context = await at(repository);
    expect([loud(text, context), fixed(text, 'all', context)]).toEqual([[], text]);
  });

  it.each([
    [ELECTRON, '## Notes\n\nstart at the lock\n'],
    [TELEPORT, '- changelog: moved to another folder\n'],
  ])('is not made the note unseen in %s: %j', async (repository, text) => {
    expect(fixed(text, 'all', await at(repository))).toBe(text);
  });
});

it.each([
  [ELECTRON, 'Notes:\u00a0Fixed a leak.\n'],
  [CLICKHOUSE, '### Changelog category\n- Improvement\n\n###\u00a0Changelog\u00a0entry\nFree idle parts.\n'],
])('names the non-breaking space that hides a note in %s', async (repository, text) => {
  expect(loud(text, await at(repository))).toMatchObject([
    { rule: 'note-marker', message: expect.stringContaining('non-breaking') as unknown },
  ]);
});

it('gives one error for a placeholder that a program fails on after the merge', async () => {
  expect(loud(block('TBD'), await at(FALCO))).toMatchObject([{ rule: 'note-placeholder', severity: 'error' }]);
});
