import { isatty } from 'node:tty';
import { createColors } from 'picocolors';

function wantsColor(): boolean {
  const { NO_COLOR = '', FORCE_COLOR = '', TERM } = process.env;
  const isForced = FORCE_COLOR !== '' && FORCE_COLOR !== '0';
  return NO_COLOR === '' && (isForced || (isatty(process.stdout.fd) && TERM !== 'dumb'));
}

export const colors = createColors(wantsColor());

/** Control characters, and the marks that reverse the direction of what follows them. */
const CONTROL = /[^ -~\u00a0-\u2029\u202f-\u2065\u206a-\uffff]/g;

/** One line in which nothing can act as a terminal escape, or as the `##[command]` of a CI log. */
export const printable = (text: string): string =>
  text.replace(CONTROL, (character) => (character === '\t' ? ' ' : '\ufffd')).replaceAll('##[', '##［');

const escapeInJson = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON itself escapes only the first block of control characters. */
export const asJson = (value: object): string =>
  JSON.stringify(value).replace(/[\x7f-\x9f]|\[(?<=##\[)/g, escapeInJson);

/** One entry to a line. */
export const jsonList = (entries: readonly string[]): string =>
  `[${entries.map((entry) => `\n  ${entry}`).join()}\n]\n`;

const said = new Set<string>();

/** Says something on standard error once, however many drafts it concerns. */
export function complain(message: string): void {
  if (said.has(message)) return;
  said.add(message);
  process.stderr.write(`relnote: ${printable(message)}\n`);
}

/** A terminal gets nothing that could act on it, and a final line end. A file or a pipe gets the text byte for byte. */
export function print(text: string): void {
  const shown = text
    .split('\n')
    .map(printable)
    .join('\n')
    .replace(/(?<=[^\n])$/, '\n');
  process.stdout.write(process.stdout.isTTY ? shown : text);
}
