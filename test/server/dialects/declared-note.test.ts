import { expect, it } from 'vitest';
import { parseConfig } from '../../../server/src/workspace/conventions/config-parser';
import { described, rulesIn } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

const TYPES = 'categories: [Added, Fixed]';
const WORDS = 'Freed gadgets.';
const fence = (header: string, text = WORDS) => `\`\`\`${header}\n${text}\n\`\`\``;
const parsed = (keys: string) => parseConfig(`note: { ${keys} }`, []);

it.each([
  ["marker: '```news'", fence('news'), []],
  ['marker: rn, otherMarkers: [news]', fence('news'), []],
  ["marker: 'Ships:'", `Ships: ${WORDS}`, []],
  ['syntax: line, marker: Ships', `Ships: ${WORDS}`, []],
  ["syntax: line, marker: 'SHIPS='", `SHIPS=${WORDS}`, []],
  ["marker: '## News'", `## News\n${WORDS}`, []],
  ['syntax: section, marker: News', `## News\n${WORDS}`, []],
  ['categories: []', fence('release-note'), []],
  ['categoriesIn: brackets', fence('release-note', `[Any] ${WORDS}`), ['Any']],
  ["categories: [CI/CD], separator: ' | '", fence('release-note', `[CI/CD] | ${WORDS}`), ['CI/CD']],
  ['categoriesIn: prefix, categories: [Bug fix]', fence('release-note', `Bug fix: ${WORDS}`), ['Bug fix']],
  [`categoriesIn: subheading, ${TYPES}`, `## Release notes\n### Fixed\n${WORDS}`, ['Fixed']],
  [
    `categoryHeading: '## Type', ${TYPES}`,
    `## Type\n- [ ] Added\n- [x] Fixed\n\n## Release notes\n${WORDS}`,
    ['Fixed'],
  ],
])('{ %s } reads its note', async (keys, text, categories) => {
  const { config, mistakes } = parsed(keys);
  const context = await contextWith({ config });
  expect([mistakes, rulesIn(text, context)]).toEqual([[], []]);
  expect(described(text, context).outcome.notes).toEqual([{ text: WORDS, categories }]);
});

it('takes no house style from the name of a dialect that has none', async () => {
  const text = fence('release-note', 'Fix a leak');
  expect(rulesIn(text, await contextWith({ config: { dialect: 'prow' } }))).toEqual([]);
  expect(rulesIn(text, await contextWith({ config: { dialect: 'prow', style: { tense: 'past' } } }))).toEqual([
    'style-past-tense',
  ]);
});

it('starts a note at each known prefix of a section', async () => {
  const context = await contextWith(parsed(`syntax: section, categoriesIn: prefix, ${TYPES}`));
  expect(described('## Release notes\nFixed: A leak.\nAdded: A cap.', context).outcome.notes).toEqual([
    { text: 'A leak.', categories: ['Fixed'] },
    { text: 'A cap.', categories: ['Added'] },
  ]);
});

it.each([
  ['syntax: line, categoriesIn: header', '"note.categoriesIn" needs the syntax fence'],
  ['syntax: fence, categoriesIn: subheading', '"note.categoriesIn" needs the syntax section'],
  ['categoriesIn: list', '"note.categoriesIn" needs a categoryHeading'],
  ['categoriesIn: header, marker: news', '"note.marker" has no place'],
  ['categoriesIn: tag, categories: [Bug fix]', '"note.categories" must be single words'],
  ['categoriesIn: prefix, subcategories: [ui]', '"note.subcategories" needs "categoriesIn" to be brackets or header'],
  ['syntax: line, fenced: true', '"note.fenced" needs the syntax section'],
  ["syntax: section, marker: '##'", '"note.marker" must have a word'],
])('{ %s } is reported, and the rest applies', async (keys, cause) => {
  const { config, mistakes } = parsed(keys);
  expect(mistakes).toEqual([{ line: 1, message: expect.stringContaining(cause) as unknown }]);
  expect(rulesIn('Text.\n\n', await contextWith({ config }))).toEqual(['note-missing']);
});

it.each([
  ['📝', `📝 ${WORDS}`],
  ['✍️', `✍ ${WORDS}`],
  ['✍', `✍️ ${WORDS}`],
  ['👍🏽', `👍🏽 ${WORDS}`],
  ['📝 News', `📝 News: ${WORDS}`],
  ['## ✍️', `## ✍\n\n${WORDS}`],
])('finds the note after the emoji marker %s in %j', async (marker, text) => {
  const context = await contextWith({ config: { note: { marker } } });
  expect(described(`Text.\n\n${text}\n`, context).outcome.notes).toEqual([{ text: WORDS, categories: [] }]);
  expect(rulesIn(`Text.\n\n${text}\n`, context)).toEqual([]);
});

it.each([
  ['note:\n  marker: ## Changes\n', 2, '## Changes'],
  ['note:\r\n  required: true\r\n  categoryHeading:   # Type\r\n', 3, '# Type'],
  ['requiredSections:\n  - ## Risks\n', 2, '## Risks'],
])('says that YAML takes the heading in %j for a comment', (text, line, value) => {
  const message = `YAML takes ${value} for a comment, so it is ignored. Put it in quotes: "${value}".`;
  expect(parseConfig(text, []).mistakes).toEqual([{ line, message }]);
});

it.each(["note:\n  marker: '## Changes' # ours\n", 'labels: # none yet\n', 'note:\n  marker:\n  # later\n'])(
  'leaves the comment in %j alone',
  (text) => {
    expect(parseConfig(text, []).mistakes).toEqual([]);
  },
);
