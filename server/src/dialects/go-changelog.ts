import { fenced, type Dialect } from './dialect';

const NOTE = 'compute: fixed a leak in `google_compute_gadget`';

export const goChangelog: Dialect = {
  id: 'go-changelog',
  name: 'go-changelog',
  places: [
    {
      repositories: ['googlecloudplatform/magic-modules'],
      programs: ['go-changelog'],
      note: { anyCategory: false },
    },
  ],
  signs: ['```release-note:', '```releasenote:'],
  note: {
    syntax: 'fence',
    marker: 'release-note',
    otherMarkers: ['releasenote'],
    categoriesIn: 'tag',
    anyCategory: true,
    categories: [
      { name: 'breaking-change', use: 'What worked before no longer does.' },
      { name: 'note', use: 'Something else that users should know.' },
      { name: 'deprecation', use: 'Something is marked for removal.' },
      { name: 'new-resource', use: 'Only its name, in backticks.' },
      { name: 'new-datasource', use: 'Only its name, in backticks.' },
      { name: 'new-list-resource', use: 'Only its name, in backticks.' },
      { name: 'enhancement', scope: 'service', use: 'An addition to something that exists.' },
      { name: 'bug', scope: 'service', use: 'Wrong behaviour is corrected.' },
      { name: 'none', use: 'Users cannot notice this change.', none: true },
    ],
    required: true,
    several: true,
  },
  programs: [],
  style: { capital: false, period: false, commitPrefix: true },
  verified: 'answers',
  about:
    'One typed block for each one-line note. The check is modelled for GoogleCloudPlatform/magic-modules; other projects have their own types, so any is accepted there.',
  examples: { right: fenced('release-note:bug', NOTE), wrong: fenced('release-note:bugfix', NOTE) },
};
