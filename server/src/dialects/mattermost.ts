import { fenced, NOTE_BLOCK, type Dialect } from './dialect';

const NOTE = fenced('release-note', 'Fixed a leak in the gadget cache.');

export const mattermost: Dialect = {
  id: 'mattermost',
  name: 'Mattermost',
  places: [
    { repositories: ['mattermost/mattermost'] },
    { repositories: ['mattermost/*'], ifNoteIsShown: true },
  ],
  note: NOTE_BLOCK,
  programs: ['chewbacca'],
  verified: 'documents',
  about:
    'mattermost/chewbacca (2024) takes the first block, even in a comment. A missing note blocks the merge, and so does "action required".',
  examples: { right: NOTE, wrong: `<!--\n${fenced('release-note', 'NONE')}\n-->\n${NOTE}` },
};
