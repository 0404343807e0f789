import type { Labels, Profile } from '../profile/profile';
import { textOf, type Span } from '../text/span';
import { generateEntry, type ChangelogEntry } from './changelog';
import { ciliumText, findLineNote } from './line-note';
import { findLabelCommands, findTeamMentions, type LabelCommand, type TeamMention } from './prow-labels';
import { findProwNote, noteLabelOf, type NoteLabel } from './prow-note';
import { findHoldCommands, findPeopleCommands, peopleIn, type HoldCommand, type PeopleCommand } from './prow-people';

/** What the project's bots do with a description. A field is null or empty where no such bot is known. */
export interface Outcome {
  noteLabel: NoteLabel | null;
  note: string;
  labels: string[];
  rejectedLabels: string[];
  hold: boolean;
  assignees: string[];
  reviewers: string[];
  changelog: ChangelogEntry | null;
}

/** Which parts of the text led to the outcome. */
export interface Trace {
  note?: Span;
  labelCommands: LabelCommand[];
  teamMentions: TeamMention[];
  peopleCommands: PeopleCommand[];
  holdCommands: HoldCommand[];
}

export interface Prediction {
  outcome: Outcome;
  trace: Trace;
}

/** What is known about the pull request besides its description. */
export interface Circumstances {
  title?: string;
  /** The labels that it has, or gets, without any command. */
  labels: readonly string[];
  /** False once it is open. */
  runsCommands: boolean;
}

export const HOLD_LABEL = 'do-not-merge/hold';
const NO_COMMANDS: Trace = { labelCommands: [], teamMentions: [], peopleCommands: [], holdCommands: [] };

const sortedSet = (items: readonly string[]): string[] => [...new Set(items)].sort();

/** Without a list of the group's labels, there is no ground to say that one is refused. */
function exists(label: string, { known, completeGroups, source }: Labels): boolean {
  if (known.has(label)) return true;
  const [group = '', name = ''] = label.split('/');
  return source === 'repository' && !completeGroups.includes(group) && /^[\w.-]+$/.test(name);
}

function traceOf(body: string, { dialect, labels }: Profile): Trace {
  if (!dialect.prow) {
    const note = dialect.id === 'github' ? undefined : findLineNote(body, dialect.noteTag);
    return { ...NO_COMMANDS, note };
  }
  return {
    note: findProwNote(body),
    labelCommands: findLabelCommands(body),
    teamMentions: dialect.generator ? findTeamMentions(body, labels.known) : [],
    peopleCommands: findPeopleCommands(body),
    holdCommands: findHoldCommands(body),
  };
}

type CommandEffects = Omit<Outcome, 'noteLabel' | 'note' | 'changelog'>;

function runCommands(trace: Trace, { labels, dialect }: Profile, given: readonly string[]): CommandEffects {
  const requested = sortedSet(trace.labelCommands.flatMap(({ requests }) => requests.map(({ label }) => label)));
  const mentioned = trace.teamMentions.flatMap((mention) => mention.labels);
  // Prow sets the note's label again whenever the description is edited.
  const kept = given.filter((label) => !dialect.prow || !/^(?:do-not-merge\/)?release-note/.test(label));
  const isHeld = trace.holdCommands.length > 0 && trace.holdCommands.every(({ holds }) => holds);
  return {
    labels: sortedSet([...kept, ...requested.filter((label) => exists(label, labels)), ...mentioned]),
    rejectedLabels: requested.filter((label) => !exists(label, labels)),
    hold: isHeld || given.includes(HOLD_LABEL),
    assignees: peopleIn(trace.peopleCommands, 'assignee'),
    reviewers: peopleIn(trace.peopleCommands, 'reviewer'),
  };
}

export function predict(body: string, profile: Profile, circumstances: Circumstances): Prediction {
  const { dialect } = profile;
  const trace = traceOf(body, profile);
  const effects = runCommands(circumstances.runsCommands ? trace : NO_COMMANDS, profile, circumstances.labels);
  const note = trace.note ? textOf(body, trace.note) : '';
  let noteLabel = dialect.prow && profile.wantsNote ? noteLabelOf(body, trace.note, effects.labels) : null;
  // A `/release-note-none` comment sets this label, and Prow leaves it while the description has no note.
  if (noteLabel && note === '' && circumstances.labels.includes('release-note-none')) noteLabel = 'release-note-none';

  let changelog = dialect.generator && noteLabel ? generateEntry(body, effects.labels, noteLabel) : null;
  const joined = dialect.id === 'cilium' ? (ciliumText(note) ?? circumstances.title) : undefined;
  if (joined !== undefined) changelog = { text: joined, section: null, sigs: '', docs: [] };
  return { outcome: { noteLabel, note, ...effects, changelog }, trace };
}
