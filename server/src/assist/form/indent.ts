/** The places where Tab and Shift+Tab do what they do in any editor. */
import type { Draft } from '../../draft/draft';
import { insert, remove, type Edit } from '../../text/edits';
import { lineAt, linesOf, type Line } from '../../text/lines';
import { findCovering, spanAt, textOf, type Span } from '../../text/span';
import type { Stop } from './stop';

/** A list item's margin and bullet. */
const ITEM_START = /^[ \t]*(?:[-*+]|\d{1,9}[.)])(?: +|$)/;

const marginOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? '';

/** Between the fences of a block that the author wrote. A note's block, or one of the template's, is a stop. */
function isInCode({ codeBlocks, lines }: Draft, offset: number, stop?: Stop): boolean {
  const block = findCovering(codeBlocks, offset - 1);
  if (!block?.fenced || stop?.asks === 'note' || stop?.asks === 'category') return false;
  if (stop?.question?.place === 'code-block') return false;
  const line = lineAt(lines, offset);
  const isOnClosingFence = block.closed && line.end === block.end;
  return line.start > block.start && !isOnClosingFence;
}

/** Before an item's words, or on the empty line below an item, where one that is nested in it would begin. */
function isAtItemStart({ text, lines }: Draft, offset: number): boolean {
  const line = lineAt(lines, offset);
  const content = textOf(text, line);
  const start = ITEM_START.exec(content)?.[0] ?? '';
  if (start !== '' && start !== content) return offset <= line.start + start.length;
  if (start === '' && content.trim() !== '') return false;
  const above = line.start > 0 ? textOf(text, lineAt(lines, line.start - 1)) : '';
  // Once it is nested it cannot go deeper, so a second Tab goes on.
  return ITEM_START.test(above) && marginOf(content).length <= marginOf(above).length;
}

/** A selection that ends at the start of a line does not include that line. */
function selectedLines({ lines }: Draft, selection: Span): Line[] {
  return linesOf(lines, selection).filter(({ start }) => start < selection.end);
}

function selectsLines({ lines }: Draft, selection: Span): boolean {
  const first = lineAt(lines, selection.start);
  if (selection.start === selection.end) return false;
  return selection.end > first.end || (selection.start === first.start && selection.end === first.end);
}

function linesToShift(draft: Draft, selection: Span, stop?: Stop): Line[] {
  if (selectsLines(draft, selection)) return selectedLines(draft, selection);
  const isInProse = stop === undefined || stop.asks === 'text';
  const isAtItem = isInProse && selection.start === selection.end && isAtItemStart(draft, selection.start);
  // Below the template's own list, an empty line is only the space before the next question.
  const isOwnList = stop !== undefined || textOf(draft.text, lineAt(draft.lines, selection.start)).trim() !== '';
  return isAtItem && isOwnList ? [lineAt(draft.lines, selection.start)] : [];
}

/** `unit` is one level of indentation. Nothing where Tab is the form's. */
export function indentation(draft: Draft, selection: Span, unit: string, stop?: Stop): Edit[] {
  if (!selectsLines(draft, selection) && isInCode(draft, selection.start, stop)) {
    const column = selection.start - lineAt(draft.lines, selection.start).start;
    return [{ ...selection, text: unit.slice(column % unit.length) }];
  }
  const lines = linesToShift(draft, selection, stop);
  const shifted = lines.length > 1 ? lines.filter(({ start, end }) => start < end) : lines;
  return shifted.map(({ start }) => insert(start, unit));
}

/** Nothing where no line has a margin to lose, so that Shift+Tab goes back from there. */
export function outdentation(draft: Draft, selection: Span, unit: string, stop?: Stop): Edit[] {
  const line = lineAt(draft.lines, selection.start);
  const itemStart = ITEM_START.exec(textOf(draft.text, line))?.[0];
  const isBeforeWords = itemStart !== undefined && selection.end <= line.start + itemStart.length;
  let lines: Line[] = [];
  if (selectsLines(draft, selection)) lines = selectedLines(draft, selection);
  else if (isBeforeWords || isInCode(draft, selection.start, stop)) lines = [line];

  return lines.flatMap((it) => {
    const margin = marginOf(textOf(draft.text, it));
    const length = margin.startsWith('\t') ? 1 : Math.min(margin.length, unit.length);
    return length > 0 ? remove(spanAt(it.start, length)) : [];
  });
}
