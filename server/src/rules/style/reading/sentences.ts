import { ACTION_MARKER } from '../../note/action-marker';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import type { Passage } from './passages';
import type { Token } from './tokens';

export interface Sentence {
  tokens: Token[];
  /** Where its own words begin, after prefixes such as `[FEATURE]`, `kubelet:` and `ACTION REQUIRED:`. */
  body: number;
  /** `first` in the note, at the start of another `passage`, or `later` in one. */
  place: 'first' | 'passage' | 'later';
  passage: Passage;
  /** It stands after "action required", where an imperative tells the reader what to do. */
  isAfterAction: boolean;
}

const LONGEST_PREFIX = 5;

const MARKER = new RegExp(ACTION_MARKER, 'i');

/** A marker that Prow would miss still tells what follows it. One that is wrapped ends in a token of its own. */
const marksAction = ({ kind, text }: Token): boolean =>
  kind === 'fixed' && (MARKER.test(text) || /^required$/i.test(text));

function namesComponent(words: readonly Token[]): boolean {
  if (words.length === 1) return true;
  const verb = verbOf(words[0]?.lower);
  const hasSmallWord = words.some(({ lower }) => lower !== 'and' && isFunctionWord(lower));
  return (!verb || verb.odds === 'unlikely') && !hasSmallWord;
}

/** How many tokens the prefix at `at` has, or 0. */
function prefixLength(tokens: readonly Token[], at: number): number {
  const ahead = tokens.slice(at, at + LONGEST_PREFIX + 1);
  const [first, second] = ahead;
  if (!first) return 0;
  const isTag = marksAction(first) || /^\[[^\]]*\]$/.test(first.text);
  if (isTag && /^[:–—-]$/.test(second?.lower ?? '')) return 2;
  // Bare words can run on, as in "Action required for plugin authors".
  if (isTag && !/[a-z]$/i.test(first.text)) return 1;
  const colon = ahead.findIndex(({ lower }) => lower === ':');
  return colon > 0 && namesComponent(ahead.slice(0, colon)) ? colon + 1 : 0;
}

function bodyOf(tokens: readonly Token[]): number {
  let body = 0;
  for (let length = prefixLength(tokens, 0); length > 0; length = prefixLength(tokens, body)) body += length;
  return body;
}

function splitAtStops(tokens: readonly Token[]): Token[][] {
  const pieces: Token[][] = [];
  let from = 0;
  tokens.forEach((token, at) => {
    const next = tokens[at + 1];
    const isStop = /^[.!?]$/.test(token.lower) && tokens[at - 1]?.lower !== '.';
    if (next && !(isStop && next.start > token.end)) return;
    pieces.push(tokens.slice(from, at + 1));
    from = at + 1;
  });
  return pieces;
}

export function sentencesOf(passages: readonly Passage[]): Sentence[] {
  const sentences: Sentence[] = [];
  let isAfterAction = false;
  for (const passage of passages) {
    for (const [index, tokens] of splitAtStops(passage.tokens).entries()) {
      const body = bodyOf(tokens);
      const place = sentences.length === 0 ? 'first' : index === 0 ? 'passage' : 'later';
      isAfterAction ||= tokens.slice(0, body).some(marksAction);
      sentences.push({ tokens, body, place, passage, isAfterAction });
      isAfterAction ||= tokens.some(marksAction);
    }
  }
  return sentences;
}
