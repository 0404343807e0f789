import { describe, expect, it } from 'vitest';
import { polished, reports } from './notes';

describe('style-terminology', () => {
  it.each([
    ['Sped up pods and daemonsets on K8s.', 'Sped up Pods and DaemonSets on Kubernetes.'],
    ['Promoted pod groups to beta in 1.40.', 'Promoted PodGroups to Beta in `v1.40`.'],
    ['Promoted stable gadgets to stable.', 'Promoted stable gadgets to Stable.'],
    ['Updated runc to 2.0.1.', 'Updated runc to `v2.0.1`.'],
    ['Sped up small gadgets (e.g. empty ones).', 'Sped up small gadgets (for example, empty ones).'],
  ])("writes the project's terms: %j", (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each(['Cut the wait to 1.25 seconds.', 'Raised the limit from 1.10 to 1.50.', 'Bound TLS 1.3 to 10.0.0.1.'])(
    'leaves numbers that are no versions: %j',
    (note) => {
      expect(reports(note)).toEqual([]);
    },
  );

  it.each([
    ['Fixed issue where gadgets leak.', 'Fixed an issue where gadgets leak.'],
    ['Fix data race in the cache.', 'Fixed a data race in the cache.'],
    ['Fixed 1.40 regression in the cache.', 'Fixed a `v1.40` regression in the cache.'],
    ['Added --limit flag to the cache.', 'Added the `--limit` flag to the cache.'],
    ['Shared gadgets if feature gate is on.', 'Shared gadgets if the feature gate is on.'],
    ['Added `min` and `max` fields.', 'Added the `min` and `max` fields.'],
    ['`max_size` metric is gone.', 'The `max_size` metric is gone.'],
    ['Added warning when gadgets leak.', 'Added a warning when gadgets leak.'],
    ['Added new `limit` field.', 'Added a new `limit` field.'],
  ])('adds a dropped article: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'Fixed error handling in the cache.',
    'Fixed issues with gadgets.',
    'Improved `--limit` flag parsing.',
    'Added `int64` fields.',
  ])('adds no article where none is due: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });
});

describe('style-capital', () => {
  it.each([
    ['gadgets are shared. the cache is gone.', 'Gadgets are shared. The cache is gone.'],
    ['DRA: the cache is gone.', 'DRA: The cache is gone.'],
  ])('capitalises a sentence: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'etcd starts faster.',
    'gadgetctl starts faster.',
    'gadget-controller starts faster.',
    'Removed caches, locks, etc. from\nthe gadget.',
    'Action required for authors of gadgets.',
  ])('leaves names and continued sentences: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it('only offers a capital for a word that may be a program', () => {
    expect(reports('gadgetd now starts faster.')).toEqual([
      { rule: 'style-capital', marked: 'gadgetd', isAuto: false, results: ['Gadgetd now starts faster.'] },
    ]);
  });
});

describe('style-period', () => {
  it.each([
    ['Removed the cache (for now)', 'Removed the cache (for now).'],
    ['Removed `./...`', 'Removed `./...`.'],
    ['Removed the cache,', 'Removed the cache.'],
    ['Removed the cache <!-- why -->', 'Removed the cache. <!-- why -->'],
    ['Removed the cache\nAdded a limit', 'Removed the cache.\nAdded a limit.'],
  ])('ends the note: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'Gadgets are here!',
    'Removed the error "No gadget."',
    'Removed two caches:\n- gadgets\n- gizmos',
    'Gadgets are here 🎉',
  ])('adds none after punctuation or a list of names: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });
});

describe('a term that is part of its replacement', () => {
  const terms = { Actions: 'GitHub Actions', Gadget: 'Gadget Pro', GitHub: 'GitHub Enterprise Cloud' };
  const guide = { style: {}, vocabulary: { code: [], plain: [], terms } };

  it.each(['Sped up GitHub Actions.', 'Sped up GitHub\nActions.', 'Sped up Gadget Pro.', 'Sped up user actions.'])(
    'is no finding in %j',
    (note) => {
      expect(reports(note, guide)).toEqual([]);
    },
  );

  it('is replaced once where it stands alone', () => {
    expect(polished('Sped up Actions for Gadget users.', guide)).toBe('Sped up GitHub Actions for Gadget Pro users.');
  });
});
