import type { Edit } from '../../text/edits';
import { oncePer } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';

/** A token, with what surrounds it. */
export interface Place {
  note: ParsedNote;
  sentence: Sentence;
  token: Token;
  at: number;
}

/** Looks for wording to replace that starts at one token. */
export type Corrector = (place: Place) => Edit | undefined;

export const tokenNear = ({ sentence, at }: Place, distance: number): Token | undefined =>
  sentence.tokens[at + distance];

/** The word so many tokens away, in lower case. */
export const wordNear = ({ sentence, at }: Place, distance: number): string =>
  sentence.tokens[at + distance]?.lower ?? '';

export const placesIn = oncePer((note: ParsedNote): Place[] =>
  note.sentences.flatMap((sentence) => sentence.tokens.map((token, at) => ({ note, sentence, token, at }))),
);

/** Whether the sentence's first word is a verb, and the token so far away comes right after it. */
export const followsOpeningVerb = (place: Place, distance = 0): boolean =>
  place.at + distance === place.sentence.body + 1 && verbOf(wordNear(place, distance - 1)) !== undefined;
