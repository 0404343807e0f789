import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { entryFor } from '../../../server/src/formats/changelog/entries';
import { defaultLook } from '../../../server/src/formats/changelog/look';
import { titleAsMarkdown } from '../../../server/src/notes/title';

const markdown = new MarkdownIt({ html: true });

it.each([
  'Keep snake_case, a[0], #12 and https://example.com/a_b_ as they are',
  'Drop `Vec<T>` and `@Bean`',
  'Write to someone@example.com',
])('leaves %j alone', (title) => expect(titleAsMarkdown(title)).toBe(title));

it('shows any title as it was typed, with every mention in code', () => {
  const marks = '* ** _ __ ~~ < > <b> <!-- [ ] ( ) ! # - + 1. & &lt; \\ $ : = | @a a b --- ___'.split(' ');
  const titles = fc.array(fc.constantFrom(...marks, ' ', ' '), { maxLength: 8 }).map((parts) => parts.join(''));
  const property = fc.property(titles, (title) => {
    const typed = title.replace(/ +/g, ' ').trim();
    const html = markdown.render(`- ${titleAsMarkdown(title)}`);
    expect(html.replace(/<\/?code>/g, '')).toBe(`<ul>\n<li>${markdown.utils.escapeHtml(typed)}</li>\n</ul>\n`);
    expect(html.replace(/<code>.*?<\/code>/g, 'x')).not.toMatch(/(?<!\w)@\w/);
  });
  fc.assert(property, { numRuns: 5000, seed: 1 });
});

it("keeps a note's open comment and terminal escapes from reaching beyond it", () => {
  const note = { categories: [], requiresAction: false, isWithheld: false, change: { labels: [] } };
  const { text } = entryFor({ ...note, text: '<!-- Cleared\x1b[2J `<!--`' }, defaultLook());
  expect(text).toBe('\\<!-- Cleared[2J `<!--`');
});

it("drops a terminal's colours whole, from a note and from a title", () => {
  const pasted = 'Print \x1b[1;32mready\x1b[0m, not [32m';
  const note = { categories: [], requiresAction: false, isWithheld: false, change: { labels: [] } };
  expect(entryFor({ ...note, text: pasted }, defaultLook()).text).toBe('Print ready, not [32m');
  expect(titleAsMarkdown(pasted)).toBe('Print ready, not [32m');
});
