/** The ways in which changelogs spell a day, as patterns such as `MMMM Do, YYYY`. */
import { matchSpan, type Span } from '../../text/span';

export const ISO_DATE = 'YYYY-MM-DD';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MONTH = String.raw`(?:${MONTHS.map((name) => name.slice(0, 3)).join('|')})[a-z]{0,6}`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const DATE = new RegExp(
  String.raw`(?<![\w.])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|${MONTH}\.? (?:${DAY},? )?\d{4}|${DAY}[ -]${MONTH},?[ -]\d{4}|\d{4}[ -]${MONTH}[ -]\d\d?)(?!\w|\.\d)`,
  'g',
);

/** The last one, since a version may look like a date too. */
export function findDate(text: string): Span | undefined {
  const match = [...text.matchAll(DATE)].at(-1);
  return match && matchSpan(match);
}

/** What one date leaves open, such as whether "May" is short or whether 12 would be padded, the others may settle. */
export function datePatternOf([newest = '', ...others]: readonly string[]): string {
  const dates = [newest, ...others];
  const numbers = /^(\d+)([-/.])(\d+)\2\d+$/.exec(newest);
  if (numbers) {
    const [, first = '', separator = ''] = numbers;
    const isOver12 = (index: number): boolean => dates.some((date) => Number(date.split(separator)[index]) > 12);
    const isMonthFirst = !isOver12(0) && (isOver12(1) || separator === '/');
    const order =
      first.length === 4 ? ['YYYY', 'MM', 'DD'] : isMonthFirst ? ['MM', 'DD', 'YYYY'] : ['DD', 'MM', 'YYYY'];
    return order.join(separator);
  }
  const names = dates.flatMap((date) => new RegExp(MONTH).exec(date)?.[0] ?? []).filter((name) => name !== 'May');
  const month = names[0] === undefined || MONTHS.includes(names[0]) ? 'MMMM' : 'MMM';
  const day = /\d(?:st|nd|rd|th)/.test(newest) ? 'Do' : dates.some((date) => /\b0\d\b/.test(date)) ? 'DD' : 'D';
  const parts = new RegExp(String.raw`\d{4}|${DAY}|${MONTH}`, 'g');
  return newest.replace(parts, (part) => (/^\d{4}/.test(part) ? 'YYYY' : /^\d/.test(part) ? day : month)) || ISO_DATE;
}

/** `date` is `YYYY-MM-DD`. */
export function formatDate(date: string, pattern: string): string {
  const [YYYY = '', MM = '', DD = ''] = date.split('-');
  const [day, MMMM = ''] = [Number(DD), MONTHS[Number(MM) - 1]];
  const ending = (day < 11 || day > 13 ? ['th', 'st', 'nd', 'rd'][day % 10] : undefined) ?? 'th';
  const [MMM, Do, D] = [MMMM.slice(0, 3), `${day}${ending}`, `${day}`];
  const parts: Record<string, string> = { YYYY, MMMM, MMM, MM, DD, Do, D };
  return pattern.replace(/YYYY|M{2,4}|D[Do]?/g, (name) => parts[name] ?? name);
}

export function isDate(text: string): boolean {
  const [, year = 0, month = 0, day = 0] = (/^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? []).map(Number);
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= ([31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0);
}
