import { wordList } from '../../text/lazy';
import { splitLines, type Line } from '../../text/lines';
import { spanAt, textOf } from '../../text/span';
import { verbOf } from '../english/verbs';
import { ACTION_MARKER, isFunctionWord } from '../english/word-classes';
import { tokensIn, type Source, type Token } from './tokens';

/** A paragraph, a list item, or a line that stands by itself. */
interface Passage {
  tokens: Token[];
  isItem: boolean;
  /** It is an item of a numbered list. */
  isStep: boolean;
  /** It continues a sentence that ended with a colon. */
  isAnnounced: boolean;
}

const LIST_MARKER = /^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+/;
/** Headings, quotations, tables, shell prompts, data, and lines that the caller reserves. */
const NOT_PROSE = /^\s*(?:#{1,6}\s|[>|{}]|\$ |~~~|[-=*_]{3,}\s*$|\uE003+\s*$)/;

const KEY = /^\s*(?:- )?[\w"./\uE001-]{1,80}:(?:\s|$)/;
/** A key in lower case with at most one word for its value, or a setting. No sentence looks like that. */
const DATUM =
  /^\s*(?:- )?(?:[a-z\uE001][\w./\uE001-]{0,80}: {1,9}\S{0,200}[^\s.]|[\w.-]{1,80} ?= ?\S{1,200})\s*(?:#.*)?$/;
const BARE_KEY = /^\s*[a-z][\w./-]{0,80}:\s*$/;

/** The lines that are samples of YAML or other data: each run of keys and nested lines that has a plain datum in it. */
function dataLines(masked: string, lines: readonly Line[]): Set<Line> {
  const data = new Set<Line>();
  let run: Line[] = [];
  let hasDatum = false;
  let isFenced = false;
  const isBeforeProse = (index: number): boolean =>
    /^\s*[-*] \S+ \S/.test(textOf(masked, lines[index + 1] ?? spanAt(0))) &&
    !KEY.test(textOf(masked, lines[index + 1] ?? spanAt(0)));
  const close = (): void => {
    if (hasDatum) for (const line of run) data.add(line);
    [run, hasDatum] = [[], false];
  };
  for (const [index, line] of lines.entries()) {
    const text = textOf(masked, line);
    if (text.startsWith('~~~')) isFenced = !isFenced;
    const isDatum = DATUM.test(text) || (BARE_KEY.test(text) && index > 0 && !isBeforeProse(index));
    // The first line may be "component: What changed".
    const isKey = index > 0 ? KEY.test(text) : BARE_KEY.test(text);
    if (isFenced) data.add(line);
    else if (isDatum || isKey || (run.length > 0 && /^(?:\s+\S|- \S+$)/.test(text))) run.push(line);
    else close();
    hasDatum ||= isDatum && !isFenced;
  }
  close();
  return data;
}

/** A line break is taken for a hard wrap unless the next line plainly starts anew. */
function startsAnew(previous: Token | undefined, [first, second]: readonly Token[]): boolean {
  if (!previous || !first || /^[.!?:]$/.test(previous.lower)) return true;
  if (previous.lower === ',' || /^action$/i.test(previous.text) || isFunctionWord(previous.lower)) return false;
  if (/^(?:\[[A-Z]+\]$|\W*action required)/i.test(first.text) || second?.lower === ':') return true;
  const verb = verbOf(first.lower);
  return /^[A-Z][a-z]*$/.test(first.text) && (verb ? verb.odds !== 'unlikely' : isFunctionWord(first.lower));
}

/** The prose of a note. Samples of code or output are left out. */
export function passagesOf(source: Source): Passage[] {
  const passages: Passage[] = [];
  let open: Passage | undefined;
  let isAnnounced = false;
  const lines = splitLines(source.masked);
  const data = dataLines(source.masked, lines);
  for (const line of lines) {
    const text = textOf(source.masked, line);
    const marker = LIST_MARKER.exec(text)?.[0] ?? '';
    const tokens = tokensIn(source, { start: line.start + marker.length, end: line.end });
    const isIndented = !open && passages.length > 0 && /^(?: {4}|\t)/.test(text);
    const isSample = !marker && !open?.isItem && (isIndented || (isAnnounced && !/^[A-Z]/.test(text)));
    if (tokens.length === 0 || data.has(line) || isSample || NOT_PROSE.test(text)) {
      open = undefined;
      continue;
    }
    if (!open || marker || startsAnew(open.tokens.at(-1), tokens)) {
      isAnnounced &&= marker !== '';
      open = { tokens: [], isItem: marker !== '', isStep: /\d/.test(marker), isAnnounced };
      passages.push(open);
    }
    for (const token of tokens) open.tokens.push(token);
    // What follows "ACTION REQUIRED:" on a line of its own is the note, not a sample.
    isAnnounced ||= tokens.at(-1)?.lower === ':' && !(tokens.length === 2 && tokens[0]?.kind === 'fixed');
  }
  return passages;
}

export interface Sentence {
  tokens: Token[];
  /** Where its own words begin, after prefixes such as `[FEATURE]`, `kubelet:` and `ACTION REQUIRED:`. */
  body: number;
  /** `first` in the note, at the start of another `passage`, or `later` in one. */
  place: 'first' | 'passage' | 'later';
  passage: Passage;
  /** It stands after "action required", "BREAKING:" or the like, where an imperative tells the reader what to do. */
  isAfterWarning: boolean;
}

const LONGEST_PREFIX = 5;
const LONGEST_HEADING = 3;

const MARKER = new RegExp(ACTION_MARKER, 'i');

/** A marker that is wrapped ends in a token of its own. */
const marksAction = ({ kind, text }: Token): boolean =>
  kind === 'fixed' && (MARKER.test(text) || /^required$/i.test(text));

/** A prefix with one of these calls on the reader, and names no part of the project. */
const callsReader =
  wordList(`breaking warning warn important urgent caution attention notice note notes nb tip hint action
  upgrade upgrades upgrading migration migrating workaround mitigation recommended recommendation required step steps
  todo usage example deprecation deprecated incompatible users admins administrators operators authors developers`);

const warns = (token: Token): boolean =>
  marksAction(token) ||
  token.text
    .toLowerCase()
    .split(/[^a-z]+/)
    .some(callsReader) ||
  /[⚠❗🚨]/u.test(token.text);

function namesComponent(words: readonly Token[]): boolean {
  if (words.length === 1 || (words.length === 2 && callsReader(words[1]?.lower))) return true;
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
    const isStop = token.kind === 'mark' && '.!?'.includes(token.lower) && tokens[at - 1]?.lower !== '.';
    if (next && !(isStop && next.start > token.end)) return;
    pieces.push(tokens.slice(from, at + 1));
    from = at + 1;
  });
  return pieces;
}

export function sentencesOf(passages: readonly Passage[]): Sentence[] {
  const sentences: Sentence[] = [];
  let isAfterWarning = false;
  for (const passage of passages) {
    for (const [index, tokens] of splitAtStops(passage.tokens).entries()) {
      const body = bodyOf(tokens);
      const place = sentences.length === 0 ? 'first' : index === 0 ? 'passage' : 'later';
      isAfterWarning ||= tokens.slice(0, body).some(warns);
      sentences.push({ tokens, body, place, passage, isAfterWarning });
      // A heading such as "Breaking change" warns of what is below it.
      isAfterWarning ||=
        tokens.some(marksAction) ||
        (tokens.length <= LONGEST_HEADING && tokens.some(warns) && !verbOf(tokens[0]?.lower));
    }
  }
  return sentences;
}
