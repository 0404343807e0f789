import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { sectionOf } from '../../draft/draft';
import { COMMANDS, LABEL_GROUPS } from '../../profile/commands';
import { runs } from '../../profile/profile';
import { replace } from '../../text/edits';
import { findCovering, matchesOf, matchSpan } from '../../text/span';
import { lineBefore } from '../issue/wording';
import { realNotes } from '../note/meaning';
import { removeWithLines } from '../placement';
import { offer, SOURCES, type Problem, type Rule } from '../rule';
import { addedCommands } from './added-commands';
import { lineBreakProblem } from './prow-syntax';
import { miswritten } from './miswritten';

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
    if (isMidLine && !(kindSection && findCovering([kindSection], span.start))) continue;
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
  for (const command of draft.commands) {
    const isOff = profile.inertGroups.includes(command.name);
    if (command.place !== 'prose' || command.lead !== '') continue;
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

function* tooLate(description: Description): Generator<Problem> {
  for (const command of addedCommands(description)) {
    const message = 'Prow will not run this command because the pull request is open already. Post it as a comment.';
    yield { span: command, message };
  }
}

export const commandIgnored: Rule = {
  id: 'command-ignored',
  group: 'command',
  severity: 'warning',
  scope: 'commands',
  summary:
    'A command will not run: it is indented, quoted, capitalised, joined to its label or not on a line of its own, has no effect in a description, or was added to a pull request that is open already.',
  why: 'Prow reads commands at the very start of a line, once, when the pull request is opened. It says nothing about those that it does not recognise.',
  source: SOURCES.commandBots,
  fix: 'Automatic where the intent is plain; otherwise offered.',
  examples: [
    { wrong: '  /kind bug', right: '/kind bug' },
    { wrong: '/sig/storage', right: '/sig storage' },
  ],
  *check(description) {
    if (!commandsWillRun(description.context)) {
      yield* tooLate(description);
      return;
    }
    yield* miswritten(description);
    yield* misplaced(description);
    yield* description.draft.commands.flatMap((command) => lineBreakProblem(description, command) ?? []);
    yield* inert(description);
  },
};
