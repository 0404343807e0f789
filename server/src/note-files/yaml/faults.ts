/** The ways in which YAML refuses a note, or silently loses a part of it. */
import { applyEdits, insert, remove, replace, type Edit } from '../../text/edits';
import { auto, offer, type Fix } from '../../text/fix';
import { lineAt, splitLines, type Line } from '../../text/lines';
import { indexBefore, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { adviceOn, firstLine, likelyMeant, offersOf } from '../faults';
import type { NoteFault } from '../store';
import { fieldOf, readYamlNote, type YamlField, type YamlFile, type YamlValue } from './read';
import { block, inline } from './write';

/** The parser may notice a mistake some lines after it is made. */
const LINES_TO_TRY = 6;
/** What stands before a value: `- ` or `key: `. */
const VALUE_LEAD = /^( *)(?:- +|[\w-]+: +)(?=\S)/;
/** `@scope/name: patch`, where YAML reserves the first character. */
const BARE_SCOPED_NAME = /(?<=^ {0,80})@[^\s:"']+(?=:)/;
/** `"name":patch` */
const COLON_WITHOUT_BLANK = /^ *(?:"[^"]*"|'[^']*'|[\w@/.-]+):(?=\w)/;
/** `issues: [#310]`, where the `#` starts a comment. */
const LIST_OF_ISSUES = /^ *\w+: *\[[#\d, ]*\] *$/;

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** Matches a value that starts with a block's header, such as `|-` or `>`. */
const BLOCK_HEADER = /^[|>][-+\d]*(?:\s|$)/;

/** Whether a value starts with a quote that is closed at its end, or never. */
function isQuoted(value: string): boolean {
  const mark = value.charAt(0);
  if (mark !== '"' && mark !== "'") {
    return false;
  }
  const rest = value.slice(1);
  return rest.endsWith(mark) || !rest.includes(mark);
}

/** Writes the value that starts on a line so that YAML takes all of it for text. */
function asText(text: string, lines: readonly Line[], index: number): Edit | undefined {
  const line = lines[index];
  if (!line) {
    return undefined;
  }
  const [lead, indent = ''] = VALUE_LEAD.exec(textOf(text, line)) ?? [];
  if (lead === undefined) {
    return undefined;
  }

  // The value goes on over the lines that are indented further than its first.
  let end = line.end;
  for (const next of lines.slice(index + 1)) {
    const content = textOf(text, next);
    if (content.trim() === '' || indentOf(content) <= indent.length) {
      break;
    }
    end = next.end;
  }
  const span = trimmed(text, { start: line.start + lead.length, end });
  const written = textOf(text, span);

  // A block's header and the author's own quotes are not meant to be published.
  if (BLOCK_HEADER.test(written) || isQuoted(written)) {
    return undefined;
  }
  if (end === line.end) {
    return replace(span, inline(written));
  }
  const unindented = written.replace(/\n[ \t]+/g, '\n');
  return replace(span, block(unindented, `${indent}  `, '>-'));
}

/**
 * The fixes for the usual mistakes on one line. Whether they make the file load is not yet known.
 */
function repairsOf(text: string, lines: readonly Line[], index: number): Fix[] {
  const line = lines[index] ?? spanAt(0);
  const content = textOf(text, line);
  const name = BARE_SCOPED_NAME.exec(content);
  if (name) {
    return [
      auto(
        'Put the name in quotes',
        replace(spanAt(line.start + name.index, name[0].length), `"${name[0]}"`),
      ),
    ];
  }
  const key = COLON_WITHOUT_BLANK.exec(content)?.[0];
  if (key !== undefined) {
    return [auto('Add a blank after the colon', insert(line.start + key.length, ' '))];
  }
  if (LIST_OF_ISSUES.test(content)) {
    return [auto('Remove each #', replace(line, content.replaceAll('#', '')))];
  }
  const quoting = asText(text, lines, index);
  return quoting ? [auto('Quote the text', quoting)] : [];
}

/**
 * Finds a fix, on the line of a YAML error or a little above it, after which the file loads or
 * fails only for another mistake further on.
 */
function repairFor(text: string, within: Span, offset: number): Fix | undefined {
  const lines = splitLines(text.slice(0, within.end));
  const last = indexBefore(lines, offset);
  const first = Math.max(last - LINES_TO_TRY, indexBefore(lines, within.start));
  for (let index = last; index >= first; index--) {
    for (const fix of repairsOf(text, lines, index)) {
      const mended = applyEdits(text.slice(0, within.end), fix.edits);
      const { error } = readYamlNote(mended, { start: within.start, end: mended.length });
      const isOnLaterLine = error && indexBefore(splitLines(mended), error.offset) > last + 1;
      const isNextName =
        error && BARE_SCOPED_NAME.test(mended.slice(error.offset)) && error.offset > offset;
      if (!error || isOnLaterLine || isNextName) {
        return fix;
      }
    }
  }
  return undefined;
}

/** Why the text is not the mapping that a tool needs. `example` is a line of one. */
export function loadFault(
  tool: string,
  text: string,
  { root, error }: YamlFile,
  example: string,
  within = spanAt(0, text.length),
): NoteFault | undefined {
  if (!error && (root.shape === 'mapping' || root.shape === 'empty')) {
    return undefined;
  }
  const offset = error?.offset ?? root.span.start;
  const fix = repairFor(text, within, offset);
  const line = trimmed(text, lineAt(splitLines(text), fix?.edits[0]?.start ?? offset));
  const span = line.start < line.end ? line : firstLine(text);
  if (fix) {
    const message = `${tool} will fail because this line is not valid YAML. ${fix.title}.`;
    return { kind: 'syntax', span, message, fixes: [fix] };
  }
  const cause = error
    ? `it is not valid YAML: ${error.cause}`
    : `it is not made of lines such as ${quote(example)}`;
  return { kind: 'syntax', span, message: `${tool} will fail on this file because ${cause}.` };
}

/** A text with `: ` in it, or in brackets, which YAML has read as a mapping or a list. */
export function notText(consequence: string, text: string, { span, shape }: YamlValue): NoteFault {
  const lines = splitLines(text);
  const quoting = asText(text, lines, indexBefore(lines, span.start));
  return {
    kind: 'syntax',
    span,
    message: `${consequence} because YAML reads this as a ${shape}, not as text. Quote it.`,
    fixes: quoting?.start === span.start ? [offer('Quote the text', quoting)] : [],
  };
}

/** The rest of a line that YAML takes for a comment, since the text is not quoted. */
export function cutAtHash(text: string, { span, style, shape }: YamlValue): NoteFault | undefined {
  if (style !== 'PLAIN' && shape !== 'empty') {
    return undefined;
  }
  const rest = /^[ \t]*(#.*)/.exec(text.slice(span.end));
  const comment = rest?.[1]?.trimEnd();
  if (!rest || comment === undefined || comment.includes('relnote-disable')) {
    return undefined;
  }
  // `# like this` may well be meant as a comment, and `#310` is not.
  const mayBeComment = /^#(?:\s|$)/.test(comment);
  if (mayBeComment && shape === 'empty') {
    return undefined;
  }
  const lost = spanAt(span.end + rest[0].indexOf('#'), comment.length);
  const whole = trimmed(text, { start: span.start, end: lost.end });
  const quoting = replace(whole, inline(textOf(text, whole).replace(/\s*\n\s*/g, ' ')));
  return {
    kind: 'lost',
    span: lost,
    severity: mayBeComment ? 'warning' : 'error',
    message: `The note will lose ${quote(comment)}, because YAML takes it for a comment. Quote the text.`,
    fixes: [(mayBeComment ? offer : auto)('Quote the text', quoting)],
  };
}

/** Two lists under one key, one after the other, become one when the second key is removed. */
function joinLists(text: string, earlier: YamlField | undefined, field: YamlField): Fix[] {
  const isJoinable =
    earlier?.name === field.name && earlier.value.shape === 'list' && field.value.shape === 'list';
  const keyLine = /^[^\r\n#[]*(?:\r\n?|\n)/.exec(text.slice(field.key.start))?.[0];
  if (!isJoinable || keyLine === undefined) {
    return [];
  }
  return [offer('Join the two lists', remove(spanAt(field.key.start, keyLine.length)))];
}

export function repeatedKeys(
  consequence: string,
  text: string,
  { fields }: YamlValue,
): NoteFault[] {
  const seen = new Set<string>();
  return fields.flatMap((field, index): NoteFault[] => {
    const isRepeated = seen.has(field.name);
    seen.add(field.name);
    if (!isRepeated) {
      return [];
    }
    const message = `${consequence} because ${quote(field.name)} stands twice. Keep one.`;
    return [
      {
        kind: 'syntax',
        span: field.key,
        message,
        fixes: () => joinLists(text, fields[index - 1], field),
      },
    ];
  });
}

/**
 * Faults for the keys that a tool ignores, and the known keys that those seem to be misspellings
 * of.
 */
export function unknownKeys(
  tool: string,
  root: YamlValue,
  keys: readonly string[],
): { faults: NoteFault[]; meant: string[] } {
  const absent = keys.filter((key) => !fieldOf(root, key));
  const meant: string[] = [];
  const faults = root.fields
    .filter(({ name }) => !keys.includes(name))
    .map(({ name, key }): NoteFault => {
      const likely = likelyMeant(name, absent);
      meant.push(...likely);
      return {
        kind: 'lost',
        span: key,
        // A key that is like no other may be meant for a script of the project's own.
        severity: likely.length > 0 ? 'error' : 'warning',
        message:
          `${tool} will ignore this because it knows no key ${quote(name)}. ${adviceOn(likely, absent)}`.trim(),
        ...offersOf(likely, absent, (known) => offer(`Change to "${known}"`, replace(key, known))),
      };
    });
  return { faults, meant };
}

export function secondDocument(
  consequence: string,
  text: string,
  { secondDocument: start }: YamlFile,
): NoteFault[] {
  if (start === undefined) {
    return [];
  }
  const message = `${consequence} because this starts a second YAML document. Give it a file of its own.`;
  return [{ kind: 'lost', span: trimmed(text, lineAt(splitLines(text), start)), message }];
}
