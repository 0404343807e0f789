import { describe, expect, it } from 'vitest';
import { closedIssues } from '../../../server/src/analysis/analysis';
import { changelogOf } from '../../../server/src/assist/note-fate';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import type { Evidence } from '../../../server/src/workspace/conventions/detect-dialect';
import { analysed, answered, block, crlf, described, findings, fixed } from '../../support/drafts';
import { growth } from '../../support/growth';
import { contextWith } from '../../support/profiles';

const NOTE = 'Freed idle gadgets.';
const SECTION = '## Summary\n\n## Release notes\n\n<!-- For users. -->\n';
const BOXES = '## Release notes\n\nTick what applies.\n\n- [ ] Server:\n- [ ] Command line:\n';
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
  ])('is read from %j', async (text) => {
    for (const body of [text, crlf(text)]) expect(await read(body)).toEqual({ notes: [NOTE], loud: [] });
  });

  it.each([
    'Changelog: none',
    'Changelog: [Internal] Tidy up.',
    'Changelog: skip',
    'Release notes: N/A',
    'Release notes: done',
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
    [SECTION, '## Summary\n\nText.\n', [], ['error note-missing']],
    ['## For users (Changelog)\n', `## For users\n\n${NOTE}\n`, [NOTE], []],
    ['Changelog\n---\n* PLACEHOLDER\n', 'Changelog\n---\n* PLACEHOLDER\n', [], ['warning note-placeholder']],
    ['Changelog: your words', 'Changelog: your words', [], ['warning note-placeholder']],
    ['Changelog:\n', 'Text.', [], []],
    ['Write "none" if users see nothing.\n\nchangelog:\n', 'Text.\n\nchangelog:\n', [], ['error note-empty']],
    [
      '## Changelog\n\n### Added\n\n### Fixed\n',
      `## Changelog\n\n### Added\n\n### Fixed\n\n- ${NOTE}\n`,
      [`Fixed|${NOTE}`],
      [],
    ],
    [BOXES, BOXES, [], []],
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
  ['cilium/cilium', fence('upstream-prs', '12 13'), []],
  ['zed-industries/zed', 'Release Notes:\n\n- Fixed a.\n\n- Fixed b.\n', ['Fixed a.', 'Fixed b.']],
])('%s accepts %j', async (repository, text, notes) => {
  expect(await read(text, { repository })).toEqual({ notes, loud: [] });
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
  ])('a long run of %j takes linear time', async (unit) => {
    const context = await contextWith({ repository: 'example/gadgets', template });
    const input = (size: number) => `## Release notes\n\n${unit.repeat(size / unit.length)}`;
    expect(growth((body: string) => checkDescriptions(analysed(body, context)), input)).toBe('linear');
  });
});
