import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { isGiven } from '../../draft/command-lines';
import { sectionOf } from '../../draft/draft';
import { COMMANDS, LABEL_GROUPS } from '../../profile/commands';
import { usesKrel } from '../../outcome/changelog';
import { replace } from '../../text/edits';
import { covers, findCovering, matchesOf, matchSpan, spanAt } from '../../text/span';
import { lineBefore } from '../issue/references';
import { realNotes } from '../note/meaning';
import { removeWithLines } from '../placement';
import { commandRule, offer, type Problem } from '../rule';
import { addedCommands } from './added-commands';
import { miswrittenCommands } from './miswritten-commands';
import { lineBreakProblem } from './prow-syntax';

/** `kind bug` or `kind/bug` at the end of a line. */
const LABEL_AT_LINE_END = new RegExp(
  String.raw`(?<group>${LABEL_GROUPS.join('|')})[ /](?<name>[\w-]{1,40})(?=[ \t]{0,8}$)`,
  'gm',
);
/** Typed in place of the slash: `\`, `/ `, `//`, a zero-width space and a slash, or `/label `. */
const WRONG_SLASH = String.raw`\\|\/ +|[/\u200b]\/|\/label `;
/** A slash after other words, as in `A small fix /kind bug`. */
const SLASH_AFTER_WORDS = String.raw`(?<=\S)[ \t]+\/`;
/** What stands before a label that was meant as a command. The slash may also be missing. */
const WRONG_LEAD = new RegExp(String.raw`^[ \t]*(?:${WRONG_SLASH})?$|${SLASH_AFTER_WORDS}$`);

function isInCommand({ draft, trace }: Description, offset: number): boolean {
  const command = findCovering(draft.commands, offset) ?? findCovering(trace.labelCommands, offset);
  return command !== undefined;
}

/** Label commands that end another line, or whose slash is missing or out of place. */
function* misplacedCommands(description: Description): Generator<Problem> {
  const { draft, outcome, profile } = description;
  const kindSection = sectionOf(draft, 'kind') ?? spanAt(0);

  for (const match of matchesOf(LABEL_AT_LINE_END, draft.prose)) {
    const { group = '', name = '' } = match.groups ?? {};
    const label = `${group}/${name}`;
    if (!profile.labels.known.has(label) || outcome.labels.includes(label)) {
      continue;
    }
    const lead = WRONG_LEAD.exec(lineBefore(draft, match.index))?.[0];
    if (lead === undefined) {
      continue;
    }
    // `/label kind/bug` is a command, but not one that sets this label.
    if (lead !== '/label ' && isInCommand(description, match.index)) {
      continue;
    }

    const span = { start: match.index - lead.length, end: matchSpan(match).end };
    const followsWords = /^[ \t]+\/$/.test(lead);
    // Outside the section on the kind, a sentence that ends in a command only speaks of it.
    if (followsWords && !covers(kindSection, span.start)) {
      continue;
    }

    const command = `/${group} ${name}`;
    yield {
      span,
      message: `Prow will not set \`${label}\` because it does not read this as a command. Write \`${command}\` on a line of its own.`,
      fixes: [offer(`Write ${command}`, replace(span, followsWords ? `\n${command}` : command))],
    };
  }
}

/** The message for a well-formed command that does nothing here, such as `/lgtm`. */
function noEffectMessage(description: Description, name: string): string | undefined {
  const { profile } = description;
  if (name === 'release-note-none') {
    // Without a real note the command is harmless. Where krel runs, a rule on notes reports it.
    if (usesKrel(profile) || realNotes(description).length === 0) {
      return undefined;
    }
  }
  if (profile.inertGroups.includes(name)) {
    return `Prow does not run \`/${name}\` in this repository. Remove it.`;
  }
  if (COMMANDS.get(name)?.family === 'inert') {
    return `\`/${name}\` has no effect in a description. Remove it, or post it as a comment.`;
  }
  return undefined;
}

function* commandsWithoutEffect(description: Description): Generator<Problem> {
  const { draft } = description;
  for (const command of draft.commands.filter(isGiven)) {
    const message = noEffectMessage(description, command.name);
    if (message === undefined) {
      continue;
    }
    const fix = offer('Remove the command', removeWithLines(draft, command));
    yield { span: command, message, fixes: [fix] };
  }
}

export const commandIgnored = commandRule({
  id: 'command-ignored',
  severity: 'warning',
  summary:
    'A command will not run: it is indented, quoted, capitalised, joined to its label or not on a line of its own, has no effect in a description, or was added to a pull request that is open already.',
  why: 'Prow reads commands at the very start of a line, once, when the pull request is opened. It says nothing about those that it does not recognise.',
  fix: 'Automatic where it is clear what was meant. Otherwise it is offered.',
  examples: [
    { wrong: '  /kind bug', right: '/kind bug' },
    { wrong: '/sig/storage', right: '/sig storage' },
  ],
  *check(description) {
    if (!commandsWillRun(description.context)) {
      const message =
        'Prow will not run this command because the pull request is open already. Post it as a comment.';
      yield* addedCommands(description).map((span) => ({ span, message }));
      return;
    }

    yield* miswrittenCommands(description);
    yield* misplacedCommands(description);
    for (const command of description.draft.commands) {
      const problem = lineBreakProblem(description, command);
      if (problem) {
        yield problem;
      }
    }
    yield* commandsWithoutEffect(description);
  },
});
