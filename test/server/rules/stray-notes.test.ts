import { describe, expect, it } from 'vitest';
import { block, crlf, draft, findings, fixed, NOTE } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

const fence = (header: string, text = NOTE) => `\`\`\`${header}\n${text}\n\`\`\`\n`;
const loudIn = (text: string, context = {}) =>
  findings(text, context).filter(({ group, severity }) => group === 'note' && severity !== 'info');

/** The rule of the only finding and the text after its first fix, which must leave nothing to report. */
function mended(text: string, context = {}) {
  const [finding, another] = loudIn(text, context);
  const [result = ''] = finding?.results ?? [];
  expect([another, loudIn(result, context)]).toEqual([undefined, []]);
  expect(loudIn(crlf(text), context)[0]?.results[0]).toBe(crlf(result));
  return [finding?.rule, result];
}

describe('below a block that says NONE', () => {
  it.each([`\n${NOTE}`, `\n\n${NOTE}`, '\nThe cache now frees idle gadgets.'])('%j is a note', (below) => {
    const [rule, result] = mended(draft({ note: block('NONE') + below }));
    expect([rule, result?.trimEnd()]).toEqual(['note-stray', draft({ note: block(below.trim()) }).trimEnd()]);
  });

  it.each([
    'Nothing changes for users.',
    'Tested on a small cluster.',
    'Added tests for the cache.',
    'Related to #5 and #6.',
    'Fixes #5 as well.',
    `#### Notes for reviewers\n\n${NOTE}`,
    `<!-- ${NOTE} -->`,
  ])('%j is none', (below) => {
    expect(loudIn(draft({ note: `${block('NONE')}\n\n${below}` }))).toEqual([]);
  });
});

describe('in Gardener', async () => {
  const SAMPLE = `<!-- As in:\n${fence('feature user', 'Added a sample.')}-->\n`;
  const HEADING = '**Release note**:\n';
  const context = await contextWith({
    repository: 'gardener/gardener',
    template: HEADING + SAMPLE + fence('other operator', ''),
  });
  const RIGHT = fence('bugfix operator');

  it.each([
    ['note-category', HEADING + fence('', `bugfix operator\n${NOTE}`), HEADING + RIGHT],
    ['note-category', fence('release-note', `Bugfix: operator\n${NOTE}`), RIGHT],
    ['note-stray', `Text.\n\n${fence('', `bugfix operator\n${NOTE}`)}`, `Text.\n\n${RIGHT}`],
    ['note-stray', `${HEADING}<!--\n${RIGHT}-->\n`, HEADING + RIGHT],
    ['note-stray', `${HEADING}<!-- Write it:\n${RIGHT}-->\n`, `${HEADING}<!-- Write it:\n-->\n${RIGHT}`],
    ['note-stray', fence('bugfix operator', `<!-- ${NOTE} -->`), RIGHT],
    ['note-empty', `${fence('bugfix operator', '')}\n${NOTE}\n`, `${RIGHT}\n`],
  ])('%s mends %j', (rule, text, result) => {
    expect(mended(text, context)).toEqual([rule, result]);
  });

  it.each([
    HEADING + SAMPLE + RIGHT,
    `<!--\n${fence('sh', 'make all')}-->\n${RIGHT}`,
    `${fence('bugfix operator', '')}\nThanks for the quick review.\n`,
    fence('', 'other people\nsaid so'),
  ])('leaves %j alone', (text) => {
    expect(loudIn(text, context)).toEqual([]);
  });
});

describe('in magic-modules', async () => {
  const context = await contextWith({ repository: 'GoogleCloudPlatform/magic-modules' });
  const WORDS = 'dns: fixed a leak';
  const RIGHT = fence('release-note:bug', WORDS);
  const OTHER = fence('release-note:note', 'dns: moved the guide');

  it.each([
    ['note-missing', fence('bug', WORDS), RIGHT],
    ['note-stray', OTHER + fence('bug', WORDS), OTHER + RIGHT],
    ['note-category', fence('release-note', `bug\n${WORDS}`), RIGHT],
  ])('%s mends %j', (rule, text, result) => {
    expect(mended(text, context)).toEqual([rule, result]);
  });
});

it('reports a paragraph above boxes only if none is ticked', async () => {
  const section = (above: string, box = '[ ] Server:') => `## Release notes\n\n${above}\n\n- ${box}\n- [ ] Client:\n`;
  const context = await contextWith({ template: section('Tick what now applies to you.') });
  expect(loudIn(section(NOTE), context)).toMatchObject([{ rule: 'note-stray', marked: NOTE }]);
  expect(loudIn(section(NOTE, `[x] Server: ${NOTE}`), context)).toEqual([]);
  expect(loudIn(section('Tick what now applies to you.'), context)).toEqual([]);
  expect(loudIn(section('None of these.'), context)).toEqual([]);
});

it.each([
  'ACTION REQUIRED: The `--token` flag has been removed.',
  'The `--token` flag has been removed. Action required: stop passing it.',
])('keeps the subject of a note that asks for action: %s', (note) => {
  const wordingOf = (words: string) =>
    findings(draft({ note: block(words) })).filter(({ rule }) => rule === 'style-wording');
  expect(wordingOf('The `--token` flag has been removed.')).toHaveLength(1);
  expect(wordingOf(note)).toEqual([]);
  expect(fixed(draft({ note: block(note) }))).toContain('The `--token` flag has been removed');
});
