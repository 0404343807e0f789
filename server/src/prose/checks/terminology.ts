import { insert } from '../../text/edits';
import { wordList } from '../../text/lazy';
import { quote } from '../../text/words';
import { humpsOf } from '../code/shapes';
import { isCode } from '../code/terms';
import { verbOf } from '../english/verbs';
import { describesName, isFault, isFunctionWord } from '../english/word-classes';
import { auto, type Problem } from '../problem';
import { codeNounLength } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';
import { nameIn, type Token } from '../parse/tokens';
import { startsPredicate } from '../tense/main-verb';
import { followsOpeningVerb, placesIn, wordNear, type Corrector, type Place } from '../wording/place';
import { respellings } from '../wording/respellings';

const describesFault = wordList(`data race memory goroutine nil pointer potential possible rare minor small critical
  performance security`);
const followsFault = wordList('where wherein whereby that which when while in with on during between causing for if');
const leadsToName = wordList('when if unless behind via with by using to from in for of on through under implementing');
const isAddition = wordList('warning flag option metric field check event test command');
const LONGEST_SERIES = 12;
const MOST_ADJECTIVES = 3;

function skipping(place: Place, isSkipped: (token: Token) => boolean): number {
  const ahead = place.sentence.tokens.slice(place.at, place.at + MOST_ADJECTIVES);
  const kept = ahead.findIndex((token) => !isSkipped(token));
  return kept < 0 ? ahead.length : kept;
}

/** "Fixed bug where…". */
const articleForFault: Corrector = (place) => {
  const { token } = place;
  if (!/^fix(?:e[sd])?$/.test(wordNear(place, -1)) || !followsOpeningVerb(place)) return undefined;
  const adjectives = skipping(place, ({ lower, text }) => describesFault(lower) || /^`?v?\d+\.\d/.test(text));
  const isRace = !isFault(wordNear(place, adjectives)) && wordNear(place, adjectives - 1) === 'race';
  const noun = isRace ? adjectives - 1 : adjectives;
  const after = wordNear(place, noun + 1);
  const isCounted = isFault(wordNear(place, noun)) && (followsFault(after) || after === '.');
  if (!isCounted || /^[A-Z]/.test(token.text)) return undefined;
  return insert(token.start, /^[aeiou]/.test(token.text) ? 'an ' : 'a ');
};

/** Where the names that start at `from` end: "`a`, `b` and `c`". */
function endOfNames({ note, sentence: { tokens } }: Place, from: number): number {
  let end = from;
  for (let at = from; at < from + LONGEST_SERIES; at++) {
    const token = tokens[at];
    if (token && isName(note, token)) {
      if (at === end && at > from) break;
      end = at + 1;
    } else if (at === from || !/^(?:,|and)$/.test(token?.lower ?? '')) break;
  }
  return end;
}

/** In "`kubelet` flag" or "`v1` field" the name says whose it is, so it may be one of many. */
function isName(note: ParsedNote, token: Token): boolean {
  const code = nameIn(token);
  const isNamed =
    isCode(note, token) || humpsOf(code) > 1 || (note.lexicon.kinds.has(token.lower) && /^[A-Z]/.test(code));
  return isNamed && !note.lexicon.code.has(code.toLowerCase()) && !/^v\d/.test(code);
}

/** "Added `--size` flag". */
const articleForName: Corrector = (place) => {
  const { note, sentence, token, at } = place;
  const isFirst = at === sentence.body && token.kind === 'code' && !sentence.passage.isItem;
  const isObject = followsOpeningVerb(place) && verbOf(wordNear(place, -1))?.odds !== 'unlikely';
  if (!isFirst && !(token.afterBlank && (isObject || leadsToName(wordNear(place, -1))))) return undefined;
  const name = at + skipping(place, ({ lower }) => describesName(lower));
  const names = endOfNames(place, name);
  if (names === name) return undefined;
  const noun = names + Number(describesName(sentence.tokens[names]?.lower));
  const end =
    noun +
    (/^(?:APIs?|plugins?|library|package|controller|format|framework)$/.test(sentence.tokens[noun]?.text ?? '')
      ? 1
      : codeNounLength(sentence.tokens, noun, note.lexicon));
  const after = sentence.tokens[end];
  // "Pod annotation" and "Node condition" say whose it is.
  if (
    !isCode(note, sentence.tokens[name] ?? token) &&
    !/^(?:API|plugin|controller)/.test(sentence.tokens[noun]?.text ?? '')
  )
    return undefined;
  const isWhole =
    !after || after.kind === 'mark' || isFunctionWord(after.lower) || /^(?:en|dis)abled$/.test(after.lower);
  // One name before a plural describes a sort of thing, as in "`int64` fields".
  const agrees = sentence.tokens[end - 1]?.lower.endsWith('s') === names > name + 1;
  if (end === noun || !isWhole || !agrees || (isFirst && !startsPredicate(sentence.tokens, end))) return undefined;
  const article = token.lower === 'new' ? 'a ' : isFirst && note.style.capital ? 'The ' : 'the ';
  return article === 'a ' && names > name + 1 ? undefined : insert(token.start, article);
};

/** "Added warning when…". */
const articleForAddition: Corrector = (place) => {
  const { token } = place;
  if (wordNear(place, -1) !== 'added' || !followsOpeningVerb(place) || token.text !== token.lower) return undefined;
  const adjectives = Number(token.lower === 'new');
  const isCounted =
    isAddition(wordNear(place, adjectives)) &&
    /^(?:when|that|which|to|for|if|about)$/.test(wordNear(place, adjectives + 1));
  return isCounted ? insert(token.start, /^[aeiou]/.test(token.text) ? 'an ' : 'a ') : undefined;
};

/** "…when feature gate is enabled". */
const articleForCodeNoun: Corrector = (place) => {
  const { note, sentence, token, at } = place;
  if (!/^(?:when|if|unless)$/.test(wordNear(place, -1)) || token.text !== token.lower) return undefined;
  const length = codeNounLength(sentence.tokens, at, note.lexicon);
  return length > 0 && wordNear(place, length) === 'is' ? insert(token.start, 'the ') : undefined;
};

const missingArticle: Corrector = (place) =>
  articleForFault(place) ?? articleForName(place) ?? articleForAddition(place) ?? articleForCodeNoun(place);

export function* terminologyProblems(note: ParsedNote): Iterable<Problem> {
  for (const edit of respellings(note)) {
    const title = `Write ${quote(edit.text.replaceAll('`', ''))}`;
    yield { span: edit, message: `${title}, as the project does.`, fixes: [auto(title, edit)] };
  }
  // Notes in the imperative are headlines, which do without articles.
  if (note.style.tense !== 'past') return;
  for (const place of placesIn(note)) {
    const edit = missingArticle(place);
    if (!edit) continue;
    const title = `Add ${quote(edit.text.trim())}`;
    yield { span: place.token, message: `An article is missing here. ${title}.`, fixes: [auto(title, edit)] };
  }
}
