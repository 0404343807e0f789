import type { Dialect } from './dialect';

export const zed: Dialect = {
  id: 'zed',
  name: 'Zed',
  places: [{ repositories: ['zed-industries/zed'] }],
  note: {
    syntax: 'section',
    marker: 'Release Notes:',
    bullet: '-',
    none: ['N/A'],
    required: true,
    lastCounts: true,
  },
  programs: [],
  style: { tense: 'past' },
  verified: 'source',
  about:
    'Its release script takes the bullets below the last `Release Notes:`. Its Danger script only warns, so no blocker is claimed.',
  examples: {
    right: 'Release Notes:\n\n- Fixed a leak in idle panes.',
    wrong: 'Release Notes:\n\nFixed a leak in idle panes.',
  },
};
