/** Mends a `text` that was typed as prose and that YAML reads as syntax. */
import { applyEdits, inLineEndsOf, replace, type Edit } from '../../../text/edits';
import { lineAt, splitLines, type Line } from '../../../text/lines';
import { matchesOf, matchSpan, textOf, type Span } from '../../../text/span';
import { readMapFile, type Fault, type MapFile } from './read';
import { BULLET } from './text';
import { blockScalar } from './write';

export interface Repair {
  /** The start of the text as it is written. */
  span: Span;
  /** What YAML stumbles over. */
  cause: string;
  edits: Edit[];
  /** False if quotes, a `#` or a list leave doubt about what the text is. */
  isSure: boolean;
}

const TEXT_KEY = /^( +)text:(?=\s)/gm;
const KEY_OR_COMMENT = /^( *)(?:[\w-]+:(?:\s|$)|#(?:\s|$)|---|\.\.\.)/;

/** The lines of a text run to the next key or comment that is not indented beyond its own key. */
function lastLineOf(text: string, lines: readonly Line[], first: Line, column: number): Line {
  let last = first;
  for (let index = lines.indexOf(first) + 1, line; (line = lines[index]); index++) {
    const content = textOf(text, line);
    if ((KEY_OR_COMMENT.exec(content)?.[1]?.length ?? Infinity) <= column) break;
    if (content.trim() !== '') last = line;
  }
  return last;
}

/** As YAML folds lines: a line end is a blank, and an empty line a line end. The items of a list keep their lines. */
function folded(written: string): string {
  const [first = '', ...lines] = written.split(/\r?\n/);
  let text = first.trim();
  let gap = '';
  let listColumn: number | undefined;
  for (const line of lines) {
    const content = line.trim();
    const column = line.search(/\S/);
    const isItem = content.search(BULLET) === 0;
    if (isItem) gap = `\n${gap}${' '.repeat(Math.max(0, column - (listColumn ??= column)))}`;
    if (content === '') gap += '\n';
    else [text, gap] = [text + (gap || ' ') + content, ''];
  }
  return text;
}

function causeIn(value: string): string {
  if (/^['"]/.test(value)) return 'The quotes of `text` do not pair up';
  if (value.startsWith('`')) return 'A plain `text` cannot start with a backtick';
  if (/^[^\w\s]/.test(value)) return `A plain \`text\` cannot start with \`${value.charAt(0)}\``;
  return /:(?:\s|$)/.test(value) ? 'A plain `text` cannot hold `: `' : 'YAML cannot read this `text` as it is written';
}

export function repairText({ text }: MapFile, fault: Fault): Repair | undefined {
  const key = matchesOf(TEXT_KEY, text).findLast(({ index }) => index <= fault.span.start);
  if (!key) return undefined;
  const lines = splitLines(text);
  const column = key[1]?.length ?? 0;
  const span = { start: matchSpan(key).end, end: lastLineOf(text, lines, lineAt(lines, key.index), column).end };
  const written = textOf(text, span).trim();
  const isQuoted = /^['"]/.test(written);
  // An open quote shows as a fault only at the end of the file.
  if (written === '' || /^[|>]/.test(written) || (fault.span.start > span.end && !isQuoted)) return undefined;

  const [comment = ''] = /(?<=[.!?]) +# .*$/.exec(written) ?? [];
  const whole = folded(written.slice(0, written.length - comment.length));
  const value = isQuoted ? whole.slice(1).replace(new RegExp(`${whole.charAt(0)}([.!?]?)$`), '$1') : whole;
  const edits = inLineEndsOf(text, [replace(span, ` ${blockScalar(value, column, comment)}`)]);
  if (!readMapFile('', applyEdits(text, edits)).maps.some(({ changes }) => changes.text === value)) return undefined;
  const start = text.indexOf(written, span.start);
  const isSure = !isQuoted && !/(?:^|\s)#\s|^ *(?:[-*+]|\d+[.)]) /m.test(whole);
  return { span: { start, end: lineAt(lines, start).end }, cause: causeIn(whole), edits, isSure };
}
