import { problemsInFiles, type KeptFile, type KeptNotes } from '../../profile/kept-notes';
import { anchorFor } from '../placement';
import type { Example, Rule } from '../rule';

/** The setting of an example in which the branch has one changeset with these problems. */
function branchWith(text: string, problems: KeptFile['problems']): Example['given'] {
  const keptNotes: KeptNotes = {
    what: 'changeset in `.changeset`',
    demand: {
      severity: 'error',
      consequence: '`changeset status` will fail',
      labels: [],
      titleMarks: [],
    },
    howToAdd: { command: 'relnote add', hints: [] },
    isMissing: false,
    files: [
      {
        file: '.changeset/idle-gadgets.md',
        notes: [],
        entries: [],
        isApproximate: false,
        problems,
      },
    ],
    unchecked: [],
  };
  return { text, context: { keptNotes } };
}

const DESCRIPTION = 'Idle gadgets are closed, so that a pool stays small.';

export const noteFileFails: Rule = {
  id: 'note-file-fails',
  group: 'note-file',
  scope: 'all',
  severity: 'error',
  summary: 'A [note that the branch keeps in a file](note-files.md) has an error or a warning.',
  why: "The note is part of the pull request, so the description's verdict counts it. The message names the file and its line, where the fixes are.",
  source: '[the tool that reads the file](note-files.md#what-each-tool-refuses-or-drops)',
  explains: 'note-file',
  examples: [
    {
      wrong: DESCRIPTION,
      right: DESCRIPTION,
      given: branchWith('a changeset with the bump `pach`, and for the right one `patch`', [
        {
          line: 1,
          severity: 'error',
          message: 'The whole release will fail because `pach` is not a bump.',
        },
      ]),
      givenWhenRight: branchWith('a sound changeset', []),
    },
  ],
  check({ context, draft }) {
    if (!context.keptNotes || draft.isMergeMessage) {
      return [];
    }
    return problemsInFiles(context.keptNotes).map(({ severity, message }) => ({
      severity,
      message,
      span: anchorFor(draft, 'release-note'),
    }));
  },
};
