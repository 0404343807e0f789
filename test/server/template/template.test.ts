import { describe, expect, it } from 'vitest';
import { fillTemplate } from '../../../server/src/assist/form/fill-template';
import { stopsIn } from '../../../server/src/assist/form/stops';
import { templateOf } from '../../../server/src/template/template';
import { applyEdits } from '../../../server/src/text/edits';
import { block, crlf, described, findings } from '../../support/drafts';
import { growth } from '../../support/growth';
import { contextWith } from '../../support/profiles';
import { kubernetesTemplate, SHAPES } from '../../support/templates';

/** `!` marks the questions that take the commits' text and issues, and `?` an optional one. */
async function questionsOf(template: string, repository?: string) {
  const { questions } = templateOf((await contextWith({ template, repository })).profile);
  return questions.slice(1).map(({ kind, role, isOptional, sample }) => {
    const words = sample === '' ? '' : ` ${sample.split('\n')[0] ?? ''}`;
    return `${kind}${role ? '!' : ''}${isOptional ? '?' : ''}${words}`;
  });
}

describe('the questions of a template', () => {
  it.each([
    ['comments above headings', SHAPES.commentsAbove, ['text!', 'issue! Fixes #', 'text', 'boxes']],
    [
      'visible instructions',
      SHAPES.instructions,
      [
        'text! - Describe the aim of this change.',
        'text > Please explain your approach',
        'text - Did you try it? How?',
      ],
    ],
    [
      'bold labels',
      SHAPES.boldLabels,
      ['issue! _Link to the issues that this closes_', 'text! <Describe what changes.>', 'text', 'boxes'],
    ],
    [
      'no headings',
      SHAPES.noHeadings,
      [
        'text! *Replace this paragraph with an account of your change.*',
        'issue! *List the issues that it closes.*',
        'boxes',
      ],
    ],
    ['an issue in a checklist', SHAPES.issueInChecklist, ['text!', 'boxes', 'issue! closes #xxxx', 'boxes']],
    ['fields', SHAPES.fields, ['text!', 'text', 'issue! #']],
    ['a table', SHAPES.table, ['text yes/no', 'issue! Fix #...', 'text?', 'text!']],
    ['questions in a list', SHAPES.questions, ['text!', 'text', 'text?']],
    ['another language', '## Beschreibung\n\n## Tests\n', ['text!', 'text']],
    ['only a test plan', '## Test plan\n', ['text!', 'text']],
    ['a notice', '## Summary\n\n## Licence\nYour work is shared under ours.\n', ['text!']],
    ['an optional parent', '## Summary\n\n## Screenshots\n\n### Before\n\n### After\n', ['text!', 'text?', 'text?']],
    ['emoji in headings', '## :memo: Description\n\n## :bulb: Why? ##\n', ['text!', 'text']],
    ['only the issue under its question', '## What does it solve?\n\nCloses #\n', ['text!', 'issue! Closes #']],
    ['a policy', '## Our policy\n\nWe read every change.\n\n## Reminders\n- Add notes on the changes.\n', ['text!']],
    ['a preset issue', '## Summary\n\nIssue Number: N/A\n', ['text!', 'issue!']],
    [
      'a question below boxes',
      '## Summary\n\n## Does it break?\n- [ ] Yes\n- [ ] No\n\n<!-- If so, explain how. -->\n',
      ['text!', 'boxes', 'text?'],
    ],
    ['a block to fill', '## Summary\n\n## Example\n```yaml\n# Yours\n\n```\n', ['text!', 'text?']],
    [
      'a comment to replace',
      'Tried: <where>\n\n<!-- Replace this by a description of your work. -->\n',
      ['text <where>', 'text!'],
    ],
    ['nothing but advice', '<!-- Thank you! -->\n', ['text!']],
  ])('with %s', async (_, template, expected) => {
    expect(await questionsOf(template)).toEqual(expected);
    expect(await questionsOf(crlf(template))).toEqual(expected);
  });

  it("in Kubernetes' shape", async () => {
    const expected = ['label', 'text!', 'issue!', 'text?', 'note', 'text?'];
    expect(await questionsOf(kubernetesTemplate(), 'kubernetes/kubernetes')).toEqual(expected);
  });

  it('have the comment above their heading for guidance', async () => {
    const { questions } = templateOf((await contextWith({ template: SHAPES.commentsAbove })).profile);
    const guidance = ['Say what was wrong.', 'Its number, if there is one.', 'Explain how you tried it.'];
    expect(questions.slice(1, 4).map((question) => question.guidance)).toEqual(guidance);
  });

  it('are read once, however often the profile is copied', async () => {
    const { profile } = await contextWith({ template: crlf(SHAPES.fields) });
    expect(templateOf({ ...profile })).toBe(templateOf(profile));
  });
});

describe("a commit's text and issue", () => {
  const TEXT = 'Free gadgets\n\nThey leaked.';

  it.each([
    [
      SHAPES.commentsAbove,
      `#### Description\n\n${TEXT}\n\n<!-- Its number, if there is one. -->\n#### Tracking issue\nFixes #77\n`,
    ],
    [SHAPES.instructions, `# Aim\n\n${TEXT}\n\nFixes #77\n\n## Approach`],
    [SHAPES.boldLabels, `**Links**\nFixes #77\n\n**Summary:** ${TEXT}\n\n**Tried on**`],
    [SHAPES.noHeadings, `${TEXT}\n\nFixes #77\n\nBefore you send it`],
    [SHAPES.issueInChecklist, `${TEXT}\n\n- [ ] closes #77 (put the number`],
    [SHAPES.fields, `Description: ${TEXT}\nRisk level:\nIssue: Fixes #77\n`],
    [
      SHAPES.table,
      `| Issues | Fix #77 <!-- if any -->\n| Licence | MIT\n\n<!--\nReplace this comment with a description of the change.\n-->\n\n${TEXT}\n`,
    ],
    ['Resolves #<number> 🎉\n\n## Test plan\n', `Resolves #77 🎉\n\n${TEXT}\n\n## Test plan`],
    [
      '## Issue\n_Link the issue here._\n\nCloses #\n\n## Summary\n',
      `## Issue\n\nCloses #77\n\n## Summary\n\n${TEXT}\n`,
    ],
  ])('go where %j asks for them', async (template, expected) => {
    expect(fillTemplate(await contextWith({ template }), [`${TEXT}\n\nFixes #77`])).toContain(expected);
  });
});

describe('visible text of a template', () => {
  async function reported(line: string, below = '') {
    const template = `## Details\n\n${line}\n${below}`;
    const found = findings(`Frees gadgets.\n\n${template}`, await contextWith({ template }));
    return found.filter(({ rule }) => rule === 'template-leftover').map(({ marked }) => marked);
  }

  it.each([
    'Describe your change here.',
    '_Please give a short summary._',
    '> If it applies, add screenshots of the result',
    '[What you changed]',
    'A clear and concise description of the problem.',
    '**Replace this text with your own.**',
    'Write what a reviewer needs to know,\nin as many lines as it takes.',
    '- Did you try it?\n- Where?',
    'Read the guide.\n\nDelete these instructions before you send it.',
    'Fixes #123',
  ])('is reported while it instructs: %j', async (line) => {
    expect(await reported(line)).toEqual([line]);
  });

  it.each([
    ['- [ ] Describe the change in the manual.'],
    ['- [ ] Tests pass.\n  Explain here if they do not.'],
    ['By sending this, I confirm that my work may be used under the licence.'],
    ['Please make sure that you have read the guide.'],
    ['Please add tests for your changes.'],
    ['Add an entry to the changelog.'],
    ['> [!NOTE]\n> Describe large changes in an issue first.'],
    ['Please list the platforms that you tried:', '- [ ] Linux\n'],
    ['Do not delete this text.'],
    ['How did you try it?'],
    ['[guide]: https://example.com/guide'],
    ['N/A'],
  ])('is never reported if it may stay: %j', async (line, below = '') => {
    expect(await reported(line, below)).toEqual([]);
  });

  it('is not reported where its questions have answers below them', async () => {
    const text =
      '# Aim\n\nPools.\n\n## Trials\n\n- Did you try it? How?\n  By hand.\n- Is anything left to try?\n  No.\n';
    expect(findings(text, await contextWith({ template: SHAPES.instructions }))).toEqual([]);
  });

  it('is reported beside an answer, and its fix removes nothing else', async () => {
    const context = await contextWith({ template: SHAPES.instructions });
    const text = '# Aim\n\n- Describe the aim of this change.\n- Frees gadgets.\n\n## Approach\n\nA pool.\n';
    const [finding, another] = findings(text, context).filter(({ rule }) => rule === 'template-leftover');
    const fixed = applyEdits(text, finding?.fixes[0]?.edits ?? []);
    expect([fixed, another]).toEqual([text.replace('- Describe the aim of this change.\n', ''), undefined]);
  });
});

describe('"Insert the missing sections"', () => {
  const TEMPLATE = [
    '## What type of PR is this?\n\n/kind cleanup',
    '<!-- Why? -->\n## Description\n\n_Describe the change._',
    '## Checklist\n<!-- Tick them. -->\n- [ ] Tests',
    `## Release note\n\n${block('NONE')}\n`,
  ].join('\n\n');

  async function missingIn(text: string) {
    const finding = findings(text, await contextWith({ template: TEMPLATE })).find(
      ({ rule }) => rule === 'section-missing',
    );
    return { message: finding?.message, fixed: applyEdits(text, finding?.fixes[0]?.edits ?? []) };
  }

  it('brings their guidance and boxes, and answers none of them', async () => {
    const { fixed } = await missingIn('');
    expect(fixed).toBe(TEMPLATE.replace('\n\n/kind cleanup', '').replace('NONE', ''));
  });

  it("does not ask for the note's heading where its block is there", async () => {
    const { message, fixed } = await missingIn(
      `## Mine\n\nFrees gadgets.\n\n${block('NONE').replace('release-note', 'releasenote')}\n`,
    );
    expect(message).toMatch(/What type of PR/);
    expect(`${message ?? ''} ${fixed}`).not.toContain('Release note');
  });
});

it.each(['- [ ] closes #1\n', 'Fixes #\n', '**Links**\n', '<!-- Why? -->\n', '\n'])(
  'finds the stops in linear time in a draft that repeats %j',
  async (unit) => {
    const template = `${SHAPES.issueInChecklist}\n${SHAPES.boldLabels}`;
    const context = await contextWith({ template });
    const draftOf = (size: number) => unit.repeat(size / unit.length) + template;
    expect(growth((text) => stopsIn(described(text, context)), draftOf)).toBe('linear');
  },
);
