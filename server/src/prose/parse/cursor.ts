/** Lets a check visit each token of a note and look at the tokens around it. */
import { memoizeLatest } from '../../text/lazy';
import type { ParsedNote } from './parsed-note';
import type { Sentence } from './sentences';
import { wordAt, type Token } from './tokens';

/** One token, with the sentence and the note that it stands in. */
export interface TokenCursor {
  note: ParsedNote;
  sentence: Sentence;
  token: Token;
  /** The token's index in its sentence. */
  at: number;
}

/** A cursor for each token of the note, in text order. */
export const cursorsIn = memoizeLatest((note: ParsedNote): TokenCursor[] =>
  note.sentences.flatMap((sentence) =>
    sentence.tokens.map((token, at) => ({ note, sentence, token, at })),
  ),
);

/**
 * The word that is `distance` tokens after the cursor, in lower case. A negative distance looks
 * back.
 */
export function wordNear(cursor: TokenCursor, distance: number): string {
  return wordAt(cursor.sentence.tokens, cursor.at + distance);
}
