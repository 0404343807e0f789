import { lineAt, type Line } from '../text/lines';
import { findCovering, spanAt, textOf, trimmed, type Span } from '../text/span';
import type { Outline } from './outline';

/** A line that looks like a slash command, whether or not a bot would read it. It starts at the slash. */
export interface CommandLine extends Span {
  line: Line;
  /** The slash and the word after it. */
  head: Span;
  /** That word, in lower case. */
  name: string;
  /** What follows the word, without a trailing comment. */
  rest: string;
  /** Indentation, quote marks or other markup before the slash. */
  lead: string;
  place: 'prose' | 'code' | 'comment';
  /** Why the author may be speaking of the command, and not giving it. */
  mention?: 'listed' | 'introduced';
}

/** It starts its line, in plain view. */
export const isGiven = ({ place, lead }: CommandLine): boolean => place === 'prose' && lead === '';

const LONGEST_GAP = 8;
const COMMAND = /^([\s>]{0,40}(?:(?:[-*+]|#{1,6}) {1,3})?(?:`|\*\*)?)\/([a-z][a-z\d_-]*)/i;

/** Whether the text above an offset is a sentence that ends in a colon. A heading asks, and does not introduce. */
function followsIntroduction(authored: string, lines: readonly Line[], offset: number): boolean {
  const above = authored.slice(Math.max(0, offset - LONGEST_GAP), offset);
  const colon = offset - (above.length - above.trimEnd().length) - 1;
  return authored[colon] === ':' && /^[ \t]*[^\s#*_>/]\S* \S/.test(textOf(authored, lineAt(lines, colon)));
}

/** `authored` is the prose without the template's own words. */
export function findCommandLines(
  text: string,
  lines: readonly Line[],
  outline: Outline,
  authored: string,
): CommandLine[] {
  const commands: CommandLine[] = [];
  for (const line of lines.filter((it) => textOf(text, it).includes('/'))) {
    // A comment at the start of a line is not indentation: the label bot removes it.
    const leading = findCovering(outline.comments, line.start);
    const from = leading && leading.end < line.end ? leading.end : line.start;
    const match = COMMAND.exec(text.slice(from, line.end));
    if (!match) continue;
    const [, lead = '', word = ''] = match;
    const head = spanAt(from + lead.length, word.length + 1);
    const inComment = findCovering(outline.comments, head.start);
    const place = inComment ? 'comment' : findCovering(outline.codeBlocks, head.start) ? 'code' : 'prose';
    const comment = text.slice(head.end, line.end).indexOf('<!--');
    const span = trimmed(text, { start: head.start, end: comment < 0 ? line.end : head.end + comment });
    const rest = textOf(text, { start: head.end, end: span.end });
    const previous = commands.at(-1);
    const isIntroduced =
      previous?.line.next === line.start
        ? previous.mention === 'introduced'
        : followsIntroduction(authored, lines, line.start);
    const mention = isIntroduced ? 'introduced' : /[-*+] /.test(lead) ? 'listed' : undefined;
    commands.push({ line, head, name: word.toLowerCase(), rest, lead, place, mention, ...span });
  }
  return commands;
}
