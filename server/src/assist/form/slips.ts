/** Undoes two slips that people make when they fill in the form, before Tab leaves an answer. */
import { remove } from '../../text/edits';
import { spanAt } from '../../text/span';
import type { OpenSheet } from './sheet';
import type { Stop } from './stop';

/** How many characters before and after the cursor are looked at. */
const LOOK_AROUND = 80;

/** A line break, and any white space after it, up to the end of the text. */
const TRAILING_LINES = /\r?\n\s*$/;
const BLANK_LINE = String.raw`[ \t]*(?:\r?\n|$)`;
/**
 * What may have stood directly below an answer: a fence, a command, a list item or a table's row.
 */
const TEMPLATE_LINE = '```|/\\w|[-*|] ';
/**
 * The text after a cursor on a stray line: nothing more, a blank line, or the template going on.
 */
const FOLLOWS_STRAY_LINE = new RegExp(
  String.raw`^[ \t]*(?:$|\r?\n(?:${BLANK_LINE}|${TEMPLATE_LINE}))`,
);

/** Whether the cursor has only moved below an answer, and has not arrived at another stop. */
function isJustBelow(sheet: OpenSheet, answered: Stop): boolean {
  const cursor = sheet.selection.start;
  if (sheet.textOf({ start: answered.end, end: cursor }).trim() !== '') {
    return false;
  }
  if (answered.asks === 'title') {
    return sheet.isInTitle;
  }

  const current = sheet.stop;
  const isAtOtherStop = current !== answered && current?.start === cursor;
  return !isAtOtherStop;
}

/** Removes the empty lines that are left by the habit of pressing Enter at the end of a field. */
export function withoutStrayLines(sheet: OpenSheet): OpenSheet {
  if (sheet.hasSelection) {
    return sheet;
  }
  const cursor = sheet.selection.start;
  const answered = sheet.stops.findLast((stop) => stop.end < cursor && !stop.room);
  if (!answered || !isJustBelow(sheet, answered)) {
    return sheet;
  }

  const before = sheet.textOf({ start: cursor - LOOK_AROUND, end: cursor });
  const after = sheet.textOf(spanAt(cursor, LOOK_AROUND));
  const stray = TRAILING_LINES.exec(before)?.[0];
  if (stray === undefined || !FOLLOWS_STRAY_LINE.test(after)) {
    return sheet;
  }

  const start = Math.max(answered.end, cursor - stray.length);
  return sheet.edited([remove({ start, end: cursor })]);
}

/** Removes the words that lead up to a stop, such as `Notes:`, if they were typed again at it. */
export function withoutRetypedLead(sheet: OpenSheet): OpenSheet {
  const { stop } = sheet;
  // A retyped command or keyword may differ from the first, so `finishAnswer` deals with those.
  if (!stop || stop.asks === 'label' || stop.asks === 'issue') {
    return sheet;
  }

  const before = sheet.textOf({ start: stop.start - LOOK_AROUND, end: stop.start });
  const lead = before.slice(before.lastIndexOf('\n') + 1).toLowerCase();
  const answer = sheet.textOf(stop).toLowerCase();
  if (lead.trim() === '' || !answer.startsWith(lead)) {
    return sheet;
  }
  return sheet.edited([remove(spanAt(stop.start, lead.length))]);
}
