/** The ways in which changelogs spell a day, as patterns such as `MMMM Do, YYYY`. */
import { matchSpan, type Span } from '../../text/span';

export const ISO_DATE = 'YYYY-MM-DD';

const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );
const MONTH = String.raw`(?:${MONTHS.map((name) => name.slice(0, 3)).join('|')})[a-z]{0,6}`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const SPELLINGS = [
  // 2025-03-01
  String.raw`\d{4}([-/.])\d\d?\1\d\d?`,
  // 01.03.2025
  String.raw`\d\d?([-/.])\d\d?\2\d{4}`,
  // March 1st, 2025
  String.raw`${MONTH}\.? (?:${DAY},? )?\d{4}`,
  // 1 March 2025
  String.raw`${DAY}[ -]${MONTH},?[ -]\d{4}`,
  // 2025-Mar-01
  String.raw`\d{4}[ -]${MONTH}[ -]\d\d?`,
];
const DATE = new RegExp(String.raw`(?<![\w.])(?:${SPELLINGS.join('|')})(?!\w|\.\d)`, 'g');

/** Finds the last date in a text, since a version before it may look like a date too. */
export function findDate(text: string): Span | undefined {
  const match = [...text.matchAll(DATE)].at(-1);
  return match && matchSpan(match);
}

export interface WrittenDate {
  /** As a heading spells it. */
  written: string;
  /** The day of that release's tag, as `YYYY-MM-DD`. */
  tagged?: string;
}

export interface DateSpelling {
  pattern: string;
  /** Nothing shows whether the day or the month comes first. */
  isAmbiguous: boolean;
}

/** Matches `2025-03-01` or `1/3/2025`. */
const ALL_NUMBERS = /^(\d+)([-/.])(\d+)\2(\d+)$/;

/**
 * Counts the dates which show that the month is the first number (0) or the second (1): the other
 * number is over 12, or the release's tag is of that month.
 */
function evidenceForMonthAt(place: 0 | 1, dates: readonly WrittenDate[]): number {
  const telling = dates.filter(({ written, tagged = '' }) => {
    const numbers = written.split(/[-/.]/).map(Number);
    const month = numbers[place] ?? 0;
    const day = numbers[1 - place] ?? 0;
    return month !== day && (day > 12 || month === Number(tagged.slice(5, 7)));
  });
  return telling.length;
}

function numericSpelling(
  newest: string,
  separator: string,
  dates: readonly WrittenDate[],
): DateSpelling {
  const isPadded = !/\b\d\b/.test(newest);
  const month = isPadded ? 'MM' : 'M';
  const day = isPadded ? 'DD' : 'D';
  if (/^\d{4}/.test(newest)) {
    return { pattern: ['YYYY', month, day].join(separator), isAmbiguous: false };
  }
  const alike = dates.filter(({ written }) => /^\d\d?\W\d/.test(written));
  const forMonthFirst = evidenceForMonthAt(0, alike) - evidenceForMonthAt(1, alike);
  const order = forMonthFirst > 0 ? [month, day] : [day, month];
  // No country puts the month first between dots.
  return {
    pattern: [...order, 'YYYY'].join(separator),
    isAmbiguous: forMonthFirst === 0 && separator !== '.',
  };
}

function dayPattern(newest: string, all: readonly string[]): string {
  if (/\d(?:st|nd|rd|th)/.test(newest)) {
    return 'Do';
  }
  return all.some((date) => /\b0\d\b/.test(date)) ? 'DD' : 'D';
}

/** Whether months are written out. "May" is the same either way, so it shows nothing. */
function hasFullMonthNames(dates: readonly string[]): boolean {
  for (const date of dates) {
    const name = new RegExp(MONTH).exec(date)?.[0];
    if (name !== undefined && name !== 'May') {
      return MONTHS.includes(name);
    }
  }
  return true;
}

const YEAR_DAY_OR_MONTH = new RegExp(String.raw`\d{4}|${DAY}|${MONTH}`, 'g');

/** The pattern of a date that names its month, such as `1 March 2025`. */
function spellingInWords(newest: string, all: readonly string[]): string {
  return newest.replace(YEAR_DAY_OR_MONTH, (part) => {
    if (/^\d{4}/.test(part)) {
      return 'YYYY';
    }
    if (/^\d/.test(part)) {
      return dayPattern(newest, all);
    }
    return hasFullMonthNames(all) ? 'MMMM' : 'MMM';
  });
}

/**
 * The pattern of the newest date. The other dates may settle what it leaves open, such as whether
 * "May" is short or whether 12 would be padded.
 */
export function dateSpellingOf(newestFirst: readonly WrittenDate[]): DateSpelling {
  const all = newestFirst.map(({ written }) => written);
  const [newest] = all;
  if (newest === undefined) {
    return { pattern: ISO_DATE, isAmbiguous: false };
  }
  const separator = ALL_NUMBERS.exec(newest)?.[2];
  if (separator !== undefined) {
    return numericSpelling(newest, separator, newestFirst);
  }
  return { pattern: spellingInWords(newest, all), isAmbiguous: false };
}

function ordinal(day: number): string {
  const isTeen = day >= 11 && day <= 13;
  const ending = isTeen ? undefined : ['th', 'st', 'nd', 'rd'][day % 10];
  return `${day}${ending ?? 'th'}`;
}

/** Spells a date, which is given as `YYYY-MM-DD`, in a pattern such as `MMMM Do, YYYY`. */
export function formatDate(date: string, pattern: string): string {
  const [year = '', month = '', day = ''] = date.split('-');
  const monthName = MONTHS[Number(month) - 1] ?? '';
  const parts: Record<string, string> = {
    YYYY: year,
    MMMM: monthName,
    MMM: monthName.slice(0, 3),
    MM: month,
    M: String(Number(month)),
    DD: day,
    Do: ordinal(Number(day)),
    D: String(Number(day)),
  };
  return pattern.replace(/YYYY|M{2,4}|\bM\b|D[Do]?/g, (name) => parts[name] ?? name);
}

/** Whether a text is a day of the calendar, written as `YYYY-MM-DD`. */
export function isDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) {
    return false;
  }
  const [year = 0, month = 0, day = 0] = text.split('-').map(Number);

  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const february = isLeapYear ? 29 : 28;
  const monthLengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  return day >= 1 && day <= (monthLengths[month - 1] ?? 0);
}
