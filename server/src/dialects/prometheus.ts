import { fenced, type Dialect } from './dialect';

export const prometheus: Dialect = {
  id: 'prometheus',
  name: 'Prometheus',
  places: [
    { repositories: ['prometheus/prometheus'] },
    {
      repositories: ['prometheus/*'],
      ifNoteIsShown: true,
      script: 'scripts/check_release_notes.sh',
    },
  ],
  signs: ['[BUGFIX]'],
  note: {
    syntax: 'fence',
    marker: 'release-notes',
    categoriesIn: 'brackets',
    categories: [
      { name: 'FEATURE', use: 'Something new that users can do.' },
      { name: 'ENHANCEMENT', use: 'An improvement to something that exists.' },
      { name: 'PERF', use: 'Less time or memory for the same work.' },
      { name: 'BUGFIX', use: 'Wrong behaviour is corrected.' },
      { name: 'SECURITY', use: 'A vulnerability is closed.' },
      { name: 'CHANGE', use: 'Existing behaviour is now different.' },
    ],
    none: ['NONE'],
    required: true,
    several: true,
  },
  programs: ['prometheus-check'],
  style: { tense: 'imperative', capital: true, period: true },
  verified: 'answers',
  about:
    '`scripts/check_release_notes.sh` wants exactly `NONE`, or a category at the very start of every line.',
  examples: {
    right: fenced('release-notes', '[BUGFIX] TSDB: Close idle files.'),
    wrong: fenced('release-notes', 'TSDB: Close idle files.'),
  },
};
