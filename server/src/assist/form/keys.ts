/**
 * What each of the form's keys does to a draft. Nothing is remembered between keys: the text and
 * the cursor tell all.
 */
import type { KeyPress, FormText } from '../../../../common/form';
import type { Context } from '../../analysis/context';
import { promptsLeftIn } from '../../rules/prompts';
import { contains, spanAt, type Span } from '../../text/span';
import { oneLine } from '../../text/words';
import { commitMessagesOf } from './commit-text';
import { descriptionFrom } from './fill-template';
import { finishAnswer } from './finish';
import { indentation, outdentation } from './indent';
import { OpenSheet } from './sheet';
import { withoutRetypedLead, withoutStrayLines } from './slips';
import { hasChoices, isLeftToAnswer, type Stop } from './stop';

/** An answer with more words than "Related to issue #12" is a sentence of the author's. */
const MOST_WORDS_FOR_ISSUE = 4;

/** The prompts that a snippet has left in a stop's answer, for the author to replace. */
function promptsIn(sheet: OpenSheet, stop: Stop): Span[] {
  return promptsLeftIn(sheet.description).filter((prompt) => contains(stop, prompt));
}

/**
 * Typing replaces a sample, a short answer or the commits' text, but not the author's sentences.
 */
function isReplacedByTyping(sheet: OpenSheet, stop: Stop): boolean {
  if (stop.state !== 'answered' || stop.asks === 'title' || stop.asks === 'category') {
    return true;
  }

  const answer = sheet.textOf(stop);
  const isOneWord = !/\s/.test(answer.trim());
  if (isOneWord) {
    return true;
  }
  if (stop.asks === 'issue') {
    return !answer.includes('\n') && answer.split(' ').length <= MOST_WORDS_FOR_ISSUE;
  }
  return stop.asks === 'text' && oneLine(answer) === oneLine(sheet.fromCommits);
}

/** What is selected on arriving at a stop: its first prompt, its whole text, or only its end. */
function selectionFor(sheet: OpenSheet, stop: Stop): Span {
  const [prompt] = promptsIn(sheet, stop);
  if (prompt) {
    return prompt;
  }
  return isReplacedByTyping(sheet, stop) ? stop : spanAt(stop.end);
}

/** Suggestions open where there is nothing yet, and on a word that is there to be exchanged. */
function wantsList(sheet: OpenSheet): boolean {
  const { stop } = sheet;
  if (!stop || !hasChoices(stop)) {
    return false;
  }
  if (stop.asks === 'label' || stop.asks === 'category') {
    return stop.state !== 'answered' || sheet.hasSelection;
  }
  return stop.state === 'empty';
}

/** The result of a key that has brought the cursor to a stop. */
function arrivedAt(sheet: OpenSheet): FormText {
  const leadsToNoteFile = sheet.stop?.asks === 'note-file';
  return { ...sheet.toSheet(wantsList(sheet)), leadsToNoteFile };
}

/** Moves the cursor to a stop, after writing whatever its answer needs for room. */
function goTo(sheet: OpenSheet, stop: Stop): FormText {
  const { room, asks } = stop;
  if (!room) {
    return arrivedAt(sheet.selecting(selectionFor(sheet, stop)));
  }

  // The edited text has new stops. An empty note may bring its categories, which then come first.
  const edited = sheet.edited([room]);
  const wanted = asks === 'note' ? ['category', 'note'] : [asks];
  const earliest = Math.min(room.start, stop.start);
  const target = edited.stops.find((other) => wanted.includes(other.asks) && other.end >= earliest);
  const selection = target ? selectionFor(edited, target) : spanAt(stop.start);
  return arrivedAt(edited.selecting(selection));
}

function nextStop({ stops, stop, selection }: OpenSheet): Stop | undefined {
  if (stop) {
    return stops[stops.indexOf(stop) + 1];
  }
  return stops.find((other) => other.start >= selection.end);
}

function previousStop({ stops, stop, selection }: OpenSheet): Stop | undefined {
  if (stop) {
    return stops[stops.indexOf(stop) - 1];
  }
  return stops.findLast((other) => other.end <= selection.start);
}

/** The next prompt within the answer that the cursor is in. */
function nextPrompt(sheet: OpenSheet): Span | undefined {
  const { stop, selection } = sheet;
  if (!stop) {
    return undefined;
  }
  return promptsIn(sheet, stop).find(
    (prompt) => prompt.start >= selection.end && prompt.start > selection.start,
  );
}

/** Moves to the next prompt or stop. At the last stop the cursor stays. */
function goForward(sheet: OpenSheet): FormText {
  const prompt = nextPrompt(sheet);
  if (prompt) {
    return sheet.selecting(prompt).toSheet();
  }
  const next = nextStop(sheet);
  if (next) {
    return goTo(sheet, next);
  }
  return sheet.stop?.asks === 'note-file' ? arrivedAt(sheet) : sheet.toSheet();
}

/** Moves to the previous stop. At the first stop, that one is selected again. */
function goBack(sheet: OpenSheet): FormText {
  const previous = previousStop(sheet) ?? sheet.stop;
  return previous ? goTo(sheet, previous) : sheet.toSheet();
}

/** Moves to the first unanswered stop after an offset. After the last it starts from the top. */
function goToUnanswered(sheet: OpenSheet, offset: number): FormText {
  const unanswered = sheet.stops.filter(isLeftToAnswer);
  const target = unanswered.find((stop) => stop.start > offset) ?? unanswered[0];
  return target ? goTo(sheet, target) : sheet.toSheet();
}

/** Whether a stop or a prompt is still selected as the form left it, so that nothing was typed. */
function isUntouched(sheet: OpenSheet): boolean {
  const { stop, selection } = sheet;
  if (!stop || !sheet.hasSelection) {
    return false;
  }
  const spans = [stop, ...promptsIn(sheet, stop)];
  return spans.some((span) => span.start === selection.start && span.end === selection.end);
}

/** Whether the cursor stands after something like `Fixes #` or `Added `, which asks for more. */
function isBegun(sheet: OpenSheet): boolean {
  const { end } = sheet.selection;
  return /[\s#(:]/.test(sheet.textOf({ start: end - 1, end }));
}

/** Tab indents in lists and code. Anywhere else it finishes the answer and goes forward. */
function pressTab(sheet: OpenSheet, press: KeyPress): FormText {
  if (isUntouched(sheet)) {
    return goForward(sheet);
  }
  if (!sheet.isInTitle) {
    const edits = indentation(sheet.description.draft, sheet.selection, press.indent, sheet.stop);
    if (edits.length > 0) {
      return sheet.edited(edits).toSheet();
    }
  }

  const tidied = withoutRetypedLead(withoutStrayLines(sheet));
  const typing = {
    cursor: tidied.selection.end,
    isDismissed: press.isDismissed ?? false,
    listed: press.listed,
  };
  const { edits, stayAt } = finishAnswer(tidied.description, tidied.stop, typing);
  const finished = tidied.edited(edits, stayAt);
  if (!stayAt) {
    return goForward(finished);
  }

  const opensList = stayAt.start === stayAt.end && isBegun(finished);
  return finished.toSheet(opensList);
}

/** Shift+Tab outdents in lists and code. Anywhere else it goes back. */
function pressShiftTab(sheet: OpenSheet, press: KeyPress): FormText {
  if (isUntouched(sheet) || sheet.isInTitle) {
    return goBack(sheet);
  }
  const edits = outdentation(sheet.description.draft, sheet.selection, press.indent, sheet.stop);
  return edits.length > 0 ? sheet.edited(edits).toSheet() : goBack(sheet);
}

/**
 * After Tab has picked a suggestion in the editor, it also goes forward if that was a whole answer.
 */
function afterPickedSuggestion(sheet: OpenSheet): FormText {
  if (sheet.hasSelection) {
    return sheet.toSheet();
  }
  if (isBegun(sheet)) {
    return sheet.toSheet(true);
  }
  const isWholeAnswer = sheet.stop !== undefined && hasChoices(sheet.stop);
  return isWholeAnswer ? goForward(sheet) : sheet.toSheet();
}

/** The text and the selection after a key of the form has been pressed. */
export function pressKey(press: KeyPress, context: Context): FormText {
  const fromCommits =
    press.fromCommits ?? descriptionFrom(context, commitMessagesOf(context.branch?.commits));
  const sheet = OpenSheet.of(press, context, fromCommits);
  if (!sheet) {
    return { text: press.text, selection: press.selection };
  }

  switch (press.key) {
    case 'next':
      return pressTab(sheet, press);
    case 'previous':
      return pressShiftTab(sheet, press);
    case 'picked':
      return afterPickedSuggestion(sheet);
    case 'resume':
      return goToUnanswered(sheet, -Infinity);
    case 'unanswered':
      return goToUnanswered(sheet, sheet.selection.start);
  }
}
