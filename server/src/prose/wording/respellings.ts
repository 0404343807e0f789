import { replace, type Edit } from '../../text/edits';
import { oncePer, wordList } from '../../text/lazy';
import { spanAt, type Span } from '../../text/span';
import { capitalise } from '../../text/words';
import { componentOf, isInCodeTerm } from '../code/terms';
import type { ParsedNote } from '../parse/parsed-note';
import { phraseAt, spanOver } from '../parse/tokens';
import { placesIn, wordNear, type Corrector } from './place';

const LONGEST_TERM = 200;

const folded = (text: string): string => text.replaceAll('`', '').replace(/\s+/g, ' ').toLowerCase();

/** Whether the words are part of a longer term that is right, as "Actions" is of "GitHub Actions". */
function isInsideTerm({ text, lexicon }: ParsedNote, { start, end }: Span): boolean {
  const written = folded(text.slice(start, end));
  const before = folded(text.slice(Math.max(0, start - LONGEST_TERM), start));
  const after = folded(text.slice(end, end + LONGEST_TERM));
  return Object.values(lexicon.vocabulary.terms).some((term) => {
    const parts = term.length > written.length ? term.toLowerCase().split(written) : [];
    return parts.some(
      (_, at) =>
        at > 0 && before.endsWith(parts.slice(0, at).join(written)) && after.startsWith(parts.slice(at).join(written)),
    );
  });
}

const spelling: Corrector = ({ note, sentence: { tokens, body }, token, at }) => {
  const { lexicon } = note;
  // A prefix is a label, whose spelling is the author's.
  if (at < body) return undefined;
  for (let length = lexicon.phraseLengths.get(token.lower) ?? 0; length > 0; length--) {
    const right = lexicon.spellings.get(phraseAt(tokens, at, length) ?? '');
    if (right === undefined) continue;
    const words = tokens.slice(at, at + length);
    const written = words.map(({ text }) => text).join(' ');
    const wanted = at === body && right === right.toLowerCase() && written !== right ? capitalise(right) : right;
    const isRight = written === wanted || (right === right.toLowerCase() && written === capitalise(right));
    // A name that is to be lengthened is an everyday word in lower case: "Actions", but not "actions".
    const isEverydayWord =
      right.split(' ').includes(capitalise(written)) &&
      right.includes(' ') &&
      written !== capitalise(written) &&
      !Object.hasOwn(lexicon.vocabulary.terms, written);
    const span = spanOver(token, words.at(-1) ?? token);
    const stays = isRight || isEverydayWord || lexicon.plain.has(written) || isInsideTerm(note, span);
    return stays ? undefined : replace(span, wanted);
  }
  return undefined;
};

const stage: Corrector = (place) => {
  const { token, note, sentence, at } = place;
  const { stages } = note.style;
  if (stages === undefined || !/^(?:alpha|beta|stable)$/.test(token.lower) || at < sentence.body) return undefined;
  const wanted =
    stages === 'capital' || (at === sentence.body && note.style.capital !== false)
      ? capitalise(token.lower)
      : token.lower;
  const next = wordNear(place, 1);
  // A stage that is an everyday adjective is a name only as a goal: "promoted to stable".
  const isName =
    token.lower === 'stable'
      ? wordNear(place, -1) === 'to' && /^(?:\W|and|in)$/.test(next)
      : !next.startsWith('numeric');
  return isName && wanted !== token.text ? replace(token, wanted) : undefined;
};

/** A prefix in code is the business of the code terms. */
const component: Corrector = ({ note: { style, lexicon }, sentence, token, at }) => {
  if (at !== sentence.body - 2 || (style.component ?? 'code') === 'code' || componentOf(sentence, lexicon) !== token)
    return undefined;
  const name = token.text.replaceAll('`', '').toLowerCase();
  const wanted = style.component === 'capital' ? capitalise(name) : name;
  return wanted === token.text ? undefined : replace(token, wanted);
};

/** Only in brackets can the words replace the abbreviation whatever follows. */
const forExample: Corrector = (place) => {
  const { token, note } = place;
  if (token.text !== 'e.g.' || wordNear(place, -1) !== '(' || !note.lexicon.vocabulary.avoidsLatin) return undefined;
  return replace(token, wordNear(place, 1) === ',' ? 'for example' : 'for example,');
};

/** Four parts would be an IP address. */
const FULL_VERSION = /^\d{1,2}\.\d{1,3}\.(?:\d{1,3}|x)(?:-[a-z]+\.?\d*)?$/;

const isUnit =
  wordList(`x % percent times s ms sec second seconds minute minutes hour hours cpu cpus core cores kb mb gb
  kib mib gib qps`);
const namesAmount = wordList('section factor ratio value rate weight multiplier limit threshold timeout size jitter');
const AMOUNT_REACH = 6;

const version: Corrector = (place) => {
  const { token, note, sentence, at } = place;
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

/** The words to respell, in text order. */
export const respellings = oncePer((note: ParsedNote): Edit[] => {
  const edits: Edit[] = [];
  for (const place of placesIn(note)) {
    const { token } = place;
    if (token.start < (edits.at(-1)?.end ?? 0)) continue;
    const edit =
      component(place) ??
      (token.kind === 'word' ? (spelling(place) ?? stage(place) ?? version(place) ?? forExample(place)) : undefined);
    if (edit && !isInCodeTerm(note, token)) edits.push(edit);
  }
  return edits;
});
