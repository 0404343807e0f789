import { isChangeVerb, isMaintainerVerb } from '../english/verb-lists';
import { addressesReader } from '../english/word-classes';
import { oncePer } from '../../../text/lazy';
import type { Note } from '../reading/note';
import type { Sentence } from '../reading/sentences';
import { mayNameFault, openingVerb, type PlacedVerb } from './opening-verb';
import { inPast, type Rewording } from './rewording';

/** The words that go with the verb. In "Remove X, so you must…" the change comes first and the advice after it. */
function wordsWith({ tokens }: Sentence, { stem, at }: PlacedVerb): string[] {
  const words = tokens.slice(at + 1).map(({ lower }) => lower);
  const pause = isChangeVerb(stem) ? words.findIndex((word) => /^(?:[,;]|so)$/.test(word)) : -1;
  return pause < 0 ? words : words.slice(0, pause);
}

const hintsAtAdvice = (word: string): boolean => addressesReader(word) || /^(?:if|it|them|before)$/.test(word);

/** Whether the second sentence gives the steps, so that the first can be taken for the change. */
function stepsFollow({ sentences: [, second] }: Note): boolean {
  if (!second) return false;
  const opensWithOrder = /^(?:use|switch|migrate)$/.test(second.tokens[second.body]?.lower ?? '');
  return opensWithOrder || second.tokens.some(({ lower }) => /^(?:users|must|should)$/.test(lower));
}

/** Whether the opening verb records what was done. Otherwise it gives advice or tells how something behaves. */
function recordsChange(note: Note, sentence: Sentence, verb: PlacedVerb): boolean {
  const { place, passage, isAfterAction, tokens } = sentence;
  if (verb.form === 'past') return !isAfterAction || place === 'first';
  if (passage.isAnnounced || mayNameFault(tokens, verb)) return false;
  if (isMaintainerVerb(verb.stem) && (place === 'first' || verb.stem !== 'fix' || !isAfterAction)) return true;
  if (verb.form === 'third') return place === 'first' || isChangeVerb(verb.stem);
  const words = wordsWith(sentence, verb);
  // "Allow you to…" speaks of the reader, but asks nothing of them.
  if (words[0] !== 'you' && words.some((word) => /^(?:your?|please)$/.test(word))) return false;
  const mayAdvise = (isAfterAction ? tokens.map(({ lower }) => lower) : words).some(hintsAtAdvice);
  if (isAfterAction) return place === 'first' && isChangeVerb(verb.stem) && !mayAdvise && stepsFollow(note);
  if (place === 'first') return true;
  const isEntry = place === 'passage' && (passage.isItem || sentence.body > 0 || opensInPresent(note));
  return isEntry && !mayAdvise && (isChangeVerb(verb.stem) || (passage.isItem && opensAsList(note)));
}

const opensAsList = ({ sentences: [first] }: Note): boolean => first?.passage.isItem === true;

const opensInPresent = oncePer(
  ({ sentences: [first] }: Note): boolean => !!first && openingVerb(first.tokens, first.body)?.form === 'base',
);

/** The sentences that record a change in the wrong tense, and how to mend each. */
export const tenseChanges = oncePer((note: Note): ReadonlyMap<Sentence, Rewording> => {
  const changes = new Map<Sentence, Rewording>();
  if (note.hasCategories) return changes;
  for (const sentence of note.sentences) {
    const verb = openingVerb(sentence.tokens, sentence.body);
    if (!verb || !recordsChange(note, sentence, verb)) continue;
    const rewording = inPast(sentence.tokens, verb, verb.at === sentence.body);
    if (rewording.sure.length > 0) changes.set(sentence, rewording);
  }
  return changes;
});
