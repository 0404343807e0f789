/** The line that krel makes of a note: its words, its credit and its SIGs. */
import { sigList } from '../../outcome/changelog';
import { matchesOf, matchSpan, type Span } from '../../text/span';
import { capitalise } from '../../text/words';

export const withoutBullet = (text: string): string => text.replace(/^[-*]+\s+/, '');

/** A text without what editors change by themselves: blanks, and runs of empty lines. */
export function evenLines(text: string): string {
  const lines = text.normalize().split(/\r\n?|\n/);
  const evened = lines.map((line) => line.replace(/\s+/g, ' ').trim());
  return evened
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/**
 * A text without what editors or krel change: blanks, a leading bullet, and the first letter's
 * case.
 */
export const linesOfWording = (text: string): string => capitalise(withoutBullet(evenLines(text)));

/** Whether two texts differ only in white space, a leading bullet or the first letter's case. */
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

/** A note's text as krel prints it: with a capital, and with its further lines indented. */
export const wordsFor = (text: string): string => capitalise(text).replaceAll('\n', '\n  ');

/** The end of a note's line, such as ` [SIG Apps and Node]`. */
export function endingFor(sigs: readonly string[] = []): string {
  if (sigs.length === 0) {
    return '';
  }
  return ` [${sigList(sigs.toSorted())}]`;
}

export const joinLine = ({ words, credit, ending }: NoteLine): string => words + credit + ending;

const ADDRESS = String.raw`[^()\s]{0,300}`;
/** Matches `[#7](https://github.com/o/r/pull/7)`. */
const LINK_TO_PULL = String.raw`\[#?(?<linked>\d{1,9})\]\(${ADDRESS}/pull/\d{1,9}/?\)`;
/** Matches `, [#8](…), [#9](…)`. */
const FURTHER_PULLS = String.raw`(?:, \[#\d{1,9}\]\(${ADDRESS}\)){0,9}`;
/** Matches `, [@ann](https://github.com/ann)`. */
const LINK_TO_AUTHOR = String.raw`(?<author>,? {0,3}\[[^()\s]{1,60}\]\(${ADDRESS}\))`;
const BARE_PULL = String.raw`#(?<bare>\d{1,9})`;

/**
 * Matches ` ([#7](…), [@ann](…))` and ` (#7)`. In the links, the `#`, the `@` and the comma may be
 * missing, since they get lost when an entry is typed by hand.
 */
const CREDIT = new RegExp(
  String.raw` ?\((?:${LINK_TO_PULL}${FURTHER_PULLS}${LINK_TO_AUTHOR}?|${BARE_PULL})\)`,
  'g',
);

/** Matches a text that is blank or holds only a list such as ` [SIG Node]`. */
const ONLY_SIGS = /^(?: \[[^[\]\n]*\])?\s*$/;

/**
 * The forms of a credit. The higher the number, the surer it is one: a note's own text may well
 * hold a bare `(#2)`, seldom a link, and hardly a link with an author.
 */
export const CREDIT_FORMS = { bare: 0, link: 1, withAuthor: 2 } as const;

export interface Credit extends Span {
  pull: number;
  form: (typeof CREDIT_FORMS)[keyof typeof CREDIT_FORMS];
}

function creditFrom(match: RegExpExecArray): Credit {
  const { linked, author, bare } = match.groups ?? {};
  let form: Credit['form'] = CREDIT_FORMS.bare;
  if (author) {
    form = CREDIT_FORMS.withAuthor;
  } else if (linked) {
    form = CREDIT_FORMS.link;
  }
  return { pull: Number(linked ?? bare), form, ...matchSpan(match) };
}

/** The last link to a pull request and its author, since a note's own text may hold others. */
export function findCredit(text: string): Credit | undefined {
  const credits = matchesOf(CREDIT, text).map(creditFrom);

  // A credit without an author looks like any reference, so it counts only at the end of the line.
  const last = credits.at(-1);
  if (last && ONLY_SIGS.test(text.slice(last.end))) {
    return last;
  }
  return credits.findLast(({ form }) => form === CREDIT_FORMS.withAuthor);
}

export function splitLine(markdown: string): NoteLine {
  const credit = findCredit(markdown);
  if (!credit) {
    return { words: markdown, credit: '', ending: '' };
  }
  return {
    words: markdown.slice(0, credit.start),
    credit: markdown.slice(credit.start, credit.end),
    ending: markdown.slice(credit.end),
  };
}

/** The text in a note's line, as a map would hold it: without credit, SIGs and indentation. */
export function textOfLine(markdown: string): string {
  return splitLine(markdown).words.replaceAll('\n  ', '\n');
}
