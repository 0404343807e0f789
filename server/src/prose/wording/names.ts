/** A name in code and the words that say what it names, in the release team's order: "the Alpha `X` feature gate". */
import { insert, replace } from '../../text/edits';
import { humpsOf, isFlag } from '../code/shapes';
import { describesName, isArticle, isFunctionWord } from '../english/word-classes';
import { codeNounLength } from '../parse/lexicon';
import { nameIn, phraseAt, spanOver, type Token } from '../parse/tokens';
import { followsOpeningVerb, tokenNear, wordNear, type Corrector, type Place } from './place';

const isGateName = (token: Token): boolean => humpsOf(nameIn(token)) > 1;

/** Whether a noun phrase can end before this token. */
const endsPhrase = (token?: Token): boolean => !token || token.kind === 'mark' || isFunctionWord(token.lower);

/** Whether one named flag, metric, field or gate stands so far away. "A `kubelet` flag" is only one of many. */
export function namedThingAt(place: Place, distance: number): boolean {
  const name = distance + Number(describesName(wordNear(place, distance)));
  const noun = name + 1 + Number(describesName(wordNear(place, name + 1)));
  const token = tokenNear(place, name);
  const length = codeNounLength(place.sentence.tokens, place.at + noun, place.note.lexicon);
  if (token?.kind !== 'code' || length === 0 || !endsPhrase(tokenNear(place, noun + length))) return false;
  if (wordNear(place, noun) === 'field') return /^\.?[a-z]+(?:[A-Z._]\w+)+$/.test(nameIn(token));
  return isFlag(nameIn(token)) || nameIn(token).includes('_') || (length === 2 && isGateName(token));
}

/** "The flag `--x`" becomes "the `--x` flag". */
export const nameBeforeNoun: Corrector = (place) => {
  const { token, sentence, at } = place;
  const length = token.lower === 'feature' && wordNear(place, 1) === 'gate' ? 2 : Number(token.lower === 'flag');
  const name = length > 0 ? tokenNear(place, length) : undefined;
  const noun = phraseAt(sentence.tokens, at, length);
  if (name?.kind !== 'code' || !name.afterBlank || noun === undefined || token.text !== token.lower) return undefined;
  if (!(length === 2 ? isGateName(name) : isFlag(nameIn(name)))) return undefined;
  const [after, further] = [tokenNear(place, length + 1), tokenNear(place, length + 2)];
  const isListed = /^(?:,|and|or|:)$/.test(after?.lower ?? '') && further?.kind === 'code';
  let start = 0;
  while (start > -3 && describesName(wordNear(place, start - 1))) start--;
  const isWhole =
    isArticle(wordNear(place, start - 1)) ||
    followsOpeningVerb(place, start) ||
    /^(?:when|if|behind)$/.test(wordNear(place, start - 1));
  if (isListed || !endsPhrase(after) || !isWhole || (start === 0 && wordNear(place, -1) === 'an')) return undefined;
  return replace(spanOver(token, name), `${name.text} ${noun}`);
};

/** "The `x` Alpha metric" becomes "the Alpha `x` metric". */
export const stageBeforeName: Corrector = (place) => {
  const { note, sentence, token, at } = place;
  const stage = token.kind === 'code' && wordNear(place, -1) === 'the' ? tokenNear(place, 1) : undefined;
  if (!stage?.afterBlank || !/^(?:alpha|beta)$/.test(stage.lower) || note.lexicon.code.has(nameIn(token)))
    return undefined;
  return codeNounLength(sentence.tokens, at + 2, note.lexicon) > 0
    ? replace(spanOver(token, stage), `${stage.text} ${token.text}`)
    : undefined;
};

/** "Promoted the `X` feature to Beta": in a project with feature gates, such a name is a gate's. */
export const featureGate: Corrector = (place) => {
  const { note, token } = place;
  const name = token.text === 'feature' ? tokenNear(place, -1) : undefined;
  if (name?.kind !== 'code' || !isGateName(name) || !note.lexicon.vocabulary.codeNouns?.includes('feature gate'))
    return undefined;
  const ahead = [1, 2].map((distance) => wordNear(place, distance)).join(' ');
  return /^(?:to (?:beta|ga|stable)|(?:is|was) (?:en|dis)abled)$/.test(ahead) ? insert(token.end, ' gate') : undefined;
};

/** "Added `--x` to the command". */
export const bareFlag: Corrector = (place) => {
  const { token } = place;
  if (
    token.kind !== 'code' ||
    !followsOpeningVerb(place, 0) ||
    !/^(?:added|removed|deprecated)$/.test(wordNear(place, -1))
  )
    return undefined;
  const isWhole =
    /^(?:\.|to|from|in|for)$/.test(wordNear(place, 1)) && isFlag(nameIn(token)) && !token.text.includes('=');
  return isWhole ? replace(token, `the ${token.text} flag`) : undefined;
};
