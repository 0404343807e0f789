import { fenced, type Dialect } from './dialect';

export const gardener: Dialect = {
  id: 'gardener',
  name: 'Gardener',
  places: [
    { repositories: ['gardener/gardener'] },
    { repositories: ['gardener/*'], ifNoteIsShown: true },
  ],
  signs: ['<target_group>', '```other operator'],
  note: {
    syntax: 'fence',
    marker: '',
    categoriesIn: 'header',
    categories: [
      {
        name: 'breaking',
        aliases: ['action'],
        title: 'Breaking Changes',
        use: 'Someone must act on upgrading.',
      },
      { name: 'noteworthy', title: 'Noteworthy', use: 'Worth special attention.' },
      { name: 'feature', title: 'New Features', use: 'Something new.' },
      {
        name: 'bugfix',
        aliases: ['fix'],
        title: 'Bug Fixes',
        use: 'Wrong behaviour is corrected.',
      },
      { name: 'other', aliases: ['improvement'], title: 'Others', use: 'Any other change.' },
      { name: 'doc', title: 'Documentation', use: 'Documentation only.' },
    ],
    subcategories: [
      { name: 'operator', use: 'For those who run Gardener.' },
      { name: 'user', use: 'For those who use its clusters.' },
      { name: 'developer', use: 'For those who work on it.' },
      { name: 'dependency', use: 'For projects that build on it.' },
    ],
    subcategoryName: 'audience',
    none: ['NONE'],
    required: false,
    several: true,
  },
  programs: ['prow-commands', 'gardener-release-notes'],
  verified: 'answers',
  about:
    'gardener/cc-utils takes every fence with two words, a category and an audience, and fails on any other two words, in a code sample too. Prow runs the commands.',
  examples: {
    right: fenced('bugfix operator', 'Idle gadgets no longer leak.'),
    wrong: fenced('bug operator', 'Idle gadgets no longer leak.'),
  },
};
