/** The line that krel makes of a note: its words, its credit and its SIGs. */
import { sigList } from '../../outcome/changelog';
import { matchesOf, matchSpan, type Span } from '../../text/span';
import { capitalise } from '../../text/words';

export const withoutBullet = (text: string): string => text.replace(/^[-*]+\s+/, '');

/** A text without what editors change by themselves: blanks, and runs of empty lines. */
export const evenLines = (text: string): string =>
  text
    .normalize()
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();

/** Also without what krel changes: a leading bullet, and the first letter's case. */
export const linesOfWording = (text: string): string => capitalise(withoutBullet(evenLines(text)));

/** Line breaks are not compared either. */
export function sameWording(a: string, b: string): boolean {
  const wording = (text: string): string => linesOfWording(text).replace(/\n+/g, ' ');
  return a === b || wording(a) === wording(b);
}

/** A note's line in its three parts. Each of the last two starts with its blank, or is empty. */
export interface NoteLine {
  words: string;
  credit: string;
  ending: string;
}

export const wordsFor = (text: string): string => capitalise(text).replaceAll('\n', '\n  ');

export const endingFor = (sigs: readonly string[] = []): string =>
  sigs.length > 0 ? ` [${sigList(sigs.toSorted())}]` : '';

export const joinLine = ({ words, credit, ending }: NoteLine): string => words + credit + ending;

const LINK_TO_PULL = String.raw`\[#?(\d{1,9})\]\([^()\s]{0,300}/pull/\d{1,9}/?\)`;
const FURTHER_PULLS = String.raw`(?:, \[#\d{1,9}\]\([^()\s]{0,300}\)){0,9}`;
const LINK_TO_AUTHOR = String.raw`(,? {0,3}\[[^()\s]{1,60}\]\([^()\s]{0,300}\))`;
const BARE_PULL = String.raw`#(\d{1,9})`;

/** Lenient about `#`, `@` and the comma, which get lost when an entry is typed by hand. */
const CREDIT = new RegExp(String.raw` ?\((?:${LINK_TO_PULL}${FURTHER_PULLS}${LINK_TO_AUTHOR}?|${BARE_PULL})\)`, 'g');

/** In the order of how surely each is a credit. */
export const CREDIT_FORMS = { bare: 0, link: 1, withAuthor: 2 } as const;

interface Credit extends Span {
  pull: number;
  /** A note's own text may well hold a bare `(#2)`, seldom a link, and hardly one with an author. */
  form: (typeof CREDIT_FORMS)[keyof typeof CREDIT_FORMS];
}

function formOf([, link, author]: RegExpExecArray): Credit['form'] {
  if (author) return CREDIT_FORMS.withAuthor;
  return link ? CREDIT_FORMS.link : CREDIT_FORMS.bare;
}

/** The last link to a pull request and its author, since a note's own text may hold others. */
export function findCredit(text: string): Credit | undefined {
  const matches = matchesOf(CREDIT, text);
  const last = matches.at(-1);
  // Without an author it looks like any reference, so it counts only where nothing but the SIGs follows.
  const endsLine = last && /^(?: \[[^[\]\n]*\])?\s*$/.test(text.slice(last.index + last[0].length));
  const match = endsLine ? last : matches.findLast((it) => it[2] !== undefined);
  if (!match) return undefined;
  const pull = Number(match[1] ?? match[3]);
  return { ...matchSpan(match), pull, form: formOf(match) };
}

export function splitLine(markdown: string): NoteLine {
  const { start = markdown.length, end = start } = findCredit(markdown) ?? {};
  return { words: markdown.slice(0, start), credit: markdown.slice(start, end), ending: markdown.slice(end) };
}
