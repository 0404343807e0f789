import { PAST_SENTENCES } from '../prose/style';
import type { Dialect } from './dialect';

export const electron: Dialect = {
  id: 'electron',
  name: 'Electron',
  places: [{ repositories: ['electron/electron'] }],
  note: {
    syntax: 'line',
    marker: 'Notes:',
    bullet: '*',
    none: ['none', 'no', 'nothing', 'blank', 'empty', 'no notes', 'no-notes', 'no_notes'],
    required: true,
  },
  programs: ['clerk'],
  style: PAST_SENTENCES,
  verified: 'answers',
  about:
    'electron/clerk takes the first `Notes: ` line, or else `*` bullets below `Notes:`. A title that starts `build:` needs no note.',
  examples: {
    right: 'Notes: Fixed a leak in idle windows.',
    wrong: '**Notes:** Fixed a leak in idle windows.',
  },
};
