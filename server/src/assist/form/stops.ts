/** Every stop of a draft, answered or not. They are found anew in each version of the text. */
import type { Description } from '../../analysis/analysis';
import { promptsLeftIn } from '../../rules/prompts';
import { memoizeLatest } from '../../text/lazy';
import { contains, findCovering, findOverlapping, touches, type Span } from '../../text/span';
import { boxStops } from './box-stops';
import { labelStops } from './label-stops';
import { noteFileStops } from './note-file-stop';
import { noteStops } from './note-stops';
import { hasChoices, placeOfText, type Stop } from './stop';
import { wordStops } from './word-stops';

function titleStops({ title }: Description): Stop[] {
  if (!title?.span) {
    return [];
  }
  const { start, end } = title.span;
  const state = title.text === '' ? 'empty' : 'answered';
  // The stop reaches up to the description, over any blanks that are typed after the title.
  const reach = { start, end: -1 };
  return [{ asks: 'title', start, end, reach, state, isOptional: false }];
}

/**
 * A snippet's prompt leaves the answer that it is in unfinished. Outside one, it is a stop itself.
 */
function withPrompts(description: Description, stops: Stop[]): Stop[] {
  const prompts = promptsLeftIn(description);
  if (prompts.length === 0) {
    return stops;
  }

  const unfinished = { state: 'sample', isOptional: false } as const;
  const result = stops.map((stop) =>
    findOverlapping(prompts, stop) ? { ...stop, ...unfinished } : stop,
  );

  const sorted = stops.toSorted((a, b) => a.start - b.start);
  for (const prompt of prompts) {
    if (!findCovering(sorted, prompt.start)) {
      result.push({ asks: 'text', ...unfinished, ...placeOfText(description.draft, prompt) });
    }
  }
  return result;
}

/** A description's stops, in text order. The message of a merged change has none. */
export const stopsIn = memoizeLatest((description: Description): Stop[] => {
  const { draft } = description;
  if (draft.isMergeMessage) {
    return [];
  }

  const inWords = wordStops(description);
  // A task list in an answer is the author's own text.
  const boxes = boxStops(draft).filter((box) => !findCovering(inWords, box.start));
  const inBody = [...labelStops(description), ...inWords, ...noteStops(description), ...boxes];
  const inOrder = withPrompts(description, inBody).sort((a, b) => a.start - b.start);
  return [...titleStops(description), ...inOrder, ...noteFileStops(description)];
});

/** The stop of the body from which only white space parts a selection, as it does after Enter. */
function stopJustAbove(description: Description, selection: Span): Stop | undefined {
  const above = stopsIn(description).findLast((stop) => stop.end <= selection.start && !stop.room);
  if (!above || above.end < 0) {
    return undefined;
  }
  const between = description.draft.text.slice(above.end, selection.end);
  return between.trim() === '' ? above : undefined;
}

/** The stop that a selection is at. One that is ready for typing wins over one that needs room. */
export function stopAt(description: Description, selection: Span): Stop | undefined {
  const stops = stopsIn(description);
  const around = stops.filter((stop) => contains(stop, selection));
  if (around.length > 0) {
    return around.findLast((stop) => !stop.room) ?? around[0];
  }

  const inReach = stops.filter((stop) => contains(stop.reach, selection));
  const nearest = inReach.findLast((stop) => stop.start <= selection.start) ?? inReach[0];
  if (inReach.some((stop) => !stop.room)) {
    return nearest;
  }
  return stopJustAbove(description, selection) ?? nearest;
}

/** The unanswered stop at an offset, if a list of answers belongs there. */
export function openChoiceAt(description: Description, offset: number): Stop | undefined {
  return stopsIn(description).find(
    (stop) => stop.state !== 'answered' && hasChoices(stop) && touches(stop, offset),
  );
}
