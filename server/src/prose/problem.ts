import { applyEdits, replace, type Edit } from '../text/edits';
import { auto, offer, type Fix } from '../text/fix';
import { shift, type Span } from '../text/span';
import type { ParsedNote } from './parse/parsed-note';
import type { Sentence } from './parse/sentences';

/** What one check finds. Its offsets count from the start of the note. */
export interface StyleProblem {
  span: Span;
  message: string;
  fixes: Fix[];
}

/**
 * How many characters a title shows on each side of its edits. The limit keeps many offers in one
 * endless sentence linear.
 */
const TITLE_REACH = 400;

/** A fix that is automatic if the check is sure of it, and is otherwise only offered. */
export function autoIfSure(isSure: boolean, title: string, edit: Edit): Fix {
  return isSure ? auto(title, edit) : offer(title, edit);
}

/**
 * An offered rewording. Its title is the sentence as it would read, so that the author need not
 * imagine it.
 */
export function offerSentence(note: ParsedNote, sentence: Sentence, edits: Edit[]): Fix {
  const sentenceStart = sentence.tokens[0]?.start ?? 0;
  const sentenceEnd = sentence.tokens.at(-1)?.end ?? 0;
  const editsStart = edits[0]?.start ?? sentenceStart;
  const editsEnd = edits.at(-1)?.end ?? sentenceEnd;
  const start = Math.max(sentenceStart, editsStart - TITLE_REACH);
  const end = Math.min(sentenceEnd, editsEnd + TITLE_REACH);

  const shifted = edits.map((edit) => replace(shift(edit, -start), edit.text));
  let title = applyEdits(note.text.slice(start, end), shifted).replace(/\s+/g, ' ');
  if (start > sentenceStart) {
    title = `…${title}`;
  }
  if (end < sentenceEnd) {
    title = `${title}…`;
  }
  return { title, edits };
}
