/** The stops at check boxes. Each spans what stands between the brackets, so that typing `x` ticks it. */
import type { Draft } from '../../draft/draft';
import type { Block } from '../../draft/outline';
import { BOX } from '../../template/pieces';
import { soundsOptional } from '../../template/wording';
import { groupBy } from '../../text/group';
import { lineAt } from '../../text/lines';
import { indexBefore, spanAt, textOf, trimmed } from '../../text/span';
import { placeOfText, type Stop } from './stop';

function* itemsIn(blocks: readonly Block[]): Generator<Block> {
  for (const block of blocks) {
    if (block.type === 'item') yield block;
    yield* itemsIn(block.children);
  }
}

function stopAtBox(draft: Draft, item: Block): Stop | undefined {
  const line = trimmed(draft.prose, lineAt(draft.lines, item.start));
  const { bullet, mark } = BOX.exec(textOf(draft.prose, line))?.groups ?? {};
  if (bullet === undefined || mark === undefined) return undefined;
  const span = spanAt(line.start + bullet.length + 1, mark.length);
  return {
    asks: 'box',
    state: mark.trim() === '' ? 'empty' : 'answered',
    isOptional: true,
    ...placeOfText(draft, span),
  };
}

const IS_FOR_OTHERS = /\b(?:reviewers?|maintainers?|committers?)\b/i;

/** Only the author knows which boxes apply. But a list of them in which none is ticked has not been gone through. */
function isUntouchedList(draft: Draft, boxes: readonly Stop[], title: string): boolean {
  if (soundsOptional(title, '') || IS_FOR_OTHERS.test(title)) return false;
  // A box that is nested in another only applies if that one does.
  const columns = boxes.map(({ start }) => start - lineAt(draft.lines, start).start);
  const outerCount = columns.filter((column) => column === columns[0]).length;
  return outerCount > 1 && boxes.every(({ state }) => state === 'empty');
}

export function boxStops(draft: Draft): Stop[] {
  const stops = [...itemsIn(draft.blocks)].flatMap((item) => stopAtBox(draft, item) ?? []);
  for (const [index, boxes] of groupBy(stops, ({ start }) => indexBefore(draft.headings, start))) {
    const [first] = boxes;
    if (isUntouchedList(draft, boxes, draft.headings[index]?.title ?? '')) first.isOptional = false;
  }
  return stops;
}
