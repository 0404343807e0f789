/** The ways in which a map's text is not what its author meant, or not what sig-release's CI takes. */
import { trim } from '../../../outcome/go-text';
import type { Profile } from '../../../profile/profile';
import { replace, type Edit } from '../../../text/edits';
import { lineAt, splitLines } from '../../../text/lines';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../../../text/span';
import type { MapFile, NoteMap } from './read';
import { commentOf, locator } from './scalar';

/** A project whose notes end without a period has no such check. */
export const lacksStop = (text: string, { style }: Profile): boolean =>
  style.period !== false && !/[.!?]$/.test(trim(text).slice(-1));

/** Whether a period can simply follow: not after a link, a code block, or a mark that leads on to something. */
export function takesPeriod(text: string): boolean {
  const line = text.trimEnd().slice(text.trimEnd().lastIndexOf('\n') + 1);
  const word = line.slice(line.lastIndexOf(' ') + 1);
  const isCode = /^(?: {4}|\t| *(?:```|~~~|\|))/.test(line);
  const hasStopInside = /[.!?]['"”’)*_]{1,3}$/.test(word.slice(-4));
  return !isCode && !hasStopInside && !/^https?:/.test(word) && /[\p{Script=Latin}\d`)\]%"”]$/u.test(word.slice(-1));
}

/** The comment that YAML makes of the rest of a plain text. One after a whole sentence is meant as a comment. */
export function cutOff({ text }: MapFile, { entries, changes }: NoteMap): Span | undefined {
  const entry = entries.get('text');
  const comment = entry?.style === 'PLAIN' ? commentOf(text, entry) : undefined;
  const isMeant = comment && /^\s*#(?!\d)/.test(textOf(text, comment)) && /(?:^|[.!?])$/.test(changes.text ?? '');
  return isMeant ? undefined : comment;
}

/** Not the quotes of `"a" replaces "b"`, where the first one closes early. */
export function isEnclosed(value: string): boolean {
  const text = value.trim();
  const mark = text.charAt(0);
  if (text.length < 3 || !`'"`.includes(mark) || !text.endsWith(mark)) return false;
  const inner = text.slice(1, -1).replace(/(?<=\w)''?(?=\w)/g, '');
  const next = inner.indexOf(mark);
  return next <= 0 || /[\s([`=]/.test(inner.charAt(next - 1));
}

const LONGEST_INDENT = 80;
export const BULLET = /(?:[-*+]|\d{1,2}[.)]) /;

/**
 * The items of a list whose line ends YAML has folded into blanks, and the edits of the text that bring them back.
 * One such line is a list only after a colon or another item, since a wrapped sentence may start a line with a dash.
 */
export function foldedList({ text: source }: MapFile, map: NoteMap): { span: Span; edits: Edit[] } | undefined {
  const entry = map.entries.get('text');
  const text = map.changes.text ?? '';
  const blanks = matchesOf(new RegExp(`(?<=\\S) (?=${BULLET.source})`, 'g'), text);
  if (!entry || entry.style === 'BLOCK_LITERAL' || blanks.length === 0) return undefined;
  const locate = locator(source, entry, text);
  const lines = splitLines(source);
  const items = blanks.flatMap((blank) => {
    const span = locate(spanAt(blank.index + 1, 1));
    const column = span.start - lineAt(lines, span.start).start;
    const startsLine = column < LONGEST_INDENT && source.slice(span.start - column, span.start).trim() === '';
    return startsLine && span.start > entry.value.start ? { blank, span, column } : [];
  });
  const [first, second] = items;
  if (!first) return undefined;
  const before = text.slice(text.lastIndexOf('\n', first.blank.index) + 1, first.blank.index);
  if (!second && !before.endsWith(':') && before.search(BULLET) !== 0) return undefined;
  const edits = items.map(({ blank, column }) =>
    replace(matchSpan(blank), `\n${' '.repeat(Math.max(0, column - first.column))}`),
  );
  return { span: first.span, edits };
}
