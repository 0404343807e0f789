/** How Prow reads a line that the draft takes for a command. */
import type { Description } from '../../analysis/analysis';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import type { LabelCommand } from '../../outcome/prow-commands';
import { COMMANDS } from '../../profile/commands';
import { insert, replace, type Edit } from '../../text/edits';
import { findCovering, spanAt, textOf } from '../../text/span';
import { offer, type Problem } from '../rule';

/** A comment, which may be unclosed. */
const COMMENT = /<!--.*?(?:-->|$)/gs;
/** A comma, a semicolon, two spaces, other white space, or the start of a second command. */
const BAD_SEPARATOR = /[,;]|\s\s|[^\S ]| \//;

/** Whether Prow acts on the line as it is written. */
export function isRun({ trace, draft }: Description, command: CommandLine): boolean {
  const { start, name, place } = command;
  switch (COMMANDS.get(name)?.family) {
    case 'label':
      return findCovering(trace.labelCommands, start)?.start === start;
    case 'people':
      return findCovering(trace.peopleCommands, start) !== undefined;
    case 'hold':
      return findCovering(trace.holdCommands, start) !== undefined;
    case 'action': {
      // Only the label bot removes comments before it reads.
      const isRemoved = name === 'label' && place === 'comment';
      const startsLine = start === 0 || draft.text[start - 1] === '\n';
      return startsLine && !isRemoved;
    }
    default:
      return false;
  }
}

/** What is wrong with the way that a label command's arguments are written, if anything. */
export function argumentFault(
  { draft }: Description,
  command: LabelCommand,
): 'no-argument' | 'separators' | undefined {
  const visible = textOf(draft.text, command).replace(COMMENT, '');
  const firstLine = /^.*/.exec(visible)?.[0] ?? '';
  const rest = firstLine.slice(`/${command.group}`.length);

  if (rest.trim() === '') {
    return 'no-argument';
  }
  if (rest.startsWith(' ') && BAD_SEPARATOR.test(rest.trimEnd())) {
    return 'separators';
  }
  return undefined;
}

/** A command such as `/cc` or `/hold` that looks alone on its line, while for Prow it is not. */
export function lineBreakProblem(
  description: Description,
  command: CommandLine,
): Problem | undefined {
  const { text } = description.draft;
  const { start, line, name } = command;
  const family = COMMANDS.get(name)?.family;
  if (family !== 'people' && family !== 'hold') {
    return undefined;
  }
  if (!isGiven(command) || isRun(description, command)) {
    return undefined;
  }

  const edits: Edit[] = [];
  const followsComment = start > line.start;
  if (followsComment) {
    edits.push(insert(start, '\n'));
  }
  for (const offset of [start - 1, line.end]) {
    const isLoneReturn = text[offset] === '\r' && text[offset + 1] !== '\n';
    if (isLoneReturn) {
      edits.push(replace(spanAt(offset, 1), '\n'));
    }
  }
  if (edits.length === 0) {
    return undefined;
  }

  const cause = followsComment
    ? 'a comment stands before it'
    : 'a carriage return alone does not end a line';
  return {
    span: command,
    message: `Prow will ignore this \`/${name}\` because ${cause}. Give it a line of its own.`,
    fixes: [offer('Give it a line of its own', ...edits)],
  };
}
