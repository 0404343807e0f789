import { describe, expect, it } from 'vitest';
import type { Context } from '../../../server/src/analysis/context';
import { complete } from '../../../server/src/assist/completion/complete';
import { placeForNote } from '../../../server/src/assist/snippets/insert-note';
import { withFirstStopOnly, withoutStops } from '../../../server/src/assist/snippets/syntax';
import { placeSnippet, snippetsFor } from '../../../server/src/assist/snippets/snippets';
import { applyEdits, replace } from '../../../server/src/text/edits';
import { block, described, draft, findings, NOTE } from '../../support/drafts';
import { SnippetForm } from '../../support/snippet-form';
import { contextWith, HOMES } from '../../support/profiles';

const noteProblems = (text: string, context: Partial<Context>) =>
  findings(text, context).filter(({ group, severity }) => group === 'note' && severity !== 'info');

/** `‸` marks the cursor. */
function withSnippet(name: string, marked: string) {
  const description = described(marked.replace('‸', ''));
  const snippet = snippetsFor(description).find((it) => it.name === name);
  if (!snippet) throw new Error(`${name} is not listed`);
  const edit = placeSnippet(description, snippet, marked.indexOf('‸'));
  return applyEdits(description.draft.text, [replace(edit, withoutStops(edit.text))]);
}

function withNote(text: string, context: Partial<Context> = {}) {
  const { span, snippet = '' } = placeForNote(described(text, context));
  return applyEdits(text, [replace(span, snippet)]);
}

describe.each(HOMES.filter(({ dialect }) => dialect.note))('in the $dialect.id dialect', ({ repository }) => {
  it("each note snippet, once filled in, passes the project's check", async () => {
    const context = await contextWith({ repository });
    const snippets = snippetsFor(described('', context)).filter(({ edit }) => edit);
    expect(snippets).not.toEqual([]);
    for (const { name, body } of snippets) {
      const { text } = new SnippetForm(body, context).answerAll(name === 'none');
      const { blockers, draft } = described(text, context);
      expect([noteProblems(text, context), blockers.filter(({ topic }) => topic === 'note')], text).toEqual([[], []]);
      expect(
        draft.notes.map(({ saysNone }) => saysNone),
        text,
      ).toEqual([name === 'none']);
    }
  });

  it('every category and verb that is offered first passes it too', async () => {
    const context = await contextWith({ repository });
    const start = () => new SnippetForm(withNote('Frees gadgets.\n', context), context);
    // These name a resource, which a plain answer does not.
    for (const label of start().offered.filter((it) => !it.startsWith('new-'))) {
      const { text } = start().pick(label).answerAll();
      expect(
        noteProblems(text, context).filter(({ severity }) => severity === 'error'),
        text,
      ).toEqual([]);
    }
  });

  it('"Insert Release Note" twice leaves one place for the note', async () => {
    const context = await contextWith({ repository });
    const once = withoutStops(withNote('Frees gadgets.\n', context));
    expect(withoutStops(withNote(once, context))).toBe(once);
  });
});

it.each([
  ['kubernetes/kubernetes', block('no‸'), ['NONE']],
  ['kubernetes/kubernetes', block('Fixed a‸'), []],
  ['kubernetes/kubernetes', block('Fixed a leak.\nN‸'), []],
  ['kubernetes/kubernetes', block('‸Fixed a leak.'), []],
  ['prometheus/prometheus', '```release-notes\n[B‸]\n```', ['[BUGFIX]']],
  ['prometheus/prometheus', '```release-notes\nbug‸\n```', ['BUGFIX']],
  ['prometheus/prometheus', '```release-notes\n[PERF] Im‸\n```', ['Improve']],
  ['prometheus/prometheus', '```release-notes\n[PERF] Cache it.\nN‸\n```', []],
  ['falcosecurity/falco', block('n‸'), ['NONE', 'new:']],
  ['googlecloudplatform/magic-modules', '```release-note:e‸\n\n```', ['enhancement']],
  ['googlecloudplatform/magic-modules', '```release-note:bug\n‸\n```', ['service: …']],
  ['gardener/gardener', '```bugfix d‸\n\n```', ['developer', 'dependency']],
  ['gardener/gardener', '```fe‸ user\n\n```', ['feature']],
  ['electron/electron', 'Notes: n‸', ['none']],
  ['electron/electron', 'Notes: Fixed it.\n\nF‸', []],
  ['zed-industries/zed', 'Release Notes:\n\n- N‸', ['N/A']],
  ['facebook/react-native', '## Changelog:\n\n[IOS] [F‸', ['[FIXED]']],
  ['clickhouse/clickhouse', '### Changelog category\n- Perf‸\n\n### Changelog entry\n', ['Performance Improvement']],
  ['prestodb/presto', '```\n== RELEASE NOTES ==\n\nno‸\n```', ['NO RELEASE NOTE']],
  ['redpanda-data/redpanda', '## Release Notes\n\n### B‸', ['### Bug Fixes']],
])('for %s, %j offers %j', async (repository, marked, labels) => {
  const description = described(marked.replace('‸', ''), await contextWith({ repository }));
  expect(complete(description, marked.indexOf('‸')).suggestions.map(({ label }) => label)).toEqual(labels);
});

describe('"Insert Release Note"', () => {
  it('ends inside the block, and adds no period', () => {
    expect(withNote(block(''))).toBe(block('${1}$0'));
  });

  it.each([
    [`\`\`\`Release Notes\n${NOTE}\n\`\`\``, `\${1:${NOTE}}$0`],
    [`~~~release-note\n${NOTE}\n~~~`, `\${1:${NOTE}}$0`],
    [`\`\`\`release-note\n${NOTE}`, `\${1:${NOTE}}$0`],
    ['```release-note Costs $5.```', '${1:Costs \\$5.}$0'],
    ['~~~releasenote\n~~~', '${1}$0'],
    ['```release-note', '${1}$0'],
  ])('mends %j and selects its note', (wrong, selected) => {
    expect(withNote(draft({ note: wrong }))).toBe(draft({ note: block(selected) }));
  });

  it('mends a prefix', async () => {
    const context = await contextWith({ repository: 'electron/electron' });
    expect(withNote('**Notes:** Fixed it.', context)).toBe('Notes: ${1:Fixed it.}$0');
  });
});

describe('"Insert Snippet"', () => {
  it('lists the three notes in an empty block, and fills that block', () => {
    expect(
      snippetsFor(described(draft({ note: block('') })))
        .map(({ name }) => name)
        .slice(0, 3),
    ).toEqual(['release-note', 'none', 'action-required']);
    expect(withSnippet('none', draft({ note: block('‸') }))).toBe(draft({ note: block('NONE') }));
    expect(withSnippet('none', draft({ issues: '‸N/A', note: block('') }))).toBe(
      draft({ issues: 'N/A', note: block('NONE') }),
    );
  });

  it.each([
    ['Over here‸ and on.\nMore.\n', 'Over here and on.\n\nFixes #\n\nMore.\n'],
    ['<!--\n‸\n-->\n', '<!--\n\n-->\n\nFixes #\n'],
    ['A‸ <!-- b\nc -->\n', 'A <!-- b\nc -->\n\nFixes #\n'],
    ['```sh\n‸\n```\n', '```sh\n\n```\n\nFixes #\n'],
    ['A\n\n<!--\n‸', 'A\n\nFixes #\n\n<!--\n'],
    ['A\n\n    ‸\n', 'A\n\nFixes #\n'],
  ])('puts one where it works in %j', (marked, expected) => {
    expect(withSnippet('fixes', marked)).toBe(expected);
  });
});

it.each([
  ['a ${1:b \\$} c ${2:d}$0', 'a ${0:b \\$} c d'],
  ['${1}$0 costs \\$5', '$0 costs \\$5'],
  ['no stop', 'no stop'],
])('for the form, %j keeps only its first stop', (snippet, expected) => {
  expect(withFirstStopOnly(snippet)).toBe(expected);
});

describe('the words of a snippet', () => {
  const left = (text: string, context: Partial<Context> = {}) =>
    findings(text, context)
      .filter(({ message }) => /left from a snippet|as the whole note/.test(message))
      .map(({ marked, severity }) => `${severity}: ${marked}`);

  it.each(['action-required', 'cherry-pick', 'docs'])('are errors when %s is left as it is', (name) => {
    const body = snippetsFor(described('')).find((it) => it.name === name)?.body ?? '';
    const prompts = [...body.matchAll(/\$\{\d+:([^}]+)\}/g)].map(([, words]) => `error: ${String(words)}`);
    // A note gets one error at a time, and `Usage` is an answer.
    const expected = prompts.filter((it) => !/Usage|before upgrading/.test(it));
    expect([left(withoutStops(body)), expected.length > 0]).toEqual([expected, true]);
  });

  it.each([
    [
      draft({ note: block('ACTION REQUIRED: Removed a flag. What to do before upgrading.') }),
      'What to do before upgrading.',
    ],
    [draft({ note: block('Fixed ') }), 'Fixed'],
    [draft({ description: 'Frees gadgets.What changes, and why.' }), 'What changes, and why.'],
  ])('are an error in %j', (text, words) => {
    expect(left(text)).toEqual([`error: ${words}`]);
  });

  it('are found in a project without notes, and before a colon', async () => {
    expect(left('What changes, and why.', await contextWith({ repository: 'example/gadgets' }))).toHaveLength(1);
    const context = await contextWith({ repository: 'googlecloudplatform/magic-modules' });
    expect(left('```release-note:bug\nservice-name: fixed it\n```', context)).toEqual(['error: service-name']);
  });

  it.each([
    'This is what users will notice.',
    'Added what users will notice.',
    'What changed.',
    '<!-- What changes, and why. -->',
    'It said `What changes, and why.`',
  ])("are the author's own in %j", (description) => {
    expect(left(draft({ description }))).toEqual([]);
  });
});
