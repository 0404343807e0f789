import { describe, expect, it } from 'vitest';
import { openingEnd, tailStart, templateOf, withoutUnknown } from '../../../server/src/formats/changelog/citations';
import { partsOf } from '../../../server/src/formats/changelog/entry-parts';

describe('the citations of an entry', () => {
  it.each([
    ['Close the pool (#12, thanks to @ann)', ' (#12, thanks to @ann)'],
    ['Close the pool by @ann in #12', ' by @ann in #12'],
    ['Revert #12 for old pools', ''],
  ])('that close %j are %j', (text, tail) => {
    expect(text.slice(tailStart(text))).toBe(tail);
  });

  it.each([
    ['[#12]: Close the pool', '[#12]: '],
    ['@ann closed the pool', ''],
    ['#12', ''],
  ])('that open %j are %j', (text, opening) => {
    expect(text.slice(0, openingEnd(text))).toBe(opening);
  });

  it.each([
    [' (#12) by @ann', ' (#{pull}) by @{author}'],
    [' (abc1234)', ' ({commit})'],
    [' (#12, #13)', undefined],
    [' ([#12](https://example.com/board))', undefined],
  ])('in %j give the template %j', (tail, template) => {
    expect(templateOf(tail)).toBe(template);
  });

  it('take their words with them where their value is not known', () => {
    expect(withoutUnknown(' (#{pull}) by @{author}', (name) => name === 'pull')).toBe(' (#{pull})');
  });
});

it('takes an entry apart from the left', () => {
  const text = '- [FIX] #12: **pool:** **Breaking:** Close it (@ann)';
  const parts = partsOf(text, { start: 0, end: text.length, bullet: '- ' });
  expect(parts).toMatchObject({
    tag: { name: 'FIX', template: '[{title}] ' },
    opening: '#12: ',
    scope: { name: 'pool', template: '**{scope}:** ' },
    breaking: '**Breaking:** ',
    tail: ' (@ann)',
  });
  expect(text.slice(parts.words.start, parts.words.end)).toBe('Close it');
});
