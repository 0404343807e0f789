/** Puts untrusted text into Markdown so that it renders as that text, on one line, and as nothing else. */

/** White space, control characters, and the marks that reverse the direction of what follows them. */
const SPACE_OR_CONTROL = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;
const TERMINAL_COLOR = new RegExp(String.raw`\x1b\[[\d;:]{0,40}m`, 'g');
/** The `$` of one of VS Code's theme icons, such as `$(check)`. */
const THEME_ICON_START = /\$(?=\([\w~-]+\))/g;
const WORD_JOINER = '\u2060';

/** Inline syntax, then the characters by which renderers recognise a bare URL, host name or address. */
const INLINE_SYNTAX = /[\\`*_[\]<>&~|#$!@]|:(?=\S)|\/(?=\/)|\.(?=[\p{L}\p{N}])/gu;
/** The place of the backslash in what would start a list, a rule or a heading's underline. */
const BLOCK_MARKER = /^(?=[-+=])|^\d+(?=[.)])/;

/** Takes out a terminal's color codes. Pasted text may have them, and without their control character they would show as `[32m`. */
export const withoutColors = (text: string): string => text.replace(TERMINAL_COLOR, '');

export function singleLine(text: string): string {
  return withoutColors(text).replace(SPACE_OR_CONTROL, ' ').trim();
}

/** VS Code looks for `$(icon)` after rendering, in code too, so only an invisible character can break it up. */
export function withoutIcons(text: string): string {
  return text.replace(THEME_ICON_START, () => `$${WORD_JOINER}`);
}

/** Line ends become blanks: to keep lines apart, escape each one. */
export function escapeMarkdown(text: string): string {
  const line = withoutIcons(singleLine(text));
  return line.replace(INLINE_SYNTAX, '\\$&').replace(BLOCK_MARKER, '$&\\');
}

/** Blank text gives the empty string, since Markdown has no empty code span. */
export function codeSpan(text: string): string {
  const code = withoutIcons(singleLine(text));
  if (code === '') {
    return '';
  }

  // The delimiter must be longer than any run of backticks inside.
  let longestRun = 0;
  for (const [run] of code.matchAll(/`+/g)) {
    longestRun = Math.max(longestRun, run.length);
  }
  const delimiter = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return delimiter + padding + code + padding + delimiter;
}

/** VS Code's notifications are plain text but for `[label](command:…)`, which this breaks up. */
export function withoutLinks(text: string): string {
  return singleLine(text).replaceAll('](', `]${WORD_JOINER}(`);
}

/** A code span, a word, a backtick without a partner, or a run of blanks. */
const MESSAGE_PIECE = /`(?<code>[^`]*)`|[^`\s]+|`|\s+/g;

/**
 * Escapes a finding's message, which has code between backticks. It may quote backticks of the author's that pair
 * wrongly, so the code is escaped as well as the text.
 */
export function messageAsMarkdown(message: string): string {
  let markdown = '';
  for (const piece of message.matchAll(MESSAGE_PIECE)) {
    const code = piece.groups?.code;
    if (code !== undefined) {
      // Two spans that touch would have one long delimiter.
      const gap = message[piece.index - 1] === '`' ? ' ' : '';
      markdown += gap + codeSpan(code);
    } else if (piece[0].trim() === '') {
      markdown += ' ';
    } else {
      markdown += escapeMarkdown(piece[0]);
    }
  }
  return markdown;
}

/** A finding's message with quotation marks in place of its backticks. */
export function messageAsPlainText(message: string): string {
  return message.replace(/`([^`]+)`/g, '“$1”');
}

/** A file's name as code, linked if it has an address. */
export function fileLink(file: string, address: string | undefined): string {
  return address === undefined ? codeSpan(file) : `[${codeSpan(file)}](<${address}>)`;
}
