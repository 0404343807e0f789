import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { readMapFile } from '../../../server/src/formats/krel/map/read';
import { mapSchema } from '../../../server/src/formats/krel/map/schema';
import { editText, newMap, setText } from '../../../server/src/formats/krel/map/write';
import { applyEdits } from '../../../server/src/text/edits';
import { afterFixes, findings, fixed, mapName } from '../../support/releases';

const withText = (scalar: string, rest = '') => `pr: 7\nreleasenote:\n  text: ${scalar}\n${rest}`;
const judged = (text: string) => findings({ [mapName(7)]: text });
const brief = (text: string) => judged(text).map(({ rule, severity }) => `${severity} ${rule}`);
const textIn = (yaml: string) => (parse(yaml) as { releasenote: { text: string } }).releasenote.text;

describe('reading', () => {
  it.each([
    ['a repeated key', withText('A.', '  text: B.\n'), '`text` is there twice'],
    ['no pr', 'releasenote:\n  text: A.\n', 'no `pr`'],
    ['a name for a list', withText('A.', '  kinds: bug\n'), '`kinds` must be a list'],
    ['a quoted flag', withText('A.', '  feature: "true"\n'), '`feature` must be `true` or `false`'],
    ['a list for the whole', '- pr: 7\n', 'must be a mapping'],
    ['an open quote', withText("'Added a gadget."), 'quotes of `text` do not pair up'],
    ['text after the closing quote', withText('"Added a gadget".'), 'quotes of `text` do not pair up'],
    ['a line outside its block', withText('|-\n    A.\n\n B: c\n d.'), 'not valid YAML'],
    ['a control character', withText('A\x1b.'), 'control character'],
  ])('refuses %s', (_, text, cause) => {
    expect(brief(text)).toEqual(['error map-invalid']);
    expect(judged(text)[0]?.message).toContain(cause);
  });

  it.each([
    [
      'quoted lines without indentation',
      withText('"Added a\n  new\ngadget."', "pr_body: 'a\nb'\n"),
      { text: 'Added a new gadget.' },
    ],
    [
      "YAML 1.1's flags",
      withText('A.', '  feature: yes\n  action_required: off\n'),
      { text: 'A.', feature: true, action_required: false },
    ],
    ['null and an empty list', withText('A.', '  kinds:\n  sigs: []\n'), { text: 'A.', sigs: [] }],
    ['lines that end with CR', withText('A.').replaceAll('\n', '\r'), { text: 'A.' }],
    ['a number as text', withText('1.10'), { text: '1.10' }],
    ['an alias and a merge', 'pr: 7\ndatafields: &d\n  text: A.\nreleasenote:\n  <<: *d\n', { text: 'A.' }],
    ['empty documents', `---\n${withText('A.')}---\n`, { text: 'A.' }],
  ])('takes %s, as Go does', (_, text, changes) => {
    const { maps, faults } = readMapFile('', text);
    expect([faults, maps.map((map) => map.changes)]).toEqual([[], [changes]]);
  });

  it('has a schema that agrees on what is a map', () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(mapSchema());
    const full = withText('A.', '  kinds: [bug]\n  sigs:\n  documentation:\n    - url: u\npr_body: ""\n');
    expect(validate(parse(full))).toBe(true);
    const wrong = [
      withText('A.', 'kinds: [bug]\n'),
      withText('A.', '  kinds: bug\n'),
      withText('A.').replace('7', '"7"'),
    ];
    expect(wrong.map((text) => validate(parse(text)))).toEqual([false, false, false]);
  });
});

describe('map-text', () => {
  it.each([
    ['Removed the gadget cache. # checked', []],
    ['\'"gadgets" replaced the "gizmos".\'', []],
    ['|-\n    Removed the ``a`b`` gadget.', []],
    ['Removed the gadget cache # checked', ['error map-text']],
    ['Removed the gadget cache. #5 tells why.', ['warning map-text']],
    ['#5 was reverted.', ['error map-text']],
    ['Removed the gadget cache', ['error map-text']],
    ['>\n    Removed the gadget cache.', ['warning map-text']],
    ["|-\n    'Removed the gadget cache.'", ['error map-text']],
    ['Removed the `gadget cache.', ['warning map-text']],
    ['""', ['error map-text']],
    ['"Removed the \\0 gadget."', ['warning map-text']],
  ])('on %j gives %j', (scalar, expected) => {
    expect(brief(withText(scalar))).toEqual(expected);
  });

  it('reports a file without a map, and a map without a text', () => {
    expect([brief('# to do\n'), brief('pr: 7\nreleasenote:\n  kinds: [bug]\n')]).toEqual([
      ['error map-text'],
      ['error map-text'],
    ]);
  });

  it.each([
    'See https://example.com/gadgets',
    '|-\n    Run:\n    ```\n    go\n    ```',
    'Removed it # or not',
    "Removed it.'",
  ])('leaves %j to its author', (scalar) => expect(fixed(withText(scalar), 'conventions')).toBe(withText(scalar)));
});

describe('a list that YAML folds', () => {
  const list = '|-\n    Drop these:\n    - the gadget\n      - its cache\n    - the gizmo';
  it.each([
    ['>-\n    Drop these:\n    - the gadget\n    - the gizmo', list.replace('\n      - its cache', '')],
    ["'Drop these:\n    - the gadget\n      - its cache\n    - the gizmo'", list],
    ['"Drop these:\n    - the gadget\n      - its cache\n    - the gizmo"', list],
    ['Drop these\n    - the gadget\n      - its cache\n    - the gizmo', list.replace(':', '')],
    ['Drop these:\n    - the gadget\n      - its cache\n    - the gizmo', list],
    ['>-\n    Drop these:\n    1. the gadget', '|-\n    Drop these:\n    1. the gadget'],
  ])('in %j is not polished, and a block is offered', (scalar, block) => {
    const files = { [mapName(7)]: withText(scalar) };
    expect(fixed(withText(scalar))).toBe(withText(scalar));
    expect(findings(files).map(({ message }) => message)).toEqual([expect.stringContaining('`text: |-`')]);
    expect(findings(files).flatMap((it) => afterFixes(files, it))).toEqual([{ [mapName(7)]: withText(block) }]);
  });

  it.each(['Removed the cache\n    - at last.', 'Removed a - b - c.'])('is not seen in %j', (scalar) => {
    expect(brief(withText(scalar))).toEqual([]);
  });
});

describe('a comment', () => {
  const rules = (text: string) => judged(text).map(({ rule }) => rule);
  it('silences a rule in a map, for the file or for the next key', () => {
    const text = withText('|-\n    Add the --gadget flag.');
    expect(rules(text)).toEqual(['style-past-tense', 'style-code-span']);
    expect(rules(`# relnote-disable style-past-tense\n${text}`)).toEqual(['style-code-span']);
    const silenced = text.replace('  text', '  # relnote-disable-next-line style-code-span\n  text');
    expect(fixed(silenced)).toBe(silenced.replace('Add', 'Added'));
  });
});

describe('fixes', () => {
  const rest = '  # the kinds\n  kinds: [bug] # one\npr_body: ""\n';
  it.each([
    ['Add the --gadget flag to\n    the tool. # why', 'Added the `--gadget` flag to\n    the tool. # why'],
    [
      "'Add the --gadget flag to the tool''s\n    help' # why",
      "'Added the `--gadget` flag to the tool''s\n    help.' # why",
    ],
    [
      '"Add the \\"new\\" caf\\u00e9 \\U0001F600 and the --gadget\\\n    \\ flag" # why',
      '"Added the \\"new\\" caf\\u00e9 \\U0001F600 and the `--gadget`\\\n    \\ flag." # why',
    ],
    ['| # why\n    Add the --gadget flag', '|- # why\n    Added the `--gadget` flag.'],
    ['>-\n    Add the --gadget\n    flag', '>-\n    Added the `--gadget`\n    flag.'],
    ['--gadget is slower. # why', '|- # why\n    `--gadget` is slower.'],
    ['`gadgets` is slower,\n    at last. # why', '|- # why\n    `gadgets` is slower, at last.'],
    ['Removed these: `a` and `b`.', '|-\n    Removed these: `a` and `b`.'],
    ['\n    Removed these: `a` and `b`.', '|-\n    Removed these: `a` and `b`.'],
    ['Removed the gadget\n  cache.', '|-\n    Removed the gadget cache.'],
    ['Reverted #5 and\n    the gadget cache.', '|-\n    Reverted #5 and the gadget cache.'],
    ['*All* gadgets were removed.', '|-\n    *All* gadgets were removed.'],
    ["|\n    'Removed the gadget's cache.'", "|-\n    Removed the gadget's cache."],
    ['"Removed the gadget cache.\\n"', '|-\n    Removed the gadget cache.'],
  ])('turn %j into %j, and keep the comments', (before, after) => {
    expect(fixed(withText(before, rest))).toBe(withText(after, rest));
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    expect(fixed(crlf(withText(before, rest)))).toBe(crlf(withText(after, rest)));
  });

  it('quote a text between braces', () => {
    const after = fixed('{ pr: 7, releasenote: { text: --gadget is slower., kinds: [bug] } }');
    expect(after).toBe('{ pr: 7, releasenote: { text: "`--gadget` is slower.", kinds: [bug] } }');
  });

  it('mend each map of a stream', () => {
    const stream = (scalar: string) => `${withText(scalar)}---\n${withText(scalar).replace('7', '8')}`;
    expect(fixed(stream('`a` is slower'))).toBe(stream('|-\n    `a` is slower.'));
  });

  it('only offer a repair where the quotes leave doubt', () => {
    const files = { [mapName(7)]: withText("'It didn't\n    work.'") };
    expect(fixed(files[mapName(7)] ?? '')).toBe(files[mapName(7)]);
    const offers = findings(files).flatMap((finding) => afterFixes(files, finding));
    expect(offers).toEqual([{ [mapName(7)]: withText("|-\n    It didn't work.") }]);
  });

  it('keep style for Polish, and mark its problems where they stand', () => {
    const text = withText("'It''s fine.\n\n    Add the --gadget flag.'");
    expect(fixed(text, 'conventions')).toBe(text);
    expect(judged(text).map(({ marked }) => marked)).toContain('--gadget');
  });

  const piece = fc.constantFrom(
    'a',
    ' ',
    '\n',
    "'",
    '"',
    ': ',
    ' #',
    '`',
    '\\',
    '- ',
    'é',
    '😀',
    '\t',
    '|',
    '---',
    '\u2028',
  );
  const prose = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
  const shapes = fc.constantFrom(
    withText('Old words. # why', '      # deep\n  kinds: [bug]\n'),
    withText("'Old\n    words.' # why"),
    withText('"Old\nwords." # why'),
    withText('>+ # why\n    Old\n    words.\n', 'pr_body: x\n'),
    withText('|2- # why\n    Old words.').trimEnd(),
    'pr: 7\nreleasenote:\n  text: # why\n    Old words.\n',
    'pr: 7\nreleasenote: # why\n    kinds: [bug]\n',
    'pr: 7\nreleasenote: { kinds: [bug] } # why\n',
    'pr: 7\nreleasenote: # why\n',
    'pr: 7 # why',
    '{ pr: 7 } # why',
  );

  it('write any text into any map so that it reads back', () => {
    fc.assert(
      fc.property(shapes, prose, fc.nat(10), (source, value, at) => {
        const file = readMapFile('', source);
        const [map] = file.maps;
        if (!map) throw new Error('the sample does not load');
        const old = map.changes.text ?? '';
        const edit = { start: Math.min(at, old.length), end: Math.min(at + 2, old.length), text: value };
        const results = [
          [setText(file, map, value) ?? [], value],
          [editText(file, map, [edit]), applyEdits(old, [edit])],
        ] as const;
        for (const [edits, expected] of results) {
          const after = applyEdits(source, edits);
          expect(readMapFile('', after).maps.map(({ changes }) => changes)).toEqual([
            { ...map.changes, text: expected },
          ]);
          expect(after).toContain('# why');
        }
        expect(textIn(newMap(7, value))).toBe(value);
      }),
      { numRuns: 500 },
    );
  });
});
