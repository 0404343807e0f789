import { oncePer } from '../../text/lazy';
import { findCovering, type Span } from '../../text/span';
import { isFunctionWord } from '../english/word-classes';
import { codeNounLength, type Lexicon } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { phraseAt, type Token } from '../parse/tokens';
import { hasCodePart, hasCodeShape, humpsOf, isFlag } from './shapes';

type Word = Pick<Token, 'text' | 'afterBlank'>;

const SHORT_FLAG = /^-[a-z]{1,5}(?:=[\w-]+)?$/i;
/** Subcommands that after a program's name are more often plain nouns, as in "the program's config". */
const NOUN_TOO = /^(?:alpha|config|version|plugin|certificate|certs|token|kubeconfig|kuberc|auth)$/;

/** How many words from `at` form a command line. 0 if there is no more than a program's name. */
function commandLength(words: readonly Word[], at: number, lexicon: Lexicon): number {
  let command = words[at]?.text.toLowerCase() ?? '';
  if (!lexicon.subcommands.has(command)) return 0;
  let end = at + 1;
  const next = (): string => (words[end]?.afterBlank ? (words[end]?.text ?? '') : '');
  while (lexicon.subcommands.get(command)?.includes(next()) ?? false) {
    command += ` ${next()}`;
    end++;
  }
  const { commandsOnKinds = [], shortKinds = [] } = lexicon.vocabulary;
  if (commandsOnKinds.includes(command) && (lexicon.kinds.has(next()) || shortKinds.includes(next()))) {
    command += ` ${next()}`;
    end++;
    while (lexicon.subcommands.get(command)?.includes(next()) ?? false) end++;
  }
  if (end === at + 1) return 0;
  while (isFlag(next()) || SHORT_FLAG.test(next())) {
    const takesFormat = /^(?:-o|--output)$/.test(next());
    end++;
    if (takesFormat && /^[a-z]+$/.test(next()) && !isFunctionWord(next())) end++;
  }
  const isNounPhrase =
    end === at + 2 && NOUN_TOO.test(words[at + 1]?.text ?? '') && !/^(?:sub)?commands?$/.test(next());
  return isNounPhrase ? 0 : end - at;
}

/** Bare text that belongs in a code span. */
interface CodeTerm extends Span {
  code: string;
  isSure: boolean;
}

interface Match {
  /** How many characters at the end stay outside the span. */
  spared?: number;
  length: number;
  code: string;
  isSure: boolean;
}

const sure = (code: string, length = 1): Match => ({ code, length, isSure: true });

const joined = (tokens: readonly Token[], at: number, length: number): string =>
  tokens
    .slice(at, at + length)
    .map(({ text }) => text)
    .join(' ');

/** A program keeps its small first letter at the start of a sentence. */
const uncapitalised = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

function listedAt(tokens: readonly Token[], at: number, lexicon: Lexicon): Match | undefined {
  const command = commandLength(tokens, at, lexicon);
  if (command > 0) return sure(uncapitalised(joined(tokens, at, command)), command);
  for (let length = lexicon.phraseLengths.get(tokens[at]?.lower ?? '') ?? 0; length > 0; length--) {
    if (phraseAt(tokens, at, length) === undefined) continue;
    const text = joined(tokens, at, length);
    const code = [text, uncapitalised(text)].find((spelling) => lexicon.code.has(spelling));
    if (code !== undefined) return sure(code, length);
  }
  return undefined;
}

/** Quotation marks around a lone name or command stand in for backticks. Around anything else they mark output. */
function quotedAt({ text }: Token, lexicon: Lexicon, isBeforeNoun: boolean): Match | undefined {
  if (!/^(["'])[\w ./:=*()-]+\1$/.test(text)) return undefined;
  const code = text.slice(1, -1);
  const words = code.split(' ').map((word) => ({ text: word, afterBlank: true }));
  const isName = lexicon.plain.has(code)
    ? code === code.toLowerCase()
    : hasCodeShape(code) || humpsOf(code) > 1 || lexicon.code.has(code);
  const isWord = words.length === 1 && (isBeforeNoun || /^(?:true|false)$/.test(code));
  return isName || isWord || commandLength(words, 0, lexicon) === words.length ? sure(code) : undefined;
}

/** A name that could be a product or an API kind is code only if the words around it say so. */
function namedAt(tokens: readonly Token[], at: number, text: string, lexicon: Lexicon): Match | undefined {
  const next = tokens[at + 1]?.lower ?? '';
  if (/^[a-z]+(?:-[a-z\d]+)+$/.test(text) && next === 'flag') {
    const isAdjective = /^(?:command-line|opt-|non-|per-)|-(?:level|specific|only|wide|[a-z]+ed)$/.test(text);
    return isAdjective ? undefined : sure(text);
  }
  if (/^v\d$/.test(text)) {
    const followsVersion = tokens[at - 1]?.lower === 'to' && /^`?v\d(?:alpha|beta)/.test(tokens[at - 2]?.text ?? '');
    return next === 'api' || followsVersion ? sure(text) : undefined;
  }
  const humps = humpsOf(text);
  if (humps < 2) return undefined;
  const followsNoun = at > 1 && codeNounLength(tokens, at - 2, lexicon) === 2;
  if (followsNoun || codeNounLength(tokens, at + 1, lexicon) > 0) return sure(text);
  const isPromoted = next === 'to' && /^(?:beta|ga|stable)$/.test(tokens[at + 2]?.lower ?? '');
  // `CheckpointPod` is code, but what ends in "Service" is as often a product.
  const isBuiltOnKind =
    lexicon.kinds.has(/[A-Z][a-z]+$/.exec(text)?.[0].toLowerCase() ?? '') && !text.endsWith('Service');
  const isInSeries = [-2, 2, 3, 4].some(
    (far) =>
      tokens[at + far]?.kind === 'code' &&
      tokens
        .slice(at + Math.min(far + 1, 1), at + Math.max(far, 0))
        .every(({ lower, text }) => /^(?:,|and)$/.test(lower) || humpsOf(text) > 1),
  );
  if (
    (humps === 2 && !hasCodePart(text) && !isInSeries && !isPromoted && !isBuiltOnKind) ||
    /^(?:apis?|objects?|resources?|kinds?|controller)$/.test(next)
  )
    return undefined;
  // Without a list of the project's kinds, there is no telling that this is not one.
  return { code: text, length: 1, isSure: lexicon.kinds.size > 0 };
}

function matchAt(tokens: readonly Token[], at: number, token: Token, lexicon: Lexicon): Match | undefined {
  if (token.kind === 'quote') return quotedAt(token, lexicon, codeNounLength(tokens, at + 1, lexicon) > 0);
  if (token.kind !== 'word') return undefined;
  const listed = listedAt(tokens, at, lexicon);
  if (listed) return listed;
  // Most words are plain, and those are code only by a list.
  if (/^[A-Za-z][a-z]*$/.test(token.text)) return undefined;
  const owner = token.lower.endsWith("'s") ? token.lower.slice(0, -2) : '';
  if (lexicon.code.has(owner)) return { code: owner, length: 1, isSure: true, spared: "'s".length };
  const isGate = humpsOf(token.text) > 1 && codeNounLength(tokens, at + 1, lexicon) === 2;
  // A kind with a small first letter is a field, whose case must stay.
  const isField = lexicon.kinds.has(token.lower) && hasCodeShape(token.text);
  const isListed = lexicon.plain.has(token.text) || (lexicon.spellings.has(token.lower) && !isField);
  if (isListed && !isGate) return undefined;
  return hasCodeShape(token.text) ? sure(token.text) : namedAt(tokens, at, token.text, lexicon);
}

/** The name of a program, if it is the sentence's last prefix. */
export function componentOf({ tokens, body }: Sentence, { code }: Lexicon): Token | undefined {
  const name = tokens[body - 2];
  const standsAlone = body === 2 || tokens[body - 3]?.kind !== 'word';
  return name && standsAlone && tokens[body - 1]?.lower === ':' && code.has(name.text.replaceAll('`', '').toLowerCase())
    ? name
    : undefined;
}

export const codeTerms = oncePer(({ sentences, lexicon, style }: ParsedNote): CodeTerm[] => {
  const terms: CodeTerm[] = [];
  for (const sentence of sentences) {
    const { tokens } = sentence;
    const isBare = style.component !== undefined && style.component !== 'code';
    const component = isBare ? componentOf(sentence, lexicon) : undefined;
    let done = 0;
    tokens.forEach((token, at) => {
      const match = at < done || token === component ? undefined : matchAt(tokens, at, token, lexicon);
      if (!match) return;
      done = at + match.length;
      const end = (tokens[done - 1] ?? token).end - (match.spared ?? 0);
      terms.push({ start: token.start, end, code: match.code, isSure: match.isSure });
    });
  }
  return terms;
});

export const isInCodeTerm = (note: ParsedNote, token: Token): boolean => !!findCovering(codeTerms(note), token.start);

/** In a code span, or soon to be. */
export const isCode = (note: ParsedNote, token: Token): boolean => token.kind === 'code' || isInCodeTerm(note, token);
