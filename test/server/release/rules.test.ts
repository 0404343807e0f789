import { describe, expect, it } from 'vitest';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { RELEASE_RULES } from '../../../server/src/rules/releases';
import { afterFixes, credit, drafts, findings, map, mapName, note, type Files } from '../../support/releases';

const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const reported = (files: Files) =>
  findings(files)
    .filter(({ group }) => group !== 'style')
    .map(({ rule, pull, file }) => `${rule} #${pull ?? ''} ${file}`);

describe.each(RELEASE_RULES)('$id', ({ id, examples, fix }) => {
  describe.each([String, crlf])('with line ends %#', (saved) => {
    it.each(examples)(
      'reports wrong example %#, not the right one, and fixes it',
      ({ file: name = '', wrong, right, given }) => {
        const filesWith = (text: string) => ({ ...given?.files, [name]: saved(text) });
        const own = (files: Files) => findings(files).filter(({ rule, file }) => rule === id && file === name);
        expect(own(filesWith(right))).toEqual([]);
        const [finding] = own(filesWith(wrong));
        const [after] = finding ? afterFixes(filesWith(wrong), finding) : [];
        expect(finding).toBeDefined();
        expect(after !== undefined).toBe(fix !== undefined);
        if (!after) return;
        expect(own(after)).toEqual([]);
        // A fix that writes another file leaves this one as it is.
        expect([saved(right), saved(wrong)]).toContain(after[name]);
      },
    );
  });
});

describe('a release', () => {
  const base = drafts(note(1, 'Added one.'), note(2, 'Added two.', { sigs: ['node'] }));
  const markdown = base[DRAFT_MARKDOWN] ?? '';
  const edited = (from: string, to: string) => ({ ...base, [DRAFT_MARKDOWN]: markdown.replace(from, to) });

  it('has no findings when its copies agree', () => {
    expect(reported({ ...base, ...map(1, '|-\n    - added\n    one.') })).toEqual([]);
    expect(reported(edited('[SIG Node]', '[SIG Apps]'))).toEqual([]);
  });

  it('reports a disagreement once, at the copy that is the odd one', () => {
    expect(reported({ ...base, ...map(1, 'Added a first.') })).toEqual([`release-out-of-sync #1 ${mapName(1)}`]);
    expect(reported(edited('Added two', 'Added 2'))).toEqual([`release-out-of-sync #2 ${DRAFT_MARKDOWN}`]);
    const json = (base[DRAFT_JSON] ?? '').replace('"text": "Added one."', '"text": "Added 1."');
    expect(reported({ ...base, [DRAFT_JSON]: json })).toEqual([`release-out-of-sync #1 ${DRAFT_JSON}`]);
  });

  it('offers either direction where a map and the drafts differ', () => {
    const files = { ...base, ...map(1, '|-\n    Added a first.') };
    const mapped = drafts(note(1, 'Added a first.', { is_mapped: true }), note(2, 'Added two.', { sigs: ['node'] }));
    expect(findings(files).flatMap((finding) => afterFixes(files, finding))).toEqual([
      { ...base, ...map(1, '|-\n    Added one.') },
      { ...files, ...mapped },
    ]);
  });

  it('is silenced by a comment in the Markdown', () => {
    const silenced = `<!-- relnote-disable release-out-of-sync -->\n\n${markdown.replace('Added two', 'Added 2')}`;
    expect(reported({ ...base, [DRAFT_MARKDOWN]: silenced })).toEqual([]);
  });

  it('turns a hand edit into a map', () => {
    const files = edited('Added two.', 'Added:\n  - `two`: yes.');
    const [after] = findings(files).flatMap((finding) => afterFixes(files, finding));
    expect(after?.[mapName(2)]).toBe('pr: 2\nreleasenote:\n  text: |-\n    Added:\n    - `two`: yes.\n');
  });

  it("reads a credit that was typed by hand, and not a reference in the team's own section", () => {
    const own = `## Known Issues\n\n- Slow ([#9](https://github.com/o/r/pull/9))\n\n`;
    expect(
      reported({ ...base, [DRAFT_MARKDOWN]: own + markdown.replace('[#1]', '[1]').replace(', [@', ' [') }),
    ).toEqual([]);
  });

  it('reads a credit to which a second pull request was added', () => {
    expect(reported(edited('/pull/1), ', '/pull/1), [#8](https://github.com/o/r/pull/8), '))).toEqual([]);
  });

  it('takes the last credit of an entry that quotes another', () => {
    expect(reported(drafts(note(3, `Followed up on${credit(4)} [SIG Node].`)))).toEqual([]);
  });

  it('reports a note that only one draft has, but not one that is withheld', () => {
    const more = drafts(note(1, 'Added one.'), note(3, 'Added three.'), note(4, 'Hidden.', { do_not_publish: true }));
    const files = { ...more, [DRAFT_MARKDOWN]: markdown };
    expect(reported(files)).toEqual([`release-entry #3 ${DRAFT_JSON}`, `release-entry #2 ${DRAFT_MARKDOWN}`]);
    const [after] = findings(files).flatMap((finding) => afterFixes(files, finding));
    expect(after?.[DRAFT_MARKDOWN]).toBe(markdown.replace('- Added two', `- Added three.${credit(3)}\n$&`));
  });

  it('reports an entry for a note that is withheld', () => {
    const withheld = drafts(note(1, 'Added one.', { do_not_publish: true }), note(2, 'Added two.'));
    expect(reported({ ...withheld, [DRAFT_MARKDOWN]: markdown })).toEqual([`release-entry #1 ${DRAFT_MARKDOWN}`]);
  });

  it('takes an accent for the same however it is encoded', () => {
    expect(reported({ ...drafts(note(1, 'Added a caf\u00e9.')), ...map(1, 'Added a cafe\u0301.') })).toEqual([]);
  });

  it('reports the field that a later map overrides', () => {
    const files = {
      ...map(1, 'Added one.', '  kinds: [feature]\n'),
      'maps/z.yaml': 'pr: 1\nreleasenote:\n  text: Added one.\n',
    };
    expect(findings({ ...base, ...files }).map(({ rule, marked }) => [rule, marked])).toEqual([['map-unused', 'text']]);
  });

  it('warns that a map publishes a withheld note, unless the map says so', () => {
    const withheld = drafts(note(1, 'Added one.', { do_not_publish: true }));
    expect(reported({ ...withheld, ...map(1, 'Added one.') })).toEqual([`map-publishes #1 ${mapName(1)}`]);
    expect(reported({ ...withheld, ...map(1, 'Added one.', '  do_not_publish: false\n') })).toEqual([]);
  });

  it('finds a buried note from the JSON alone', () => {
    const buried = note(1, 'Act.', { action_required: true, kinds: ['bug', 'cleanup'], duplicate_kind: true });
    expect(reported({ [DRAFT_JSON]: drafts(buried)[DRAFT_JSON] ?? '' })).toEqual([`action-buried #1 ${DRAFT_JSON}`]);
    expect(reported(drafts(note(1, 'Act.', { action_required: true })))).toEqual([]);
  });

  it.each([
    ['a trailing comma', '{"1": {"text": "A."},}', 'not valid JSON'],
    ['a list', '[]', 'one object'],
    ['nothing', '', 'one object'],
    ['a key that is no number', '{"one": {}}', "pull request's number"],
    ['a note that is no object', '{"1": [{}]}', "pull request's number"],
    ['a wrong type', '{"1": {"kinds": "bug"}}', '`kinds` must be a list'],
    ['endless nesting', `{"1": ${'['.repeat(100_000)}`, 'JSON'],
  ])('names %s in the JSON, and draws no conclusion from it', (_, json, cause) => {
    const found = findings({ ...base, ...map(1, 'Added one.'), [DRAFT_JSON]: json });
    expect(found.map(({ rule }) => rule)).toEqual(['map-invalid']);
    expect(found[0]?.message).toContain(cause);
  });
});
