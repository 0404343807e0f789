import { describe, expect, it } from 'vitest';
import { polished, reports } from './notes';

describe('style-past-tense', () => {
  it.each([
    ['Simplify the gadget cache.', 'Simplified the gadget cache.'],
    ['Applies limits to gadgets.', 'Applied limits to gadgets.'],
    ['Skip empty gadgets.', 'Skipped empty gadgets.'],
    ['Defer gadget loading.', 'Deferred gadget loading.'],
    ['Limit the gadget cache.', 'Limited the gadget cache.'],
    ['Rewrites the gadget cache.', 'Rewrote the gadget cache.'],
    ['Unwrap gadget errors.', 'Unwrapped gadget errors.'],
    ['Re-enable gadget sharing.', 'Re-enabled gadget sharing.'],
    ['Containerize gadget builds.', 'Containerized gadget builds.'],
    ['Splits the gadget cache.', 'Split the gadget cache.'],
    ['Cleanup stale gadgets.', 'Cleaned up stale gadgets.'],
  ])('spells the past form rightly: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    ['gadgets: update to the second format.', 'gadgets: Updated to the second format.'],
    ['Correctly handle idle gadgets.', 'Correctly handled idle gadgets.'],
    ['Fix a regression in gadgets: Fix quota tracking.', 'Fixed a regression in gadgets: Fixed quota tracking.'],
    ['Update to gadget API that renames a field.', 'Update to gadget API that renames a field.'],
    ['ACTION REQUIRED:\ngadgets: removed the cache', 'ACTION REQUIRED:\ngadgets: Removed the cache.'],
    ['Adding a gadget limit.', 'Added a gadget limit.'],
    ['Cache the gadget count.', 'Cached the gadget count.'],
    ['Block removal when gadgets leak.', 'Blocked removal when gadgets leak.'],
    ['- add a gadget limit\n- speed up the gadget cache', '- Added a gadget limit.\n- Sped up the gadget cache.'],
    ['Add a gadget limit. Fixes a leak too.', 'Added a gadget limit. Fixed a leak too.'],
  ])('finds the verb: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    ['Support nested gadgets.', 'Added support for nested gadgets.'],
    ['Fix gadget count is always zero.', 'Fixed an issue where gadget count is always zero.'],
  ])('rewords a verb whose plain past would mislead: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    'Support for nested gadgets is complete.',
    'Changes to a gadget restart it.',
    'Update requests hang less.',
    'Upgrade checks run faster.',
    'Watch events carry a timestamp when gadgets move.',
    'Check results appear in the status.',
    'Reports show the gadget count.',
    'Records older than a day expire.',
    'Lock contention decreased in large clusters.',
    'Create and update requests are now validated.',
    'Validate calls are now cached.',
    'Delete markers that expire are collected.',
    'Fix versions are now listed.',
    'Adding a gadget takes less time.',
  ])('leaves a noun that looks like a verb: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it.each([
    ['Add gadgets, drop gizmos, and rename the cache.', 'Added gadgets, dropped gizmos, and renamed the cache.'],
    ['Adds gadgets and removes gizmos.', 'Added gadgets and removed gizmos.'],
    ['Lock the limit to default and remove the old code.', 'Locked the limit to default and removed the old code.'],
    [
      'Fix a crash that occurs on start and improve the error.',
      'Fixed a crash that occurs on start and improved the error.',
    ],
    ['Add a way to limit gadgets, and simplify the cache.', 'Added a way to limit gadgets, and simplified the cache.'],
    ['Add gadgets (and remove gizmos).', 'Added gadgets (and removed gizmos).'],
    ['Added gadgets and remove gizmos.', 'Added gadgets and removed gizmos.'],
  ])('converts every verb of the sentence: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    ['Add tests and support for gadgets.', 'Added tests and support for gadgets.'],
    ['Add a way to list and remove gadgets.', 'Added a way to list and remove gadgets.'],
    ['Allow users to create gadgets and delete them.', 'Allowed users to create gadgets and delete them.'],
    ['Fixes a bug where it drops gadgets and exits early.', 'Fixed a bug where it drops gadgets and exits early.'],
    ['Deprecate gizmos, use gadgets instead.', 'Deprecated gizmos, use gadgets instead.'],
    [
      'Add a check that gadgets name a gizmo and match its size.',
      'Added a check that gadgets name a gizmo and match its size.',
    ],
    ['Deprecate gizmos. Remove them soon.', 'Deprecated gizmos. Remove them soon.'],
  ])('keeps nouns, inner clauses and advice as they are: %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it.each([
    ['Show a count of gadgets.', 'Showed a count of gadgets.'],
    ['Displays idle gadgets in grey.', 'Displayed idle gadgets in grey.'],
    ['Log the gadget count.', 'Logged the gadget count.'],
    ['Log warning when gadgets leak.', 'Logged warning when gadgets leak.'],
    ['This PR prints the gadget count.', 'Printed the gadget count.'],
    ['Add a limit and return an error beyond it.', 'Added a limit and returned an error beyond it.'],
  ])('only offers a past that could tell how things used to be: %j', (note, offered) => {
    expect([polished(note), reports(note).flatMap(({ results }) => results)]).toEqual([note, [offered]]);
  });

  it.each([
    'Add a gadget store — export to a file, restore into a cluster, and recovery.',
    'Add a gadget store—export to a file, validate checksums, and recovery.',
    'Add a gadget store - export files, validate checksums, and remove old copies.',
    'Add snapshots, migrate to another zone, and recovery for gadgets.',
    'Add backup and restore support for gadgets.',
    'Add backup and restore of gadgets.',
    'Add a tool for gadgets, with list, inspect, and remove commands.',
    'Add encryption, compression and rename support.',
    'Add gadget commands such as export, validate files, and prune.',
  ])('puts no item of a list in the past: %j', (note) => {
    expect(polished(note).replace(/^Added/, 'Add')).toBe(note);
  });

  it('asks when a later verb can be read both ways', () => {
    expect(reports('Add a way to limit gadgets and remove the cache.')).toEqual([
      {
        rule: 'style-past-tense',
        marked: 'Add',
        isAuto: false,
        results: [
          'Added a way to limit gadgets and removed the cache.',
          'Added a way to limit gadgets and remove the cache.',
        ],
      },
    ]);
  });

  it('asks rather than leave a sentence half converted', () => {
    expect(reports('Reduce memory when gadgets are idle and simplify the cache.')).toEqual([
      {
        rule: 'style-past-tense',
        marked: 'Reduce',
        isAuto: false,
        results: [
          'Reduced memory when gadgets are idle and simplified the cache.',
          'Reduced memory when gadgets are idle and simplify the cache.',
        ],
      },
    ]);
  });

  it.each([
    'ACTION REQUIRED: Remove all gizmos before upgrading.',
    'ACTION REQUIRED: Rename the gizmo folder.',
    'Update your gadgets.',
    'Assume that gadgets are shared.',
    'Changed the format. To migrate:\n- remove the cache\n- add a gadget',
  ])('leaves what the reader is told to do: %j', (note) => {
    expect(reports(note)).toEqual([]);
  });

  it.each([
    ['ACTION REQUIRED: deprecate gizmos.', 'ACTION REQUIRED: Deprecated gizmos.'],
    ['[action required] drops gizmos.', '[action required] Dropped gizmos.'],
    ['Action required: remove gizmos. Use gadgets instead.', 'Action required: Removed gizmos. Use gadgets instead.'],
  ])('converts a change after "action required": %j', (before, after) => {
    expect(polished(before)).toBe(after);
  });

  it('gives one finding for a lower-case imperative', () => {
    expect(reports('drop the gadget cache.')).toEqual([
      { rule: 'style-past-tense', marked: 'drop', isAuto: true, results: ['Dropped the gadget cache.'] },
    ]);
  });
});
