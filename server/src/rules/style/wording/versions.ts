import { replace } from '../../../text/edits';
import { spanAt } from '../../../text/span';
import { wordList } from '../../../text/lazy';
import { wordNear, type Corrector } from './place';

/** Four parts would be an IP address. */
const FULL_VERSION = /^\d{1,2}\.\d{1,3}\.(?:\d{1,3}|x)(?:-[a-z]+\.?\d*)?$/;

const isUnit =
  wordList(`x % percent times s ms sec second seconds minute minutes hour hours cpu cpus core cores kb mb gb
  kib mib gib qps`);
const namesAmount = wordList('section factor ratio value rate weight multiplier limit threshold timeout size jitter');
const AMOUNT_REACH = 6;

export const version: Corrector = (place) => {
  const { token, note, sentence, at } = place;
  if (!/^\d/.test(token.text)) return undefined;
  const { release } = note.lexicon.vocabulary;
  const number = token.text.endsWith('+') ? token.text.slice(0, -1) : token.text;
  if (!release || !(FULL_VERSION.test(number) || release.test(number))) return undefined;
  const isQuantity = isUnit(wordNear(place, 1)) || (wordNear(place, 1) === 'to' && isUnit(wordNear(place, 3)));
  const before = sentence.tokens.slice(Math.max(0, at - AMOUNT_REACH), at).map(({ lower }) => lower);
  const followsMeasure = /^(?:of|to|from|is|by)$/.test(wordNear(place, -1)) && before.some(namesAmount);
  const isAmount = namesAmount(wordNear(place, -1)) || (followsMeasure && !FULL_VERSION.test(number));
  if (isQuantity || isAmount || at < sentence.body) return undefined;
  // The backticks come with it, or `style-code-span` would report the same word next.
  return replace(spanAt(token.start, number.length), note.hasStrayBacktick ? `v${number}` : `\`v${number}\``);
};
