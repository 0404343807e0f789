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

const labelCommands = ({ commands }: Draft): CommandLine[] =>
  commands.filter((command) => isGiven(command) && isLabelGroup(command.name));

/** Below the commands that are there, else below what the template says about the group. */
export function addLabelLines(draft: Draft, group: string, lines: string): Edit {
  const last = draft.commands.findLast((command) => command.name === 'kind' && isGiven(command));
  if (last) return addCommand(draft, lines, toLineEnd(draft, last));
  const hint = draft.comments.findLast((comment) => textOf(draft.text, comment).includes(`/${group}`));
  const anchor = sectionOf(draft, 'kind') ?? hint;
  return anchor ? appendAnswer(draft, anchor, lines) : addCommand(draft, lines);
}

/** Commands of one group on adjacent lines are one answer. */
function runsOf(commands: readonly CommandLine[]): { first: CommandLine; last: CommandLine }[] {
  const runs: { first: CommandLine; last: CommandLine }[] = [];
  for (const command of commands) {
    const run = runs.at(-1);
    const goesOn = run?.last.name === command.name && run.last.line.next === command.line.start;
    if (goesOn) run.last = command;
    else runs.push({ first: command, last: command });
  }
  return runs;
}

function stopsAtCommands({ draft, profile }: Description): Stop[] {
  return runsOf(labelCommands(draft)).map(({ first, last }): Stop => {
    const label = { asks: 'label', group: first.name, isOptional: false } as const;
    const word = first.rest.trim();
    if (word === '' && first === last) return { ...label, state: 'empty', ...placeInLine(draft, first.head.end) };
    const state = isPlaceholderIn(profile, word) ? 'sample' : 'answered';
    return { ...label, state, ...placeOfText(draft, { start: first.end - word.length, end: last.end }) };
  });
}

/** The groups from which the project wants a label, and for which there is neither one nor a command. */
function missingGroups({ draft, profile, outcome }: Description): string[] {
  const given = new Set(labelCommands(draft).map(({ name }) => name));
  const isAnswered = (group: string): boolean => given.has(group) || namesIn(outcome.labels, group).length > 0;
  const wanted = profile.requiredLabels.map(({ groups }) => groups);
  if (profile.wantsKind) wanted.unshift(['kind']);
  const missing = wanted.filter((groups) => !groups.some(isAnswered)).flatMap((groups) => groups.slice(0, 1));
  return [...new Set(missing)];
}

/** One stop stands for all the missing commands. Going there writes them, without labels. */
function stopForMissing(description: Description): Stop[] {
  const { draft, trace, blockers } = description;
  const groups = missingGroups(description);
  const [group] = groups;
  if (group === undefined || !trace.runsCommands) return [];
  const commands = groups.map((name) => `/${name} `).join('\n');
  const room = addLabelLines(draft, group, commands);
  // OWNERS files that are not at hand may still supply the label.
  const isOptional = group !== 'kind' && !blockers.some(({ topic, isDoubtful }) => topic === 'label' && !isDoubtful);
  const place = placeOnOwnLine(draft, room.start);
  const stop: Stop = { asks: 'label', group, state: 'empty', isOptional, ...place, room };
  return [room.start === 0 ? { ...stop, start: 0, end: 0, reach: spanAt(0) } : stop];
}

export function labelStops(description: Description): Stop[] {
  if (labellerOf(description.profile) === undefined) return [];
  return [...stopsAtCommands(description), ...stopForMissing(description)];
}
