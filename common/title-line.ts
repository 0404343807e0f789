/** A draft may carry its pull request's title on a first line, which is no part of the description. */

const TITLE_LEAD = 'PR title:';

/** With the blank line that parts it from the description. */
const TITLE_LINE = new RegExp(String.raw`^((?:\r?\n){0,9}${TITLE_LEAD}[ \t]*)([^\r\n]*)(?:\r?\n){0,2}`);

export interface TitleLine {
  title: string;
  /** Where the title starts. */
  start: number;
  bodyStart: number;
}

/** `origin` is the template or the description on GitHub. If that starts with such a line, the line is its own. */
export function findTitleLine(text: string, origin = ''): TitleLine | undefined {
  const [whole, lead = '', title = ''] = TITLE_LINE.exec(text) ?? [];
  if (whole === undefined || (TITLE_LINE.test(origin) && !TITLE_LINE.test(text.slice(whole.length)))) return undefined;
  return { title: title.trimEnd(), start: lead.length, bodyStart: whole.length };
}

/** The line ends are those of the description. */
export function withTitle(title: string, body: string): string {
  const end = body.includes('\r\n') ? '\r\n' : '\n';
  return `${TITLE_LEAD} ${title.replace(/[\r\n]+/g, ' ')}${end}${end}${body}`;
}
