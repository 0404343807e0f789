/** Divides passages into sentences, and finds the prefixes and warnings that stand before each. */
import { wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import { ACTION_MARKER, isFunctionWord } from '../english/word-classes';
import type { NotePassage } from './passages';
import { wordAt, type Token } from './tokens';

export interface Sentence {
  tokens: Token[];
  /**
   * The index of the first token after prefixes such as `[FEATURE]`, `kubelet:` and
   * `ACTION REQUIRED:`.
   */
  bodyStart: number;
  /**
   * The sentence is the `first` of the note, starts another `passage`, or stands `later` in its
   * passage.
   */
  position: 'first' | 'passage' | 'later';
  passage: NotePassage;
  /**
   * The sentence stands after "action required", "BREAKING:" or the like, where an imperative tells
   * the reader what to do.
   */
  isAfterWarning: boolean;
}

/** Both limits count tokens. */
const LONGEST_PREFIX = 5;
const LONGEST_HEADING = 3;

const ACTION_REQUIRED = new RegExp(ACTION_MARKER, 'i');
const WARNING_EMOJI = /[⚠❗🚨]/u;
/** `[FEATURE]`. */
const BRACKETED = /^\[[^\]]*\]$/;

/** A prefix with one of these words calls on the reader, and names no part of the project. */
const callsReader = wordList(`
  breaking warning warn important urgent caution attention notice note notes nb tip hint action
  upgrade upgrades upgrading migration migrating workaround mitigation recommended recommendation
  required step steps todo usage example deprecation deprecated incompatible users admins
  administrators operators authors developers`);

/**
 * Whether a token is "action required". Where those words wrap, "required" is a token of its own.
 */
function isActionMarker(token: Token): boolean {
  if (token.kind !== 'fixed') {
    return false;
  }
  return ACTION_REQUIRED.test(token.text) || /^required$/i.test(token.text);
}

function isWarning(token: Token): boolean {
  const words = token.text.toLowerCase().split(/[^a-z]+/);
  return isActionMarker(token) || words.some(callsReader) || WARNING_EMOJI.test(token.text);
}

/**
 * Whether the words before a colon are a label, as "Gadget cache" is. "Fixed a leak" starts the
 * sentence itself.
 */
function isLabel(words: readonly Token[]): boolean {
  if (words.length === 1) {
    return true;
  }
  // "Upgrade notes:"
  if (words.length === 2 && callsReader(wordAt(words, 1))) {
    return true;
  }

  const verb = verbOf(wordAt(words, 0));
  if (verb && verb.odds !== 'unlikely') {
    return false;
  }
  return !words.some((word) => word.lower !== 'and' && isFunctionWord(word.lower));
}

/**
 * How many tokens the prefix at `at` has, with its colon or dash. It is 0 if there is no prefix.
 */
function prefixLength(tokens: readonly Token[], at: number): number {
  const ahead = tokens.slice(at, at + LONGEST_PREFIX + 1);
  const [first] = ahead;
  if (!first) {
    return 0;
  }

  if (isActionMarker(first) || BRACKETED.test(first.text)) {
    if (/^[:–—-]$/.test(wordAt(ahead, 1))) {
      return 2;
    }
    // Without a closing bracket the words can run on, as in "Action required for plugin authors".
    if (!/[a-z]$/i.test(first.text)) {
      return 1;
    }
  }

  const colon = ahead.findIndex((token) => token.lower === ':');
  return colon > 0 && isLabel(ahead.slice(0, colon)) ? colon + 1 : 0;
}

function bodyStartOf(tokens: readonly Token[]): number {
  let start = 0;
  let length = prefixLength(tokens, start);
  while (length > 0) {
    start += length;
    length = prefixLength(tokens, start);
  }
  return start;
}

/** Splits after each `.`, `!` or `?` that white space follows. An ellipsis ends no sentence. */
function splitIntoSentences(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [];
  let start = 0;
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    const isStop =
      token.kind === 'mark' && '.!?'.includes(token.lower) && wordAt(tokens, at - 1) !== '.';
    if (!next || (isStop && next.start > token.end)) {
      sentences.push(tokens.slice(start, at + 1));
      start = at + 1;
    }
  }
  return sentences;
}

/**
 * Whether a sentence warns of what comes after it: it says "action required", or is a heading such
 * as "Breaking change".
 */
function warnsOfWhatFollows(tokens: readonly Token[]): boolean {
  if (tokens.some(isActionMarker)) {
    return true;
  }

  // "Upgrade gadgets" is a short sentence, and no heading.
  const first = wordAt(tokens, 0);
  const opensWithVerb = first !== 'breaking' && verbOf(first) !== undefined;
  return tokens.length <= LONGEST_HEADING && tokens.some(isWarning) && !opensWithVerb;
}

function positionOf(indexInNote: number, indexInPassage: number): Sentence['position'] {
  if (indexInNote === 0) {
    return 'first';
  }
  return indexInPassage === 0 ? 'passage' : 'later';
}

export function sentencesOf(passages: readonly NotePassage[]): Sentence[] {
  const sentences: Sentence[] = [];
  let isAfterWarning = false;
  for (const passage of passages) {
    for (const [index, tokens] of splitIntoSentences(passage.tokens).entries()) {
      const bodyStart = bodyStartOf(tokens);
      const position = positionOf(sentences.length, index);
      isAfterWarning ||= tokens.slice(0, bodyStart).some(isWarning);
      sentences.push({ tokens, bodyStart, position, passage, isAfterWarning });
      isAfterWarning ||= warnsOfWhatFollows(tokens);
    }
  }
  return sentences;
}

/** The first word after the sentence's prefixes, in lower case. */
export function firstWordOf(sentence: Sentence): string {
  return wordAt(sentence.tokens, sentence.bodyStart);
}
