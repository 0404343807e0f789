/** Works out which command the author meant by a line that Prow may not recognise. */
import type { Description } from '../../analysis/analysis';
import type { CommandLine } from '../../draft/command-lines';
import { COMMANDS, isLabelGroup, LABEL_GROUPS } from '../../profile/commands';
import type { Profile } from '../../profile/profile';

export interface IntendedCommand {
  name: string;
  /** The line as Prow wants it. */
  text: string;
  /** That line surely does what the author meant, so a fix may write it without asking. */
  isCertain: boolean;
  /** The pull request gets the label or the hold anyway. */
  isRedundant: boolean;
}

/** Nothing, or only mentions: ` @one, @two`. */
const ONLY_MENTIONS = /^(?:[\s,]+@[\w/-]+)*$/;
/** A group and a label in one word: `sig-node` or `kind_bug`. */
const HYPHENATED = /^(?<group>[a-z]+)[-_](?<label>.+)/;
const LABEL_NAME = /^[a-z][\w-]*$/i;
/** The comma of `/hold, until the freeze ends`. */
const LEADING_PUNCTUATION = /^[,:.;!](?: |$)/;
const ONE_ARGUMENT = /^ \S+$/;

/** Parts a command from a label that is joined to it, as in `/kindbug` and `/sig-node`. */
function splitJoinedLabel(profile: Profile, command: CommandLine): { name: string; rest: string } {
  const { name, rest } = command;
  for (const group of LABEL_GROUPS) {
    const label = name.slice(group.length);
    if (name.startsWith(group) && profile.labels.known.has(`${group}/${label}`)) {
      return { name: group, rest: ` ${label}${rest}` };
    }
  }

  const { group = '', label = '' } = HYPHENATED.exec(name)?.groups ?? {};
  if (isLabelGroup(group)) {
    return { name: group, rest: ` ${label}${rest}` };
  }
  return { name, rest };
}

/** Drops the mark that closes a code span or bold text around the command. */
function withoutClosingMark(rest: string, lead: string): string {
  const isInMarkup = lead.endsWith('`') || lead.endsWith('*');
  return isInMarkup ? rest.replace(/(?:`|\*\*)$/, '') : rest;
}

/** Reads `/sig/node`, `/kind: bug` and `/kind=bug` like the right form. */
function intendedLabels(
  { profile, outcome }: Description,
  group: string,
  rest: string,
): IntendedCommand | undefined {
  const names: string[] = rest.replace(/^[/:=]/, '').match(/[^\s,]+/g) ?? [];
  if (names.length === 0) {
    return undefined;
  }

  const labels = names.map((name) => `${group}/${name.toLowerCase()}`);
  const areKnown = labels.every((label) => profile.labels.known.has(label));
  const isOneName = names.length === 1 && LABEL_NAME.test(names[0] ?? '');
  // A path such as /area/tmp/x, or a sentence, is no attempt at a command.
  if (!areKnown && !isOneName) {
    return undefined;
  }

  return {
    name: group,
    text: `/${group} ${names.join(' ')}`,
    isCertain: areKnown,
    isRedundant: labels.every((label) => outcome.labels.includes(label)),
  };
}

/** The command that a line is meant to be. A path or a sentence that starts with `/` is none. */
export function intendedCommand(
  description: Description,
  command: CommandLine,
): IntendedCommand | undefined {
  const split = splitJoinedLabel(description.profile, command);
  const { name } = split;
  const rest = withoutClosingMark(split.rest, command.lead);
  const family = COMMANDS.get(name)?.family;
  if (family === 'label') {
    return intendedLabels(description, name, rest);
  }

  const text = `/${name}${rest}`;
  const isHeld = description.outcome.hold;
  if (family === 'people' && ONLY_MENTIONS.test(rest)) {
    return { name, text, isCertain: true, isRedundant: false };
  }
  if (family === 'hold' && rest === '') {
    return { name, text, isCertain: true, isRedundant: isHeld };
  }
  if (name === 'hold' && LEADING_PUNCTUATION.test(rest)) {
    return { name, text: `/hold${rest.slice(1)}`, isCertain: true, isRedundant: isHeld };
  }
  if (family === 'action' && ONE_ARGUMENT.test(rest)) {
    return { name, text, isCertain: false, isRedundant: false };
  }
  return undefined;
}
