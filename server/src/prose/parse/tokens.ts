import { mask, proseOf, scanInline } from '../../text/inline';
import type { Span } from '../../text/span';
import { ACTION_MARKER } from '../english/word-classes';

/** Private-use characters stand in for what no rule may touch, so that every offset is kept. */
const FILLERS = { code: '\uE000', quote: '\uE001', fixed: '\uE002', reserved: '\uE003' };

const PATTERNS = [
  // Readers and programs search for these very words.
  'action required',
  ACTION_MARKER,
  String.raw`(?:\b[a-z]{2,9}://|\bwww\.)\S*[^\s.,;:!?)"']`,
  String.raw`\[[^[\]]{0,300}\]\([^\s()]{0,500}\)`,
  // Brackets that touch a name belong to it, as in `sets.Set[string]` and `[]byte`.
  String.raw`(?<!\w)\[[^[\]]{1,300}\]|\[[^[\]\s]{0,80}\s[^[\]]{0,300}\]`,
  String.raw`<[^\s<>=][^<>\r\n]{0,200}>`,
];
const UNTOUCHABLE = new RegExp(PATTERNS.join('|'), 'gi');

// A quotation mark counts only at the edge of a word, which tells it from an apostrophe or inches.
// Around one word, authors often open with one kind and close with the other.
const QUOTATION =
  /(?<![\w\\])(?:["'][\w./=-]{1,80}["'](?!\w)|"(?:[^"\\]|\\.){0,400}"|'(?:[^'\r\n]|\b'\b){1,200}'(?!\w)|“[^“”]{0,400}”|‘[^‘’]{0,200}’)/g;

function hide(text: string, pattern: RegExp, filler: string): string {
  return text.replace(pattern, (match) => match.replace(/[^\r\n]/g, filler));
}

/** The note with comments as blanks, and fillers for code, quotations, links and the like. */
export function maskNonProse(text: string, reserved: readonly Span[]): string {
  const { codeSpans, comments } = scanInline(text);
  const prose = proseOf(mask(text, codeSpans, FILLERS.code), { codeSpans: [], comments });
  return hide(hide(mask(prose, reserved, FILLERS.reserved), UNTOUCHABLE, FILLERS.fixed), QUOTATION, FILLERS.quote);
}

export interface Token extends Span {
  /** `fixed` is anything else that must stay as it is, such as a link or a mention. */
  kind: 'word' | 'mark' | 'code' | 'quote' | 'fixed';
  text: string;
  /** A word or mark in lower case, and otherwise empty. */
  lower: string;
  /** Only blanks part it from the token before, so one edit can replace both. */
  afterBlank: boolean;
}

/** A note as it is written and with its fillers. */
export interface Source {
  text: string;
  masked: string;
}

/** Nothing longer is a word or a name, and the limit keeps every pattern on a word cheap. */
const LONGEST_WORD = 160;
const ABBREVIATION = /^(?:e\.g|i\.e|eg|ie|etc|vs|cf|approx|incl|resp|a\.k\.a|w\.r\.t)\.$/i;

function kindOf(masked: string): Token['kind'] {
  if (!/[\uE000-\uE003`@#\\]/.test(masked)) return masked.length > LONGEST_WORD ? 'fixed' : 'word';
  return (['code', 'quote'] as const).find((kind) => masked === FILLERS[kind].repeat(masked.length)) ?? 'fixed';
}

/** A run of text without its punctuation. Brackets that belong to it, as in `Run()`, are kept. */
function coreOf(run: string): Span {
  let [start, end] = [0, run.length];
  while (run[start] === '(') start++;
  while (end > start && '.,;:!?)'.includes(run.charAt(end - 1))) end--;
  const core = run.slice(start, end);
  const ownsBracket = run[end] === ')' && core.lastIndexOf('(') > core.lastIndexOf(')');
  return { start, end: ownsBracket || ABBREVIATION.test(run.slice(start, end + 1)) ? end + 1 : end };
}

/** The tokens in a stretch of the note. */
export function tokensIn(source: Source, stretch: Span): Token[] {
  const tokens: Token[] = [];
  let previousEnd = Infinity;
  const add = (kind: Token['kind'], start: number, end: number): void => {
    const text = source.text.slice(start, end);
    const lower = kind === 'word' || kind === 'mark' ? text.toLowerCase().replace('’', "'") : '';
    const afterBlank = /^ +$/.test(source.text.slice(previousEnd, start));
    tokens.push({ kind, text, lower, afterBlank, start, end });
    previousEnd = end;
  };
  for (const { 0: run, index } of source.masked.slice(stretch.start, stretch.end).matchAll(/\S+/g)) {
    const from = stretch.start + index;
    const core = coreOf(run);
    for (let at = 0; at < core.start; at++) add('mark', from + at, from + at + 1);
    if (core.end > core.start) add(kindOf(run.slice(core.start, core.end)), from + core.start, from + core.end);
    for (let at = core.end; at < run.length; at++) add('mark', from + at, from + at + 1);
  }
  return tokens;
}

export const spanOver = (first: Span, last: Span): Span => ({ start: first.start, end: last.end });

/** The `count` words from `at` in lower case, if blanks join them. */
export function phraseAt(tokens: readonly Token[], at: number, count: number): string | undefined {
  const words = tokens.slice(at, at + count);
  const isPhrase =
    words.length === count && words.every((it, index) => it.kind === 'word' && (!index || it.afterBlank));
  return isPhrase ? words.map(({ lower }) => lower).join(' ') : undefined;
}

/** A token's text without its backticks. */
export const nameIn = ({ text }: Token): string => text.replaceAll('`', '');
