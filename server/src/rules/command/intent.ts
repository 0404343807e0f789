import type { Description } from '../../analysis/analysis';
import type { CommandLine } from '../../draft/command-lines';
import { COMMANDS, isLabelGroup, LABEL_GROUPS } from '../../profile/commands';

/** The command that a line is evidently meant to be. */
export interface Intent {
  name: string;
  /** The line as Prow wants it. */
  text: string;
  /** Whether it surely does what was meant, so that it can be written unseen. */
  isPlain: boolean;
  /** Whether the outcome has its effect already. */
  isRedundant: boolean;
}

const LOGINS = /^(?:[\s,]+@[\w/-]+)*$/;

/** `/sig-node` and `/kindbug` join the command to its label. */
function splitName({ profile }: Description, { name, rest }: CommandLine): { name: string; rest: string } {
  const glued = LABEL_GROUPS.find(
    (it) => name.startsWith(it) && profile.labels.known.has(`${it}/${name.slice(it.length)}`),
  );
  if (glued) return { name: glued, rest: ` ${name.slice(glued.length)}${rest}` };
  const [, group = '', label = ''] = /^([a-z]+)[-_](.+)/.exec(name) ?? [];
  return isLabelGroup(group) ? { name: group, rest: ` ${label}${rest}` } : { name, rest };
}

function labelIntent({ profile, outcome }: Description, group: string, rest: string): Intent | undefined {
  const names = rest
    .replace(/^[/:=]/, '')
    .split(/[\s,]+/)
    .filter((word) => word !== '');
  const labels = names.map((name) => `${group}/${name.toLowerCase()}`);
  const isPlain = labels.every((label) => profile.labels.known.has(label));
  // A path such as /area/tmp/x, or a sentence, is no attempt at a command.
  const isAttempt = isPlain || (names.length === 1 && /^[a-z][\w-]*$/i.test(names[0] ?? ''));
  if (names.length === 0 || !isAttempt) return undefined;
  const isRedundant = labels.every((label) => outcome.labels.includes(label));
  return { name: group, text: `/${group} ${names.join(' ')}`, isPlain, isRedundant };
}

export function intentOf(description: Description, command: CommandLine): Intent | undefined {
  const split = splitName(description, command);
  const { name } = split;
  // The mark that closes a code span or bold text around the command.
  const rest = /[`*]$/.test(command.lead) ? split.rest.replace(/(?:`|\*\*)$/, '') : split.rest;
  const family = COMMANDS.get(name)?.family;
  if (family === 'label') return labelIntent(description, name, rest);
  const text = `/${name}${rest}`;
  if (family === 'people' && LOGINS.test(rest)) return { name, text, isPlain: true, isRedundant: false };
  if (family === 'hold' && rest === '') return { name, text, isPlain: true, isRedundant: description.outcome.hold };
  if (name === 'hold' && /^[,:.;!](?: |$)/.test(rest))
    return { name, text: `/hold${rest.slice(1)}`, isPlain: true, isRedundant: description.outcome.hold };
  if (family === 'action' && /^ \S+$/.test(rest)) return { name, text, isPlain: false, isRedundant: false };
  return undefined;
}
