/** How Prow reads a line that the draft takes for a command. */
import type { Description } from '../../analysis/analysis';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import type { LabelCommand } from '../../outcome/prow-commands';
import { COMMANDS } from '../../profile/commands';
import { insert, replace } from '../../text/edits';
import { findCovering, spanAt, textOf } from '../../text/span';
import { offer, type Problem } from '../rule';

/** Whether Prow acts on the line as it is written. */
export function isRun({ trace, draft }: Description, command: CommandLine): boolean {
  const family = COMMANDS.get(command.name)?.family;
  if (family === 'label') return findCovering(trace.labelCommands, command.start)?.start === command.start;
  if (family === 'people') return findCovering(trace.peopleCommands, command.start) !== undefined;
  if (family === 'hold') return findCovering(trace.holdCommands, command.start) !== undefined;
  const isHidden = command.name === 'label' && command.place === 'comment';
  return family === 'action' && !isHidden && (command.start === 0 || draft.text[command.start - 1] === '\n');
}

/** What is wrong with the way that a label command's arguments are written, if anything. */
export function argumentFault({ draft }: Description, command: LabelCommand): 'none' | 'separators' | undefined {
  const [line = ''] = /^.*/.exec(textOf(draft.text, command).replace(/<!--.*?(?:-->|$)/gs, '')) ?? [];
  const rest = line.slice(command.group.length + 1);
  if (rest.trim() === '') return 'none';
  return rest.startsWith(' ') && /[,;]|\s\s|[^\S ]| \//.test(rest.trimEnd()) ? 'separators' : undefined;
}

export function lineBreakProblem(description: Description, command: CommandLine): Problem | undefined {
  const { text } = description.draft;
  const { start, line, name } = command;
  const family = COMMANDS.get(name)?.family;
  // Only the label bot removes comments before it reads.
  const isReadRaw = family === 'people' || family === 'hold';
  if (!isReadRaw || !isGiven(command) || isRun(description, command)) return undefined;
  const followsComment = start > line.start;
  const strayReturns = [start - 1, line.end].filter((at) => text[at] === '\r' && text[at + 1] !== '\n');
  const edits = [
    ...(followsComment ? [insert(start, '\n')] : []),
    ...strayReturns.map((at) => replace(spanAt(at, 1), '\n')),
  ];
  if (edits.length === 0) return undefined;
  const cause = followsComment ? 'a comment stands before it' : 'a carriage return alone does not end a line';
  return {
    span: command,
    message: `Prow will ignore this \`/${name}\` because ${cause}. Give it a line of its own.`,
    fixes: [offer('Give it a line of its own', ...edits)],
  };
}
