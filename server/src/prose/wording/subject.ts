/**
 * Reads the subject of a sentence that is to become its object: "*The `--size` flag* has been
 * removed".
 */
import { insert, replace, type Edit } from '../../text/edits';
import { wordList } from '../../text/lazy';
import { isPascalCase } from '../code/shapes';
import { isCode } from '../code/terms';
import { isAlwaysFinite } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import { isArticle, isFunctionWord, isPreposition, looksPlural } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { isInLowerCase, wordAt, type Token } from '../parse/tokens';
import { startsPredicate } from '../tense/main-verb';

export interface SentenceSubject {
  first: Token;
  /** The subject's tokens, without those in brackets. */
  words: Token[];
  /** The index of the token after the subject. */
  end: number;
  /**
   * The main noun, in the singular and in lower case. It is empty if the subject is only a name in
   * code.
   */
  head: string;
  isPlural: boolean;
  hasCode: boolean;
}

const LONGEST_SUBJECT = 16;

/** Nouns for what a project makes and names, as against its users and their objects. */
export const namesProjectPart = wordList(`
  feature gate flag api metric field option plugin command subcommand endpoint subresource package
  library module controller manager scheduler provider driver function method type version
  parameter service validation collector message output condition client server admission check
  webhook`);

/**
 * Words that are surely no names, and so lose their capital when they no longer start the sentence.
 */
const isCommonWord = wordList(`
  support feature flag metric field option command image volume alpha beta legacy experimental
  in-tree new deprecated unused error garbage scheduler admission`);

const isPromotionVerb = wordList('promoted graduate graduates graduated move moves moved');
const joinsNouns = wordList('and for of in from');
const isQuantifier = wordList('most more few other such one');
const takesNoArticle = wordList('validation admission');

/** Whether the subject ends before `at`, where "is", "now" or "graduated to" stands. */
function startsVerbs(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  if (!token || !isInLowerCase(token)) {
    return false;
  }
  const next = wordAt(tokens, at + 1);
  return (
    startsPredicate(tokens, at) ||
    (isPromotionVerb(token.text) && (next === 'to' || next === 'from'))
  );
}

function canStartNounPhrase(word: string): boolean {
  if (word.endsWith('ing') || isQuantifier(word)) {
    return false;
  }
  const verb = verbOf(word);
  return !verb || verb.odds === 'unlikely' || isCommonWord(word);
}

/**
 * Whether the token at `at` can stand in a plain noun phrase, which holds no clause and no
 * quantity.
 */
function fitsNounPhrase(token: Token, at: number, phrase: readonly Token[]): boolean {
  const word = token.lower;
  const isLast = at === phrase.length - 1;
  if (token.kind === 'fixed' || token.kind === 'quote') {
    return false;
  }
  // The only mark that fits is a comma in a list of names.
  if (token.kind === 'mark') {
    return word === ',' && phrase[at - 1]?.kind === 'code' && !isLast;
  }
  if (isArticle(word)) {
    return at === 0 || isPreposition(wordAt(phrase, at - 1));
  }
  if (isFunctionWord(word)) {
    return joinsNouns(word) && at > 0 && !isLast;
  }
  if (at === 0) {
    return canStartNounPhrase(word);
  }

  const verb = verbOf(word);
  const isSurelyVerb = isAlwaysFinite(word) || (verb?.form === 'third' && verb.odds === 'sure');
  return !isSurelyVerb;
}

/** The tokens outside brackets. There are none if a bracket stays open. */
function outsideBrackets(tokens: readonly Token[]): Token[] {
  const outside: Token[] = [];
  let openBrackets = 0;
  for (const token of tokens) {
    if (token.lower === '(') {
      openBrackets++;
    } else if (token.lower === ')') {
      openBrackets--;
    } else if (openBrackets === 0) {
      outside.push(token);
    }
  }
  return openBrackets === 0 ? outside : [];
}

function endOfSubject({ tokens, bodyStart }: Sentence): number | undefined {
  for (let at = bodyStart; at < bodyStart + LONGEST_SUBJECT; at++) {
    if (startsVerbs(tokens, at)) {
      return at;
    }
  }
  return undefined;
}

function isNameInCode(note: ParsedNote, token: Token): boolean {
  return isCode(note, token) || (isPascalCase(token.text) && !note.lexicon.kinds.has(token.lower));
}

/** The subject that a sentence opens with, if it is a plain noun phrase. */
export function subjectOf(note: ParsedNote, sentence: Sentence): SentenceSubject | undefined {
  const end = endOfSubject(sentence);
  if (end === undefined) {
    return undefined;
  }
  const words = outsideBrackets(sentence.tokens.slice(sentence.bodyStart, end));
  const [first] = words;
  if (!first || first !== sentence.tokens[sentence.bodyStart] || !words.every(fitsNounPhrase)) {
    return undefined;
  }

  // The main noun of "the flags of the cache" is the last one before the preposition.
  const preposition = words.findIndex((token) => isPreposition(token.lower));
  const mainPhrase = preposition < 0 ? words : words.slice(0, preposition);
  const isNoun = (token: Token): boolean =>
    token.kind === 'word' && !isFunctionWord(token.lower) && !isNameInCode(note, token);
  const noun = mainPhrase.findLast(isNoun)?.lower ?? '';
  return {
    first,
    words,
    end,
    head: noun.replace(/s$/, ''),
    isPlural: looksPlural(noun) || mainPhrase.some((token) => token.lower === 'and'),
    hasCode: words.some((token) => isNameInCode(note, token)),
  };
}

/** Whether a subject without an article needs "the" as an object: "Removed *the* `--size` flag". */
function needsArticle({ first, head }: SentenceSubject): boolean {
  if (!namesProjectPart(head) || takesNoArticle(head)) {
    return false;
  }
  return first.lower !== 'new' && !first.text.endsWith("'s");
}

/** Whether the subject's first word surely keeps its case within a sentence. */
function startsWithName(note: ParsedNote, { first, words }: SentenceSubject): boolean {
  const isCapitalisedWord = /^[A-Z][a-z-]*$/.test(first.text);
  if (!isCapitalisedWord || isCode(note, first) || note.lexicon.plain.has(first.text)) {
    return true;
  }
  // A second capital makes a title, as in "Gadget Sharing".
  const second = words[1];
  return second !== undefined && /^[A-Z][a-z]/.test(second.text) && !isCode(note, second);
}

/**
 * The edit that puts a verb before the subject. It is not sure if the first word may or may not be
 * a name.
 */
export function putVerbBefore(
  note: ParsedNote,
  subject: SentenceSubject,
  verb: string,
): { edit: Edit; isSure: boolean } {
  const { first } = subject;
  if (isArticle(first.lower)) {
    return { edit: replace(first, `${verb} ${first.lower}`), isSure: true };
  }

  const opening = needsArticle(subject) ? `${verb} the ` : `${verb} `;
  if (startsWithName(note, subject)) {
    return { edit: insert(first.start, opening), isSure: true };
  }
  if (isCommonWord(first.lower)) {
    return { edit: replace(first, opening + first.lower), isSure: true };
  }
  return { edit: insert(first.start, opening), isSure: false };
}
