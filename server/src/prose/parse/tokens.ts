/** Splits a note into words and punctuation marks. */
import { textOf, type Span } from '../../text/span';
import { FILLERS, type MaskedNote } from './masking';

export interface Token extends Span {
  /**
   * A `mark` is punctuation. `fixed` is anything else that must stay as it is, such as a link or a
   * mention.
   */
  kind: 'word' | 'mark' | 'code' | 'quote' | 'fixed';
  text: string;
  /** The text of a word or a mark in lower case. It is empty for the other kinds. */
  lower: string;
  /** Only blanks stand between this token and the one before, so one edit can replace both. */
  afterBlank: boolean;
}

/** Nothing longer is a word or a name, and the limit keeps every pattern on a word cheap. */
const LONGEST_WORD = 160;
const ABBREVIATION = /^(?:e\.g|i\.e|eg|ie|etc|vs|cf|approx|incl|resp|a\.k\.a|w\.r\.t)\.$/i;
/** A filler, a stray backtick, or the sign of a mention, an issue reference or an escape. */
const NOT_IN_WORD = /[\uE000-\uE003`@#\\]/;
const CLOSING_MARKS = '.,;:!?)';

function kindOf(masked: string): Token['kind'] {
  if (!NOT_IN_WORD.test(masked)) {
    return masked.length > LONGEST_WORD ? 'fixed' : 'word';
  }
  if (masked === FILLERS.code.repeat(masked.length)) {
    return 'code';
  }
  if (masked === FILLERS.quote.repeat(masked.length)) {
    return 'quote';
  }
  return 'fixed';
}

/**
 * Where the word is in text between two blanks, such as "(gadgets),". `Run()` keeps its brackets,
 * and "e.g." its period.
 */
function withoutPunctuation(chunk: string): Span {
  let start = 0;
  while (chunk[start] === '(') {
    start++;
  }
  let end = chunk.length;
  while (end > start && CLOSING_MARKS.includes(chunk.charAt(end - 1))) {
    end--;
  }

  const word = chunk.slice(start, end);
  const ownsBracket = chunk[end] === ')' && word.lastIndexOf('(') > word.lastIndexOf(')');
  if (ownsBracket || ABBREVIATION.test(chunk.slice(start, end + 1))) {
    end++;
  }
  return { start, end };
}

/** The tokens in a span of the note. */
export function tokensIn(note: MaskedNote, span: Span): Token[] {
  const tokens: Token[] = [];
  const add = (kind: Token['kind'], start: number, end: number): void => {
    const text = note.text.slice(start, end);
    const isProse = kind === 'word' || kind === 'mark';
    const lower = isProse ? text.toLowerCase().replace('’', "'") : '';
    const previous = tokens.at(-1);
    const afterBlank = previous !== undefined && /^ +$/.test(note.text.slice(previous.end, start));
    tokens.push({ kind, text, lower, afterBlank, start, end });
  };
  const addMarks = (start: number, end: number): void => {
    for (let offset = start; offset < end; offset++) {
      add('mark', offset, offset + 1);
    }
  };

  for (const match of textOf(note.masked, span).matchAll(/\S+/g)) {
    const chunk = match[0];
    const offset = span.start + match.index;
    const word = withoutPunctuation(chunk);
    addMarks(offset, offset + word.start);
    if (word.end > word.start) {
      add(kindOf(textOf(chunk, word)), offset + word.start, offset + word.end);
    }
    addMarks(offset + word.end, offset + chunk.length);
  }
  return tokens;
}

/**
 * The word or mark at an index, in lower case. It is empty for any other token, and outside the
 * sentence.
 */
export function wordAt(tokens: readonly Token[], at: number): string {
  return tokens[at]?.lower ?? '';
}

/** The token at an index as it is written. It is empty outside the sentence. */
export function textAt(tokens: readonly Token[], at: number): string {
  return tokens[at]?.text ?? '';
}

/**
 * The `count` words from `at` in lower case. It is undefined unless all are words with only blanks
 * between them.
 */
export function phraseAt(tokens: readonly Token[], at: number, count: number): string | undefined {
  const words = tokens.slice(at, at + count);
  const areJoined = words.every(
    (token, index) => token.kind === 'word' && (index === 0 || token.afterBlank),
  );
  if (words.length !== count || !areJoined) {
    return undefined;
  }
  return words.map((token) => token.lower).join(' ');
}

/** The tokens as they are written, with one blank between them. */
export function joinTexts(tokens: readonly Token[]): string {
  return tokens.map((token) => token.text).join(' ');
}

export function withoutBackticks(token: Token): string {
  return token.text.replaceAll('`', '');
}

/** Whether a token has no capital letter. Only a word or a mark can pass. */
export function isInLowerCase(token: Token): boolean {
  return token.text === token.lower;
}

export function spanOver(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}
