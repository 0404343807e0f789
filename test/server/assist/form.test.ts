import { describe, expect, it } from 'vitest';
import type { Context } from '../../../server/src/analysis/context';
import { blanksIn } from '../../../server/src/assist/blanks';
import { fillTemplate } from '../../../server/src/assist/fill-template';
import { newForm } from '../../../server/src/assist/form';
import { shift } from '../../../server/src/text/span';
import { findTitleLine } from '../../../common/title-line';
import { DEFAULT_CONTEXT } from '../../../server/src/analysis/context';
import { applyEdits, insert } from '../../../server/src/text/edits';
import { block, crlf, described, draft, findings } from '../../support/drafts';
import { Form } from '../../support/form';
import { contextWith, HOMES } from '../../support/profiles';
import { TEMPLATES } from '../../support/templates';

/** Without its title, which typing.test.ts covers. */
function formFor(context: Context, ...messages: string[]) {
  const { text, stops } = newForm({ title: '', text: fillTemplate(context, messages) }, context);
  const start = findTitleLine(text)?.bodyStart ?? 0;
  return new Form({ text: text.slice(start), stops: stops.slice(1).map((it) => shift(it, -start)) }, context);
}

function stopsOf(form: Form) {
  const lines = [];
  for (; !form.isDone; form.tab()) lines.push(form.line);
  return lines;
}

function expectClear(text: string, context: Context) {
  const description = described(text, context);
  expect(findings(text, context).filter(({ severity }) => severity !== 'info')).toEqual([]);
  expect([description.blockers, blanksIn(description)]).toEqual([[], []]);
}

const TESTS_BOX = 'Tests <!-- At least one of them must be included. -->\n\n- [x] Unit test';
const ISSUE_LINE = `Issue Number: close #xxx\n\n${TESTS_BOX}\n\n${block('')}\n`;

describe('a new description', () => {
  it('stops at the kind, the SIG, the description, the issue and the note, and chooses none of them', () => {
    const form = formFor(DEFAULT_CONTEXT);
    expect(described(form.text).outcome).toMatchObject({ labels: [], note: '' });
    expect(stopsOf(form)).toEqual(['/kind ‸', '/sig ‸', 'What changes, and why.‸', '‸', '‸']);
  });

  it('skips what the commits and the OWNERS files say', () => {
    expect(stopsOf(formFor(DEFAULT_CONTEXT, 'Free gadgets\n\n/kind bug\nFixes #77'))).toEqual(['/sig ‸', '‸']);
    const owners = { labels: [{ label: 'sig/node', file: 'OWNERS' }], approvers: [], reviewers: [] };
    const message = `Free gadgets\n\n/kind bug\nFixes #77\n\n${block()}`;
    expect(stopsOf(formFor({ ...DEFAULT_CONTEXT, owners }, message))).toEqual([]);
  });

  it('offers NONE and action required beside the verbs, and NONE is then the whole note', () => {
    const form = formFor(DEFAULT_CONTEXT).pick('bug').pick('node').type('Frees gadgets.').tab().pick('N/A');
    expect(form.offered).toEqual([
      'NONE',
      'Added',
      'Changed',
      'Fixed',
      'Deprecated',
      'Removed',
      'Graduated',
      'ACTION REQUIRED',
    ]);
    expect(described(form.type('NONE').text).outcome.noteLabel).toBe('release-note-none');
  });

  it('makes a keyword line of a bare number', () => {
    const form = formFor(DEFAULT_CONTEXT).tab().tab().tab().type('77');
    expect(form.offered).toEqual(['Fixes #77', 'Related to #77']);
  });

  it("keeps snippet syntax in the template's and the commits' text as text", async () => {
    const context = await contextWith({ template: `<!-- \${1:a} $0 \\} -->\n\n${block('')}\n` });
    const message = 'Expand $HOME, ${2|a,b|} and C:\\$x\\';
    expect(formFor(context, message).text).toBe(fillTemplate(context, [message]));
  });

  it("keeps a commit's own reminders, and stops at them", () => {
    const form = formFor(
      DEFAULT_CONTEXT,
      `Free gadgets\n\n/kind bug\n/sig node\nFixes #later\n\n${block('TBD after review')}`,
    );
    expect(stopsOf(form)).toEqual(['Fixes #later‸', 'TBD after review‸']);
  });

  it.each(Object.entries(TEMPLATES))('ends clear in a template shaped like that of %s', async (_, template) => {
    for (const text of [template, crlf(template)]) {
      const context = await contextWith({ template: text });
      expectClear(formFor(context).answerAll().text, context);
    }
  });

  it.each([
    ['a bare command', TEMPLATES.certManager, ['What changes, and why.‸', '/kind ‸', '‸']],
    ['a sample number', TEMPLATES.cilium, ['What changes, and why.‸', 'Fixes: #‸', '‸']],
    [
      'questions of its own',
      '## Summary\n\n## Test plan\n\n## Screenshots\n<!-- If there are any. -->\n',
      ['What changes, and why.‸', '‸'],
    ],
  ])('has the stops of a template with %s', async (_, template, stops) => {
    expect(stopsOf(formFor(await contextWith({ template })))).toEqual(stops);
  });

  it("writes the commits' issues on the line where a check looks for them", async () => {
    const context = await contextWith({ repository: 'pingcap/tidb', template: ISSUE_LINE });
    expect(fillTemplate(context, ['Free gadgets\n\nFixes #77\nSee #78'])).toContain(
      'Issue Number: close #77, ref #78\n',
    );
  });

  it("keeps one of a template's two blocks", async () => {
    const template =
      '```\n== RELEASE NOTES ==\n\nGeneral Changes\n* ...\n* ...\n```\n\nOr else:\n\n```\n== NO RELEASE NOTE ==\n```\n';
    const context = await contextWith({ repository: 'prestodb/presto', template });
    const note = '```\n== RELEASE NOTES ==\n\nSPI Changes\n* Fix a leak.\n```';
    expect(fillTemplate(context, [`Free gadgets\n\n${note}`]).trim()).toBe(`Free gadgets\n\n${note}`);
    for (const wantsNone of [false, true]) expectClear(formFor(context).answerAll(wantsNone).text, context);
  });

  it('drops a commented sample only where a program would take it for the note', async () => {
    const template = `<!-- Such as:\n${block('NONE')}\n-->\n${block('')}\n`;
    const context = await contextWith({ repository: 'mattermost/mattermost', template });
    expectClear(formFor(context).answerAll().text, context);
    expect(formFor(await contextWith({ repository: 'knative/serving', template })).text).toContain('NONE');
  });
});

describe.each(HOMES)('a new description in the $dialect.id dialect', ({ dialect, repository }) => {
  // Its check needs a line that only its template has.
  const template =
    dialect.id === 'tidb'
      ? ISSUE_LINE
      : dialect.signs && repository.startsWith('example/')
        ? dialect.examples.right
        : undefined;

  it.each([false, true])('ends clear, also when "no note" is wanted: %s', async (wantsNone) => {
    const context = await contextWith({ repository, template });
    const { text } = formFor(context).answerAll(wantsNone);
    expectClear(text, context);
    const hasNone = dialect.note?.none !== undefined || dialect.note?.categories?.some(({ none }) => none) === true;
    expect(described(text, context).draft.notes.map(({ saysNone }) => saysNone)).toEqual(
      dialect.note ? [wantsNone && hasNone] : [],
    );
  });
});

describe('what is unanswered in any draft', () => {
  const marked = (text: string, context: Partial<Context> = {}) =>
    applyEdits(
      text,
      blanksIn(described(text, context)).flatMap(({ span: { start, end } }) =>
        start === end ? insert(start, '‸') : [insert(start, '«'), insert(end, '»')],
      ),
    );

  it.each([
    draft(),
    draft({ issues: 'N/A', note: block('NONE') }),
    draft({ issues: 'Fixes #N/A' }),
    draft({ commands: '/kind ‸\n/sig node' }),
    draft({ description: '‸', issues: '‸', note: block('‸') }),
    draft({ description: '«What changes, and why.»', issues: 'Fixes #«xxx»', note: block('«TBD»') }),
    crlf(draft({ description: '‸', issues: 'Fixes #‸', note: block('‸') })),
    draft({ note: '‸' }),
    `Automatic merge from submit-queue\n\nFree gadgets\n\n${block('')}`,
  ])('is marked in %j', (expected) => {
    expect(marked(expected.replace(/[‸«»]/g, ''))).toBe(expected);
  });

  it.each([
    ['electron/electron', 'Frees gadgets.\n\nNotes: ‸<!-- One line. -->'],
    ['zed-industries/zed', 'Frees gadgets.\n\nRelease Notes:\n\n- ‸'],
    ['prometheus/prometheus', 'Frees gadgets.\n\n```release-notes\n[BUGFIX] ‸\n```'],
    ['facebook/react-native', 'Frees gadgets.\n\n## Changelog:\n\n‸\n'],
    [
      'clickhouse/clickhouse',
      'Frees gadgets.\n\n### Changelog category\n- «New Feature\n- Improvement»\n\n### Changelog entry\n«...»',
    ],
  ])('is marked in a draft for %s', async (repository, expected) => {
    expect(marked(expected.replace(/[‸«»]/g, ''), await contextWith({ repository }))).toBe(expected);
  });

  it('offers whole commands where the kind is missing', () => {
    const form = new Form(draft({ commands: '${1}' }));
    expect(described(form.pick('/kind cleanup').text).outcome.labels).toEqual(['kind/cleanup']);
  });
});

describe('a template with sentences and no headings', () => {
  const SENTENCES = 'Welcome! Go through this list first:\n- [ ] The gadgets were tested\n\n';

  it.each(['<put_the_number_of_the_issue_here> 🎉', '[the number of the issue, if any]'])(
    'has stops for the description and for the issue in place of %s',
    async (sample) => {
      const context = await contextWith({ template: `${SENTENCES}Fixes #${sample}\n` });
      expect(stopsOf(formFor(context))).toEqual(['What changes, and why.‸', 'Fixes #‸']);
      const form = formFor(context, 'Free gadgets\n\nThey leaked.\n\nFixes #77');
      expect([form.text, form.isDone]).toEqual([`Free gadgets\n\nThey leaked.\n\n${SENTENCES}Fixes #77\n`, true]);
    },
  );

  it("does not take an author's link for a place to fill", async () => {
    const context = await contextWith({ template: SENTENCES });
    const text = `Frees gadgets.\n\n${SENTENCES}Fixes #[77](https://example.com/issues/77)\n`;
    expect(blanksIn(described(text, context))).toEqual([]);
  });
});

describe('a template with headings and lines to complete', () => {
  it.each([
    ['above', 'Ticket: <ticket link>\n\n## Summary\n\n## Test plan\n'],
    ['in', '## Summary\n\nThis PR fixes #[issue]\n\n## Test plan\n'],
    ['without', '## Ticket\n\nSee <ticket link>\n\n## Test plan\n'],
  ])('has a stop for the description when one stands %s its section', async (_, template) => {
    const context = await contextWith({ template });
    expect(stopsOf(formFor(context))).toEqual(['What changes, and why.‸', '‸']);
    expect(stopsOf(formFor(context, 'Free gadgets\n\nThey leaked.'))).toEqual(['‸']);
  });

  it('takes what a comment suggests for the answer once it stands outside', async () => {
    const template = '## Summary\n\n<!-- For an update, write:\nUpdates the dependencies.\n-->\n';
    const context = await contextWith({ template });
    expect(blanksIn(described(`${template}Updates the dependencies.\n`, context))).toEqual([]);
  });
});
