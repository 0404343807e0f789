// One small case for each step of the checks that no broader test depends on.
import { describe, expect, it } from 'vitest';
import { inStyle, offers, polished, reports } from './notes';

describe('the opening verb', () => {
  it.each([
    ['a comma starts another clause', 'Update the cache, it is faster.', 'Updated the cache, it is faster.'],
    [
      'a condition starts another clause',
      'Update caching when nodes are idle.',
      'Updated caching when nodes are idle.',
    ],
    ['a semicolon starts another clause', 'Update caching; gizmos are faster.', 'Updated caching; gizmos are faster.'],
    ['"support for" is a noun', 'Drop gadgets support for gizmos.', 'Dropped gadgets support for gizmos.'],
    ['"returns" may be a noun', 'Fix returns.', 'Fixed returns.'],
    ['the sentence names its bug already', 'Fix gadgets are stuck bug.', 'Fixed gadgets are stuck bug.'],
    ['a known noun follows', 'Handle crashes.', 'Handled crashes.'],
    ['"use" says what a fix does', 'fix: use shorter timeouts', 'Used shorter timeouts.'],
    ['"allow" follows an unknown name', 'Sweeper: allow nested gadgets.', 'Sweeper: Allowed nested gadgets.'],
    ['advice comes only after "so"', 'Add a cache so you can wait less.', 'Added a cache so you can wait less.'],
    ['a fix needs no steps', 'Fix the count. Remove the cache.', 'Fixed the count. Removed the cache.'],
    [
      'the steps come next',
      'BREAKING: Remove the cache. Users must wait.',
      'BREAKING: Removed the cache. Users must wait.',
    ],
  ])('is put in the past where %s', (_, before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    ['a main verb ends the sentence', 'Retry latency decreased.'],
    ['"only" comes first', 'Only accept the newest gadgets.'],
    ['it asks the reader to verify', 'Verify the cache.'],
    ['it is advice after a component', '`kubeadm`: Delete the old files.'],
    ['its object is something of the reader', 'Update the dashboards.'],
    ['a consequence follows', 'Remove the cache. Then gadgets start.'],
    ['it stands below "Breaking change"', 'Breaking change\n\nFix the gadget names.'],
    ['it stands below a warning', 'Important\n\nFix the gadget names.'],
    ['it follows "action required"', 'Added gadgets, with action required of some. Fix the gadget names.'],
  ])('keeps its tense where %s', (_, note) => {
    expect(polished(note, undefined, ['style-period'])).toBe(note);
  });

  it('is no adverb, although it ends in "ly"', () => {
    expect(offers('Apply the limit.')).toEqual(['Applied the limit.']);
  });
});

describe('a verb after "and"', () => {
  it.each([
    [
      'is the second of a pair of names',
      'Add logs for attach and detach gadgets.',
      'Added logs for attach and detach gadgets.',
    ],
    [
      'fits no inner clause',
      'Add a way to limit gadgets and deprecate the cache.',
      'Added a way to limit gadgets and deprecated the cache.',
    ],
    [
      'belongs to the clause after "make"',
      'Make the cache smaller and reduce the load.',
      'Made the cache smaller and reduce the load.',
    ],
  ])('%s', (_, before, after) => {
    expect(polished(before)).toBe(after);
  });

  it('may go on with a purpose, even after a comma', () => {
    expect(offers('Add a cache to save time, and reduce the load.')).toEqual([
      'Added a cache to save time, and reduced the load.',
      'Added a cache to save time, and reduce the load.',
    ]);
  });
});

describe('a formula', () => {
  it.each([
    ['The gadget API graduated to GA.', 'Graduated the gadget API to GA.'],
    ['The gadget API is now stable.', 'Promoted the gadget API to Stable.'],
    ['The `--limit` flag is removed.', 'Removed the `--limit` flag.'],
    ['Legacy gadget flags were removed.', 'Removed the legacy gadget flags.'],
    ['Legacy gadget validation has been removed.', 'Removed legacy gadget validation.'],
  ])('fits %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each(['Most gadget flags were removed.', 'The `--limit` flag is removed from gadgets during a restart.'])(
    'does not fit %j',
    (note) => {
      expect(reports(note)).toEqual([]);
    },
  );
});

describe('code spans and articles', () => {
  it.each([
    ['Moved gadgets from `v1beta1` to v1.', 'Moved gadgets from `v1beta1` to `v1`.'],
    ['Sped up CheckpointPod.', 'Sped up `CheckpointPod`.'],
    ['Promoted FastGadgets to Beta.', 'Promoted `FastGadgets` to Beta.'],
    ['Sped up the kubectl config command.', 'Sped up the `kubectl config` command.'],
    ['Shared gadgets via `--share` flag.', 'Shared gadgets via the `--share` flag.'],
    ['Removed `gadgets` package.', 'Removed the `gadgets` package.'],
  ])('are added to %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it('leave the words of a command as they are', () => {
    expect(reports('Sped up kubectl get pods.').map(({ rule }) => rule)).toEqual(['style-code-span']);
  });
});

describe('the edges of a note', () => {
  it.each([
    [
      'a sentence in another language',
      'Fixed a leak in the cache when it is full and the node is idle. die pods sind neu',
    ],
    ['a key above plain data', 'Added a sample.\n\nName: two pods\nsize: 44'],
    ['a line that leads into a list', 'Removed these flags\n- `--min`\n- `--max`'],
  ])('leave alone %s', (_, note) => {
    expect(reports(note)).toEqual([]);
  });

  it('capitalise a later sentence that opens with a small word', () => {
    expect(polished('Fixed a leak. they are freed.')).toBe('Fixed a leak. They are freed.');
  });

  it('only offer lower case for what may start a name', () => {
    expect(offers('Use Case is gone', inStyle({ capital: false }))).toEqual([]);
    expect(offers('Use Case diagrams', inStyle({ capital: false }))).toEqual(['Write `use`']);
  });

  it('take `docs` for a commit type only with a scope', () => {
    expect(offers('docs(cache): Added a guide.')).toEqual(['cache: Added a guide.']);
    expect(reports('docs: Added a guide.')).toEqual([]);
  });
});
