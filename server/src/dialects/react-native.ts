import type { Dialect } from './dialect';

export const reactNative: Dialect = {
  id: 'react-native',
  name: 'React Native',
  places: [{ repositories: ['facebook/react-native'] }],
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
  verified: 'documents',
  about: 'Its Danger script wants `changelog:` somewhere, and a platform, a type and a text, in any case.',
  examples: {
    right: '## Changelog:\n\n[ANDROID] [FIXED] - Free idle views',
    wrong: '## Changelog:\n\n[ANDROID] [FIX] - Free idle views',
  },
};
