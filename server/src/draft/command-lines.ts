import { lineAt, type Line } from '../text/lines';
import { findCovering, spanAt, textOf, type Span } from '../text/span';
import type { Outline } from './outline';

/** A line that looks like a slash command, whether or not a bot reads it, from its slash on. */
export interface CommandLine extends Span {
  line: Line;
  /** The slash and the word after it. */
  head: Span;
  /** The word after the slash, in lower case. */
  name: string;
  /** What follows the word, without a trailing comment. */
  rest: string;
  /** Indentation, quote marks or other markup before the slash. */
  lead: string;
  place: 'prose' | 'code' | 'comment';
  /** Why the author may be speaking of the command, and not giving it. */
  mention?: 'listed' | 'introduced';
}

/** Whether a command starts its line in plain view, so that the author is surely giving it. */
export function isGiven(command: CommandLine): boolean {
  return command.place === 'prose' && command.lead === '';
}

/** Indentation or quote marks, a bullet or a heading's marks, and a backtick or bold type. */
const LEAD = '[\\s>]{0,40}(?:(?:[-*+]|#{1,6}) {1,3})?(?:`|\\*\\*)?';
const COMMAND = new RegExp(String.raw`^(?<lead>${LEAD})/(?<word>[a-z][a-z\d_-]*)`, 'i');
/** At least two words, on a line that is no heading, quote or command. */
const SENTENCE = /^[ \t]*[^\s#*_>/]\S* \S/;
const LONGEST_GAP = 8;

/** Whether a sentence that ends in a colon, such as "To pause it, write:", precedes an offset. */
function followsIntroduction(authored: string, lines: readonly Line[], offset: number): boolean {
  const above = authored.slice(Math.max(0, offset - LONGEST_GAP), offset);
  const gap = above.length - above.trimEnd().length;
  const lastCharacter = offset - gap - 1;
  if (authored[lastCharacter] !== ':') {
    return false;
  }
  return SENTENCE.test(textOf(authored, lineAt(lines, lastCharacter)));
}

function placeOf(outline: Outline, offset: number): CommandLine['place'] {
  if (findCovering(outline.comments, offset)) {
    return 'comment';
  }
  return findCovering(outline.codeBlocks, offset) ? 'code' : 'prose';
}

function readCommandLine(text: string, line: Line, outline: Outline): CommandLine | undefined {
  // A comment at the start of a line is not indentation, because the label bot removes it.
  const leading = findCovering(outline.comments, line.start);
  const from = leading && leading.end < line.end ? leading.end : line.start;
  const groups = COMMAND.exec(text.slice(from, line.end))?.groups;
  if (!groups) {
    return undefined;
  }

  const { lead = '', word = '' } = groups;
  const head = spanAt(from + lead.length, '/'.length + word.length);
  const [beforeComment = ''] = text.slice(head.end, line.end).split('<!--', 1);
  const rest = beforeComment.trimEnd();
  return {
    start: head.start,
    end: head.end + rest.length,
    line,
    head,
    name: word.toLowerCase(),
    rest,
    lead,
    place: placeOf(outline, head.start),
    mention: /[-*+] /.test(lead) ? 'listed' : undefined,
  };
}

/** `authored` is the prose without the template's own words. */
export function findCommandLines(
  text: string,
  lines: readonly Line[],
  outline: Outline,
  authored: string,
): CommandLine[] {
  const commands: CommandLine[] = [];
  for (const line of lines) {
    if (!textOf(text, line).includes('/')) {
      continue;
    }
    const command = readCommandLine(text, line, outline);
    if (!command) {
      continue;
    }

    // One sentence introduces all the commands that follow it without a break.
    const previous = commands.at(-1);
    const isIntroduced =
      previous?.line.next === line.start
        ? previous.mention === 'introduced'
        : followsIntroduction(authored, lines, line.start);
    if (isIntroduced) {
      command.mention = 'introduced';
    }
    commands.push(command);
  }
  return commands;
}
