import { describe, expect, it } from 'vitest';
import { closedIssues } from '../../../server/src/analysis/analysis';
import { changelogOf } from '../../../server/src/assist/report/changelog-entry';
import type { PullFacts } from '../../../server/src/profile/program';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { CONFIG } from '../../../server/src/workspace/conventions/config-schema';
import type { Evidence } from '../../../server/src/workspace/conventions/detect-dialect';
import { analysed, answered, block, crlf, described, findings, fixed } from '../../support/drafts';
import { growth } from '../../support/growth';
import { contextWith } from '../../support/profiles';

const NOTE = 'Freed idle gadgets.';
const SECTION = '## Summary\n\n## Release notes\n\n<!-- For users. -->\n';
const BOXES = '## Release notes\n\nTick what applies.\n\n- [ ] Server:\n- [ ] Command line:\n';
const SUBHEADINGS = '## Changelog\n\n### Added\n\n### Fixed\n';
const ASKING = '## Changelog\n\nDoes it belong in the release notes? _say yes or no_\n';
const fence = (header: string, text: string) => `\`\`\`${header}\n${text}\n\`\`\`\n`;

/** The notes, each after its categories, and the errors and warnings. */
async function read(text: string, evidence: Partial<Evidence> = {}) {
  const context = await contextWith({ repository: 'example/gadgets', ...evidence });
  return {
    notes: described(text, context).outcome.notes.map((it) => [...it.categories, it.text].join('|')),
    loud: findings(text, context).flatMap(({ rule, severity }) => (severity === 'info' ? [] : `${severity} ${rule}`)),
  };
}

describe('a plainly marked note, in a repository that asks for none', () => {
  it.each([
    `Text.\n\nchangelog: ${NOTE}\n`,
    `Text.\n\n> Changelog: ${NOTE}\n`,
    `Text.\n\n**Release note:** ${NOTE}\n`,
    `Text.\n\nRELEASE NOTES:\n* ${NOTE}\n\nSigned-off-by: A <a@example.com>\n`,
    `Text.\n\nChangelog:\n${fence('', NOTE)}`,
    `## What users see (release notes)\n\n${NOTE}\n\n## Tests\n\nRan them.\n`,
    `Release notes\n=============\n${NOTE}\n\nTests\n=====\nRan them.\n`,
    `Text.\n\n${block(NOTE)}\n`,
    `## 📣 Changelog entries\n\n> ${NOTE}\n`,
    `[Changelog]: ${NOTE}\n`,
    `RELNOTES[API]: ${NOTE}\n`,
    `## Release notes\n\n${NOTE}\nCloses #7\n`,
  ])('is read from %j', async (text) => {
    for (const body of [text, crlf(text)]) expect(await read(body)).toEqual({ notes: [NOTE], loud: [] });
  });

  it.each([
    'Changelog: none',
    'Changelog: [Internal] Tidy up.',
    'Changelog: skip',
    'Release notes: N/A',
    'Release notes: done',
    'Changelog: no-changelog',
    'Changelog: Not applicable, since only a comment changes.',
    'Changelog: see [1.2](https://example.com/1.2), https://example.com/1.3',
    '> ## Changelog\n> - Theirs.',
    ...['Made with [Robo](https://example.com)', 'cc @ann', 'Fixes #7', '[a]: https://example.com'].map(
      (footer) => `## Release notes\n\n${footer}\n`,
    ),
    'Changelog: updated CHANGES.md',
    'Changelog: https://example.com/gadgets/releases',
    'Release Notes:\nDocs Changes: the manual',
    'Changelog:\n\n## Tests\n\nRan them.',
    'I will write the\nrelease notes\nwhen it is agreed.',
    '- Changelog: still to be discussed',
    '## Release notes\n\n- [x] I have added a file\n',
    fence('', `Changelog: ${NOTE}`),
  ])('is not read from %j', async (text) => {
    expect(await read(text)).toEqual({ notes: [], loud: [] });
  });

  it('goes on where its line was wrapped', async () => {
    const note = 'Freed the gadgets that stayed in the cache after their\nowner went away';
    expect((await read(`Changelog: ${note}\nfixes #7`)).notes).toEqual([note]);
  });

  it('shows in the preview', async () => {
    const description = described(`Changelog: ${NOTE}`, await contextWith({ repository: 'example/gadgets' }));
    expect(changelogOf(description)).toMatchObject({ entry: `- ${NOTE}` });
  });
});

describe('a form that is learnt from the template', () => {
  it.each([
    [SECTION, `## Summary\n\nText.\n\nChangelog: ${NOTE}\n`, [NOTE], []],
    [SECTION, '## Summary\n\nText.\n\n## Release notes\n\n- A.\n\n- B.\n', ['A.', 'B.'], []],
    [SECTION, '## Summary\n\nText.\n\n## Release notes\n\nn/a\n', [], []],
    [SECTION, '## Summary\n\nText.\n\n## Release notes\n\nNo user-facing changes.\n', [], []],
    [SECTION, '## Summary\n\nText.\n', [], ['warning note-missing']],
    [SECTION, '## Summary\n\nText.\n\n## Release notes\n', [], ['warning note-empty']],
    ['## Changelog\n\n<!-- Or "none". -->\n', 'Text.', [], ['error note-missing']],
    ['<!-- Or `Changelog: null`. -->\nChangelog:\n', 'Changelog:\n', [], ['error note-empty']],
    ['Skip the next section if no release note is due.\n\n## Kind\n\n## Changelog\n', '## Changelog\n', [], []],
    ['## Changelog\n\nMake sure that `CHANGELOG.md` has a line.\n', 'Text.', [], []],
    [ASKING, ASKING, [], []],
    [ASKING, ASKING.replace('_say yes or no_', '_no_'), [], []],
    [ASKING, ASKING.replace('_say yes or no_', `yes\n\n${NOTE}`), [NOTE], []],
    ['## Changelog (optional)\n', block(NOTE), [NOTE], []],
    ['## Changelog\n\n> One line, please.\n', `## Changelog\n\n> One line, please.\n\n${NOTE}`, [NOTE], []],
    [BOXES, BOXES.replace('Server:', `Server: ${NOTE}`), [], ['warning note-marker']],
    [BOXES, BOXES.replace('[ ] Server:', '[x] Server'), [], ['warning note-empty']],
    [BOXES, BOXES.replace('[ ] Server:', `[ x] Server - ${NOTE}`), [`Server|${NOTE}`], []],
    [BOXES, BOXES.replace('[ ] Server:', `[x] Server:\n  - ${NOTE}`), [`Server|${NOTE}`], []],
    ['## For users (Changelog)\n', `## For users\n\n${NOTE}\n`, [NOTE], []],
    ['Changelog\n---\n* PLACEHOLDER\n', 'Changelog\n---\n* PLACEHOLDER\n', [], ['warning note-placeholder']],
    ['Changelog: your words', 'Changelog: your words', [], ['warning note-placeholder']],
    ['Changelog:\n', 'Text.', [], []],
    ['Write "none" if users see nothing.\n\nchangelog:\n', 'Text.\n\nchangelog:\n', [], ['error note-empty']],
    [SUBHEADINGS, `## Changelog\n\n### Added\n\n### Fixed\n\n- ${NOTE}\n`, [`Fixed|${NOTE}`], []],
    [BOXES, BOXES, [], []],
    [BOXES, '## Release notes\n\n- [x] Server: A.\n- [x] Command line:\n', ['Server|A.'], ['warning note-empty']],
    [BOXES, '## Release notes\n\n- [x] Server:\n  - A.\n  - B.\n', ['Server|A.', 'Server|B.'], []],
    [SUBHEADINGS, '## Changelog\n\n### Added\n\n-\n\n### Fixed\n\n- A.\n', ['Fixed|A.'], []],
    [SUBHEADINGS, '## Changelog\n\n### Added\n\n- A.\n\n### Fixed\n\nB.\n', ['Added|A.', 'Fixed|B.'], []],
    [BOXES, BOXES.replace('[ ] Server:', `[x] Server: ${NOTE}`), [`Server|${NOTE}`], []],
    [BOXES, BOXES.replace('[ ] Server:', '[x] Server:'), [], ['warning note-empty']],
    [
      '## Why\n\nExplain the cause here.\n',
      '## Why\n\nA leak.\n\nExplain the cause here.\n',
      [],
      ['warning template-leftover'],
    ],
    [`/kind bug\n\n## Release note (optional)\n\n${block('')}\n`, `/kind bug\n\n${block('')}\n`, [], []],
  ])('%j reads %j', async (template, text, notes, loud) => {
    expect(await read(answered(text), { template })).toEqual({ notes, loud });
  });

  it('does not take a marker with a variant for words to polish', async () => {
    const text = answered('## Release notes\n\nRELNOTES[API]: Added a cap.\n');
    expect(fixed(text, 'all', await contextWith({ template: '## Release notes\n\nRELNOTES: none\n' }))).toBe(text);
  });

  it('offers no word for "no note" with a tag of the project\'s own', async () => {
    const [missing] = findings('Text.', await contextWith({ template: `## Changelog\n\n${fence('news', '')}` }));
    expect(missing?.message).toMatch(/Add one\.$/);
  });

  it('has its description answered under a subheading of the same purpose', async () => {
    const template = `## Description\n\n### Why\n\n### What\n\n## Release note\n\n${block('NONE')}\n`;
    expect((await read(template.replace('Why\n', 'Why\n\nA leak.\n'), { template })).loud).toEqual([]);
    expect((await read(template, { template })).loud).toEqual(['warning section-empty']);
  });

  it('is not discarded by a description that has its block', async () => {
    const template = `## Description\n\n## Release note\n\n${block('')}\n`;
    const text = `## Cause\n\nIdle gadgets stayed in the cache.\n\n${block(NOTE)}\n`;
    expect(await read(text, { template })).toEqual({ notes: [NOTE], loud: [] });
  });

  it.each([
    SECTION,
    BOXES,
    'Release notes\n---\n',
    SUBHEADINGS,
    '**Changelog:** <!-- [NEW], [FIX] or [DOC], or "none" -->\n',
    '**Release note**\n',
    fence('changelog', ''),
    fence(' release-note', ''),
    `<!-- Optional. -->\n${block('')}\n${block('')}`,
  ])('is declared in its own words for %j', async (template) => {
    const { note } = (await contextWith({ template })).profile;
    const declared = (await contextWith({ config: CONFIG.parse({ note }) })).profile.note;
    expect(declared).toMatchObject(JSON.parse(JSON.stringify(note)) as object);
  });

  it('reports an issue slot in a nested list', async () => {
    const template = '- Issues\n      - Closes #<number of the issue>\n';
    expect((await read(answered(template), { template })).loud).toEqual(['warning template-leftover']);
  });

  it.each<[Evidence['config']['note'], string, string[]]>([
    [{ syntax: 'line', marker: '[news]' }, `[news] ${NOTE}`, [NOTE]],
    [{ marker: 'News:', categories: ['Fix', { name: 'Chore', none: true }] }, 'News: chore', []],
    [{ marker: '## News', categoriesIn: 'boxes' }, `## News\n\n- [ ] API:\n- [x] UI: ${NOTE}`, [`UI|${NOTE}`]],
    [{ marker: 'News:', loose: true }, `## Changelog\n\n${NOTE}`, [NOTE]],
  ])('can be declared as %j', async (note, text, notes) => {
    expect(await read(text, { config: { note } })).toEqual({ notes, loud: [] });
  });
});

describe("a bot's text", () => {
  const own = `## Summary\n\nText.\n\n## Release notes\n\n${NOTE}\n\n`;
  const theirs = '## Release Notes\n\n- Theirs. Fixes #1, #2\n';

  it.each([
    `<!-- This is an auto-generated description by robo. -->\n${theirs}<!-- End of auto-generated description by robo. -->`,
    `<!-- ROBO_SUMMARY -->\n${theirs}<!-- /ROBO_SUMMARY -->`,
    `<!-- ROBO_HIDDEN -->\n${theirs}<!-- ROBO_HIDDEN -->`,
    `<details>\n<summary>Release notes</summary>\n<blockquote>\n\n${theirs}\n</blockquote></details>`,
    `## Summary by Sourcery\n\n${theirs}`,
    `<details>\n<summary>Changelog</summary>\n<p><em>Sourced from gizmo.</em></p>\n<details>a</details>\n\n${theirs}\n</details>`,
    `### Release Notes\n\n<details>\n<summary>example/gizmo\n(gizmo)</summary>\n\n${theirs}\n</details>`,
  ])("is not the author's note, section or mistake: %j", async (text) => {
    expect(await read(own + text, { template: SECTION })).toEqual({ notes: [NOTE], loud: [] });
    expect(closedIssues(described(own + text))).toEqual(['#1']);
  });

  it.each([
    `<!-- notes start -->\nChangelog: ${NOTE}\n<!-- notes end -->`,
    `<details>\n<summary>More</summary>\n\nChangelog: ${NOTE}\n\n</details>`,
  ])('is not taken for granted in %j', async (text) => {
    expect((await read(text)).notes).toEqual([NOTE]);
  });

  it.each([
    'Bumps [gizmo](https://example.com/gizmo) from 1.0 to 1.1.\n',
    `This PR contains the following updates:\n\n### Configuration\n\n<details>\n\n${theirs}</details>`,
    `:robot: I have created a release\n\n## 1.1\n\n${theirs}`,
  ])('owes the template nothing if it is all of %j', async (text) => {
    const template = `## Summary\n\n${block('')}\n`;
    expect(await read(text, { template })).toEqual({ notes: [], loud: [] });
    const config = { note: { checkedBy: 'the job' } };
    expect((await read(text, { template, config })).loud).toEqual(['error note-missing']);
  });

  it("leaves a keyword in a link's text alone", async () => {
    const link = (text: string) => `[${text}](https://github.com/example/gadgets/pull/5)`;
    expect((await read(`After ${link('Fix the cache')} and the closed ${link('#5')}.`)).loud).toEqual([]);
  });
});

describe('an error needs evidence', () => {
  it("takes a template's kinds for a sample", async () => {
    const template = '<!--\n/kind bug\n/kind feature\n/kind cleanup\n-->\n';
    expect((await read('/kind polish', { template })).loud).toEqual([]);
    expect((await read('Text.', { template })).loud).toEqual(['warning kind-missing']);
  });

  it.each([true, false])("claims a sibling's script only if it has the file: %s", async (hasFile) => {
    const evidence = { repository: 'prometheus/gadgets', template: fence('release-notes', ''), hasFile: () => hasFile };
    expect(described('Text.', await contextWith(evidence)).blockers).toHaveLength(Number(hasFile));
  });
});

const [GARDENER, PRESTO, REACT] = ['gardener/gardener', 'prestodb/presto', 'react/react-native'];
const SUMMARY = 'Frees the views of a gadget when its owner goes away.\n\n';

it.each([
  [GARDENER, `\`\`\`bugfix operator ${NOTE}\n\`\`\`\n`, 'error note-fence'],
  [GARDENER, fence('bugfix-operator', NOTE), 'error note-fence'],
  [GARDENER, `**Release note**:\n${fence('other operator', '')}${NOTE}\n`, 'warning note-empty'],
  [GARDENER, `**Release note**:\n\n${NOTE}\n`, 'warning note-missing'],
  ['knative/serving', `**Release Note**\n\n${block('')}\n${NOTE}\n`, 'warning note-empty'],
  ['projectcalico/calico', `**Release note:**\n\n${block('')}\n${NOTE}\n`, 'warning note-empty'],
  ['cilium/cilium', `${block(NOTE)}\n\n${block('Capped pools.')}\n`, 'error note-duplicate'],
  ['cilium/cilium', `Text.\n\n${block('')}\n${NOTE}\n`, 'warning note-empty'],
  ['cilium/cilium', `\`${block(NOTE)}\`\n`, 'error note-fence'],
  ['cilium/cilium', `Text.\n\nChangelog: ${NOTE}\n`, 'warning note-missing'],
  ['knative/serving', block(NOTE).replaceAll('`', "'"), 'error note-fence'],
  [GARDENER, fence('bugfix user', NOTE).replaceAll('`', '´'), 'error note-fence'],
  [PRESTO, fence('', '== RELEASE NOTES ==\n\nSPI Changes\n* Fix a.\n\nSecurity Changes'), 'error note-format'],
  ['falcosecurity/falco', block('None.'), 'error note-none-spelling'],
  [PRESTO, `== RELEASE NOTES ==\n${fence('', 'General Changes\n* Fix a leak.')}`, 'error note-format'],
  [PRESTO, '== RELEASE NOTES ==\n\nGeneral Changes\n* Fix a leak.\n', 'warning note-format'],
  [PRESTO, fence('', '== RELEASE NOTES ==\n\nGadget Changes\n* Fix a leak.'), 'error note-format'],
  [REACT, `${SUMMARY}Changelog: [IOS] [FIXED] -`, 'warning note-empty'],
  [REACT, 'Changelog: [IOS] [FIXED] - Free views', 'error check-fails'],
])('%s reports %j', async (repository, text, finding) => {
  expect((await read(text, { repository })).loud).toEqual([finding]);
});

it.each([
  [REACT, `${SUMMARY}Differential Revision: D1`, []],
  [REACT, `${SUMMARY}## Changelog\n\n[IOS] [FIXED] - Free views`, ['IOS|FIXED|Free views']],
  [REACT, `${SUMMARY}## Changelog:\n\nPick the tags:\n\n[IOS] [FIXED] - Free views`, ['IOS|FIXED|Free views']],
  [PRESTO, fence('', '== RELEASE NOTES ==\n\nSecurity\n* Fix a leak.'), ['Security|Fix a leak.']],
  ['projectcalico/calico', block('Free idle\ngadgets.'), ['Free idle gadgets.']],
  ...['🤖 Generated with [Robo](https://example.com)', 'Fixes #7'].map((footer): [string, string, string[]] => [
    GARDENER,
    `**Release note**:\n${fence('other operator', '')}\n${footer}\n`,
    [],
  ]),
  ['kgateway-dev/kgateway', `/kind bug_fix\n\n${block(NOTE)}`, [NOTE]],
  ['cilium/cilium', fence('upstream-prs', '12 13'), []],
  ['zed-industries/zed', 'Release Notes:\n\n- Fixed a.\n\n- Fixed b.\n', ['Fixed a.', 'Fixed b.']],
])('%s accepts %j', async (repository, text, notes) => {
  expect(await read(text, { repository })).toEqual({ notes, loud: [] });
});

it("fails Calico's check on `TBD` in any case", async () => {
  const { profile } = await contextWith({ repository: 'projectcalico/calico' });
  const pull = { labels: ['release-note-required'], commits: [] } as unknown as PullFacts;
  const refusals = profile.note && profile.checkers[0]?.notes?.read(block('tbd'), profile.note, pull).refusals;
  expect(refusals).toHaveLength(1);
});

it('reads the last section in Zed, and never its sample', async () => {
  const notesOf = async (text: string) => (await read(text, { repository: 'zed-industries/zed' })).notes;
  expect(await notesOf('Release Notes:\n\n- Fixed a.\n\nRelease Notes:\n\n- Fixed b.\n')).toEqual(['Fixed b.']);
  expect(await notesOf('Release Notes:\n\n- N/A or Fixed ...\n')).toEqual([]);
});

it('removes a blank line from a go-changelog block', async () => {
  const context = await contextWith({ repository: 'GoogleCloudPlatform/magic-modules' });
  for (const text of ['\ndns: fixed a leak', 'dns: fixed a leak\n'])
    expect(fixed(fence('release-note:bug', text), 'all', context)).toBe(fence('release-note:bug', 'dns: fixed a leak'));
});

it('adds no Markdown to a note that is published as reStructuredText', async () => {
  const text = fence(
    '',
    '== RELEASE NOTES ==\n\nGeneral Changes\n* Add --max-gadgets for <name> and max_idle_gadgets.',
  );
  expect(findings(text, await contextWith({ repository: PRESTO }))).toEqual([]);
});

describe("TiDB's checks", () => {
  const tests = (tick: string) => `Tests <!-- At least one of them must be included. -->\n\n- [ ] A\n- [${tick}] B\n`;
  const body = (issue: string, tick = 'x') => `Issue Number: ${issue}\n\n${tests(tick)}\n${block('None')}\n`;

  it.each([
    [body('ref pingcap/tidb#1'), {}, []],
    [body('ref example/gadgets#1'), {}, ['issue']],
    [body('ref #1', ' '), {}, ['check']],
    [body('ref #1'), { title: 'Free gadgets' }, ['title']],
    [body('none', ' '), { branch: { base: 'release-8.5', commits: [] } }, []],
  ])('judge %j, given %j', async (text, facts, topics) => {
    const context = { ...(await contextWith({ repository: 'pingcap/tidb' })), ...facts };
    expect(described(text, context).blockers.map(({ topic }) => topic)).toEqual(topics);
  });

  it('set no kind', async () => {
    const [text, context] = [`/kind bug\n${body('ref #1')}`, await contextWith({ repository: 'pingcap/tidb' })];
    expect(described(text, context).outcome.labels).toEqual([]);
    expect(findings(text, context).map(({ message }) => message)).toEqual([expect.stringContaining('does not run')]);
  });
});

describe("Prow's blockers on the branch", () => {
  const text = `/kind bug\n/sig node\n\n${block()}`;
  const on = (base: string, changedFiles: string[] | undefined, message = 'Free gadgets', isMerge = false) =>
    described(text, { branch: { base, changedFiles, commits: [{ id: '0123456789', message, isMerge }] } });

  it.each([
    [on('master', [], "Merge branch 'master'", true), 'is a merge commit'],
    [on('master', ['examples/a.yaml']), '`examples/a.yaml`'],
    [on('master', ['pkg/util/a.go']), '`pkg/util/a.go`'],
    [on('release-1.36', ['test/conformance/testdata/conformance.yaml']), 'on a release branch'],
  ])('name their cause %#', ({ blockers }, cause) => {
    expect(blockers.map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
  });

  it.each([
    on('master', ['pkg/util/gadgets/a.go', 'test/conformance/testdata/conformance.yaml']),
    on('master', undefined, "Merge branch 'master'", true),
    on('master', ['examples/a.yaml'], 'Merge pull request #1 from a/b', true),
  ])('are not claimed without cause, or from a base that is unknown or stale %#', ({ blockers }) => {
    expect(blockers).toEqual([]);
  });

  it("show a release branch's approval as something to wait for", () => {
    expect(on('release-1.36', [])).toMatchObject({ blockers: [], awaitedLabel: 'cherry-pick-approved' });
    expect(on('master', []).awaitedLabel).toBeUndefined();
  });
});

describe.each([undefined, SECTION, BOXES])('with the template %j', (template) => {
  it.each([
    'Changelog: a\n',
    'Release notes\n---\n\n',
    '- [x] Server:\n',
    '### a\n',
    '<!-- robo summary -->\na\n<!-- /robo summary -->\n',
    '<details>\n<summary>a/b</summary>\n#',
    '## Summary by Sourcery\n\n',
    'a (',
    '- [ ] Server: a\n',
    '<!-- ROBO_HIDDEN -->\n',
    'Made with [a](http',
    "'''release-note\n",
    'Is it a note: ',
    '📣',
    '"a\\n',
    "'a\\n\\n",
  ])('a long run of %j takes linear time', async (unit) => {
    const context = await contextWith({ repository: 'example/gadgets', template });
    const input = (size: number) => `## Release notes\n\n${unit.repeat(size / unit.length)}`;
    expect(growth((body: string) => checkDescriptions(analysed(body, context)), input)).toBe('linear');
  });
});
