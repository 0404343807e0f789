import { describe, expect, it } from 'vitest';
import { checked, explained } from '../../support/cli';
import { answered, block, described, findings, fixed, rulesIn } from '../../support/drafts';
import { contextWith } from '../../support/profiles';
import { folderWith, repositoryWith } from '../../support/repositories';

const TEMPLATE = `## Release note\n\n${block('')}\n`;

describe('an empty block blocks the merge only on evidence that Prow reads it', () => {
  it.each([
    [{ template: TEMPLATE }, false],
    [{ template: `/cc @example/team\n${TEMPLATE}` }, false],
    [{ template: `<!-- /kind bug -->\n${TEMPLATE}` }, true],
    [{ template: TEMPLATE, hasOwners: true }, true],
    [{ hasCheckout: false, sample: TEMPLATE }, false],
    [{ hasCheckout: false, sample: TEMPLATE, pullLabels: ['do-not-merge/release-note-label-needed'] }, true],
    [{ template: TEMPLATE, repository: 'kubernetes-sigs/gadgets' }, false],
    [{ template: TEMPLATE, repository: 'kubernetes-csi/gadgets' }, true],
    [{ template: TEMPLATE, repository: 'example/kubernetes' }, true],
    [{ template: TEMPLATE, config: { dialect: 'prow' } }, true],
  ])('%j: %s', async (evidence, blocks) => {
    const context = await contextWith({ repository: 'example/gadgets', ...evidence });
    const [finding] = findings(TEMPLATE, context).filter(({ group }) => group === 'note');
    expect([finding?.severity, finding?.message.includes('Prow')]).toEqual(['error', blocks]);
    expect(described(TEMPLATE, context).blockers.some(({ topic }) => topic === 'note')).toBe(blocks);
  });
});

it("does not hold an organisation's other repositories to a note that their template lacks", async () => {
  for (const repository of ['prometheus/gadgets', 'kubernetes-sigs/gadgets', 'knative/gadgets'])
    expect(rulesIn('Frees gadgets.', await contextWith({ repository, template: 'Say what changes.' }))).toEqual([]);
});

describe("an unknown project's template", () => {
  it.each([
    ['```changelog\nYour words here\n```', '## Changelog\n\n', '```changelog\nFreed gadgets.\n```', 'note-placeholder'],
    ['```releasenote\n\n```', '', '```releasenote\nFreed gadgets.\n```', 'note-empty'],
    ['Changelog: <!-- one line -->', '', 'Changelog: Freed gadgets.', 'note-empty'],
    ['Release notes: <!-- or "none" -->', '', 'Release notes: none', 'note-empty'],
    ['- Fixed or added ...', 'Release Notes:\n\n', '- Freed gadgets.', 'note-placeholder'],
    [
      '<!-- For example:\nFreed gadgets.\n-->',
      '## Release notes\n\nTell users what changed.\n\n',
      'Freed gadgets.',
      'note-empty',
    ],
    ['```text changelog\nTODO\n```', '', '```text changelog\nFreed gadgets.\n```', 'note-placeholder'],
    [
      '```news\nwhat: <words>\n```',
      '## Changelog entries\n\n',
      '```news\nwhat: Freed gadgets.\n```',
      'note-placeholder',
    ],
    ['``` release-note\n\n```', '', '```release-note\nFreed gadgets.\n```', 'note-empty'],
    ['', '## Release notes\n\n', '### Fixed\n\n- Freed gadgets.', 'note-empty'],
    ['', '## Release notes\n\n', '```\nFreed gadgets.\n```', 'note-empty'],
    ['fixes #', '**Which issue this PR fixes** *(optional)*: ', 'fixes #77', 'issue-empty'],
    ['Closes #[put the number here]', '', 'Closes #77', 'issue-empty'],
    ['This PR fixes #___', '', 'This PR fixes #77', 'issue-empty'],
    ['Fixes #change-me', '', 'Fixes #77', 'issue-empty'],
    ['Tracker: fixes #xxx', '', 'Tracker: fixes #77', 'issue-empty'],
    ['Closes #...', '', 'Closes #77', 'issue-empty'],
    ['Resolves #ISSUE_NUMBER', '', 'Resolves #77', 'issue-empty'],
    ['Ticket: <ticket id>', '', 'Ticket: 77', 'template-leftover'],
  ])('shows the slot %j', async (slot, lead, answer, rule) => {
    const context = await contextWith({ template: `${lead}${slot}\n` });
    expect(rulesIn(answered(`${lead}${slot}\n`), context)).toEqual([rule]);
    expect([rulesIn(`${lead}${answer}\n`, context), fixed(`${lead}${answer}\n`, 'all', context)]).toEqual([
      [],
      `${lead}${answer}\n`,
    ]);
  });

  it.each([
    '## Release notes\n\n- [ ] None are needed\n- [ ] I added a file\n',
    '## Changelog\n\n<!-- Leave this empty for internal changes. -->\n',
    `<!-- Delete this block if users cannot notice. -->\n${block('')}\n`,
    '## Release notes (optional)\n',
    '## Changelog\n\n<!-- Skip this section if none of the users notice. -->\n',
    "For internal work a release note isn't needed.\n\n## Release notes\n",
    '## Changelog\n\n<!-- Have you updated the file? -->\n',
    `## Release notes\n\n<!-- Like this:\n${block('Freed gadgets.')}\n-->\n`,
    `## Release note\n\n${block('Nothing user-facing.')}\n`,
  ])('may be left as it is: %j', async (template) => {
    expect(rulesIn(answered(template), await contextWith({ template }))).toEqual([]);
  });

  it.each([
    ['Release notes: yes or no', 'Release notes: yes'],
    ['Risk:\nRelease Notes:\nTesting:\n', 'Risk: low\nRelease Notes: yes\nTesting: unit\n'],
    ['Risk:\r\nRelease Notes: \r\nTesting:\r\n', 'Risk: low\nRelease Notes: added\nTesting: unit\n'],
    ['<!-- Or NOTES, as RELNOTES[API]: words -->\nRELNOTES: none', 'RELNOTES[API]: Added a cap.'],
    [block('N/A'), block('NONE')],
    ['```release-note:TYPE\n\n```', '```release-note:feature\nAdded a cap.\n```'],
    [
      '### Changelog category\n- Polish\n- Speed\n\n### Changelog entry\n',
      '### Changelog category\n- Speed\n\n### Changelog entry\nFreed gadgets.',
    ],
  ])('%j takes %j as it is', async (template, text) => {
    const context = await contextWith({ template });
    expect([rulesIn(text, context), fixed(text, 'all', context)]).toEqual([[], text]);
  });

  it('has its tense changed only if it asks for the past', async () => {
    const polished = async (hint: string) =>
      fixed(block('fix a leak'), 'all', await contextWith({ template: hint + TEMPLATE }));
    expect([await polished(''), await polished('<!-- Use the past tense. -->\n')]).toEqual([
      block('fix a leak'),
      block('Fixed a leak.'),
    ]);
  });
});

describe("a team's own convention", () => {
  const CONFIG = `version: 1
note:
  syntax: line
  marker: 'Ships:'
  categories: [Added, { name: Fixed, title: Repairs }]
  none: nothing
  several: true
style: { tense: imperative, period: true }
`;

  it.each(['.relnote.yaml', '.relnote.yml'])('is read from %s, and claims no blocker', async (name) => {
    const files = {
      [name]: CONFIG,
      'a.pr.md': 'Ships: [fixed] Free gadgets.\nShips: [Added] Add a cap.\n',
      'b.pr.md': 'Ships: [Fix] Free gadgets\n',
      'c.pr.md': 'Ships: nothing\n',
      'd.pr.md': 'Text.\n',
    };
    const cwd = repositoryWith(files);
    const { files: results, stderr } = await checked(['a.pr.md', 'b.pr.md', 'c.pr.md', 'd.pr.md'], { cwd });
    expect([stderr, results.map(({ diagnostics }) => diagnostics.map(({ rule }) => rule))]).toEqual([
      '',
      [[], ['note-category', 'style-period'], [], ['note-missing']],
    ]);
    expect(await explained(['a.pr.md', 'd.pr.md'], { cwd })).toMatchObject([
      {
        notes: [
          { text: 'Free gadgets.', categories: ['Fixed'] },
          { text: 'Add a cap.', categories: ['Added'] },
        ],
      },
      { notes: [], blockers: [] },
    ]);
  });

  it('blocks the merge once it names the check, outside a repository too', async () => {
    const cwd = folderWith({
      '.relnote.yaml': 'note: { syntax: section, checkedBy: the notes job }\n',
      'a.pr.md': 'Text.\n',
    });
    expect(await explained(['a.pr.md'], { cwd })).toMatchObject([
      {
        labels: [],
        blockers: [
          {
            message: expect.stringMatching(
              /^The notes job will fail because there is no `## Release notes` section/,
            ) as unknown,
          },
        ],
      },
    ]);
  });

  it("can give a built-in dialect the team's own categories", async () => {
    const context = await contextWith({
      config: { dialect: 'go-changelog', note: { categories: ['feature', 'bug'] } },
    });
    const rulesFor = (type: string) => rulesIn(`\`\`\`release-note:${type}\nadded a cap\n\`\`\``, context);
    expect([rulesFor('feature'), rulesFor('enhancement')]).toEqual([[], ['note-category']]);
  });
});
