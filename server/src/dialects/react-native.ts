import type { Dialect } from './dialect';

export const reactNative: Dialect = {
  id: 'react-native',
  name: 'React Native',
  places: [{ repositories: ['react/react-native', 'facebook/react-native'] }],
  signs: ['[ANDROID|GENERAL|IOS|INTERNAL]'],
  note: {
    syntax: 'section',
    marker: '## Changelog:',
    categoriesIn: 'brackets',
    categories: [
      { name: 'GENERAL', use: 'Every platform.' },
      { name: 'ANDROID', use: 'Android only.' },
      { name: 'IOS', use: 'iOS only.' },
      { name: 'INTERNAL', use: 'Users cannot notice this change.', none: true },
    ],
    subcategories: [
      { name: 'BREAKING', use: 'What worked before no longer does.' },
      { name: 'ADDED', use: 'Something new.' },
      { name: 'CHANGED', use: 'Existing behaviour is now different.' },
      { name: 'DEPRECATED', use: 'Something is marked for removal.' },
      { name: 'REMOVED', use: 'Something is gone.' },
      { name: 'FIXED', use: 'Wrong behaviour is corrected.' },
      { name: 'SECURITY', use: 'A vulnerability is closed.' },
    ],
    subcategoryName: 'type',
    separator: ' - ',
    required: true,
    several: true,
  },
  programs: ['react-native-danger'],
  verified: 'source',
  about:
    '`validatePRBody.js` wants 50 characters, a changelog line or heading, and a platform and a type, in any case. A change with a `Differential Revision:` needs no note.',
  examples: {
    right: '## Changelog:\n\n[ANDROID] [FIXED] - Free idle views',
    wrong: '## Changelog:\n\n[ANDROID] [FIX] - Free idle views',
  },
};
