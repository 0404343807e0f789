import { describe, expect, it } from 'vitest';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { renderJson } from '../../../server/src/formats/krel/write-json';
import { renderMarkdown } from '../../../server/src/formats/krel/write-markdown';
import { applyChanges } from '../../../server/src/formats/krel/map/apply';
import { applyMaps } from '../../../server/src/formats/krel/sync';
import { growth } from '../../support/growth';
import {
  credit,
  drafts,
  edited,
  findings,
  LAYOUT,
  map,
  note,
  planOf,
  release,
  type Files,
} from '../../support/releases';

describe('rendering', () => {
  it("writes krel's Markdown", () => {
    const notes = [
      note(1, 'second.\nMore.', { action_required: true, sigs: ['node', 'api-machinery'] }),
      note(2, 'First.', { action_required: true }),
      note(3, 'Buried.', { action_required: true, kinds: ['cleanup', 'bug'], duplicate_kind: true }),
      note(4, '* Bulleted.', { kinds: ['regression'] }),
      note(5, 'Hidden.', { do_not_publish: true }),
      note(6, '**Mapped**.', { do_not_publish: true, is_mapped: true, kinds: [] }),
      note(7, 'Bumped.', { kinds: ['dependency', 'flake'] }),
    ];
    expect(renderMarkdown(notes, LAYOUT)).toBe(
      [
        '## Urgent Upgrade Notes \n\n### (No, really, you MUST read this before you upgrade)\n',
        `- First.${credit(2)}\n - Second.\n  More.${credit(1)} [SIG API Machinery and Node]\n `,
        `## Changes by Kind\n\n### Dependency\n\n- Bumped.${credit(7)}\n`,
        `### Bug or Regression\n\n- Bulleted.${credit(4)}\n- Buried.${credit(3)}\n`,
        `### Other (Cleanup or Flake)\n\n- Bumped.${credit(7)}\n`,
        `### Uncategorized\n\n- **Mapped**.${credit(6)}`,
      ].join('\n'),
    );
  });

  it('sorts entries by their UTF-8 bytes', () => {
    const markdown = renderMarkdown([note(1, '😀'), note(2, 'Ｚ'), note(3, '`a`'), note(4, 'Z')], LAYOUT);
    expect([...markdown.matchAll(/\[#(\d)/g)].map(([, pull]) => pull)).toEqual(['4', '3', '2', '1']);
  });

  it("writes Go's JSON, with the keys sorted as strings", () => {
    const json = renderJson([note(9, 'B.', { feature: false, sigs: [] }), note(10, '<a> & b', { feature: true })]);
    expect(json).toMatch(
      /^\{\n {2}"10": \{\n {4}"commit": "c0ffee",\n {4}"text": "\\u003ca\\u003e \\u0026 b",\n {4}"markdown"/,
    );
    expect(json).toMatch(/"pr_number": 9,\n {4}"kinds": \[\n {6}"feature"\n {4}\]\n {2}\}\n\}$/);
  });
});

function sync(files: Files, newer?: 'map') {
  const { applied, kept } = planOf(files, newer);
  const after = { ...files, ...edited(applyMaps(release(files), applied)) };
  const pulls = (list: { pull: number }[]) => [...new Set(list.map(({ pull }) => pull))];
  return { json: after[DRAFT_JSON], markdown: after[DRAFT_MARKDOWN], changed: pulls(applied), kept: pulls(kept) };
}

describe('sync', () => {
  const notes = [
    note(1, 'Added one.'),
    note(2, 'Added two.', { sigs: ['node'] }),
    note(3, 'Fixed three.', { kinds: ['bug'] }),
  ];
  const base = drafts(...notes);

  /** Also checks that a second run changes nothing. */
  function synced(files: Files, newer?: 'map') {
    const once = sync(files, newer);
    const after = { ...files, [DRAFT_JSON]: once.json ?? '', [DRAFT_MARKDOWN]: once.markdown ?? '' };
    expect(sync(after, newer)).toMatchObject({ json: once.json, markdown: once.markdown, changed: [] });
    return once;
  }

  it('changes nothing for a map of the same wording', () => {
    const result = synced({ ...base, ...map(1, '|\n    added  one.', '  kinds: [feature]\n  feature: false\n') });
    expect(result).toEqual({ json: base[DRAFT_JSON], markdown: base[DRAFT_MARKDOWN], changed: [], kept: [] });
  });

  it.each([
    ['a text', 1, { text: 'Added <one> & more.\n- Truly.' }],
    ['an author', 2, { author: 'example-helper' }],
    ['SIGs', 2, { sigs: ['apps', 'cli'] }],
    ['no SIGs', 2, { sigs: [] }],
    ['links', 1, { documentation: [{ description: 'KEP', url: 'https://example.com', type: 'external' }] }],
    ['a kind that has a section', 1, { kinds: ['bug'] }],
    ['a kind before the others', 3, { kinds: ['deprecation'] }],
    ['a kind after the others', 1, { kinds: ['cleanup'] }],
    ['two kinds', 1, { kinds: ['feature', 'bug'] }],
  ])('applies %s as a new rendering would', (_, pull, changes) => {
    const { json, markdown, changed } = synced({
      ...base,
      'maps/a.yaml': JSON.stringify({ pr: pull, releasenote: changes }),
    });
    const expected = drafts(...notes.map((it) => (it.pr_number === pull ? applyChanges(it, changes) : it)));
    expect([json, markdown, changed]).toEqual([expected[DRAFT_JSON], expected[DRAFT_MARKDOWN], [pull]]);
  });

  it('moves a note that becomes urgent, and prints a withheld one whose text is mapped', () => {
    const files = {
      ...drafts(...notes, note(4, 'Hidden.', { do_not_publish: true })),
      ...map(4, 'Shown.'),
      ...map(3, 'Act.', '  action_required: true\n'),
    };
    const { markdown } = synced(files);
    expect(markdown).toMatch(/^## Urgent Upgrade Notes \n\n###.*\n\n- Act\..*\n\n## Changes by Kind/);
    expect(markdown).toContain(`- Shown.${credit(4)}`);
    expect(markdown).not.toContain('Bug or Regression');
  });

  it("keeps the team's sections, a line's ending and odd formatting", () => {
    const odd = (text: string) =>
      text.replace('"pr_number": 1,', '"pr_number":1 ,\n\n"own": 1,').replaceAll('\n', '\r\n');
    const own = (text: string) =>
      `## Themes\n\n- Added two.${credit(2)}\n\n${text.replace('[SIG Node]', '[sig node] <!-- ask -->')}\n\n## Dependencies\n`.replaceAll(
        '\n',
        '\r\n',
      );
    const files = { [DRAFT_JSON]: odd(base[DRAFT_JSON] ?? ''), [DRAFT_MARKDOWN]: own(base[DRAFT_MARKDOWN] ?? '') };
    const { json, markdown } = synced({ ...files, ...map(1, 'Added a first.'), ...map(2, '"Added\\na second."') });
    const texts = ['Added a first.', 'Added\na second.'];
    const expected = drafts(...notes.map((it, index) => (index < 2 ? applyChanges(it, { text: texts[index] }) : it)));
    expect(json).toBe(odd(expected[DRAFT_JSON] ?? ''));
    expect(markdown).toBe(
      own((base[DRAFT_MARKDOWN] ?? '').replace('one.', 'a first.').replace(' two.', '\n  a second.')),
    );
  });

  it('keeps an entry that was edited by hand, with or without a map', () => {
    const markdown = (base[DRAFT_MARKDOWN] ?? '').replace('one.', 'one, by hand.').replace('two.', 'two, by hand.');
    const result = synced({ ...base, [DRAFT_MARKDOWN]: markdown, ...map(1, 'Added a first.') });
    expect(result).toEqual({ json: base[DRAFT_JSON], markdown, changed: [], kept: [1] });
  });

  it('never takes a second entry of another wording for the note', () => {
    const misnumbered = `${base[DRAFT_MARKDOWN] ?? ''}\n- Fixed four.${credit(1)}`;
    const { markdown } = synced({ ...base, [DRAFT_MARKDOWN]: misnumbered, ...map(1, 'Added a first.') }, 'map');
    expect(markdown).toBe(misnumbered.replace('Added one.', 'Added a first.'));
  });

  it.each([
    'Added:\n- one (#2)\n- another.',
    'Added (#2)\n- one.',
    'Added:\n- one ([#2](https://github.com/o/r/pull/2))\n- another (#3)\n\nAnd more.',
  ])('replaces the whole of %j', (text) => {
    const [before, after] = [note(1, text), note(1, 'Added a first.', { is_mapped: true })];
    const other = note(2, 'Removed two.');
    const { json, markdown } = synced({ ...drafts(before, other), ...map(1, 'Added a first.') });
    expect({ [DRAFT_JSON]: json, [DRAFT_MARKDOWN]: markdown }).toEqual(drafts(after, other));
  });

  it("brings a map's list in as a list, though the words are the same", () => {
    const files = { ...drafts(note(1, 'Added: - one - two.')), ...map(1, '|-\n    Added:\n    - one\n    - two.') };
    expect(synced(files).markdown).toContain(`- Added:\n  - one\n  - two.${credit(1)}`);
  });

  it('finishes a run that wrote only the Markdown', () => {
    const files = { ...base, ...map(1, 'Added a first.', '  kinds: [bug]\n') };
    const whole = synced(files);
    expect(synced({ ...files, [DRAFT_MARKDOWN]: whole.markdown ?? '' })).toEqual(whole);
  });

  it('takes linear time, as checking does', () => {
    const releaseWith = (size: number): Files => {
      const all = Array.from({ length: Math.ceil(size / 200) }, (_, index) => note(index + 1, 'Added a gadget.'));
      return Object.assign(
        drafts(...all),
        ...all.map((it) => map(it.pr_number, 'Added a gizmo.', '  kinds: [bug]\n')),
      ) as Files;
    };
    const work = (text: string) => {
      const files = JSON.parse(text) as Files;
      return [sync(files), findings(files)];
    };
    expect(growth(work, (size) => JSON.stringify(releaseWith(size)))).toBe('linear');
  });
});
