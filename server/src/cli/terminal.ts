/**
 * Writes to a terminal or a CI log, where no text of a user's may act as an escape or a command.
 */
import { isatty } from 'node:tty';
import { createColors } from 'picocolors';

function wantsColor(): boolean {
  const { NO_COLOR = '', FORCE_COLOR = '', TERM } = process.env;
  if (NO_COLOR !== '') {
    return false;
  }
  if (FORCE_COLOR !== '' && FORCE_COLOR !== '0') {
    return true;
  }
  return isatty(process.stdout.fd) && TERM !== 'dumb';
}

export const colors = createColors(wantsColor());

/**
 * Matches what lies between the printable ranges: the control characters, such as Escape, and the
 * marks that change the direction of the text after them (U+202A to U+202E, U+2066 to U+2069).
 */
const UNPRINTABLE = /[^ -~\u00a0-\u2029\u202f-\u2065\u206a-\uffff]/g;

/** Gives one line in which nothing can act as a terminal escape, or as a CI log's `##[command]`. */
export function printable(text: string): string {
  return text.replaceAll('\t', ' ').replace(UNPRINTABLE, '\ufffd').replaceAll('##[', '##［');
}

/** Sets a line of a note off with a bar, which also keeps it from starting like a CI command. */
export function quotedLine(line: string): string {
  return `${colors.dim('│')} ${printable(line)}`;
}

/** Matches the control characters that `JSON.stringify` leaves as they are. */
const UNESCAPED_CONTROL = /[\x7f-\x9f]/g;

function unicodeEscape(character: string): string {
  const hex = character.charCodeAt(0).toString(16);
  return `\\u${hex.padStart(4, '0')}`;
}

/** Gives JSON in which nothing can act as a terminal escape, or as a CI log's `##[command]`. */
export function asJson(value: object): string {
  return JSON.stringify(value)
    .replace(UNESCAPED_CONTROL, unicodeEscape)
    .replaceAll('##[', `##${unicodeEscape('[')}`);
}

/** Joins values that are JSON already into an array, with one value to a line. */
export function jsonList(values: readonly string[]): string {
  const lines = values.map((value) => `\n  ${value}`);
  return `[${lines.join(',')}\n]\n`;
}

const earlierComplaints = new Set<string>();

/** Says something on standard error once, however many documents it concerns. */
export function complain(message: string): void {
  if (earlierComplaints.has(message)) {
    return;
  }
  earlierComplaints.add(message);
  process.stderr.write(`relnote: ${printable(message)}\n`);
}

/**
 * Writes to standard output. A file or a pipe gets the text byte for byte. A terminal gets
 * nothing that could act on it, and a final line end.
 */
export function print(text: string): void {
  if (!process.stdout.isTTY) {
    process.stdout.write(text);
    return;
  }
  const shown = text.split('\n').map(printable).join('\n');
  const lacksLineEnd = shown !== '' && !shown.endsWith('\n');
  process.stdout.write(lacksLineEnd ? `${shown}\n` : shown);
}
