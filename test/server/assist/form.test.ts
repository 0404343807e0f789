import { describe, expect, it } from 'vitest';
import { DEFAULT_CONTEXT, type Context } from '../../../server/src/analysis/context';
import { complete } from '../../../server/src/assist/completion/complete';
import { fillTemplate } from '../../../server/src/assist/form/fill-template';
import { hintFor } from '../../../server/src/assist/form/hints';
import { isLeftToAnswer } from '../../../server/src/assist/form/stop';
import { stopAt, stopsIn } from '../../../server/src/assist/form/stops';
import { issueQueryAt } from '../../../server/src/assist/completion/issues';
import { withoutStops } from '../../../server/src/assist/snippets/syntax';
import { snippetsFor } from '../../../server/src/assist/snippets/snippets';
import { applyEdits, insert } from '../../../server/src/text/edits';
import { shift } from '../../../server/src/text/span';
import { block, crlf, described, draft, findings } from '../../support/drafts';
import { contextWith, HOMES } from '../../support/profiles';
import { SnippetForm } from '../../support/snippet-form';
import { kubernetesTemplate, SHAPES, TEMPLATES } from '../../support/templates';
import { draftFor, Typist, withCommits } from '../../support/typist';

/** The cursor's line at each stop after the one that it is in. */
async function linesAtStops(context: Context, text = draftFor(context)) {
  const typist = new Typist(context, text);
  const lines = [];
  for (
    let before = typist.marked;
    lines.length < 24 && (await typist.type('⇥')).marked !== before;
    before = typist.marked
  )
    lines.push(typist.line);
  return lines;
}

function stateOf(typist: Typist, context: Context) {
  const description = described(typist.text, context);
  const selection = shift(typist.selection, -description.excerpt.start);
  const offered = complete(description, selection.end).suggestions.map(({ label }) => label);
  return { stop: stopAt(description, selection), offered };
}

const IS_NONE = /^\W*(?:no(?:ne| release| ?t for)|n\/a|internal)/i;

/** Gives a plain answer at each stop, by keys alone. With `wantsNone`, the note says "no note" if that is offered. */
async function answerAll(context: Context, wantsNone = false) {
  const typist = await new Typist(context, draftFor(context, 'pool: free gadgets')).type('⇥');
  for (let count = 0; count < 24; count++, await typist.type('⇥')) {
    const { stop, offered } = stateOf(typist, context);
    if (!stop || stop.state === 'answered' || (stop.asks === 'text' && stop.isOptional && stop.state === 'empty'))
      continue;
    const none = wantsNone ? offered.find((label) => IS_NONE.test(label)) : undefined;
    const others = offered.filter((label) => !IS_NONE.test(label) && label !== 'ACTION REQUIRED');
    const choice = none ?? others.find((label) => /bug|fix/i.test(label)) ?? others[0];
    const isAfterWords = /(?:Fix(?:ed)? ‸|«what-changed»)/.test(typist.line ?? '');
    if (stop.asks === 'box') await typist.type('x');
    else if (stop.asks === 'issue') await typist.type('77');
    else if (isAfterWords) await typist.type('a leak in the gadget cache.');
    else if (typist.line?.includes('»: ')) await typist.type('gadgets');
    else if (stop.asks !== 'text' && choice !== undefined) await typist.type(choice.replace(/(?<=..).$|: …$/, ''));
    else await typist.type(stop.asks === 'label' ? 'gadgets' : 'Idle gadgets no longer leak.');
  }
  return typist.text;
}

function expectClear(text: string, context: Context) {
  const description = described(text, context);
  expect(
    findings(text, context).filter(({ severity }) => severity !== 'info'),
    text,
  ).toEqual([]);
  expect([description.blockers, stopsIn(description).filter(isLeftToAnswer)], text).toEqual([[], []]);
}

const TESTS_BOX = 'Tests <!-- At least one of them must be included. -->\n\n- [x] Unit test';
const ISSUE_LINE = `Issue Number: close #xxx\n\n${TESTS_BOX}\n\n${block('')}\n`;

describe('a new description', () => {
  it('stops at every question, and chooses no answer', () => {
    expect(described(draftFor(DEFAULT_CONTEXT)).outcome).toMatchObject({ labels: [], note: '' });
    const description = described(draftFor(DEFAULT_CONTEXT));
    expect(stopsIn(description).map((stop) => hintFor(description, stop))).toEqual([
      '',
      'Type a label, or pick one with ↓',
      'Type a label, or pick one with ↓',
      'What changes, and why?',
      "An issue's number, or N/A",
      'Optional',
      'The release note, or NONE',
      'Optional',
    ]);
  });

  it('stops at what the commits say too, and selects it', async () => {
    const context = withCommits(DEFAULT_CONTEXT, `Free gadgets\n\n/kind bug\nFixes #77\n\n${block('NONE')}`);
    const lines = ['/kind «bug»', '/sig ‸', '«Free gadgets»', 'Fixes #«77»', '‸', '«NONE»', '‸'];
    expect(await linesAtStops(context)).toEqual(lines);
  });

  it('asks for no label that the OWNERS files give', () => {
    const owners = { labels: [{ label: 'sig/node', file: 'OWNERS' }], approvers: [], reviewers: [] };
    expect(draftFor({ ...DEFAULT_CONTEXT, owners })).not.toContain('/sig');
  });

  it('offers NONE and action required beside the verbs, and NONE is then the whole note', async () => {
    const typist = await new Typist(DEFAULT_CONTEXT).type('⇥⇥⇥⇥⇥⇥');
    const verbs = ['Added', 'Changed', 'Fixed', 'Deprecated', 'Removed', 'Graduated'];
    expect(stateOf(typist, DEFAULT_CONTEXT).offered).toEqual(['NONE', ...verbs, 'ACTION REQUIRED']);
    expect(described((await typist.type('no⇥')).text).outcome.noteLabel).toBe('release-note-none');
  });

  it('offers keyword lines for a bare number', async () => {
    const typist = await new Typist(DEFAULT_CONTEXT).type('⇥⇥⇥⇥77');
    expect(stateOf(typist, DEFAULT_CONTEXT).offered).toEqual(['Fixes #77', 'Related to #77']);
  });

  it.each(['#Kubelet eviction', '#kubelet eviction'])('searches for the issue of %s', (typed) => {
    const text = draft({ issues: typed });
    const query = issueQueryAt(described(text), text.indexOf(typed) + typed.length);
    expect(query).toMatchObject({ query: typed.slice(1), isAnswer: true, keyword: 'Fixes ' });
  });

  it("keeps snippet syntax in the template's and the commits' text as text", async () => {
    const comment = '<!-- ${1:a} $0 \\} -->';
    const context = await contextWith({ template: `${comment}\n\n${block('')}\n` });
    const message = 'Expand $HOME, ${2|a,b|} and C:\\$x\\';
    expect(draftFor(withCommits(context, message), '')).toBe(`PR title: \n\n${fillTemplate(context, [message])}`);
    expect(withoutStops(snippetsFor(described('', context))[0]?.body ?? '')).toContain(comment);
  });

  it("keeps a commit's own reminders, and stops at them", async () => {
    const message = `Free gadgets\n\n/kind bug\n/sig node\n\n${block('TBD after review')}`;
    expect(await linesAtStops(withCommits(DEFAULT_CONTEXT, message))).toContain('«TBD after review»');
  });

  it.each(Object.entries({ ...TEMPLATES, ...SHAPES }))(
    'ends clear under a template shaped like %s',
    async (_, template) => {
      for (const text of [template, crlf(template)]) {
        const context = await contextWith({ template: text });
        expectClear(await answerAll(context), context);
      }
    },
  );

  it.each([
    ['a bare command', TEMPLATES.certManager, ['‸', '/kind ‸', '‸']],
    [
      'a sample number',
      TEMPLATES.cilium,
      ['- [« »] Each commit has a `Fixes: #XXX` line if it has an issue.', '‸', 'Fixes: #‸', '‸'],
    ],
    [
      'optional questions',
      '## Summary\n\n## Test plan\n\n## Screenshots\n<!-- If there are any. -->\n',
      ['‸', '‸', '‸'],
    ],
    ['a table', SHAPES.table, ['| Bug fix? | «yes/no»', '| Issues | Fix #‸ <!-- if any -->', '| Licence | «MIT»', '‸']],
    ['empty bullets', '## Changes\n-\n-\n\n## Notes\nN/A\n', ['- «\n-»', '«N/A»']],
  ])('has the stops of a template with %s', async (_, template, stops) => {
    expect(await linesAtStops(await contextWith({ template }))).toEqual(stops);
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
    for (const wantsNone of [false, true]) expectClear(await answerAll(context, wantsNone), context);
  });

  it('drops a commented sample only where a program would take it for the note', async () => {
    const template = `<!-- Such as:\n${block('NONE')}\n-->\n${block('')}\n`;
    const context = await contextWith({ repository: 'mattermost/mattermost', template });
    expectClear(await answerAll(context), context);
    expect(draftFor(await contextWith({ repository: 'knative/serving', template }))).toContain('NONE');
  });
});

describe.each(HOMES)('a new description in the $dialect.id dialect', ({ dialect, repository }) => {
  const showsForm = dialect.signs && repository.startsWith('example/') ? dialect.examples.right : undefined;
  // Its check needs a line that only its template has.
  const template = dialect.id === 'tidb' ? ISSUE_LINE : showsForm;

  it.each([false, true])('ends clear, also when "no note" is wanted: %s', async (wantsNone) => {
    const context = await contextWith({ repository, template });
    const text = await answerAll(context, wantsNone);
    expectClear(text, context);
    const hasNone = dialect.note?.none !== undefined || dialect.note?.categories?.some(({ none }) => none) === true;
    const notes = described(text, context).draft.notes.map(({ saysNone }) => saysNone);
    expect(notes).toEqual(dialect.note ? [wantsNone && hasNone] : []);
  });
});

describe('what is unanswered in any draft', () => {
  function marked(text: string, context: Partial<Context> = {}) {
    const open = stopsIn(described(text, context)).filter(isLeftToAnswer);
    const marks = open.flatMap(({ start, end }) =>
      start === end ? insert(start, '‸') : [insert(start, '«'), insert(end, '»')],
    );
    return applyEdits(text, marks);
  }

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

  it.each([
    ['an answer above the comment', '## Summary\n\n<!-- Why? -->\n', '## Summary\nIt leaked.\n<!-- Why? -->\n'],
    [
      'what a comment suggests',
      '## Summary\n<!-- Write:\nUpdates it.\n-->\n',
      '## Summary\n<!-- Write:\nUpdates it.\n-->\nUpdates it.\n',
    ],
    ['a link', 'Fixes #<number>\n', 'Fixes #[77](https://github.com/a/b/issues/77)\n\nFrees gadgets.\n'],
    ['a deleted section', '## Summary\n\n## Test plan\n', '## Summary\n\nIt leaked.\n'],
  ])('does not include %s', async (_, template, text) => {
    expect(marked(text, await contextWith({ template }))).toBe(text);
  });

  it('includes a list of boxes until one is ticked, unless it is for reviewers', async () => {
    const template = '## Checklist\n- [ ] One\n- [ ] Two\n\n## For the reviewer\n- [ ] Three\n- [ ] Four\n';
    const context = await contextWith({ template });
    const text = `Frees gadgets.\n\n${template}`;
    expect(marked(text, context)).toBe(text.replace('[ ] One', '[« »] One'));
    expect(marked(text.replace('[ ] Two', '[x] Two'), context)).not.toContain('«');
  });

  it('offers whole commands where the kind is missing', () => {
    const form = new SnippetForm(draft({ commands: '${1}' }));
    expect(described(form.pick('/kind cleanup').text).outcome.labels).toEqual(['kind/cleanup']);
  });
});

describe('a draft that was not started as a form', () => {
  it('gets room for each answer when the cursor comes to it', async () => {
    const context = await contextWith({ template: '## Summary\n## Test plan\n<!-- How? -->\n---\n' });
    const { text } = await new Typist(context, `‸${context.profile.template}`).type('⇥Frees.⇥By hand.');
    expect(text).toBe('## Summary\n\nFrees.\n\n## Test plan\n<!-- How? -->\n\nBy hand.\n\n---\n');
  });

  it("has the same stops in gh's copy of the template, and in a snippet's", async () => {
    const context = await contextWith({ repository: 'kubernetes/kubernetes', template: kubernetesTemplate('Fixes #') });
    const lines = await linesAtStops(context);
    const fromSnippet = withoutStops(snippetsFor(described('', context))[0]?.body ?? '');
    for (const text of [context.profile.template, fromSnippet])
      expect(await linesAtStops(context, `‸${text}`)).toEqual(lines);
  });

  it('has a stop at every answer of an open pull request, and none of them changes', async () => {
    const pull = { repository: 'kubernetes/kubernetes', number: 1, title: 'Free', body: draft(), labels: [] };
    const context = { ...DEFAULT_CONTEXT, pull } as unknown as Context;
    const typist = new Typist(context, `PR title: Free\n\n${draft()}`);
    expect((await linesAtStops(context, typist.text)).slice(0, 3)).toEqual([
      '/kind «bug»',
      '/sig «node»',
      'Frees gadgets when their owner goes away.‸',
    ]);
    expect((await typist.type('⇥'.repeat(9))).text).toBe(`PR title: Free\n\n${draft()}`);
  });

  it('goes to the next question that is left, and then starts again', async () => {
    const typist = new Typist(DEFAULT_CONTEXT, `‸${draft({ commands: '/kind \n/sig node', note: block('TBD') })}`);
    const lines = [];
    for (let count = 0; count < 3; count++) lines.push((await typist.pressFormKey('unanswered')).line);
    expect(lines).toEqual(['/kind ‸', '«TBD»', '/kind ‸']);
  });
});

describe('Tab', () => {
  const pressed = async (description: string, keys = '⇥') => {
    const { marked } = await new Typist(DEFAULT_CONTEXT, draft({ description })).type(keys);
    return /why we need it:\n\n([^]*)\n\n#### Which/.exec(marked)?.[1];
  };

  it.each([
    ['at the start of an item', '- One\n‸- Two', '- One\n  ‸- Two'],
    ["before an item's words", '1. One\n2. ‸Two', '1. One\n  2. ‸Two'],
    ['below an item', '- One\n‸', '- One\n  ‸'],
    ['in a code block', '```go\nif x {\n‸return\n```', '```go\nif x {\n  ‸return\n```'],
    ['to the next column', '```\nx‸y\n```', '```\nx ‸y\n```'],
    ['on selected lines', 'Run:\n\n«one\ntwo»', 'Run:\n\n  «one\n  two»'],
  ])('indents %s', async (_, before, after) => {
    expect(await pressed(before)).toBe(after);
  });

  it.each([
    ['- One\n  - ‸Two', '- One\n- ‸Two'],
    ['```\n    x‸\n```', '```\n  x‸\n```'],
  ])('with Shift, outdents %j', async (before, after) => {
    expect(await pressed(before, '⇤')).toBe(after);
  });

  it.each(['- One\n- Two‸', '```\ncode\n```‸', 'In the ‸middle', '- [ ] My own ‸task\n- [ ] Another'])(
    'goes on from %j',
    async (before) => {
      expect(await pressed(before)).toBe(before.replace('‸', ''));
    },
  );

  it('goes on from below an item when it is pressed again', async () => {
    expect(await pressed('- One\n‸', '⇥⇥')).toBe('- One');
  });

  it('completes a command in prose, and stays', async () => {
    expect(await pressed('Frees.\n\n/hol‸')).toBe('Frees.\n\n/hold‸');
  });

  it('ticks no box, and mends one that a click and a letter have damaged', async () => {
    const context = await contextWith({ template: SHAPES.noHeadings });
    expect((await new Typist(context).type('⇥⇥⇥⇥⇥⇥')).text).toBe(draftFor(context));
    const { text } = await new Typist(context, draftFor(context).replace('[ ]', '[‸ ]')).type('x⇥x⇥⇤ ');
    expect(text).toContain('- [ ] I signed the agreement.\n- [x] The tests pass.');
  });

  it.each([
    ['alone', 'Fixes #\n\n## Summary\n', '\n\nNo related issue.\n\n## Summary'],
    ['after a label', 'Issue: #\n\n## Summary\n', '\n\nIssue: N/A\n'],
    ['under a heading', '## Related issue\n- Closes #NNN.\n\n## Summary\n', '\n- N/A.\n'],
  ])('says that there is no issue, in a slot that stands %s', async (_, template, expected) => {
    const typist = await new Typist(await contextWith({ template })).type('⇥n⇥');
    expect(typist.text).toContain(expected);
    expect((await typist.type('⇤77⇥')).text).toMatch(/#77\.?\n\n## Summary/);
  });
});
