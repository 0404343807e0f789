import { replace } from '../../../text/edits';
import { capitalise } from '../../../text/words';
import { phraseAt, spanOver } from '../reading/tokens';
import { wordNear, type Corrector } from './place';

export const spelling: Corrector = ({ note: { lexicon }, sentence: { tokens, body }, token, at }) => {
  // A prefix is a label, whose spelling is the author's.
  if (at < body) return undefined;
  for (let length = lexicon.phraseLengths.get(token.lower) ?? 0; length > 0; length--) {
    const right = lexicon.spellings.get(phraseAt(tokens, at, length) ?? '');
    if (right === undefined) continue;
    const words = tokens.slice(at, at + length);
    const written = words.map(({ text }) => text).join(' ');
    const wanted = at === body && right === right.toLowerCase() && written !== right ? capitalise(right) : right;
    const isRight = written === wanted || (right === right.toLowerCase() && written === capitalise(right));
    return isRight || lexicon.plain.has(written) ? undefined : replace(spanOver(token, words.at(-1) ?? token), wanted);
  }
  return undefined;
};

export const stage: Corrector = (place) => {
  const { token, note } = place;
  const { stages = [] } = note.lexicon.vocabulary;
  const wanted = stages.find((name) => name.length === token.text.length && name.toLowerCase() === token.text);
  if (wanted === undefined || wanted === token.text) return undefined;
  const next = wordNear(place, 1);
  // A stage that is an everyday adjective is a name only as a goal: "promoted to stable".
  const isName = /^(?:alpha|beta)$/.test(token.text)
    ? !next.startsWith('numeric')
    : wordNear(place, -1) === 'to' && /^(?:\W|and|in)$/.test(next);
  return isName && place.at >= place.sentence.body ? replace(token, wanted) : undefined;
};

/** Only in brackets can the words replace the abbreviation whatever follows. */
export const forExample: Corrector = (place) => {
  const { token, note } = place;
  if (token.text !== 'e.g.' || wordNear(place, -1) !== '(' || !note.lexicon.vocabulary.avoidsLatin) return undefined;
  return replace(token, wordNear(place, 1) === ',' ? 'for example' : 'for example,');
};
