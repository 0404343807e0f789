import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import type { Draft } from '../../draft/draft';
import type { LabelCommand } from '../../outcome/prow-commands';
import { COMMANDS } from '../../profile/commands';
import type { Profile } from '../../profile/profile';
import { replace } from '../../text/edits';
import { findCovering } from '../../text/span';
import { quote, quotedList } from '../../text/words';
import { removeWithLines } from '../placement';
import { auto, commandRule, offer, type Fix, type Problem } from '../rule';
import { argumentFault, isRun, lineBreakProblem } from './prow-syntax';

/** A login, with or without its `@`. */
const LOGIN = /^@?[\w-]+$/;
/** `/cc` and `/uncc` also take a team, such as `@example/reviewers`. */
const LOGIN_OR_TEAM = /^@?[\w/-]+$/;
/** The mentions at the start of the arguments: `: @one, @two - ` in `/cc: @one, @two - thanks`. */
const LEADING_MENTIONS = /^:?(?:[\s,]+@[\w/-]+)+[\s,:.-]*/;
const MENTION = /@[\w/-]+/g;
/** Arguments that start like this make the command a part of a longer word or of a path. */
const CONTINUES_WORD = /^[^\s:@]/;

/** The items of a list such as `apps, node and storage`. */
function itemsOf(list: string): string[] {
  return list.split(/[\s,;]+/).filter((word) => word !== '' && word !== 'and');
}

/** A label command with nothing after it, such as `/kind`. */
function bareLabelProblem(draft: Draft, command: CommandLine, asProwReads: LabelCommand): Problem {
  const swallowsNextLine = asProwReads.end > command.line.end;
  const also = swallowsNextLine ? ', and Prow will take the next line for its argument' : '';
  return {
    span: command,
    message: `\`/${command.name}\` sets nothing because it names no label${also}. Add a label, or remove the line.`,
    fixes: [offer('Remove the command', removeWithLines(draft, command))],
  };
}

/** Whether a line such as `/sig apps node` names labels, and only ones that exist. */
function namesKnownLabels(profile: Profile, line: string): boolean {
  const [group = '', ...names] = line.slice(1).toLowerCase().split(' ');
  return names.length > 0 && names.every((name) => profile.labels.known.has(`${group}/${name}`));
}

/** Labels that are not parted by single spaces: `/sig apps, node` or `/kind bug /sig node`. */
function separatorProblem(
  profile: Profile,
  command: CommandLine,
  asProwReads: LabelCommand,
): Problem | undefined {
  const requested = asProwReads.requests.map(({ label }) => label);
  const rejected = requested.filter((label) => !profile.labels.known.has(label));
  if (rejected.length === 0) {
    return undefined;
  }

  const singleSpaced = `/${command.name} ${itemsOf(command.rest).join(' ')}`;
  const mended = singleSpaced.replaceAll(' /', '\n/');
  const lines = mended.split('\n');
  const isCertain = lines.every((line) => namesKnownLabels(profile, line));
  const makeFix = isCertain ? auto : offer;

  const advice =
    lines.length === 1 ? 'Separate labels with single spaces.' : 'Give each command its own line.';
  return {
    span: command,
    message: `Prow will reject ${quotedList(rejected)} because it splits the line at every space. ${advice}`,
    fixes: [makeFix('Separate the arguments', replace(command, mended))],
  };
}

function labelProblem(description: Description, command: CommandLine): Problem | undefined {
  const { draft, trace, profile } = description;
  // A line that a bare command above it swallows is not at fault, unless it is bare too.
  if (!isRun(description, command) && command.rest !== '') {
    return undefined;
  }
  const asProwReads = findCovering(trace.labelCommands, command.start);
  if (!asProwReads) {
    return undefined;
  }

  switch (argumentFault(description, asProwReads)) {
    case 'no-argument':
      return bareLabelProblem(draft, command, asProwReads);
    case 'separators':
      return separatorProblem(profile, command, asProwReads);
    case undefined:
      return undefined;
  }
}

function acceptsName(command: CommandLine, name: string): boolean {
  const pattern = command.name.endsWith('cc') ? LOGIN_OR_TEAM : LOGIN;
  return pattern.test(name);
}

/** The words that stand beside mentions and are none, such as `please` in `/cc @one please`. */
function strayWords(words: readonly string[]): string[] {
  const hasMention = words.some((word) => word.startsWith('@'));
  if (!hasMention) {
    return [];
  }
  return words.filter((word) => !word.startsWith('@'));
}

/** Only the punctuation is wrong, as in `/cc @one, @two.`, so the line can be written anew. */
function punctuationProblem(
  draft: Draft,
  command: CommandLine,
  names: readonly string[],
  effect: string,
): Problem {
  const span = { start: command.start, end: command.line.end };
  const mended = [`/${command.name}`, ...names].join(' ');
  const comment = draft.text.slice(command.end, command.line.end).trim();
  const replacement = comment === '' ? mended : `${mended}\n${comment}`;
  return {
    span,
    message: `${effect} Write ${quote(mended)}.`,
    fixes: [auto(`Write ${mended}`, replace(span, replacement))],
  };
}

/** Breaks a line such as `/cc @one, please look` after its mentions. */
function splitAfterMentions(command: CommandLine): Fix[] {
  const leading = LEADING_MENTIONS.exec(command.rest)?.[0] ?? '';
  const people = leading.match(MENTION) ?? [];
  const remark = command.rest.slice(leading.length);
  if (people.length === 0 || remark === '') {
    return [];
  }
  if (!people.every((person) => acceptsName(command, person))) {
    return [];
  }

  const twoLines = `/${command.name} ${people.join(' ')}\n${remark}`;
  return [offer('Move the rest to the next line', replace(command, twoLines))];
}

/** An `/assign` or `/cc` that is followed by anything but names with spaces between them. */
function peopleProblem(description: Description, command: CommandLine): Problem | undefined {
  // Where the line break is at fault, `command-ignored` reports it.
  if (lineBreakProblem(description, command)) {
    return undefined;
  }
  const { rest, name } = command;
  if (CONTINUES_WORD.test(rest)) {
    return undefined;
  }

  const words = itemsOf(rest.replace(/^:/, '').replace(/\.$/, ''));
  const strays = strayWords(words);
  const hasOnlyNames = strays.length === 0 && words.every((word) => acceptsName(command, word));
  const willRun = isRun(description, command);
  if (willRun && hasOnlyNames && !/\sand\s/.test(rest)) {
    return undefined;
  }

  let effect = `Prow will ignore this \`/${name}\` because only names, with a space between them, may follow it.`;
  if (willRun) {
    const mistaken = strays.length > 0 ? strays : ['and'];
    effect = `Prow will take ${quotedList(mistaken)} for people's names.`;
  }
  if (hasOnlyNames) {
    return punctuationProblem(description.draft, command, words, effect);
  }
  return {
    span: command,
    message: `${effect} Move anything else to another line.`,
    fixes: splitAfterMentions(command),
  };
}

function problemOf(description: Description, command: CommandLine): Problem | undefined {
  const facts = COMMANDS.get(command.name);
  if (facts?.family === 'label') {
    return labelProblem(description, command);
  }
  if (facts?.family === 'people') {
    return peopleProblem(description, command);
  }
  if (facts?.argument === undefined || command.rest !== '') {
    return undefined;
  }
  return {
    span: command,
    message: `\`/${command.name}\` will not do what you want without ${facts.argument}. Add one.`,
  };
}

export const commandArguments = commandRule({
  id: 'command-arguments',
  severity: 'warning',
  summary: "A command's arguments have commas, doubled spaces or stray words, or are missing.",
  why: 'Prow splits labels at every single space, and ignores an `/assign` or `/cc` line that holds anything but names. A bare label command swallows the next line.',
  fix: 'Automatic where it is clear what was meant. Otherwise it is offered.',
  examples: [
    { wrong: '/sig apps, storage', right: '/sig apps storage' },
    { wrong: '/cc @example-one, @example-two', right: '/cc @example-one @example-two' },
  ],
  *check(description) {
    if (!commandsWillRun(description.context)) {
      return;
    }
    for (const command of description.draft.commands.filter(isGiven)) {
      const problem = problemOf(description, command);
      if (problem) {
        yield problem;
      }
    }
  },
});
