import type { Dialect } from './dialect';

export const redpanda: Dialect = {
  id: 'redpanda',
  name: 'Redpanda',
  places: [{ repositories: ['redpanda-data/redpanda'] }],
  note: {
    syntax: 'section',
    marker: '## Release Notes',
    bullet: '*',
    categoriesIn: 'subheading',
    categories: [
      { name: 'Features', use: 'Something new that users can do.' },
      { name: 'Bug Fixes', use: 'Wrong behaviour is corrected.' },
      { name: 'Improvements', use: 'Existing behaviour is now better.' },
    ],
    none: ['none'],
    required: true,
  },
  programs: [],
  verified: 'documents',
  about: 'From its contributing guide (2024). The parser is not public, so no blocker is claimed.',
  examples: {
    right: '## Release Notes\n\n### Bug Fixes\n\n* Free idle segments.',
    wrong: '## Release Notes\n\n* Free idle segments.',
  },
};
