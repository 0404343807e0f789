import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { isGiven, type CommandLine } from '../../draft/command-lines';
import { sectionOf } from '../../draft/draft';
import { COMMANDS, isLabelGroup, LABEL_GROUPS } from '../../profile/commands';
import { guidanceKey, runs } from '../../profile/profile';
import { replace } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { covers, findCovering, matchesOf, matchSpan, textOf, trimmed } from '../../text/span';
import { quote } from '../../text/words';
import { lineBefore } from '../issue/references';
import { realNotes } from '../note/meaning';
import { removeWithLines } from '../placement';
import { auto, commandRule, offer, type Problem } from '../rule';
import { addedCommands } from './added-commands';
import { lineBreakProblem } from './prow-syntax';

/** The command that a line is evidently meant to be. */
interface Intent {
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
  const names: string[] = rest.replace(/^[/:=]/, '').match(/[^\s,]+/g) ?? [];
  const labels = names.map((name) => `${group}/${name.toLowerCase()}`);
  const isPlain = labels.every((label) => profile.labels.known.has(label));
  // A path such as /area/tmp/x, or a sentence, is no attempt at a command.
  const isAttempt = isPlain || (names.length === 1 && /^[a-z][\w-]*$/i.test(names[0] ?? ''));
  if (names.length === 0 || !isAttempt) return undefined;
  const isRedundant = labels.every((label) => outcome.labels.includes(label));
  return { name: group, text: `/${group} ${names.join(' ')}`, isPlain, isRedundant };
}

function intentOf(description: Description, command: CommandLine): Intent | undefined {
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

const LONGEST_GAP = 16;
const WELL_FORMED = /^\/[a-z]+:? /;

function causeOf({ draft }: Description, command: CommandLine, intent: Intent): string | undefined {
  if (command.lead.includes('>')) return 'it is quoted';
  if (command.lead !== '') return command.lead.trim() === '' ? 'it is indented' : 'it does not start its line';
  if (intent.name === 'hold' && /^\S/.test(command.rest)) return 'a plain space must follow the command';
  if (!isLabelGroup(intent.name)) return undefined;
  if (!draft.text.startsWith(`/${intent.name}`, command.start)) return 'it is not in lower case';
  if (command.rest.startsWith('\u00a0')) return 'a non-breaking space follows it';
  return WELL_FORMED.test(textOf(draft.text, command)) ? undefined : 'a plain space must follow the command';
}

/** Indented code that holds only commands was indented by accident, unless a sentence introduces it as a sample. */
function isMeantAsCommand({ draft }: Description, command: CommandLine, accidents: Map<number, boolean>): boolean {
  // Set off from a sentence that introduces it, it is what the sentence speaks of.
  if (command.mention === 'introduced' && command.lead !== '') return false;
  if (command.place !== 'code') return command.place === 'prose';
  const block = findCovering(draft.codeBlocks, command.start);
  const isIntroduced = /:\s*$/.test(draft.authored.slice(Math.max(0, (block?.start ?? 0) - 8), block?.start));
  if (!block || block.fenced || isIntroduced) return false;
  const isAccident =
    accidents.get(block.start) ??
    linesOf(draft.lines, block).every((line) => /^\s*(?:\/[a-z]+(?: |$)|$)/i.test(textOf(draft.text, line)));
  accidents.set(block.start, isAccident);
  return isAccident;
}

/** Whether the text above leads into a command that is indented or shaped like a path, as into an item of a list. */
function continuesText({ draft }: Description, command: CommandLine, runStart: number): boolean {
  const isPath = command.rest.startsWith('/');
  if (command.lead === '' && !isPath) return false;
  const above = trimmed(draft.text, { start: Math.max(0, runStart - LONGEST_GAP), end: runStart });
  const line = lineAt(draft.lines, above.end);
  const words = textOf(draft.authored, line).trim();
  if (above.start === above.end || /^(?:$|[/#>])|[.!?)\d]$/.test(words)) return false;
  // A label is seldom what a text lists, so there it takes a colon or a line that runs on.
  return isPath || !isLabelGroup(command.name) || /:\**$/.test(words) || line.next === runStart;
}

/** Lines that are meant as commands, but whose start Prow does not recognise. */
function* miswritten(description: Description): Generator<Problem> {
  const { draft, outcome, profile } = description;
  const isQuotedKind = ({ name, lead, place }: CommandLine): boolean =>
    name === 'kind' && lead.includes('>') && place === 'prose';
  // Older templates list the kinds as quoted lines, and what is left of that menu is not a mistake.
  const quotedKinds = draft.commands.filter(isQuotedKind);
  const hasKind = outcome.labels.some((label) => label.startsWith('kind/'));
  const isMenu =
    quotedKinds.length > 1 ||
    (hasKind &&
      quotedKinds.some(({ line }) => line.start > 0 && draft.text[lineAt(draft.lines, line.start - 1).start] === '>'));
  const accidents = new Map<number, boolean>();
  // The unbroken lines of commands that end with the current one.
  const run = { start: 0, end: -1 };
  for (const command of draft.commands) {
    if (command.line.start !== run.end) run.start = command.line.start;
    run.end = command.line.next;
    if (!isMeantAsCommand(description, command, accidents) || (isMenu && isQuotedKind(command))) continue;
    if (!isQuotedKind(command) && profile.guidance.has(guidanceKey(textOf(draft.text, command.line)))) continue;
    const intent = intentOf(description, command);
    const cause = intent && !intent.isRedundant ? causeOf(description, command, intent) : undefined;
    if (!intent || cause === undefined) continue;
    const span = { start: command.start - command.lead.length, end: command.end };
    // A quote or code may be someone else's words, or a sample.
    const isSample = /[>`]/.test(command.lead) || (command.place === 'code' && !isLabelGroup(intent.name));
    const isSure =
      intent.isPlain &&
      (isSample ? isQuotedKind(command) && !hasKind : !continuesText(description, command, run.start));
    yield {
      span,
      message: `Prow will ignore this command because ${cause}. Write ${quote(intent.text)} at the start of the line.`,
      fixes: [(isSure ? auto : offer)(`Write ${intent.text}`, replace(span, intent.text))],
    };
  }
}

const LABEL_AT_LINE_END = new RegExp(String.raw`(${LABEL_GROUPS.join('|')})[ /]([\w-]{1,40})(?=[ \t]{0,8}$)`, 'gm');
const LOOSE_LEAD = /^[ \t]*(?:\\|\/ +|[/\u200b]\/|\/label )?$|(?<=\S)[ \t]+\/$/;

/** A label command that ends another line, or whose slash is missing or out of place. */
function* misplaced({ draft, outcome, profile, trace }: Description): Generator<Problem> {
  const kindSection = sectionOf(draft, 'kind');
  for (const match of matchesOf(LABEL_AT_LINE_END, draft.prose)) {
    const label = `${match[1] ?? ''}/${match[2] ?? ''}`;
    if (!profile.labels.known.has(label) || outcome.labels.includes(label)) continue;
    const lead = LOOSE_LEAD.exec(lineBefore(draft, match.index))?.[0];
    const isCommandLine =
      lead !== '/label ' &&
      (findCovering(draft.commands, match.index) ?? findCovering(trace.labelCommands, match.index));
    if (lead === undefined || isCommandLine) continue;
    const span = { start: match.index - lead.length, end: matchSpan(match).end };
    const isMidLine = /^[ \t]+\/$/.test(lead);
    if (isMidLine && !(kindSection && covers(kindSection, span.start))) continue;
    const command = `/${label.replace('/', ' ')}`;
    yield {
      span,
      message: `Prow will not set \`${label}\` because it does not read this as a command. Write \`${command}\` on a line of its own.`,
      fixes: [offer(`Write ${command}`, replace(span, (isMidLine ? '\n' : '') + command))],
    };
  }
}

function* inert(description: Description): Generator<Problem> {
  const { draft, profile } = description;
  for (const command of draft.commands.filter(isGiven)) {
    const isOff = profile.inertGroups.includes(command.name);
    if (!isOff && COMMANDS.get(command.name)?.family !== 'inert') continue;
    // Beside `NONE` it is harmless, and otherwise a note rule says what follows from it.
    const isCovered = runs(profile, 'krel') || realNotes(description).length === 0;
    if (command.name === 'release-note-none' && isCovered) continue;
    yield {
      span: command,
      message: isOff
        ? `Prow does not run \`/${command.name}\` in this repository. Remove it.`
        : `\`/${command.name}\` has no effect in a description. Remove it, or post it as a comment.`,
      fixes: [offer('Remove the command', removeWithLines(draft, command))],
    };
  }
}

export const commandIgnored = commandRule({
  id: 'command-ignored',
  severity: 'warning',
  summary:
    'A command will not run: it is indented, quoted, capitalised, joined to its label or not on a line of its own, has no effect in a description, or was added to a pull request that is open already.',
  why: 'Prow reads commands at the very start of a line, once, when the pull request is opened. It says nothing about those that it does not recognise.',
  fix: 'Automatic where the intent is plain; otherwise offered.',
  examples: [
    { wrong: '  /kind bug', right: '/kind bug' },
    { wrong: '/sig/storage', right: '/sig storage' },
  ],
  *check(description) {
    if (!commandsWillRun(description.context)) {
      const message = 'Prow will not run this command because the pull request is open already. Post it as a comment.';
      yield* addedCommands(description).map((span) => ({ span, message }));
      return;
    }
    yield* miswritten(description);
    yield* misplaced(description);
    yield* description.draft.commands.flatMap((command) => lineBreakProblem(description, command) ?? []);
    yield* inert(description);
  },
});
