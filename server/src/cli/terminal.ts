import { createColors } from 'picocolors';

export type Colors = ReturnType<typeof createColors>;

export function terminalColors(): Colors {
  const { NO_COLOR = '', FORCE_COLOR = '', TERM } = process.env;
  const isForced = FORCE_COLOR !== '' && FORCE_COLOR !== '0';
  return createColors(NO_COLOR === '' && (isForced || (process.stdout.isTTY && TERM !== 'dumb')));
}

const CONTROL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** One line in which nothing can act as a terminal escape, or as the `##[command]` of a CI log. */
export const printable = (text: string): string =>
  text.replace(CONTROL, (character) => (character === '\t' ? ' ' : '\ufffd')).replaceAll('##[', '##［');

/** JSON escapes only the first block of control characters. */
export const asJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]|(?<=##)\[/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;

export function complain(message: string): void {
  process.stderr.write(`relnote: ${printable(message)}\n`);
}
