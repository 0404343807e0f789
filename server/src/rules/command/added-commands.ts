import type { Description } from '../../analysis/analysis';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import { commandFacts } from '../../profile/commands';
import { runs } from '../../profile/profile';
import { findCovering, textOf } from '../../text/span';

/** The commands in an open pull request's draft that its description on GitHub lacks, and that would change something. */
export function addedCommands(description: Description): CommandLine[] {
  const { context, draft, outcome, trace } = description;
  if (!context.pull || !runs(description.profile, 'prow-commands')) return [];
  const known = new Set(context.pull.body.split(/[\r\n]+/).map((line) => line.trimEnd()));
  return draft.commands.filter((command) => {
    if (!isGiven(command) || !commandFacts(command.name) || command.name === 'ref') return false;
    if (known.has(textOf(draft.text, command.line).trimEnd())) return false;
    const requests = findCovering(trace.labelCommands, command.start)?.requests;
    return !requests?.every(({ label }) => outcome.labels.includes(label));
  });
}
