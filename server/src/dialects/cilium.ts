import { fenced, type Dialect } from './dialect';

export const cilium: Dialect = {
  id: 'cilium',
  name: 'Cilium',
  places: [
    { repositories: ['cilium/cilium'] },
    { repositories: ['cilium/*'], ifNoteIsShown: true },
  ],
  signs: ['remove this release-note section'],
  note: { syntax: 'fence', marker: 'release-note', required: false },
  programs: ['cilium-release'],
  verified: 'documents',
  about:
    'cilium/release joins the lines of one block. Without one, or if it holds a comment, it uses the title. `NONE` is published like any text, and a second block crashes the tool. A backport with an `upstream-prs` block gets the notes of those pull requests.',
  examples: {
    right: fenced('release-note', 'Fix a leak in the gadget cache.'),
    wrong: fenced('release-note', 'NONE'),
  },
};
