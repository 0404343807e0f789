import type { Description } from '../../analysis/analysis';
import type { CommandLine } from '../../draft/command-lines';
import { commandFacts, COMMANDS, isLabelGroup } from '../../profile/commands';
import { replace } from '../../text/edits';
import { findCovering } from '../../text/span';
import { nearest, quote } from '../../text/words';
import { commandRule, offer } from '../rule';

/** At most four names, such as ` bug` or ` @one, @two`. Anything longer is a sentence. */
const LOOKS_LIKE_ARGUMENTS = /^(?: +@?[\w./-]+,?){0,4}$/;
/** The commands to suggest. A short name such as `cc` is one typo away from too many words. */
const SUGGESTED_COMMANDS = [...COMMANDS]
  .filter(([name, facts]) => name.length > 2 && facts.family !== 'other')
  .map(([name]) => name);

/** Whether a line has the shape of a command, and a name that Prow does not know. */
function isUnknownCommand({ trace }: Description, command: CommandLine): boolean {
  if (command.place !== 'prose' || command.lead.trim() !== '') {
    return false;
  }
  if (commandFacts(command.name) || !LOOKS_LIKE_ARGUMENTS.test(command.rest)) {
    return false;
  }

  // Prow needs no word boundary after a label command, so it does read `/kinds bug`.
  const requests = findCovering(trace.labelCommands, command.start)?.requests ?? [];
  return requests.length === 0;
}

/** What was probably meant: `/kind cleanup` for `/cleanup`, and `/kind` for `/knid bug`. */
function suggestionFor({ profile }: Description, { name, rest }: CommandLine): string | undefined {
  const { known } = profile.labels;
  const group = ['kind', 'sig'].find((candidate) => known.has(`${candidate}/${name}`));
  if (group !== undefined && rest === '') {
    return `/${group} ${name}`;
  }

  const near = nearest(name, SUGGESTED_COMMANDS);
  if (near === undefined) {
    return undefined;
  }
  if (!isLabelGroup(near)) {
    return `/${near}`;
  }

  // A label command needs an argument, and after a short name such as `/big`, a known one.
  const [argument = ''] = rest.trim().split(' ');
  const isLikely = known.has(`${near}/${argument}`) || (name.length > 3 && argument !== '');
  return isLikely ? `/${near}` : undefined;
}

export const commandUnknown = commandRule({
  id: 'command-unknown',
  severity: 'warning',
  summary: 'A line is nearly a command, or is a bare kind such as `/cleanup`.',
  why: 'Prow silently ignores a command that it does not know.',
  fix: 'Offered: the command that was probably meant.',
  examples: [
    { wrong: '/knid bug', right: '/kind bug' },
    { wrong: '/documentation', right: '/kind documentation' },
  ],
  *check(description) {
    for (const command of description.draft.commands) {
      if (!isUnknownCommand(description, command)) {
        continue;
      }
      const suggestion = suggestionFor(description, command);
      if (suggestion === undefined) {
        continue;
      }

      const suggestedLine = suggestion + command.rest;
      const suggestedLabel = suggestedLine.slice(1).replace(' ', '/');
      if (description.outcome.labels.includes(suggestedLabel)) {
        continue;
      }

      const written = quote(`/${command.name}`);
      yield {
        span: command.head,
        message: `Prow will ignore ${written} because there is no such command. Did you mean \`${suggestion}\`?`,
        fixes: [offer(`Change to ${suggestion}`, replace(command.head, suggestion))],
      };
    }
  },
});
