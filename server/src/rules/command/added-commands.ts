import type { Description } from '../../analysis/analysis';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import { commandFacts } from '../../profile/commands';
import { runs } from '../../profile/profile';
import { findCovering, textOf } from '../../text/span';

/** Whether the pull request already has every label that a label command asks for. */
function isRedundant({ trace, outcome }: Description, command: CommandLine): boolean {
  const labelCommand = findCovering(trace.labelCommands, command.start);
  if (!labelCommand) {
    return false;
  }
  return labelCommand.requests.every(({ label }) => outcome.labels.includes(label));
}

/**
 * The commands that were added to the draft since its pull request was opened, and that would
 * change something. Prow does not run them from an edited description.
 */
export function addedCommands(description: Description): CommandLine[] {
  const { context, draft, profile } = description;
  if (!context.pull || !runs(profile, 'prow-commands')) {
    return [];
  }

  const linesOnGitHub = new Set(context.pull.body.split(/[\r\n]+/).map((line) => line.trimEnd()));
  return draft.commands.filter((command) => {
    const isReadByProw = commandFacts(command.name) !== undefined && command.name !== 'ref';
    if (!isGiven(command) || !isReadByProw) {
      return false;
    }
    const isNew = !linesOnGitHub.has(textOf(draft.text, command.line).trimEnd());
    return isNew && !isRedundant(description, command);
  });
}
