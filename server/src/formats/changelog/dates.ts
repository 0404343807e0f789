/** The ways in which changelogs spell a day, as patterns such as `MMMM Do, YYYY`. */
import { matchSpan, type Span } from '../../text/span';

export const ISO_DATE = 'YYYY-MM-DD';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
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

/** The last one, since a version may look like a date too. */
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

const ALL_NUMBERS = /^(\d+)([-/.])(\d+)\2(\d+)$/;

/** How many dates speak for the month being the number at `place`, as the other is too large or the tag says so. */
function evidenceForMonthAt(place: 0 | 1, dates: readonly WrittenDate[]): number {
  const telling = dates.filter(({ written, tagged = '' }) => {
    const numbers = written.split(/[-/.]/).map(Number);
    const month = numbers[place] ?? 0;
    const day = numbers[1 - place] ?? 0;
    return month !== day && (day > 12 || month === Number(tagged.slice(5, 7)));
  });
  return telling.length;
}

function numericSpelling(newest: string, separator: string, dates: readonly WrittenDate[]): DateSpelling {
  const isPadded = !/\b\d\b/.test(newest);
  const month = isPadded ? 'MM' : 'M';
  const day = isPadded ? 'DD' : 'D';
  if (/^\d{4}/.test(newest)) return { pattern: ['YYYY', month, day].join(separator), isAmbiguous: false };
  const alike = dates.filter(({ written }) => /^\d\d?\W\d/.test(written));
  const forMonthFirst = evidenceForMonthAt(0, alike) - evidenceForMonthAt(1, alike);
  const order = forMonthFirst > 0 ? [month, day] : [day, month];
  // No country puts the month first between dots.
  return { pattern: [...order, 'YYYY'].join(separator), isAmbiguous: forMonthFirst === 0 && separator !== '.' };
}

function dayPattern(newest: string, all: readonly string[]): string {
  if (/\d(?:st|nd|rd|th)/.test(newest)) return 'Do';
  return all.some((date) => /\b0\d\b/.test(date)) ? 'DD' : 'D';
}

function spellingInWords(newest: string, all: readonly string[]): string {
  const names = all.flatMap((date) => new RegExp(MONTH).exec(date)?.[0] ?? []);
  const telling = names.find((name) => name !== 'May');
  const month = telling === undefined || MONTHS.includes(telling) ? 'MMMM' : 'MMM';
  return newest.replace(new RegExp(String.raw`\d{4}|${DAY}|${MONTH}`, 'g'), (part) => {
    if (/^\d{4}/.test(part)) return 'YYYY';
    return /^\d/.test(part) ? dayPattern(newest, all) : month;
  });
}

/** What the newest date leaves open, such as whether "May" is short or whether 12 would be padded, the others may settle. */
export function dateSpellingOf(newestFirst: readonly WrittenDate[]): DateSpelling {
  const all = newestFirst.map(({ written }) => written);
  const [newest] = all;
  if (newest === undefined) return { pattern: ISO_DATE, isAmbiguous: false };
  const separator = ALL_NUMBERS.exec(newest)?.[2];
  if (separator !== undefined) return numericSpelling(newest, separator, newestFirst);
  return { pattern: spellingInWords(newest, all), isAmbiguous: false };
}

function ordinal(day: number): string {
  const isTeen = day >= 11 && day <= 13;
  const ending = isTeen ? undefined : ['th', 'st', 'nd', 'rd'][day % 10];
  return `${day}${ending ?? 'th'}`;
}

/** `date` is `YYYY-MM-DD`. */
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

export function isDate(text: string): boolean {
  const [, year = 0, month = 0, day = 0] = (/^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? []).map(Number);
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= ([31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0);
}
