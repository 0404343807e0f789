import { expect, it } from 'vitest';
import { isHarmless } from '../../../server/src/rules/harm';
import { difference } from '../../../server/src/text/edits';
import { auto } from '../../../server/src/text/fix';
import { block, described } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

const electron = await contextWith({ repository: 'electron/electron' });

const passes = (before: string, after: string, isStyle: boolean, context = {}) =>
  isHarmless(described(before, context), described(after, context), {
    fixes: [auto('Mend', difference(before, after))],
    isStyle,
  });

it.each([
  ['emphasis', block('**Breaking** Dropped a flag.'), block('Breaking** Dropped a flag.')],
  ['an underscore', block('_Breaking_ Dropped a flag.'), block('Breaking_ Dropped a flag.')],
  ['a backtick', block('Dropped `--gadget`.'), block('Dropped `--gadget.')],
  ['a link', block('Dropped [a flag](https://example.com).'), block('Dropped a flag.')],
  ['a heading', `## Why\n\n${block()}`, `Why\n\n${block()}`],
  ['a sentence outside the note', `It leaked.\n\n${block()}`, `It leaks.\n\n${block()}`],
  ['a category to the words', '```release-note=bug\nFixed a leak.\n```', block('=bug\nFixed a leak.')],
])('no automatic fix may lose %s', (_, before, after) => {
  expect([passes(before, after, false), passes(before, after, true)]).toEqual([false, false]);
});

it.each([
  ['a pair of marks', 'Dropped `--gadget` **for good**.', 'Dropped --gadget for good.'],
  ['case or punctuation', 'dropped a flag', 'Dropped a flag.'],
])('only a style fix may change %s', (_, before, after) => {
  expect([false, true].map((isStyle) => passes(block(before), block(after), isStyle))).toEqual([false, true]);
});

it('lets a fix mend a prefix, but not take a heading for one', () => {
  expect(passes('**Notes:** Fixed a leak.', 'Notes: Fixed a leak.', false, electron)).toBe(true);
  expect(passes('## Notes\n\nFixed a leak.', 'Notes: Fixed a leak.', false, electron)).toBe(false);
});
