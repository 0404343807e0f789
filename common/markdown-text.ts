/** Puts untrusted text into Markdown so that it renders as that text, on one line, and as nothing else. */

/** White space, control characters, and the marks that reverse the direction of what follows them. */
const SPACE_OR_CONTROL = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;
const TERMINAL_COLOR = new RegExp(String.raw`\x1b\[[\d;:]{0,40}m`, 'g');
const THEME_ICON_START = /\$(?=\([\w~-]+\))/g;
const WORD_JOINER = '\u2060';

/** Inline syntax, then the characters by which renderers recognise a bare URL, host name or address. */
const INLINE_SYNTAX = /[\\`*_[\]<>&~|#$!@]|:(?=\S)|\/(?=\/)|\.(?=[\p{L}\p{N}])/gu;
/** The place of the backslash in what would start a list, a rule or a heading's underline. */
const BLOCK_MARKER = /^(?=[-+=])|^\d+(?=[.)])/;

/** Text pasted from a terminal may have them, and without their control character they would show as `[32m`. */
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
  return withoutIcons(singleLine(text)).replace(INLINE_SYNTAX, '\\$&').replace(BLOCK_MARKER, '$&\\');
}

/** Blank text gives the empty string, since Markdown has no empty code span. */
export function codeSpan(text: string): string {
  const code = withoutIcons(singleLine(text));
  if (code === '') return '';
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const delimiter = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return delimiter + padding + code + padding + delimiter;
}

/** VS Code's notifications are plain text but for `[label](command:…)`, which this breaks up. */
export function withoutLinks(text: string): string {
  return singleLine(text).replaceAll('](', `]${WORD_JOINER}(`);
}

/** A finding's message has code between backticks. The author's own may pair them wrongly, so neither side is trusted. */
export const messageAsMarkdown = (message: string): string =>
  message.replace(/`([^`]*)`|[^`\s]+|`|\s+/g, (piece, code: string | undefined, start: number) => {
    if (code === undefined) return piece.trim() === '' ? ' ' : escapeMarkdown(piece);
    // Two spans that touch would have one long delimiter.
    return (message[start - 1] === '`' ? ' ' : '') + codeSpan(code);
  });

export const messageAsPlainText = (message: string): string => message.replace(/`([^`]+)`/g, '“$1”');
