import type { Description } from '../../analysis/analysis';
import type { CommandLine } from '../../draft/command-lines';
import { commandFacts, COMMANDS, isLabelGroup } from '../../profile/commands';
import { replace } from '../../text/edits';
import { findCovering } from '../../text/span';
import { nearest, quote } from '../../text/words';
import { commandRule, offer } from '../rule';

const LOOKS_LIKE_ARGUMENTS = /^(?: +@?[\w./-]+,?){0,4}$/;
/** Short names such as `cc` are one slip away from too many words and paths. */
const CANDIDATES = [...COMMANDS]
  .filter(([name, { family }]) => name.length > 2 && family !== 'other')
  .map(([name]) => name);

function meant({ profile }: Description, { name, rest }: CommandLine): string | undefined {
  const { known } = profile.labels;
  const group = ['kind', 'sig'].find((candidate) => known.has(`${candidate}/${name}`));
  if (group !== undefined && rest === '') return `/${group} ${name}`;
  const near = nearest(name, CANDIDATES);
  if (near === undefined) return undefined;
  const [argument = ''] = rest.trim().split(' ');
  const isLikely = !isLabelGroup(near) || known.has(`${near}/${argument}`) || (name.length > 3 && argument !== '');
  return isLikely ? `/${near}` : undefined;
}

export const commandUnknown = commandRule({
  id: 'command-unknown',
  severity: 'warning',
  summary: 'A line is nearly a command, or is a bare kind such as `/cleanup`.',
  why: 'Prow passes over commands that it does not know, without a word.',
  fix: 'Offered: the command that was probably meant.',
  examples: [
    { wrong: '/knid bug', right: '/kind bug' },
    { wrong: '/documentation', right: '/kind documentation' },
  ],
  *check(description) {
    const { draft, trace, outcome } = description;
    for (const command of draft.commands) {
      const { name, place, lead, rest, head } = command;
      if (place !== 'prose' || lead.trim() !== '' || commandFacts(name) || !LOOKS_LIKE_ARGUMENTS.test(rest)) continue;
      // Prow needs no word boundary after a label command, so it does read `/kinds bug`.
      if (findCovering(trace.labelCommands, command.start)?.requests.length) continue;
      const intended = meant(description, command);
      if (intended === undefined || outcome.labels.includes((intended + rest).slice(1).replace(' ', '/'))) continue;
      yield {
        span: head,
        message: `Prow will ignore ${quote(`/${name}`)} because there is no such command. Did you mean \`${intended}\`?`,
        fixes: [offer(`Change to ${intended}`, replace(head, intended))],
      };
    }
  },
});
