/** Every stop of a draft, answered or not. They are found anew in each version of the text. */
import type { Description } from '../../analysis/analysis';
import { promptsLeftIn } from '../../rules/prompts';
import { oncePer } from '../../text/lazy';
import { findCovering, findOverlapping, textOf, touches, type Span } from '../../text/span';
import { boxStops } from './box-stops';
import { labelStops } from './label-stops';
import { noteFileStops } from './note-file-stop';
import { noteStops } from './note-stops';
import { hasChoices, placeOfText, type Stop } from './stop';
import { wordStops } from './word-stops';

function titleStops({ title }: Description): Stop[] {
  if (!title?.span) return [];
  const { start, end } = title.span;
  // Blanks that are typed after a title are no part of it.
  const reach = { start, end: -1 };
  return [{ asks: 'title', start, end, reach, state: title.text === '' ? 'empty' : 'answered', isOptional: false }];
}

/** A snippet's prompts leave the answer that they stand in unfinished. One that stands elsewhere is a stop itself. */
function withPrompts(description: Description, stops: Stop[]): Stop[] {
  const prompts = promptsLeftIn(description);
  if (prompts.length === 0) return stops;
  const sorted = stops.toSorted((a, b) => a.start - b.start);
  const unfinished = stops.map((stop): Stop => {
    return findOverlapping(prompts, stop) ? { ...stop, state: 'sample', isOptional: false } : stop;
  });
  const outside = prompts.filter(({ start }) => !findCovering(sorted, start));
  const own = outside.map((prompt): Stop => {
    return { asks: 'text', state: 'sample', isOptional: false, ...placeOfText(description.draft, prompt) };
  });
  return [...unfinished, ...own];
}

/** In text order. A merged change has none. */
export const stopsIn = oncePer((description: Description): Stop[] => {
  const { draft } = description;
  if (draft.isMergeMessage) return [];
  const inWords = wordStops(description);
  // A task list in an answer is the author's own text.
  const boxes = boxStops(draft).filter(({ start }) => !findCovering(inWords, start));
  const stops = [...labelStops(description), ...inWords, ...noteStops(description), ...boxes];
  const inOrder = withPrompts(description, stops).sort((a, b) => a.start - b.start);
  return [...titleStops(description), ...inOrder, ...noteFileStops(description)];
});

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The stop that a selection is in. After Enter it is still the one above, until the next one begins. */
export function stopAt(description: Description, selection: Span): Stop | undefined {
  const stops = stopsIn(description);
  const exact = stops.filter((stop) => holds(stop, selection));
  const ready = exact.filter(({ room }) => !room);
  const inside = ready.at(-1) ?? exact[0];
  if (inside) return inside;

  const near = stops.filter(({ reach }) => holds(reach, selection));
  const above = stops.findLast(({ end, room }) => end <= selection.start && !room);
  const isJustBelow =
    above && above.end >= 0 && textOf(description.draft.text, { start: above.end, end: selection.end }).trim() === '';
  if (isJustBelow && near.every(({ room }) => room)) return above;
  return near.findLast(({ start }) => start <= selection.start) ?? near[0];
}

/** The unanswered stop at an offset, if a list of answers belongs there. */
export function openChoiceAt(description: Description, offset: number): Stop | undefined {
  return stopsIn(description).find((stop) => stop.state !== 'answered' && hasChoices(stop) && touches(stop, offset));
}
