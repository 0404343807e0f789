/** The words "now" and "new", where a changelog says them anyway. */
import { remove, replace } from '../../text/edits';
import { oncePer, wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import { describesName, isAdverb, isPreposition } from '../english/word-classes';
import type { ParsedNote } from '../reading/note';
import type { Sentence } from '../reading/sentences';
import { spanOver } from '../reading/tokens';
import { openersOf } from '../tense/openers';
import { namedThingAt } from './names';
import { followsOpeningVerb, tokenNear, wordNear, type Corrector } from './place';

const looksBack = wordList('previously formerly earlier originally before prior');

/** Whether the note's first verb already says that something changed, and no "now" stands against a "before". */
const makesNowNeedless = oncePer((note: ParsedNote): boolean => {
  const [first] = openersOf(note);
  if (first?.sentence.place !== 'first' || first.verb.form !== 'past') return false;
  return !note.sentences.some(
    ({ tokens, body }) =>
      looksBack(tokens[body]?.lower) || tokens.some(({ lower }) => /^(?:previous|former)ly$/.test(lower)),
  );
});

/** "Instead of" and "correctly" say as well as "now" does that it used to be otherwise. */
const drawsContrast = oncePer(({ tokens }: Sentence): boolean =>
  tokens.some(({ lower }) => /^(?:instead|rather|correctly|properly)$/.test(lower)),
);

export const needlessNow: Corrector = (place) => {
  const { note, sentence, token } = place;
  if (token.text !== 'now' || sentence.isAfterWarning || place.at <= sentence.body) return undefined;
  const [before, next] = [tokenNear(place, -1), tokenNear(place, 1)];
  if (!before || !token.afterBlank || !next?.afterBlank || (before.kind === 'mark' && before.lower !== ')'))
    return undefined;
  // "Will now" would become the future, and "must now" is what warns the reader.
  if (isPreposition(before.lower) || /^(?:will|must|should|right|just|only|and|but)$/.test(before.lower))
    return undefined;
  if (/^(?:requir|need|fail|error|default|deprecated)/.test(next.lower)) return undefined;
  if (!(sentence.place === 'first' ? drawsContrast(sentence) : makesNowNeedless(note))) return undefined;
  const isPredicate = verbOf(next.lower) !== undefined || isAdverb(next.lower) || /^(?:is|are|can)$/.test(before.lower);
  return isPredicate ? remove({ start: before.end, end: token.end }) : undefined;
};

/** "Added a new `--x` flag", "Added two new fields". */
export const newlyAdded: Corrector = (place) => {
  const { token } = place;
  if (!/^(?:added|introduced)$/.test(wordNear(place, -1)) || !followsOpeningVerb(place) || !token.afterBlank)
    return undefined;
  const [second, third] = [tokenNear(place, 1), tokenNear(place, 2)];
  const last = second?.text === 'new' && second.afterBlank ? second : token;
  // A name makes it definite.
  if (/^(?:an?|the|new)$/.test(token.text) && last.text !== 'the' && namedThingAt(place, last === token ? 1 : 2))
    return replace(spanOver(token, last), 'the');
  if (last === token || !third?.afterBlank) return undefined;
  if (/^(?:two|three|four)$/.test(token.text)) return replace(spanOver(token, last), token.text);
  // The sound of other words, and so their article, cannot be told from their first letter.
  if (token.text !== 'a' || !/^(?:[b-df-gj-np-tv-z][a-z]|[aei][a-tv-z]|op|Alpha|Beta)/.test(third.text))
    return undefined;
  return replace(spanOver(token, last), /^[aeioA]/.test(third.text) ? 'an' : 'a');
};

/** "Behind the new `X` feature gate". */
export const newGate: Corrector = (place) => {
  const { token } = place;
  const before = token.text === 'new' && token.afterBlank ? tokenNear(place, -1) : undefined;
  if (before?.text !== 'the' || !/^(?:behind|by)$/.test(wordNear(place, -2))) return undefined;
  const name = describesName(wordNear(place, 1)) ? 2 : 1;
  return tokenNear(place, name)?.kind === 'code' && wordNear(place, name + 2) === 'gate'
    ? remove({ start: before.end, end: token.end })
    : undefined;
};
