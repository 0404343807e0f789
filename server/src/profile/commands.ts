/** The groups of labels that have a Prow command of their own. */
export const LABEL_GROUPS = [
  'kind',
  'sig',
  'area',
  'priority',
  'triage',
  'wg',
  'committee',
  'language',
] as const;

export const isLabelGroup = (name: string): boolean => LABEL_GROUPS.some((group) => group === name);

export interface CommandFacts {
  /** `inert` commands are real, but do nothing from the author's description. */
  family: 'label' | 'people' | 'hold' | 'action' | 'inert' | 'other';
  purpose: string;
  /** What must follow the command, if anything must. */
  argument?: string;
}

const label = (purpose: string): CommandFacts => ({
  family: 'label',
  purpose,
  argument: 'a label',
});
const other = (purpose: string): CommandFacts => ({ family: 'other', purpose });

/** Prow's commands, by name. */
export const COMMANDS: ReadonlyMap<string, CommandFacts> = new Map<string, CommandFacts>([
  ['kind', label('Says what type of change this is.')],
  ['sig', label('Names the special interest group that owns the change.')],
  ['area', label('Names the part of the project that changes.')],
  ['priority', label('Says how urgent the change is.')],
  ['triage', label('Records the result of triage. Only members can set `accepted`.')],
  ['wg', label('Names the working group that owns the change.')],
  ['committee', label('Names the committee that owns the change.')],
  ['language', label('Names the language of a translation.')],
  ['assign', { family: 'people', purpose: 'Assigns people, or the author if none is named.' }],
  ['unassign', { family: 'people', purpose: 'Takes an assignment back.' }],
  ['cc', { family: 'people', purpose: 'Asks people or teams for a review.' }],
  ['uncc', { family: 'people', purpose: 'Takes a review request back.' }],
  ['hold', { family: 'hold', purpose: 'Keeps the pull request from merging until `/unhold`.' }],
  ['unhold', { family: 'hold', purpose: 'Lifts a hold.' }],
  ['remove-hold', { family: 'hold', purpose: 'Lifts a hold.' }],
  ['label', { family: 'action', purpose: 'Sets one of a few extra labels.', argument: 'a label' }],
  [
    'milestone',
    { family: 'action', purpose: 'Sets the milestone, if you may.', argument: 'a milestone' },
  ],
  ['retitle', { family: 'action', purpose: 'Changes the title.', argument: 'a title' }],
  [
    'link-issue',
    { family: 'action', purpose: 'Links issues to the pull request.', argument: 'an issue' },
  ],
  ['close', { family: 'action', purpose: 'Closes the pull request.' }],
  ['approve', { family: 'inert', purpose: 'Approves the change, in a comment by an approver.' }],
  ['lgtm', { family: 'inert', purpose: 'Accepts the change, in a comment by a reviewer.' }],
  [
    'release-note-none',
    { family: 'inert', purpose: 'Says, in a comment, that no release note is needed.' },
  ],
  [
    'release-note-edit',
    { family: 'inert', purpose: 'Replaces the release note, in a comment by a member.' },
  ],
  ['test', other('Starts a test job.')],
  ['retest', other('Starts the failed test jobs again.')],
  ['ok-to-test', other('Lets tests run for an author who is not a member.')],
  ['lifecycle', other('Marks the pull request as active, frozen, stale or rotten.')],
  ['stage', other('Marks an enhancement as alpha, beta or stable.')],
  ['cherry-pick', other('Asks for a copy of the change on another branch after the merge.')],
  ['cherrypick', other('Asks for a copy of the change on another branch after the merge.')],
  ['unlink-issue', other('Takes the link to an issue back.')],
  ['help', other('Asks for help with an issue.')],
  ['ref', other('A habit for pointing at an issue. No bot reads it.')],
]);

/** What is known of a command. Any name that starts with `remove-` is taken to remove a label. */
export function commandFacts(name: string): CommandFacts | undefined {
  const facts = COMMANDS.get(name);
  if (!facts && name.startsWith('remove-')) {
    return other('Removes a label.');
  }
  return facts;
}

/** The best-known labels that `/label` accepts. */
export const EXTRA_LABELS = [
  'api-review',
  'refactor',
  'tide/merge-method-merge',
  'tide/merge-method-rebase',
  'tide/merge-method-squash',
];
