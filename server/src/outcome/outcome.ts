/** Runs the model of each of a project's programs on the raw text. */
import type { NoteText } from '../notes/note';
import { labellerOf, runs, type Labels, type Profile } from '../profile/profile';
import type { Blocker, NoteReader, ProgramReading, PullFacts } from '../profile/program';
import { spanAt, type Span } from '../text/span';
import { listOf, quotedList } from '../text/words';
import { usesKrel, generateEntry, type ChangelogEntry } from './changelog';
import { excessOfTitle, startOfExcess } from './github-limits';
import { awaitedLabel, HOLD_LABEL, prowBlockers } from './prow-blockers';
import {
  findHoldCommands,
  findLabelCommands,
  findPeopleCommands,
  findTeamMentions,
  peopleIn,
  type HoldCommand,
  type LabelCommand,
  type PeopleCommand,
  type TeamMention,
} from './prow-commands';
import { noteLabelOf, prowNotes, type NoteLabel } from './prow-note';

/** What the project's programs do with a description. A field that none of them sets is empty. */
export interface Outcome {
  noteLabel: NoteLabel | null;
  /** The first note as it is written, even if it says that there is none. */
  note: string;
  notes: NoteText[];
  labels: string[];
  rejectedLabels: string[];
  hold: boolean;
  assignees: string[];
  reviewers: string[];
  changelog: ChangelogEntry | null;
}

/** Which parts of the text are read as commands. */
export interface Trace {
  /** This is false if commands are read only on opening, and the pull request is already open. */
  runsCommands: boolean;
  labelCommands: LabelCommand[];
  teamMentions: TeamMention[];
  peopleCommands: PeopleCommand[];
  holdCommands: HoldCommand[];
}

/** How one program reads the notes. */
export interface ProgramResult extends ProgramReading {
  reader: Omit<NoteReader, 'read'>;
}

/** What the models of the project's programs make of a description. */
export interface Prediction {
  outcome: Outcome;
  trace: Trace;
  /**
   * The program that guards the merge comes first, and the one that publishes comes last. The list
   * is empty if no program is known to read the notes.
   */
  programResults: ProgramResult[];
  /** The labels that the merge needs and will not get. */
  labelBlockers: Blocker[];
  /** What else blocks the merge, apart from the refusals in `programResults`. */
  otherBlockers: Blocker[];
  /** The label that the merge waits for, which only a maintainer can give. */
  awaitedLabel?: string;
}

const NO_COMMANDS: Trace = {
  runsCommands: false,
  labelCommands: [],
  teamMentions: [],
  peopleCommands: [],
  holdCommands: [],
};

function sortedSet(items: readonly string[]): string[] {
  return [...new Set(items)].sort();
}

function isInGroups(label: string, groups: readonly string[]): boolean {
  return groups.some((group) => label.startsWith(`${group}/`));
}

/** Whether a label exists, or may do so because the full list of its group is not known. */
function mayExist(label: string, labels: Labels): boolean {
  if (labels.known.has(label)) {
    return true;
  }

  const [group = '', name = ''] = label.split('/');
  const isListIncomplete = labels.source === 'repository' && !labels.completeGroups.includes(group);
  return isListIncomplete && /^[\w.-]+$/.test(name);
}

/** The groups of labels that a project's own program sets anew from each edit. */
function ownGroups(profile: Profile): string[] {
  return profile.checkers.flatMap(({ labelGroups = [] }) => labelGroups);
}

/** A project's own program reads only the commands for its groups of labels. */
function traceOfOwnProgram(body: string, profile: Profile): Trace {
  const groups = ownGroups(profile);
  const labelCommands = findLabelCommands(body).filter((command) => groups.includes(command.group));

  // Unlike Prow, such a program still takes a label by its old name.
  for (const request of labelCommands.flatMap((command) => command.requests)) {
    request.label = profile.labels.renamed[request.label] ?? request.label;
  }
  return { ...NO_COMMANDS, runsCommands: true, labelCommands };
}

function traceOf(body: string, profile: Profile, pull: PullFacts): Trace {
  if (!runs(profile, 'prow-commands')) {
    return traceOfOwnProgram(body, profile);
  }

  const readsTeams = runs(profile, 'prow-team-mentions');
  return {
    runsCommands: !pull.isOpen,
    labelCommands: findLabelCommands(body).filter(
      (command) => !profile.inertGroups.includes(command.group),
    ),
    teamMentions: readsTeams ? findTeamMentions(body, profile.labels.known) : [],
    peopleCommands: findPeopleCommands(body),
    holdCommands: findHoldCommands(body),
  };
}

const PROW_NOTE_LABEL = /^(?:do-not-merge\/)?release-note/;

/** Whether a program sets or removes a label anew whenever the description is edited. */
function isResetOnEdit(label: string, profile: Profile): boolean {
  if (runs(profile, 'prow-release-note') && PROW_NOTE_LABEL.test(label)) {
    return true;
  }
  return isInGroups(label, ownGroups(profile));
}

type CommandEffects = Pick<
  Outcome,
  'labels' | 'rejectedLabels' | 'hold' | 'assignees' | 'reviewers'
>;

function runCommands(
  trace: Trace,
  profile: Profile,
  givenLabels: readonly string[],
): CommandEffects {
  const requests = trace.labelCommands.flatMap((command) => command.requests);
  const requested = sortedSet(requests.map((request) => request.label));
  const accepted = requested.filter((label) => mayExist(label, profile.labels));
  const kept = givenLabels.filter((label) => !isResetOnEdit(label, profile));
  const mentioned = trace.teamMentions.flatMap((mention) => mention.labels);
  const isHeld =
    trace.holdCommands.length > 0 && trace.holdCommands.every((command) => command.holds);

  return {
    labels: sortedSet([...kept, ...accepted, ...mentioned]),
    rejectedLabels: requested.filter((label) => !mayExist(label, profile.labels)),
    hold: isHeld || givenLabels.includes(HOLD_LABEL),
    assignees: peopleIn(trace.peopleCommands, 'assignee'),
    reviewers: peopleIn(trace.peopleCommands, 'reviewer'),
  };
}

function missingLabelBlocker(groups: readonly string[]): Blocker {
  if (groups.includes('kind')) {
    return { topic: 'kind', message: 'No kind will be set.' };
  }

  const names = groups.map((group) => `\`${group}/\``);
  return { topic: 'label', message: `No ${listOf(names, 'or')} label will be set.` };
}

function labelBlockers(profile: Profile, effects: CommandEffects, pull: PullFacts): Blocker[] {
  const { labels, rejectedLabels } = effects;
  // A list in `.relnote.yaml` may be out of date, so a label that it lacks may well exist.
  const possible = profile.labels.source === 'repository' ? [...labels, ...rejectedLabels] : labels;
  const missing = profile.requiredLabels
    .filter((required) => !required.comesFromOwners || pull.knowsOwners)
    .filter((required) => !possible.some((label) => isInGroups(label, required.groups)));
  if (missing.length > 0) {
    return missing.map((required) => missingLabelBlocker(required.groups));
  }

  // Prow passes over a label that does not exist, but a project's own program fails on it.
  if (ownGroups(profile).length === 0 || rejectedLabels.length === 0) {
    return [];
  }
  const labeller = labellerOf(profile) ?? '';
  return [{ topic: 'label', message: `${labeller} will fail on ${quotedList(rejectedLabels)}.` }];
}

function programBlockers(
  body: string,
  profile: Profile,
  pull: PullFacts,
  hold: { span?: Span } | undefined,
): Blocker[] {
  const blockers: Blocker[] = [];
  for (const checker of profile.checkers) {
    if (checker.blockers) {
      blockers.push(...checker.blockers(body, pull));
    }
  }
  if (runs(profile, 'prow-commands')) {
    blockers.push(...prowBlockers(profile, pull, hold));
  }
  return blockers;
}

/** What GitHub itself refuses, in any repository. */
function githubBlockers(body: string, pull: PullFacts): Blocker[] {
  const blockers: Blocker[] = [];
  if (pull.isDraft) {
    blockers.push({ topic: 'state', message: 'It is a draft. Mark it as ready for review.' });
  }

  const excess = startOfExcess(body);
  if (excess !== undefined) {
    blockers.push({
      topic: 'length',
      message: 'The description is too long.',
      span: spanAt(excess),
    });
  }
  if (excessOfTitle(pull.title ?? '') !== '') {
    blockers.push({ topic: 'title-length', message: 'The title is too long.' });
  }
  return blockers;
}

function readNotes(body: string, profile: Profile, pull: PullFacts): ProgramResult[] {
  const form = profile.note;
  if (!form) {
    return [];
  }

  const readers = profile.checkers
    .map((checker) => checker.notes)
    .filter((reader) => reader !== undefined);
  if (runs(profile, 'prow-release-note')) {
    readers.unshift(prowNotes);
  }
  return readers.map((reader) => ({ reader, ...reader.read(body, form, pull) }));
}

/** The note as the first program reads it, and the notes that the last one publishes. */
export function notesReadBy(
  programResults: readonly ProgramResult[],
): Pick<Outcome, 'note' | 'notes'> {
  const [first] = programResults;
  const found = programResults.at(-1)?.found ?? [];
  const published = found.filter((note) => !note.isNone && !note.isFiller);
  return {
    note: first?.written ?? first?.found[0]?.text ?? '',
    notes: published.map(({ text, categories }) => ({ text, categories })),
  };
}

/** The changelog's entry as a project's own program writes it, if its model tells. */
function entryWrittenBy(result: ProgramResult | undefined): ChangelogEntry | null {
  if (result?.entry === undefined) {
    return null;
  }
  return { text: result.entry, section: null, sigs: '', docs: [] };
}

export function predict(body: string, profile: Profile, pull: PullFacts): Prediction {
  const trace = traceOf(body, profile, pull);
  const effects = runCommands(trace.runsCommands ? trace : NO_COMMANDS, profile, pull.labels);
  const labels = [...pull.labels, ...effects.labels];

  const programResults = readNotes(body, profile, { ...pull, labels });
  const { note, notes } = notesReadBy(programResults);
  const noteLabel = programResults[0]?.reader === prowNotes ? noteLabelOf(note, labels) : null;
  const changelog =
    noteLabel && usesKrel(profile)
      ? generateEntry(body, effects.labels, noteLabel)
      : entryWrittenBy(programResults.at(-1));

  const hold = effects.hold ? { span: trace.holdCommands[0] } : undefined;
  return {
    outcome: { noteLabel, note, notes, ...effects, changelog },
    trace,
    programResults,
    labelBlockers: labelBlockers(profile, effects, pull),
    otherBlockers: [...programBlockers(body, profile, pull, hold), ...githubBlockers(body, pull)],
    awaitedLabel: awaitedLabel(profile, pull),
  };
}
