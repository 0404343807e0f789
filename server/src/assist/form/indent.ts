/** The places where Tab and Shift+Tab do what they do in any editor. */
import type { Draft } from '../../draft/draft';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt, linesOf, type Line } from '../../text/lines';
import { findCovering, spanAt, textOf, type Span } from '../../text/span';
import type { Stop } from './stop';

/** A list item's margin and bullet, with the blanks after it: `  - `, `1. `. */
const ITEM_START = /^[ \t]*(?:[-*+]|\d{1,9}[.)])(?: +|$)/;

/** The blanks and tabs that a line starts with. */
function marginOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

/** Whether an offset is between the fences of the author's own code block, which is no stop. */
function isInCode(draft: Draft, offset: number, stop?: Stop): boolean {
  const block = findCovering(draft.codeBlocks, offset - 1);
  const isBlockOfForm =
    stop?.asks === 'note' || stop?.asks === 'category' || stop?.question?.place === 'code-block';
  if (!block?.fenced || isBlockOfForm) {
    return false;
  }

  const line = lineAt(draft.lines, offset);
  const isOnClosingFence = block.closed && line.end === block.end;
  return line.start > block.start && !isOnClosingFence;
}

/** Whether an offset is before a list item's words, or on a wordless line just below an item. */
function isAtItemStart({ text, lines }: Draft, offset: number): boolean {
  const line = lineAt(lines, offset);
  const content = textOf(text, line);
  const itemStart = ITEM_START.exec(content)?.[0] ?? '';
  const hasWords = itemStart !== content && content.trim() !== '';
  if (hasWords) {
    return itemStart !== '' && offset <= line.start + itemStart.length;
  }
  if (line.start === 0) {
    return false;
  }

  // Once the line is nested in the item above it cannot go deeper, so a second Tab goes on.
  const above = textOf(text, lineAt(lines, line.start - 1));
  return ITEM_START.test(above) && marginOf(content).length <= marginOf(above).length;
}

/** The lines of a selection. One at whose very start the selection ends is not among them. */
function selectedLines(draft: Draft, selection: Span): Line[] {
  return linesOf(draft.lines, selection).filter((line) => line.start < selection.end);
}

/** Whether a selection is one whole line, or goes over a line break. */
function selectsLines(draft: Draft, selection: Span): boolean {
  if (selection.start === selection.end) {
    return false;
  }
  const first = lineAt(draft.lines, selection.start);
  const isWholeLine = selection.start === first.start && selection.end === first.end;
  return isWholeLine || selection.end > first.end;
}

/** Whether Tab at the cursor nests a list item of the author's own. */
function nestsItem(draft: Draft, cursor: number, stop?: Stop): boolean {
  if (!isAtItemStart(draft, cursor)) {
    return false;
  }
  if (stop) {
    return stop.asks === 'text';
  }
  // Below the template's own list, an empty line is only the space before the next question.
  return textOf(draft.text, lineAt(draft.lines, cursor)).trim() !== '';
}

/**
 * The edits with which Tab indents, or none where it goes to the next stop. `unit` is one level.
 */
export function indentation(draft: Draft, selection: Span, unit: string, stop?: Stop): Edit[] {
  if (selectsLines(draft, selection)) {
    const lines = selectedLines(draft, selection);
    const toIndent = lines.filter((line) => lines.length === 1 || line.start < line.end);
    return toIndent.map((line) => insert(line.start, unit));
  }

  const lineStart = lineAt(draft.lines, selection.start).start;
  if (isInCode(draft, selection.start, stop)) {
    const column = selection.start - lineStart;
    const upToNextLevel = unit.slice(column % unit.length);
    return [replace(selection, upToNextLevel)];
  }
  if (selection.start === selection.end && nestsItem(draft, selection.start, stop)) {
    return [insert(lineStart, unit)];
  }
  return [];
}

function linesToOutdent(draft: Draft, selection: Span, stop?: Stop): Line[] {
  if (selectsLines(draft, selection)) {
    return selectedLines(draft, selection);
  }

  const line = lineAt(draft.lines, selection.start);
  const itemStart = ITEM_START.exec(textOf(draft.text, line))?.[0];
  const isBeforeWords = itemStart !== undefined && selection.end <= line.start + itemStart.length;
  return isBeforeWords || isInCode(draft, selection.start, stop) ? [line] : [];
}

/** The edits with which Shift+Tab outdents, or none where it goes to the previous stop. */
export function outdentation(draft: Draft, selection: Span, unit: string, stop?: Stop): Edit[] {
  const edits: Edit[] = [];
  for (const line of linesToOutdent(draft, selection, stop)) {
    const margin = marginOf(textOf(draft.text, line));
    const length = margin.startsWith('\t') ? 1 : Math.min(margin.length, unit.length);
    if (length > 0) {
      edits.push(remove(spanAt(line.start, length)));
    }
  }
  return edits;
}
