import { applyEdits, replace, type Edit } from '../text/edits';
import type { Fix } from '../text/fix';
import { shift, type Span } from '../text/span';
import type { ParsedNote } from './parse/parsed-note';
import type { Sentence } from './parse/sentences';

export { auto, offer, type Fix } from '../text/fix';

/** Offsets count from the start of the text. */
export interface Problem {
  span: Span;
  message: string;
  fixes: Fix[];
}

/** No real sentence reaches further from its edits. The limit keeps many offers in one endless sentence linear. */
const REACH = 400;

/** An offered rewording. Its title is the sentence as it would read, so that the author need not imagine it. */
export function offerSentence({ text }: ParsedNote, { tokens }: Sentence, edits: Edit[]): Fix {
  const [from, to] = [tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0];
  const start = Math.max(from, (edits[0]?.start ?? from) - REACH);
  const end = Math.min(to, (edits.at(-1)?.end ?? to) + REACH);
  const moved = edits.map((edit) => replace(shift(edit, -start), edit.text));
  const sentence = applyEdits(text.slice(start, end), moved).replace(/\s+/g, ' ');
  return { title: `${start > from ? '…' : ''}${sentence}${end < to ? '…' : ''}`, edits };
}
