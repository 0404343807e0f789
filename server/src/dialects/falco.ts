import { fenced, NOTE_BLOCK, type Dialect } from './dialect';

export const falco: Dialect = {
  id: 'falco',
  name: 'Falco',
  places: [
    { repositories: ['falcosecurity/falco'] },
    { repositories: ['falcosecurity/*'], ifNoteIsShown: true },
  ],
  note: {
    ...NOTE_BLOCK,
    categoriesIn: 'prefix',
    anyCategory: true,
    categories: [
      { name: 'BREAKING CHANGE', use: 'What worked before no longer does.' },
      { name: 'new', use: 'Something new that users can do.' },
      { name: 'update', use: 'A change to something that exists.' },
      { name: 'fix', use: 'Wrong behaviour is corrected.' },
      { name: 'docs', use: 'Documentation only.' },
      { name: 'chore', use: 'Upkeep.' },
    ],
  },
  programs: ['prow-commands', 'prow-release-note', 'rn2md'],
  style: { commitPrefix: true },
  verified: 'documents',
  about:
    'Prow labels the note, and leodido/rn2md publishes each line as written. A line without a type aborts it, and so does any word for "no note" but `NONE`.',
  examples: {
    right: fenced('release-note', 'fix(engine): free idle gadgets'),
    wrong: fenced('release-note', 'Freed idle gadgets.'),
  },
};
