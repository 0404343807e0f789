/**
 * The stops at check boxes. Each spans what stands between the brackets, so that typing `x` ticks
 * it.
 */
import type { Draft } from '../../draft/draft';
import type { MarkdownBlock } from '../../draft/outline';
import { BOX } from '../../template/pieces';
import { soundsOptional } from '../../template/wording';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { indexBefore, spanAt, textOf, trimmed } from '../../text/span';
import { placeOfText, type Stop } from './stop';

/** The list items among some blocks, at any depth. */
function* itemsIn(blocks: readonly MarkdownBlock[]): Generator<MarkdownBlock> {
  for (const block of blocks) {
    if (block.type === 'item') {
      yield block;
    }
    yield* itemsIn(block.children);
  }
}

function stopAtBox(draft: Draft, item: MarkdownBlock): Stop | undefined {
  const line = trimmed(draft.prose, lineAt(draft.lines, item.start));
  const { bullet, mark } = BOX.exec(textOf(draft.prose, line))?.groups ?? {};
  if (bullet === undefined || mark === undefined) {
    return undefined;
  }
  const span = spanAt(line.start + bullet.length + 1, mark.length);
  return {
    asks: 'box',
    state: mark.trim() === '' ? 'empty' : 'answered',
    isOptional: true,
    ...placeOfText(draft, span),
  };
}

/** The title of a checklist that someone other than the author goes through. */
const IS_FOR_OTHERS = /\b(?:reviewers?|maintainers?|committers?)\b/i;

/**
 * Whether the author has still to go through the boxes under one heading. Only they know which
 * boxes apply, but where there are several, at least one should be ticked.
 */
function isUntouchedList(draft: Draft, boxes: readonly Stop[], title: string): boolean {
  if (soundsOptional(title, '') || IS_FOR_OTHERS.test(title)) {
    return false;
  }

  // A box that is nested in another only applies if that one does, so it is not counted.
  const columns = boxes.map((box) => box.start - lineAt(draft.lines, box.start).start);
  const outerCount = columns.filter((column) => column === columns[0]).length;
  return outerCount > 1 && boxes.every((box) => box.state === 'empty');
}

/** A stop for each box. All are optional, except the first of a list in which nothing is ticked. */
export function boxStops(draft: Draft): Stop[] {
  const items = [...itemsIn(draft.blocks)];
  const stops = items.map((item) => stopAtBox(draft, item)).filter((stop) => stop !== undefined);

  const stopsByHeading = groupBy(stops, (stop) => indexBefore(draft.headings, stop.start));
  for (const [index, boxes] of stopsByHeading) {
    const title = draft.headings[index]?.title ?? '';
    if (isUntouchedList(draft, boxes, title)) {
      boxes[0].isOptional = false;
    }
  }
  return stops;
}
