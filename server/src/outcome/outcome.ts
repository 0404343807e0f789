/** Runs the model of each of a project's programs on the raw text. */
import type { NoteText } from '../notes/note';
import { labellerOf, runs, type Labels, type Profile } from '../profile/profile';
import type { Blocker, NoteReader, ParseResult, PullFacts } from '../profile/program';
import { spanAt, type Span } from '../text/span';
import { listOf, quotedList } from '../text/words';
import { generateEntry, type ChangelogEntry } from './changelog';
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

/** What the project's programs do with a description. A field is null or empty where no such program is known. */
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
  /** False if they are read only on opening, and the pull request is open. */
  runsCommands: boolean;
  labelCommands: LabelCommand[];
  teamMentions: TeamMention[];
  peopleCommands: PeopleCommand[];
  holdCommands: HoldCommand[];
}

/** How one program reads the notes. */
export interface ProgramResult extends ParseResult {
  reader: Omit<NoteReader, 'read'>;
}

export interface Prediction {
  outcome: Outcome;
  trace: Trace;
  /** The program that guards the merge first, and the one that publishes last. */
  programResults: ProgramResult[];
  blockers: Blocker[];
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

const sortedSet = (items: readonly string[]): string[] => [...new Set(items)].sort();

/** Without a list of the group's labels, there is no ground to say that one is refused. */
function exists(label: string, { known, completeGroups, source }: Labels): boolean {
  if (known.has(label)) return true;
  const [group = '', name = ''] = label.split('/');
  return source === 'repository' && !completeGroups.includes(group) && /^[\w.-]+$/.test(name);
}

/** The groups of labels that a project's own program sets anew from each edit. */
const ownGroups = ({ checkers }: Profile): string[] => checkers.flatMap(({ labelGroups = [] }) => labelGroups);

function traceOf(body: string, profile: Profile, { isOpen }: PullFacts): Trace {
  if (!runs(profile, 'prow-commands')) {
    const groups = ownGroups(profile);
    const labelCommands = findLabelCommands(body).filter(({ group }) => groups.includes(group));
    // Unlike Prow, such a program still takes a label by its old name.
    for (const it of labelCommands.flatMap(({ requests }) => requests))
      it.label = profile.labels.renamed[it.label] ?? it.label;
    return { ...NO_COMMANDS, runsCommands: true, labelCommands };
  }
  return {
    runsCommands: !isOpen,
    labelCommands: findLabelCommands(body).filter(({ group }) => !profile.inertGroups.includes(group)),
    teamMentions: runs(profile, 'prow-team-mentions') ? findTeamMentions(body, profile.labels.known) : [],
    peopleCommands: findPeopleCommands(body),
    holdCommands: findHoldCommands(body),
  };
}

type CommandEffects = Pick<Outcome, 'labels' | 'rejectedLabels' | 'hold' | 'assignees' | 'reviewers'>;

function runCommands(trace: Trace, profile: Profile, given: readonly string[]): CommandEffects {
  const requested = sortedSet(trace.labelCommands.flatMap(({ requests }) => requests.map(({ label }) => label)));
  const mentioned = trace.teamMentions.flatMap((mention) => mention.labels);
  // These are set again whenever the description is edited.
  const isReset = (label: string): boolean =>
    (runs(profile, 'prow-release-note') && /^(?:do-not-merge\/)?release-note/.test(label)) ||
    ownGroups(profile).some((group) => label.startsWith(`${group}/`));
  const isHeld = trace.holdCommands.length > 0 && trace.holdCommands.every(({ holds }) => holds);
  const accepted = requested.filter((label) => exists(label, profile.labels));
  return {
    labels: sortedSet([...given.filter((label) => !isReset(label)), ...accepted, ...mentioned]),
    rejectedLabels: requested.filter((label) => !exists(label, profile.labels)),
    hold: isHeld || given.includes(HOLD_LABEL),
    assignees: peopleIn(trace.peopleCommands, 'assignee'),
    reviewers: peopleIn(trace.peopleCommands, 'reviewer'),
  };
}

function labelBlockers(profile: Profile, { labels, rejectedLabels }: CommandEffects, pull: PullFacts): Blocker[] {
  // A list in `.relnote.yaml` may be out of date, so a label that it lacks may well exist.
  const possible = profile.labels.source === 'repository' ? [...labels, ...rejectedLabels] : labels;
  const missing = profile.requiredLabels
    .filter(({ comesFromOwners }) => !comesFromOwners || pull.knowsOwners)
    .filter(({ groups }) => !possible.some((label) => groups.some((group) => label.startsWith(`${group}/`))))
    .map(({ groups }): Blocker => {
      if (groups.includes('kind')) return { topic: 'kind', message: 'No kind will be set.' };
      const names = groups.map((group) => `\`${group}/\``);
      return { topic: 'label', message: `No ${listOf(names, 'or')} label will be set.` };
    });
  if (ownGroups(profile).length === 0 || rejectedLabels.length === 0 || missing.length > 0) return missing;
  return [{ topic: 'label', message: `${labellerOf(profile) ?? ''} will fail on ${quotedList(rejectedLabels)}.` }];
}

function noteBlockers(programResults: readonly ProgramResult[]): Blocker[] {
  const { reader, refusals: [refusal] = [] } =
    programResults.find((it) => it.reader.blocksMerge && it.refusals.length > 0) ?? {};
  if (!reader || !refusal) return [];
  const { span, cause, unless } = refusal;
  const message = `${reader.consequences.refused}${unless === undefined ? '' : `, unless ${unless},`} because ${cause}.`;
  return [{ topic: 'note', message, span, isDoubtful: unless !== undefined }];
}

function readNotes(body: string, profile: Profile, pull: PullFacts): ProgramResult[] {
  const { note: form, checkers } = profile;
  const readers = checkers.map(({ notes }) => notes).filter((reader) => reader !== undefined);
  if (runs(profile, 'prow-release-note')) readers.unshift(prowNotes);
  return form ? readers.map((reader) => ({ reader, ...reader.read(body, form, pull) })) : [];
}

/** `declared` serves where no program is known to read the notes. */
export function predict(body: string, profile: Profile, pull: PullFacts, declared: () => ProgramResult): Prediction {
  const trace = traceOf(body, profile, pull);
  const effects = runCommands(trace.runsCommands ? trace : NO_COMMANDS, profile, pull.labels);
  const labels = [...pull.labels, ...effects.labels];
  const programResults = readNotes(body, profile, { ...pull, labels });
  if (programResults.length === 0) programResults.push(declared());

  const [first, last] = [programResults[0], programResults.at(-1)];
  const note = first?.written ?? first?.found[0]?.text ?? '';
  const notes = (last?.found ?? [])
    .filter(({ isNone, isFiller }) => !isNone && !isFiller)
    .map(({ text, categories }) => ({ text, categories }));
  const noteLabel = first?.reader === prowNotes ? noteLabelOf(note, labels) : null;
  const entry = last?.entry === undefined ? null : { text: last.entry, section: null, sigs: '', docs: [] };
  const changelog = noteLabel && runs(profile, 'krel') ? generateEntry(body, effects.labels, noteLabel) : entry;

  const excess = startOfExcess(body);
  const hold: { span?: Span } | undefined = effects.hold ? { span: trace.holdCommands[0] } : undefined;
  const blockers: Blocker[] = [
    ...labelBlockers(profile, effects, pull),
    ...noteBlockers(programResults),
    ...profile.checkers.flatMap((checker) => checker.blockers?.(body, pull) ?? []),
    ...(runs(profile, 'prow-commands') ? prowBlockers(profile, pull, hold) : []),
  ];
  if (pull.isDraft) blockers.push({ topic: 'state', message: 'It is a draft. Mark it as ready for review.' });
  if (excess !== undefined)
    blockers.push({ topic: 'length', message: 'The description is too long.', span: spanAt(excess) });
  if (excessOfTitle(pull.title ?? '') !== '')
    blockers.push({ topic: 'title-length', message: 'The title is too long.' });
  const outcome = { noteLabel, note, notes, ...effects, changelog };
  return { outcome, trace, programResults, blockers, awaitedLabel: awaitedLabel(profile, pull) };
}
