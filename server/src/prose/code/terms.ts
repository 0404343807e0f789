/** Finds the bare text in a note that belongs in a code span. */
import { memoizeLatest, wordList } from '../../text/lazy';
import { findCovering, type Span } from '../../text/span';
import { codeNounLength, type Lexicon } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { joinTexts, phraseAt, textAt, withoutBackticks, wordAt, type Token } from '../parse/tokens';
import { commandLength } from './command-lines';
import { hasCodePart, hasCodeShape, isPascalCase, pascalCasePartCount } from './shapes';

/** Bare text that belongs in a code span. */
interface CodeTerm extends Span {
  /** What goes between the backticks. */
  code: string;
  isSure: boolean;
}

/** A term that starts at a given token. */
interface TermMatch {
  code: string;
  isSure: boolean;
  tokenCount: number;
  /** The end of the last token that stays outside the code span: the `'s` of "kubelet's". */
  suffix?: string;
}

/** One kind of quotation mark around nothing but the characters of names and commands. */
const QUOTED_CODE = /^(?<mark>["'])[\w ./:=*()-]+\k<mark>$/;
/** "dry-run". */
const HYPHENATED = /^[a-z]+(?:-[a-z\d]+)+$/;
/** "Command-line", "per-node" and "top-level" describe a flag, and do not name it. */
const ADJECTIVE_START = /^(?:command-line|opt-|non-|per-)/;
const ADJECTIVE_END = /-(?:level|specific|only|wide|[a-z]+ed)$/;

const isLaterStage = wordList('beta ga stable');
/** A name before one of these nouns is that of an API kind, which stays bare. */
const followsKind = wordList('api apis object objects resource resources kind kinds controller');

function sureMatch(code: string, tokenCount = 1): TermMatch {
  return { code, isSure: true, tokenCount };
}

/** A program keeps its small first letter at the start of a sentence. */
function uncapitalise(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

/** A command line, or the longest term of the project's `code` list that starts at `at`. */
function listedTermAt(
  tokens: readonly Token[],
  at: number,
  lexicon: Lexicon,
): TermMatch | undefined {
  const wordCount = commandLength(tokens, at, lexicon);
  if (wordCount > 0) {
    const command = joinTexts(tokens.slice(at, at + wordCount));
    return sureMatch(uncapitalise(command), wordCount);
  }

  const longest = lexicon.phraseLengths.get(wordAt(tokens, at)) ?? 0;
  for (let length = longest; length > 0; length--) {
    if (phraseAt(tokens, at, length) === undefined) {
      continue;
    }
    const text = joinTexts(tokens.slice(at, at + length));
    const code = [text, uncapitalise(text)].find((spelling) => lexicon.code.has(spelling));
    if (code !== undefined) {
      return sureMatch(code, length);
    }
  }
  return undefined;
}

function isNameInCode(text: string, lexicon: Lexicon): boolean {
  if (lexicon.plain.has(text)) {
    return text === text.toLowerCase();
  }
  return hasCodeShape(text) || isPascalCase(text) || lexicon.code.has(text);
}

/**
 * Quotation marks around a lone name or command stand in for backticks. Around anything else they
 * mark output.
 */
function quotedTermAt(
  tokens: readonly Token[],
  at: number,
  lexicon: Lexicon,
): TermMatch | undefined {
  const quotation = textAt(tokens, at);
  if (!QUOTED_CODE.test(quotation)) {
    return undefined;
  }

  const code = quotation.slice(1, -1);
  const words = code.split(' ').map((text) => ({ text, afterBlank: true }));
  const isBoolean = code === 'true' || code === 'false';
  // The "size" field
  const isWordBeforeNoun = words.length === 1 && codeNounLength(tokens, at + 1, lexicon) > 0;
  const isCommand = commandLength(words, 0, lexicon) === words.length;
  if (isNameInCode(code, lexicon) || isBoolean || isWordBeforeNoun || isCommand) {
    return sureMatch(code);
  }
  return undefined;
}

/** Whether a word names a flag without its dashes: "the dry-run flag". */
function isBareFlagName(tokens: readonly Token[], at: number): boolean {
  const text = textAt(tokens, at);
  if (wordAt(tokens, at + 1) !== 'flag' || !HYPHENATED.test(text)) {
    return false;
  }
  return !ADJECTIVE_START.test(text) && !ADJECTIVE_END.test(text);
}

/** Whether a word such as "v1" is the version of an API: "the v1 API", or "from v1beta1 to v1". */
function isApiVersion(tokens: readonly Token[], at: number): boolean {
  if (!/^v\d$/.test(textAt(tokens, at))) {
    return false;
  }
  if (wordAt(tokens, at + 1) === 'api') {
    return true;
  }
  return wordAt(tokens, at - 1) === 'to' && /^`?v\d(?:alpha|beta)/.test(textAt(tokens, at - 2));
}

/**
 * Whether a name is listed beside one that is in a code span already: "`FastGadgets` and
 * SlowGizmos".
 */
function isListedWithCode(tokens: readonly Token[], at: number): boolean {
  const continuesList = (token: Token): boolean =>
    token.lower === ',' || token.lower === 'and' || isPascalCase(token.text);

  return [at - 2, at + 2, at + 3, at + 4].some((other) => {
    if (tokens[other]?.kind !== 'code') {
      return false;
    }
    const between = tokens.slice(Math.min(at, other) + 1, Math.max(at, other));
    return between.every(continuesList);
  });
}

/**
 * Whether a name ends in an API kind, as `CheckpointPod` does. What ends in "Service" is as often a
 * product.
 */
function endsInKind(name: string, lexicon: Lexicon): boolean {
  const lastPart = /[A-Z][a-z]+$/.exec(name)?.[0] ?? '';
  return lastPart !== 'Service' && lexicon.kinds.has(lastPart.toLowerCase());
}

/**
 * A name of only two parts is often a brand, unless its parts or the words around it show that it
 * is code.
 */
function mayBeBrand(tokens: readonly Token[], at: number, lexicon: Lexicon): boolean {
  const name = textAt(tokens, at);
  if (pascalCasePartCount(name) > 2 || hasCodePart(name) || endsInKind(name, lexicon)) {
    return false;
  }
  // "Promoted FastGadgets to Beta"
  const isPromoted = wordAt(tokens, at + 1) === 'to' && isLaterStage(wordAt(tokens, at + 2));
  return !isPromoted && !isListedWithCode(tokens, at);
}

/** A name such as FastGadgets could be a product or an API kind, so the words around it decide. */
function pascalCaseTermAt(
  tokens: readonly Token[],
  at: number,
  lexicon: Lexicon,
): TermMatch | undefined {
  const name = textAt(tokens, at);
  // "The feature gate FastGadgets", or "the FastGadgets option"
  const followsCodeNoun = at > 1 && codeNounLength(tokens, at - 2, lexicon) === 2;
  if (followsCodeNoun || codeNounLength(tokens, at + 1, lexicon) > 0) {
    return sureMatch(name);
  }
  if (followsKind(wordAt(tokens, at + 1)) || mayBeBrand(tokens, at, lexicon)) {
    return undefined;
  }
  // Without a list of the project's kinds, there is no telling that this is not one.
  return { code: name, isSure: lexicon.kinds.size > 0, tokenCount: 1 };
}

/** Whether the project's vocabulary has a word as a name that stays out of code spans. */
function isListedAsPlain(word: Token, lexicon: Lexicon): boolean {
  if (lexicon.plain.has(word.text)) {
    return true;
  }
  // A kind with a small first letter is a field, whose case must stay.
  const isField = lexicon.kinds.has(word.lower) && hasCodeShape(word.text);
  return lexicon.spellings.has(word.lower) && !isField;
}

function termAt(tokens: readonly Token[], at: number, lexicon: Lexicon): TermMatch | undefined {
  const token = tokens[at];
  if (token?.kind === 'quote') {
    return quotedTermAt(tokens, at, lexicon);
  }
  if (token?.kind !== 'word') {
    return undefined;
  }

  const listed = listedTermAt(tokens, at, lexicon);
  if (listed) {
    return listed;
  }
  // Most words are plain, and those are code only by a list.
  if (/^[A-Za-z][a-z]*$/.test(token.text)) {
    return undefined;
  }

  const owner = token.lower.slice(0, -2);
  if (token.lower.endsWith("'s") && lexicon.code.has(owner)) {
    return { ...sureMatch(owner), suffix: "'s" };
  }

  // A feature gate may have the name of an API kind.
  const isFeatureGate = isPascalCase(token.text) && codeNounLength(tokens, at + 1, lexicon) === 2;
  if (isListedAsPlain(token, lexicon) && !isFeatureGate) {
    return undefined;
  }

  if (hasCodeShape(token.text) || isBareFlagName(tokens, at) || isApiVersion(tokens, at)) {
    return sureMatch(token.text);
  }
  if (isPascalCase(token.text)) {
    return pascalCaseTermAt(tokens, at, lexicon);
  }
  return undefined;
}

/** The name of a program that is the sentence's last prefix, as in "kubelet: Fixed a leak". */
export function componentOf(sentence: Sentence, lexicon: Lexicon): Token | undefined {
  const { tokens, bodyStart } = sentence;
  const name = tokens[bodyStart - 2];
  if (!name || wordAt(tokens, bodyStart - 1) !== ':') {
    return undefined;
  }

  const standsAlone = tokens[bodyStart - 3]?.kind !== 'word';
  const isProgram = lexicon.code.has(withoutBackticks(name).toLowerCase());
  return standsAlone && isProgram ? name : undefined;
}

function termsInSentence(note: ParsedNote, sentence: Sentence): CodeTerm[] {
  const { tokens } = sentence;
  const keepsComponentBare = note.style.component === 'plain' || note.style.component === 'capital';
  const bareComponent = keepsComponentBare ? componentOf(sentence, note.lexicon) : undefined;

  const terms: CodeTerm[] = [];
  let nextFree = 0;
  for (const [at, token] of tokens.entries()) {
    if (at < nextFree || token === bareComponent) {
      continue;
    }
    const match = termAt(tokens, at, note.lexicon);
    if (!match) {
      continue;
    }

    const { code, isSure, tokenCount, suffix = '' } = match;
    nextFree = at + tokenCount;
    const last = tokens[nextFree - 1] ?? token;
    terms.push({ start: token.start, end: last.end - suffix.length, code, isSure });
  }
  return terms;
}

/** The bare text of a note that belongs in code spans, in text order. */
export const codeTerms = memoizeLatest((note: ParsedNote): CodeTerm[] =>
  note.sentences.flatMap((sentence) => termsInSentence(note, sentence)),
);

export function isInCodeTerm(note: ParsedNote, token: Token): boolean {
  return findCovering(codeTerms(note), token.start) !== undefined;
}

/** Whether a token is in a code span, or belongs in one. */
export function isCode(note: ParsedNote, token: Token): boolean {
  return token.kind === 'code' || isInCodeTerm(note, token);
}
