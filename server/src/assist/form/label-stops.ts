/** The stops at which a command sets a label. */
import type { Description } from '../../analysis/analysis';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import { sectionOf, type Draft } from '../../draft/draft';
import { isLabelGroup } from '../../profile/commands';
import { isPlaceholderIn, labellerOf, namesIn } from '../../profile/profile';
import { addCommand, toLineEnd } from '../../rules/placement';
import type { Edit } from '../../text/edits';
import { spanAt, textOf } from '../../text/span';
import { appendAnswer, placeInLine, placeOfText, placeOnOwnLine, type Stop } from './stop';

function labelCommands(draft: Draft): CommandLine[] {
  return draft.commands.filter((command) => isGiven(command) && isLabelGroup(command.name));
}

/** Adds commands below the last `/kind`, or else below what the template says about their group. */
export function addLabelLines(draft: Draft, group: string, lines: string): Edit {
  const lastKind = draft.commands.findLast(
    (command) => command.name === 'kind' && isGiven(command),
  );
  if (lastKind) {
    return addCommand(draft, lines, toLineEnd(draft, lastKind));
  }

  const guidance = draft.comments.findLast((comment) =>
    textOf(draft.text, comment).includes(`/${group}`),
  );
  const anchor = sectionOf(draft, 'kind') ?? guidance;
  return anchor ? appendAnswer(draft, anchor, lines) : addCommand(draft, lines);
}

/** Commands of one group on adjacent lines, which make one answer. */
interface CommandRun {
  first: CommandLine;
  last: CommandLine;
}

function runsOf(commands: readonly CommandLine[]): CommandRun[] {
  const runs: CommandRun[] = [];
  for (const command of commands) {
    const run = runs.at(-1);
    const continuesRun =
      run?.last.name === command.name && run.last.line.next === command.line.start;
    if (continuesRun) {
      run.last = command;
    } else {
      runs.push({ first: command, last: command });
    }
  }
  return runs;
}

/** The stop spans from the first command's label to the end of the last command. */
function stopAtCommands({ draft, profile }: Description, { first, last }: CommandRun): Stop {
  const stop = { asks: 'label', group: first.name, isOptional: false } as const;
  const label = first.rest.trim();
  if (label === '' && first === last) {
    return { ...stop, state: 'empty', ...placeInLine(draft, first.head.end) };
  }

  const state = isPlaceholderIn(profile, label) ? 'sample' : 'answered';
  const span = { start: first.end - label.length, end: last.end };
  return { ...stop, state, ...placeOfText(draft, span) };
}

/** The groups from which the project wants a label, and for which there is no label or command. */
function missingGroups({ draft, profile, outcome }: Description): string[] {
  const commanded = new Set(labelCommands(draft).map((command) => command.name));
  const isAnswered = (group: string): boolean =>
    commanded.has(group) || namesIn(outcome.labels, group).length > 0;

  // A label from any one of its groups meets a requirement. The form asks for the first group.
  const requirements = profile.requiredLabels.map((required) => required.groups);
  if (profile.wantsKind) {
    requirements.unshift(['kind']);
  }

  const missing = new Set<string>();
  for (const groups of requirements) {
    const [first] = groups;
    if (first !== undefined && !groups.some(isAnswered)) {
      missing.add(first);
    }
  }
  return [...missing];
}

/** One stop stands for all the missing commands. Going there writes them, without labels. */
function stopForMissing(description: Description): Stop | undefined {
  const { draft, trace, blockers } = description;
  const groups = missingGroups(description);
  const [group] = groups;
  if (group === undefined || !trace.runsCommands) {
    return undefined;
  }

  const commands = groups.map((name) => `/${name} `).join('\n');
  const room = addLabelLines(draft, group, commands);
  const atTop = { start: 0, end: 0, reach: spanAt(0) };
  const place = room.start === 0 ? atTop : placeOnOwnLine(draft, room.start);

  // OWNERS files that are not at hand may still supply a label other than the kind.
  const isSurelyMissing = blockers.some(
    (blocker) => blocker.topic === 'label' && !blocker.isDoubtful,
  );
  const isOptional = group !== 'kind' && !isSurelyMissing;
  return { asks: 'label', group, state: 'empty', isOptional, ...place, room };
}

/** The stops for labels. There are none where no bot sets labels from commands. */
export function labelStops(description: Description): Stop[] {
  if (labellerOf(description.profile) === undefined) {
    return [];
  }

  const runs = runsOf(labelCommands(description.draft));
  const stops = runs.map((run) => stopAtCommands(description, run));
  const missing = stopForMissing(description);
  if (missing) {
    stops.push(missing);
  }
  return stops;
}
