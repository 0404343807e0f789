import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import { COMMANDS } from '../../profile/commands';
import { replace } from '../../text/edits';
import { findCovering } from '../../text/span';
import { quote, quotedList } from '../../text/words';
import { removeWithLines } from '../placement';
import { auto, commandRule, offer, type Problem } from '../rule';
import { argumentFault, isRun, lineBreakProblem } from './prow-syntax';

const wordsOf = (text: string): string[] => text.split(/[\s,;]+/).filter((word) => word !== '' && word !== 'and');

function labelProblem(description: Description, command: CommandLine): Problem | undefined {
  const { draft, trace, profile } = description;
  // A line that a bare command above it swallows is not at fault, unless it is bare too.
  if (!isRun(description, command) && command.rest !== '') return undefined;
  const read = findCovering(trace.labelCommands, command.start);
  const fault = read && argumentFault(description, read);
  if (!read || !fault) return undefined;
  if (fault === 'none') {
    const swallows = read.end > command.line.end ? ', and Prow will take the next line for its argument' : '';
    return {
      span: command,
      message: `\`/${command.name}\` sets nothing because it names no label${swallows}. Add a label, or remove the line.`,
      fixes: [offer('Remove the command', removeWithLines(draft, command))],
    };
  }
  const mended = `/${command.name} ${wordsOf(command.rest).join(' ')}`.replaceAll(' /', '\n/');
  const lines = mended.split('\n').map((line) => line.slice(1).toLowerCase().split(' '));
  const isPlain = lines.every(
    ([group = '', ...names]) => names.length > 0 && names.every((name) => profile.labels.known.has(`${group}/${name}`)),
  );
  const rejected = read.requests.map(({ label }) => label).filter((label) => !profile.labels.known.has(label));
  if (rejected.length === 0) return undefined;
  const advice = lines.length === 1 ? 'Separate labels with single spaces.' : 'Give each command its own line.';
  return {
    span: command,
    message: `Prow will reject ${quotedList(rejected)} because it splits the line at every space. ${advice}`,
    fixes: [(isPlain ? auto : offer)('Separate the arguments', replace(command, mended))],
  };
}

function peopleProblem(description: Description, command: CommandLine): Problem | undefined {
  // Then the names are not at fault, and `command-ignored` says what is.
  if (lineBreakProblem(description, command)) return undefined;
  const { rest, name } = command;
  const words = wordsOf(rest.replace(/^:/, '').replace(/\.$/, ''));
  const strays = words.some((word) => word.startsWith('@')) ? words.filter((word) => !word.startsWith('@')) : [];
  const isLogin = (word: string): boolean => (name.endsWith('cc') ? /^@?[\w/-]+$/ : /^@?[\w-]+$/).test(word);
  const isClean = strays.length === 0 && words.every(isLogin);
  const willRun = isRun(description, command);
  if ((willRun && isClean && !/\sand\s/.test(rest)) || /^[^\s:@]/.test(rest)) return undefined;
  const effect = willRun
    ? `Prow will take ${quotedList(strays.length > 0 ? strays : ['and'])} for people's names.`
    : `Prow will ignore this \`/${name}\` because only names, with a space between them, may follow it.`;
  const whole = { start: command.start, end: command.line.end };
  const comment = description.draft.text.slice(command.end, command.line.end).trim();
  if (isClean) {
    const mended = [`/${name}`, ...words].join(' ');
    const fix = auto(`Write ${mended}`, replace(whole, comment === '' ? mended : `${mended}\n${comment}`));
    return { span: whole, message: `${effect} Write ${quote(mended)}.`, fixes: [fix] };
  }
  const [mentions = ''] = /^:?(?:[\s,]+@[\w/-]+)+[\s,:.-]*/.exec(rest) ?? [];
  const people = mentions.match(/@[\w/-]+/g) ?? [];
  const split = replace(command, `/${name} ${people.join(' ')}\n${rest.slice(mentions.length)}`);
  const canSplit = people.length > 0 && people.every(isLogin) && mentions.length < rest.length;
  const fixes = canSplit ? [offer('Move the rest to the next line', split)] : [];
  return { span: command, message: `${effect} Move anything else to another line.`, fixes };
}

function problemOf(description: Description, command: CommandLine): Problem | undefined {
  const { family, argument } = COMMANDS.get(command.name) ?? {};
  if (family === 'label') return labelProblem(description, command);
  if (family === 'people') return peopleProblem(description, command);
  if (argument === undefined || command.rest !== '') return undefined;
  return { span: command, message: `\`/${command.name}\` will not do what you want without ${argument}. Add one.` };
}

export const commandArguments = commandRule({
  id: 'command-arguments',
  severity: 'warning',
  summary: "A command's arguments have commas, doubled spaces or stray words, or are missing.",
  why: 'Prow splits labels at every single space, and ignores an `/assign` or `/cc` line that holds anything but names. A bare label command swallows the next line.',
  fix: 'Automatic where the intent is plain; otherwise offered.',
  examples: [
    { wrong: '/sig apps, storage', right: '/sig apps storage' },
    { wrong: '/cc @example-one, @example-two', right: '/cc @example-one @example-two' },
  ],
  *check(description) {
    if (!commandsWillRun(description.context)) return;
    for (const command of description.draft.commands.filter(isGiven)) {
      const problem = problemOf(description, command);
      if (problem) yield problem;
    }
  },
});
