/** A draft may carry its pull request's title on a first line, which is no part of the description. */

const TITLE_LEAD = 'PR title:';

/** As people type it: in any case, and with stray blanks. */
const TYPED_LEAD = String.raw`(?:[ \t]{0,80}\r?\n){0,9} {0,3}PR[ \t]{1,3}title ?:[ \t]*`;

/** With the blank line that parts it from the description. */
const TITLE_LINE = new RegExp(String.raw`^(${TYPED_LEAD})([^\r\n]*)(?:\r?\n){0,2}`, 'i');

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
