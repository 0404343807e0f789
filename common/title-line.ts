/** A draft may carry its pull request's title on a first line, which is no part of the description. */

const TITLE_LEAD = 'PR title:';

const BLANK_LINES = String.raw`(?:[ \t]{0,80}\r?\n){0,9}`;
/** The lead `PR title:` as people type it, with stray blanks. */
const TYPED_LEAD = String.raw` {0,3}PR[ \t]{1,3}title ?:[ \t]*`;
/** The line's end, and the blank line that parts the title from the description. */
const LINE_ENDS = String.raw`(?:\r?\n){0,2}`;
const TITLE_LINE = new RegExp(
  String.raw`^(?<lead>${BLANK_LINES}${TYPED_LEAD})(?<title>[^\r\n]*)${LINE_ENDS}`,
  'i',
);

export interface TitleLine {
  title: string;
  /** Where the title starts. */
  start: number;
  bodyStart: number;
}

/** `origin` is the template or the description on GitHub, from which the text was started. */
export function findTitleLine(text: string, origin = ''): TitleLine | undefined {
  const match = TITLE_LINE.exec(text);
  if (!match) {
    return undefined;
  }
  const bodyStart = match[0].length;

  // If the origin starts with such a line, one of them belongs to the description.
  const hasSecondLine = TITLE_LINE.test(text.slice(bodyStart));
  if (TITLE_LINE.test(origin) && !hasSecondLine) {
    return undefined;
  }

  const { lead = '', title = '' } = match.groups ?? {};
  return { title: title.trimEnd(), start: lead.length, bodyStart };
}

/** Puts a title line above a description, with the description's kind of line ends. */
export function withTitle(title: string, body: string): string {
  const end = body.includes('\r\n') ? '\r\n' : '\n';
  return `${TITLE_LEAD} ${title.replace(/[\r\n]+/g, ' ')}${end}${end}${body}`;
}
