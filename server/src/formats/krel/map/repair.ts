/** Mends a `text` that was typed as prose and that YAML reads as syntax. */
import { applyEdits, inLineEndsOf, replace, type Edit } from '../../../text/edits';
import { lineAt, splitLines, type Line } from '../../../text/lines';
import { matchesOf, matchSpan, textOf, type Span } from '../../../text/span';
import { readMapFile, type LoadFault, type MapFile } from './read';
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

const TEXT_KEY = /^(?<indent> +)text:(?=\s)/gm;
/** Matches the start of a line such as `kinds:`, `# a comment`, `---` or `...`. */
const KEY_OR_COMMENT = /^(?<indent> *)(?:[\w-]+:(?:\s|$)|#(?:\s|$)|---|\.\.\.)/;
/** Matches the ` # checked` in `Fixed a leak. # checked`. */
const COMMENT_AFTER_SENTENCE = /(?<=[.!?]) +# .*$/;
/** Matches a `#` between blanks, which may have been meant to start a comment. */
const LONE_HASH = /(?:^|\s)#\s/m;
const LIST_ITEM = /^ *(?:[-*+]|\d+[.)]) /m;

const startsWithQuote = (text: string): boolean => /^['"]/.test(text);

/**
 * The last line of a text, which runs to the next key or comment that is not deeper than its key.
 */
function lastLineOf(text: string, lines: readonly Line[], keyLine: Line, keyColumn: number): Line {
  let last = keyLine;
  for (const line of lines.slice(lines.indexOf(keyLine) + 1)) {
    const content = textOf(text, line);
    const indent = KEY_OR_COMMENT.exec(content)?.groups?.indent;
    if (indent !== undefined && indent.length <= keyColumn) {
      break;
    }
    if (content.trim() !== '') {
      last = line;
    }
  }
  return last;
}

/**
 * Joins lines as YAML does: a line end becomes a blank, and an empty line a line end. Unlike in
 * YAML, the items of a list keep their lines.
 */
function folded(written: string): string {
  const [first = '', ...lines] = written.split(/\r?\n/);
  let text = first.trim();
  let gap = '';
  let listColumn: number | undefined;
  for (const line of lines) {
    const content = line.trim();
    if (content === '') {
      gap += '\n';
      continue;
    }

    if (content.search(BULLET) === 0) {
      const column = line.search(/\S/);
      listColumn ??= column;
      const indent = ' '.repeat(Math.max(0, column - listColumn));
      gap += `\n${indent}`;
    }
    text += (gap || ' ') + content;
    gap = '';
  }
  return text;
}

/** Takes off an opening quote, and a closing one that is last or before the final punctuation. */
function unquoted(text: string): string {
  if (!startsWithQuote(text)) {
    return text;
  }
  const closingQuote = new RegExp(`${text.charAt(0)}(?=[.!?]?$)`);
  return text.slice(1).replace(closingQuote, '');
}

/** Why YAML cannot read a text as it was typed. */
function causeIn(typed: string): string {
  if (startsWithQuote(typed)) {
    return 'The quotes of `text` do not pair up';
  }
  if (typed.startsWith('`')) {
    return 'A plain `text` cannot start with a backtick';
  }
  if (/^[^\w\s]/.test(typed)) {
    return `A plain \`text\` cannot start with \`${typed.charAt(0)}\``;
  }
  if (/:(?:\s|$)/.test(typed)) {
    return 'A plain `text` cannot hold `: `';
  }
  return 'YAML cannot read this `text` as it is written';
}

interface TypedText {
  /** All that follows `text:`, to the end of the text's last line. */
  span: Span;
  keyColumn: number;
}

/** The `text` that a fault lies in, if it is one that was typed without `|` or `>`. */
function textAtFault(
  text: string,
  lines: readonly Line[],
  fault: LoadFault,
): TypedText | undefined {
  const key = matchesOf(TEXT_KEY, text).findLast(({ index }) => index <= fault.span.start);
  if (!key) {
    return undefined;
  }

  const keyColumn = key.groups?.indent?.length ?? 0;
  const lastLine = lastLineOf(text, lines, lineAt(lines, key.index), keyColumn);
  const span = { start: matchSpan(key).end, end: lastLine.end };
  const written = textOf(text, span).trim();
  if (written === '' || /^[|>]/.test(written)) {
    return undefined;
  }

  // A quote that is never closed shows as a fault only at the end of the file.
  if (fault.span.start > span.end && !startsWithQuote(written)) {
    return undefined;
  }
  return { span, keyColumn };
}

/**
 * Rewrites the `text` that causes a fault as a `|-` block, if the map then loads with that text.
 */
export function repairText({ text }: MapFile, fault: LoadFault): Repair | undefined {
  const lines = splitLines(text);
  const found = textAtFault(text, lines, fault);
  if (!found) {
    return undefined;
  }

  const written = textOf(text, found.span).trim();
  const comment = COMMENT_AFTER_SENTENCE.exec(written)?.[0] ?? '';
  const typed = folded(written.slice(0, written.length - comment.length));
  const value = unquoted(typed);
  const block = blockScalar(value, found.keyColumn, comment);
  const edits = inLineEndsOf(text, [replace(found.span, ` ${block}`)]);

  const repaired = readMapFile('', applyEdits(text, edits));
  if (!repaired.maps.some(({ changes }) => changes.text === value)) {
    return undefined;
  }

  const start = text.indexOf(written, found.span.start);
  const span = { start, end: lineAt(lines, start).end };
  const isSure = !startsWithQuote(typed) && !LONE_HASH.test(typed) && !LIST_ITEM.test(typed);
  return { span, cause: causeIn(typed), edits, isSure };
}
