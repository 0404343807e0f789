/** What each of the form's keys does to a draft. Nothing is remembered between keys: the text and the cursor tell all. */
import type { KeyPress, Sheet } from '../../../../common/form';
import type { Context } from '../../analysis/context';
import { promptsLeftIn } from '../../rules/prompts';
import { remove } from '../../text/edits';
import { spanAt, type Span } from '../../text/span';
import { oneLine } from '../../text/words';
import { commitMessagesOf } from './commit-text';
import { descriptionFrom } from './fill-template';
import { finishAnswer } from './finish';
import { indentation, outdentation } from './indent';
import { OpenSheet } from './sheet';
import { hasChoices, isLeftToAnswer, type Stop } from './stop';

const isSameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

const promptsIn = ({ description }: OpenSheet, stop: Stop): Span[] =>
  promptsLeftIn(description).filter(({ start, end }) => stop.start <= start && end <= stop.end);

/** Typing replaces a sample, a short answer and what came from the commits. It adds to the author's own sentences. */
function selectionFor(sheet: OpenSheet, stop: Stop): Span {
  const [prompt] = promptsIn(sheet, stop);
  if (prompt) return prompt;
  if (stop.state !== 'answered' || stop.asks === 'title' || stop.asks === 'category') return stop;
  const answer = sheet.textOf(stop);
  const isOneWord = !/\s/.test(answer.trim());
  const isFromCommits = stop.asks === 'text' && oneLine(answer) === oneLine(sheet.fromCommits);
  const isOneIssue = stop.asks === 'issue' && !answer.includes('\n') && answer.split(' ').length <= 4;
  return isOneWord || isFromCommits || isOneIssue ? stop : spanAt(stop.end);
}

/** A list opens where there is nothing yet, and on a word that is there to be exchanged. */
function wantsList({ stop, selection }: OpenSheet): boolean {
  if (!stop || !hasChoices(stop)) return false;
  if (stop.asks === 'label' || stop.asks === 'category')
    return stop.state !== 'answered' || selection.start < selection.end;
  return stop.state === 'empty';
}

function arrivedAt(sheet: OpenSheet): Sheet {
  return { ...sheet.toSheet(wantsList(sheet)), leadsToNoteFile: sheet.stop?.asks === 'note-file' };
}

function goTo(sheet: OpenSheet, stop: Stop): Sheet {
  const { room, asks } = stop;
  if (!room) {
    const there = sheet.selecting(selectionFor(sheet, stop));
    return arrivedAt(there);
  }
  // The room may bring a note's categories along, which are then answered first.
  const roomy = sheet.edited([room]);
  const isWanted = (other: Stop): boolean => other.asks === asks || (asks === 'note' && other.asks === 'category');
  const made = roomy.stops.find((other) => isWanted(other) && other.end >= Math.min(room.start, stop.start));
  const there = roomy.selecting(made ? selectionFor(roomy, made) : spanAt(stop.start));
  return arrivedAt(there);
}

function stopAfter({ stops, stop, selection }: OpenSheet): Stop | undefined {
  return stop ? stops[stops.indexOf(stop) + 1] : stops.find(({ start }) => start >= selection.end);
}

function stopBefore({ stops, stop, selection }: OpenSheet): Stop | undefined {
  return stop ? stops[stops.indexOf(stop) - 1] : stops.findLast(({ end }) => end <= selection.start);
}

function goOn(sheet: OpenSheet): Sheet {
  const { stop, selection } = sheet;
  const prompt = stop && promptsIn(sheet, stop).find(({ start }) => start >= selection.end && start > selection.start);
  if (prompt) return sheet.selecting(prompt).toSheet();
  const next = stopAfter(sheet);
  if (next) return goTo(sheet, next);
  return stop?.asks === 'note-file' ? arrivedAt(sheet) : sheet.toSheet();
}

function goBack(sheet: OpenSheet): Sheet {
  const previous = stopBefore(sheet) ?? sheet.stop;
  return previous ? goTo(sheet, previous) : sheet.toSheet();
}

/** What follows the line that Enter has made: a blank line, the end, or what stood directly below the answer. */
const FOLLOWS_STRAY_LINE = /^[ \t]*(?:$|\r?\n(?:[ \t]*(?:\r?\n|$)|```|\/\w|[-*|] ))/;
const LONGEST_STRAY_LINES = 80;

/** Enter is a habit at the end of a field, and leaves a line that nobody wanted. */
function withoutStrayLines(sheet: OpenSheet): OpenSheet {
  const { selection, stops } = sheet;
  const before = sheet.textOf({ start: selection.start - LONGEST_STRAY_LINES, end: selection.start });
  const stray = /\r?\n\s*$/.exec(before)?.[0];
  const answered = stops.findLast(({ end, room }) => end < selection.start && !room);
  if (stray === undefined || !answered || selection.start < selection.end) return sheet;

  const current = sheet.stop;
  const isAtOtherStop =
    current && current !== answered && current.start === selection.start && answered.asks !== 'title';
  const gap = { start: answered.end, end: selection.start };
  const after = sheet.textOf({ start: selection.end, end: selection.end + LONGEST_STRAY_LINES });
  const isBelowTitle = answered.asks === 'title' && selection.start < 0;
  const isBelowAnswer = answered.asks !== 'title' && !isAtOtherStop;
  if (sheet.textOf(gap).trim() !== '' || !(isBelowTitle || isBelowAnswer) || !FOLLOWS_STRAY_LINE.test(after))
    return sheet;
  return sheet.edited([remove({ start: Math.max(gap.start, selection.start - stray.length), end: gap.end })]);
}

const LONGEST_LEAD = 80;

/** Removes the words that lead up to a stop, such as `Notes:` or a bullet, where the author has typed them again. */
function withoutEcho(sheet: OpenSheet): OpenSheet {
  const { stop } = sheet;
  if (!stop || stop.asks === 'label' || stop.asks === 'issue') return sheet;
  const upToStop = sheet.textOf({ start: stop.start - LONGEST_LEAD, end: stop.start });
  const lead = upToStop.slice(upToStop.lastIndexOf('\n') + 1).toLowerCase();
  const isEchoed = lead.trim() !== '' && sheet.textOf(stop).toLowerCase().startsWith(lead);
  return isEchoed ? sheet.edited([remove(spanAt(stop.start, lead.length))]) : sheet;
}

/** Whether the selection is as the form left it. Tab then only passes through. */
function isUntouched(sheet: OpenSheet): boolean {
  const { stop, selection } = sheet;
  if (!stop || selection.start === selection.end) return false;
  return [stop, ...promptsIn(sheet, stop)].some((span) => isSameSpan(span, selection));
}

function pressTab(sheet: OpenSheet, { listed, isDismissed = false, indent }: KeyPress): Sheet {
  if (isUntouched(sheet)) return goOn(sheet);
  const indented =
    sheet.selection.start < 0 ? [] : indentation(sheet.description.draft, sheet.selection, indent, sheet.stop);
  if (indented.length > 0) return sheet.edited(indented).toSheet();

  const tidy = withoutEcho(withoutStrayLines(sheet));
  const typing = { cursor: tidy.selection.end, isDismissed, listed };
  const { edits, stayAt } = finishAnswer(tidy.description, tidy.stop, typing);
  const finished = tidy.edited(edits, stayAt);
  if (!stayAt) return goOn(finished);
  return finished.toSheet(stayAt.start === stayAt.end && isBegun(finished));
}

function pressShiftTab(sheet: OpenSheet, { indent }: KeyPress): Sheet {
  if (isUntouched(sheet) || sheet.selection.start < 0) return goBack(sheet);
  const outdented = outdentation(sheet.description.draft, sheet.selection, indent, sheet.stop);
  return outdented.length > 0 ? sheet.edited(outdented).toSheet() : goBack(sheet);
}

/** Whether the cursor stands after something like `Fixes #` or `Added `, which asks for more. */
function isBegun(sheet: OpenSheet): boolean {
  const { end } = sheet.selection;
  return /[\s#(:]/.test(sheet.textOf({ start: end - 1, end }));
}

/** The editor has written a row of its list. If that is a whole answer, the Tab that took it also goes on. */
function afterPickedRow(sheet: OpenSheet): Sheet {
  const { stop, selection } = sheet;
  const isWhole = stop !== undefined && hasChoices(stop) && selection.start === selection.end && !isBegun(sheet);
  return isWhole ? goOn(sheet) : sheet.toSheet(selection.start === selection.end && isBegun(sheet));
}

/** After the last one it starts again from the top. */
function unansweredAfter({ stops }: OpenSheet, offset: number): Stop | undefined {
  const open = stops.filter(isLeftToAnswer);
  return open.find(({ start }) => start > offset) ?? open[0];
}

export function pressKey(press: KeyPress, context: Context): Sheet {
  const { key, text, selection } = press;
  const fromCommits = press.fromCommits ?? descriptionFrom(context, commitMessagesOf(context.branch?.commits));
  const sheet = OpenSheet.of(press, context, fromCommits);
  if (!sheet) return { text, selection };
  if (key === 'next') return pressTab(sheet, press);
  if (key === 'previous') return pressShiftTab(sheet, press);
  if (key === 'picked') return afterPickedRow(sheet);
  const target = unansweredAfter(sheet, key === 'resume' ? -Infinity : sheet.selection.start);
  return target ? goTo(sheet, target) : sheet.toSheet();
}
