/** Finds the lines that are meant as commands, but whose start Prow does not recognise. */
import type { Description } from '../../analysis/analysis';
import type { CommandLine } from '../../draft/command-lines';
import type { Draft } from '../../draft/draft';
import { isLabelGroup } from '../../profile/commands';
import { guidanceKey } from '../../profile/profile';
import { replace } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { findCovering, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { auto, offer, type Problem } from '../rule';
import { intendedCommand, type IntendedCommand } from './intended-command';

/** `/kind bug` or `/kind: bug`. */
const WELL_FORMED = /^\/[a-z]+:? /;
const COMMAND_OR_BLANK = /^\s*(?:\/[a-z]+(?: |$)|$)/i;
/** A line that leads into nothing: it is empty, a command, a heading, a quote, or finished. */
const LEADS_NOWHERE = /^(?:$|[/#>])|[.!?)\d]$/;
/** A final colon, which may be in bold. */
const ENDS_IN_COLON = /:\**$/;
/** How many characters to look back for the colon of a sentence that introduces a code block. */
const COLON_REACH = 8;
/** How many characters to look back for the text above a command. */
const TEXT_REACH = 16;

const NEEDS_SPACE = 'a plain space must follow the command';

/** Why Prow ignores a line, in words that follow "because". It is undefined if Prow reads it. */
function whyIgnored(
  draft: Draft,
  command: CommandLine,
  intended: IntendedCommand,
): string | undefined {
  const { lead, rest } = command;
  if (lead.includes('>')) {
    return 'it is quoted';
  }
  if (lead.trim() !== '') {
    return 'it does not start its line';
  }
  if (lead !== '') {
    return 'it is indented';
  }
  if (intended.name === 'hold' && /^\S/.test(rest)) {
    return NEEDS_SPACE;
  }

  if (!isLabelGroup(intended.name)) {
    return undefined;
  }
  if (!draft.text.startsWith(`/${intended.name}`, command.start)) {
    return 'it is not in lower case';
  }
  if (rest.startsWith('\u00a0')) {
    return 'a non-breaking space follows it';
  }
  if (!WELL_FORMED.test(textOf(draft.text, command))) {
    return NEEDS_SPACE;
  }
  return undefined;
}

/**
 * The indented code blocks that hold only commands, and so were indented by accident.
 * One that a sentence introduces, as with "For example:", is a sample.
 */
function accidentalCodeBlocks(draft: Draft): Span[] {
  return draft.codeBlocks.filter((block) => {
    if (block.fenced) {
      return false;
    }
    const above = draft.authored.slice(Math.max(0, block.start - COLON_REACH), block.start);
    if (above.trimEnd().endsWith(':')) {
      return false;
    }
    return linesOf(draft.lines, block).every((line) =>
      COMMAND_OR_BLANK.test(textOf(draft.text, line)),
    );
  });
}

function isMeantAsCommand(command: CommandLine, accidentalBlocks: readonly Span[]): boolean {
  // A command that is set off below a sentence ending in a colon is what that sentence speaks of.
  if (command.mention === 'introduced' && command.lead !== '') {
    return false;
  }
  if (command.place === 'code') {
    return findCovering(accidentalBlocks, command.start) !== undefined;
  }
  return command.place === 'prose';
}

/** A line such as `> /kind bug`. Older templates list the kinds in that way. */
function isQuotedKind({ name, lead, place }: CommandLine): boolean {
  return name === 'kind' && lead.includes('>') && place === 'prose';
}

function hasKind({ outcome }: Description): boolean {
  return outcome.labels.some((label) => label.startsWith('kind/'));
}

/** Whether the quoted kinds are what is left of an older template's list, and so no mistake. */
function hasKindMenu(description: Description): boolean {
  const { draft } = description;
  const quotedKinds = draft.commands.filter(isQuotedKind);
  if (quotedKinds.length > 1) {
    return true;
  }

  const line = quotedKinds[0]?.line;
  if (!line || line.start === 0 || !hasKind(description)) {
    return false;
  }
  const lineAbove = lineAt(draft.lines, line.start - 1);
  return draft.text[lineAbove.start] === '>';
}

/**
 * Whether the text above leads into the line as into an item of a list, as "The routes are"
 * leads into `  /assign`. `groupStart` is where the adjacent command lines around it start.
 */
function continuesText(draft: Draft, command: CommandLine, groupStart: number): boolean {
  const isPath = command.rest.startsWith('/');
  if (command.lead === '' && !isPath) {
    return false;
  }

  const above = trimmed(draft.text, {
    start: Math.max(0, groupStart - TEXT_REACH),
    end: groupStart,
  });
  if (above.start === above.end) {
    return false;
  }
  const lineAbove = lineAt(draft.lines, above.end);
  const words = textOf(draft.authored, lineAbove).trim();
  if (LEADS_NOWHERE.test(words)) {
    return false;
  }
  if (isPath || !isLabelGroup(command.name)) {
    return true;
  }

  // A text seldom lists label commands, so that takes a colon, or no blank line in between.
  return ENDS_IN_COLON.test(words) || lineAbove.next === groupStart;
}

/** Whether the author surely wants the command to run, so that its fix may be automatic. */
function isSurelyMeant(
  description: Description,
  command: CommandLine,
  intended: IntendedCommand,
  groupStart: number,
): boolean {
  if (!intended.isCertain) {
    return false;
  }

  // A quote or code may be someone else's words, or a sample.
  const isInQuoteOrSpan = /[>`]/.test(command.lead);
  const mayBeSample = command.place === 'code' && !isLabelGroup(intended.name);
  if (isInQuoteOrSpan || mayBeSample) {
    return isQuotedKind(command) && !hasKind(description);
  }
  return !continuesText(description.draft, command, groupStart);
}

function problemOf(
  description: Description,
  command: CommandLine,
  groupStart: number,
): Problem | undefined {
  const intended = intendedCommand(description, command);
  if (!intended || intended.isRedundant) {
    return undefined;
  }
  const cause = whyIgnored(description.draft, command, intended);
  if (cause === undefined) {
    return undefined;
  }

  const span = { start: command.start - command.lead.length, end: command.end };
  const makeFix = isSurelyMeant(description, command, intended, groupStart) ? auto : offer;
  return {
    span,
    message: `Prow will ignore this command because ${cause}. Write ${quote(intended.text)} at the start of the line.`,
    fixes: [makeFix(`Write ${intended.text}`, replace(span, intended.text))],
  };
}

/** Commands that are indented, quoted, capitalised, or joined to their label. */
export function* miswrittenCommands(description: Description): Generator<Problem> {
  const { draft, profile } = description;
  const accidentalBlocks = accidentalCodeBlocks(draft);
  const hasMenu = hasKindMenu(description);
  const isFromTemplate = (command: CommandLine): boolean => {
    if (isQuotedKind(command)) {
      return hasMenu;
    }
    return profile.guidance.has(guidanceKey(textOf(draft.text, command.line)));
  };

  let groupStart = 0;
  let groupEnd = -1;
  for (const command of draft.commands) {
    if (command.line.start !== groupEnd) {
      groupStart = command.line.start;
    }
    groupEnd = command.line.next;

    if (!isMeantAsCommand(command, accidentalBlocks) || isFromTemplate(command)) {
      continue;
    }
    const problem = problemOf(description, command, groupStart);
    if (problem) {
      yield problem;
    }
  }
}
