import type { Dialect } from './dialect';

export const teleport: Dialect = {
  id: 'teleport',
  name: 'Teleport',
  places: [{ repositories: ['gravitational/teleport'] }],
  note: {
    syntax: 'line',
    marker: 'changelog:',
    noneLabel: 'no-changelog',
    required: true,
    several: true,
  },
  programs: ['teleport-bot'],
  verified: 'answers',
  about:
    'The bot of gravitational/shared-workflows takes every `changelog: ` line. Each must start with a letter, and hold no link.',
  examples: { right: 'changelog: Fixed a leak in idle sessions.', wrong: 'changelog: none' },
};
