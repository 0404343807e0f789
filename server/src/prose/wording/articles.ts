/**
 * Finds the articles that a note in the style of a headline leaves out: "Fixed *a* bug in *the*
 * `--size` flag".
 */
import { insert, type Edit } from '../../text/edits';
import { wordList } from '../../text/lazy';
import { isPascalCase } from '../code/shapes';
import { isCode } from '../code/terms';
import { verbOf } from '../english/verbs';
import { describesName, isFault, isFunctionWord } from '../english/word-classes';
import { wordNear, type TokenCursor } from '../parse/cursor';
import { codeNounLength } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';
import { isInLowerCase, textAt, withoutBackticks, wordAt, type Token } from '../parse/tokens';
import { startsPredicate } from '../tense/main-verb';

/** Both limits count tokens. */
const LONGEST_SERIES = 12;
const MOST_ADJECTIVES = 3;

/** "1.36" or "`v1.36`". */
const VERSION_START = /^`?v?\d+\.\d/;

const isFormOfFix = wordList('fix fixes fixed');
const describesFault = wordList(`
  data race memory goroutine nil pointer potential possible rare minor small critical performance
  security`);
const followsFault = wordList(`
  where wherein whereby that which when while in with on during between causing for if .`);
const leadsToName = wordList(`
  when if unless behind via with by using to from in for of on through under implementing`);
/** Besides the code nouns, these nouns can follow a name that takes "the". Their case counts. */
const isNamedThing = wordList(
  'API APIs plugin plugins library package controller format framework',
);
const isAddition = wordList('warning flag option metric field check event test command');
const followsAddition = wordList('when that which to for if about');
const startsCondition = wordList('when if unless');

/** Whether the cursor is on the sentence's second word, and the first is a verb. */
function followsOpeningVerb(cursor: TokenCursor): boolean {
  return cursor.at === cursor.sentence.bodyStart + 1 && verbOf(wordNear(cursor, -1)) !== undefined;
}

/** How many adjectives stand in a row from the cursor on. */
function countAdjectives(
  { sentence, at }: TokenCursor,
  isAdjective: (token: Token) => boolean,
): number {
  const ahead = sentence.tokens.slice(at, at + MOST_ADJECTIVES);
  const firstOther = ahead.findIndex((token) => !isAdjective(token));
  return firstOther < 0 ? ahead.length : firstOther;
}

function indefiniteArticleBefore(token: Token): Edit {
  return insert(token.start, /^[aeiou]/.test(token.text) ? 'an ' : 'a ');
}

/** "Fixed *a* rare bug where…". */
function articleForFault(cursor: TokenCursor): Edit | undefined {
  if (!isFormOfFix(wordNear(cursor, -1)) || !followsOpeningVerb(cursor)) {
    return undefined;
  }
  if (/^[A-Z]/.test(cursor.token.text)) {
    return undefined;
  }

  let noun = countAdjectives(
    cursor,
    (token) => describesFault(token.lower) || VERSION_START.test(token.text),
  );
  // "Race" describes the fault in "race condition", but is the fault in "data race".
  if (!isFault(wordNear(cursor, noun)) && wordNear(cursor, noun - 1) === 'race') {
    noun--;
  }

  const isOneFault = isFault(wordNear(cursor, noun)) && followsFault(wordNear(cursor, noun + 1));
  return isOneFault ? indefiniteArticleBefore(cursor.token) : undefined;
}

/**
 * Whether a token names one thing. In "`kubelet` flag" or "`v1` field" it says whose the thing is,
 * so there may be many.
 */
function isOwnName(note: ParsedNote, token: Token): boolean {
  const name = withoutBackticks(token);
  if (note.lexicon.code.has(name.toLowerCase()) || /^v\d/.test(name)) {
    return false;
  }
  const isKind = note.lexicon.kinds.has(token.lower) && /^[A-Z]/.test(name);
  return isKind || isCode(note, token) || isPascalCase(name);
}

/**
 * The index after the series of names that starts at `from`: "`a`, `b` and `c`". It is `from` if
 * none starts there.
 */
function endOfNames({ note, sentence }: TokenCursor, from: number): number {
  let end = from;
  for (let at = from; at < from + LONGEST_SERIES; at++) {
    const token = sentence.tokens[at];
    const followsName = at === end && at > from;
    const isSeparator = at > from && (token?.lower === ',' || token?.lower === 'and');
    if (token && !followsName && isOwnName(note, token)) {
      end = at + 1;
    } else if (!isSeparator) {
      break;
    }
  }
  return end;
}

/** Whether a noun phrase can end before this token. */
function endsNounPhrase(token: Token | undefined): boolean {
  if (!token || token.kind === 'mark') {
    return true;
  }
  return isFunctionWord(token.lower) || token.lower === 'enabled' || token.lower === 'disabled';
}

/**
 * The whole phrase of names and their noun that starts at the cursor, such as "deprecated `--min`
 * and `--max` flags".
 */
function namedPhraseAt(cursor: TokenCursor): { end: number; isPlural: boolean } | undefined {
  const { note, sentence } = cursor;
  const { tokens } = sentence;
  const namesStart = cursor.at + countAdjectives(cursor, (token) => describesName(token.lower));
  const namesEnd = endOfNames(cursor, namesStart);
  const firstName = tokens[namesStart];
  if (!firstName || namesEnd === namesStart) {
    return undefined;
  }

  const nounAt = describesName(wordAt(tokens, namesEnd)) ? namesEnd + 1 : namesEnd;
  const noun = textAt(tokens, nounAt);
  const nounLength = isNamedThing(noun) ? 1 : codeNounLength(tokens, nounAt, note.lexicon);
  const end = nounAt + nounLength;
  if (nounLength === 0 || !endsNounPhrase(tokens[end])) {
    return undefined;
  }
  // "Pod annotation" and "Node condition" say whose it is, but "Pod API" names it.
  if (!isCode(note, firstName) && !/^(?:API|plugin|controller)/.test(noun)) {
    return undefined;
  }

  // One name before a plural describes a sort of thing, as in "`int64` fields".
  const isPlural = wordAt(tokens, end - 1).endsWith('s');
  const hasSeveralNames = namesEnd > namesStart + 1;
  return isPlural === hasSeveralNames ? { end, isPlural } : undefined;
}

/** Whether the cursor starts the object of the opening verb, or follows a word such as "behind". */
function startsObjectPhrase(cursor: TokenCursor): boolean {
  if (!cursor.token.afterBlank) {
    return false;
  }
  const previous = wordNear(cursor, -1);
  return (
    leadsToName(previous) || (followsOpeningVerb(cursor) && verbOf(previous)?.odds !== 'unlikely')
  );
}

/** "Added *the* `--size` flag", or "*The* `--size` flag is gone". */
function articleForName(cursor: TokenCursor): Edit | undefined {
  const { note, sentence, token, at } = cursor;
  const isSubject = at === sentence.bodyStart && token.kind === 'code' && !sentence.passage.isItem;
  if (!isSubject && !startsObjectPhrase(cursor)) {
    return undefined;
  }
  const phrase = namedPhraseAt(cursor);
  if (!phrase) {
    return undefined;
  }

  if (isSubject) {
    if (!startsPredicate(sentence.tokens, phrase.end)) {
      return undefined;
    }
    return insert(token.start, note.style.capital ? 'The ' : 'the ');
  }
  if (token.lower === 'new') {
    return phrase.isPlural ? undefined : insert(token.start, 'a ');
  }
  return insert(token.start, 'the ');
}

/** "Added *a* warning when…". */
function articleForAddition(cursor: TokenCursor): Edit | undefined {
  const { token } = cursor;
  if (wordNear(cursor, -1) !== 'added' || !followsOpeningVerb(cursor) || !isInLowerCase(token)) {
    return undefined;
  }

  const noun = token.lower === 'new' ? 1 : 0;
  const isOneAddition =
    isAddition(wordNear(cursor, noun)) && followsAddition(wordNear(cursor, noun + 1));
  return isOneAddition ? indefiniteArticleBefore(token) : undefined;
}

/** "…when *the* feature gate is enabled". */
function articleForCodeNoun(cursor: TokenCursor): Edit | undefined {
  const { note, sentence, token, at } = cursor;
  if (!startsCondition(wordNear(cursor, -1)) || !isInLowerCase(token)) {
    return undefined;
  }

  const length = codeNounLength(sentence.tokens, at, note.lexicon);
  return length > 0 && wordNear(cursor, length) === 'is' ? insert(token.start, 'the ') : undefined;
}

/** The edit that adds an article before the cursor, if one is missing there. */
export function missingArticle(cursor: TokenCursor): Edit | undefined {
  return (
    articleForFault(cursor) ??
    articleForName(cursor) ??
    articleForAddition(cursor) ??
    articleForCodeNoun(cursor)
  );
}
