import { wordList } from '../../text/lazy';
import type { Span } from '../../text/span';
import { verbOf } from '../english/verbs';
import { isFault, isFunctionWord } from '../english/word-classes';
import type { HouseStyle, StyleGuide } from '../style';
import { lexiconOf, type Lexicon } from './lexicon';
import { passagesOf, sentencesOf, type Sentence } from './sentences';
import { maskNonProse, type Token } from './tokens';

/**
 * Small words and changelog verbs of other languages in Latin letters. Language detectors need more than a note's few
 * words, and published stop lists hold programmers' words such as "pod", "net" and "os".
 */
const isForeignWord = wordList(`der die das dem den ein eine einen einem einer und oder nicht mit von vom zum zur zu auf
  aus bei beim im ist sind wird werden wurde wurden jetzt nun neue neuen neuer neues fuer kann wenn nach behoben entfernt
  le la les des du une un et ou pour dans avec sur est sont pas aux au qui que lors nouveau nouveaux nouvelle ajout de
  el los las del una por para con en al se cuando nuevo nuevos nueva nuevas ahora y sin
  da dos na nos nas em um uma ao ou sem novo novos nova agora foi
  il lo gli di della delle dei degli nel nella che sono nuovo nuovi nuova
  het een voor van niet bij naar wordt zijn nieuwe toegevoegd och att av till inte nya og af til ikke nye
  dla nie jest przy oraz na w z ze pro je ve bir ile icin ja ei yang dan untuk pada dengan dari tidak saat baru`);

/** Scripts without blanks have about two characters to a word. */
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}/g;
/** A letter that English lacks. The signs for times, division and micro are none. */
const FOREIGN_LETTER = /[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u03bb\u03bd-\u1fff\uac00-\ud7af]/;
const ENGLISH_ENDING = /[a-z]{2}(?:ed|ings?|tions?|ments?|ity|ness|ous|ble)$/;
/** English has more than one telling word in so many different plain ones. */
const SPARSEST = 4;

const isEnglishWord = (word: string): boolean =>
  isFunctionWord(word) || isFault(word) || ENGLISH_ENDING.test(word) || verbOf(word) !== undefined;

const isPlain = ({ text }: Token): boolean => /^[A-Za-z][a-z]*$/.test(text);

/** How many words of another language a token stands for. */
function foreignness(token: Token): number {
  const { kind, text, lower } = token;
  if (kind === 'code' || kind === 'quote' || kind === 'mark') return 0;
  if (text === lower && isForeignWord(lower)) return Number(!isEnglishWord(lower));
  // A capital marks a name, as in "Thanks to Zoë".
  return text.match(UNSPACED)?.length ?? Number(kind === 'word' && FOREIGN_LETTER.test(text) && !/^[A-Z]/.test(text));
}

/** `unknown` is text that shows too little of any language, such as a list of names. */
function languageOf(sentences: readonly Sentence[]): 'english' | 'foreign' | 'unknown' {
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  const foreign = tokens.reduce((sum, token) => sum + foreignness(token), 0);
  const words = tokens.filter((token) => token.kind === 'word' && isPlain(token));
  const different = new Set(words.filter(({ text, lower }) => text === lower).map(({ lower }) => lower));
  const english = words.filter(({ lower }) => isEnglishWord(lower)).length;
  if (english >= Math.max(SPARSEST * foreign + 1, different.size / SPARSEST)) return 'english';
  // Other languages borrow "fix", "bug" and "update", so one of their own words outweighs two of those.
  return foreign > 0 && 2 * foreign >= english ? 'foreign' : 'unknown';
}

const isForeign = (sentence: Sentence): boolean =>
  sentence.tokens.some((token) => foreignness(token) > 0) && languageOf([sentence]) === 'foreign';

/** A release note, read once for all the checks. */
export interface ParsedNote {
  text: string;
  /** Those that are in English. */
  sentences: Sentence[];
  style: HouseStyle;
  lexicon: Lexicon;
  /** Without a sign that the note is in English, no fix is automatic. */
  isSurelyEnglish: boolean;
  /** A backtick without a partner would pair up with any that a fix adds. */
  hasStrayBacktick: boolean;
}

export function parseNote(text: string, { style, vocabulary }: StyleGuide, reserved: readonly Span[]): ParsedNote {
  const masked = maskNonProse(text, reserved);
  const all = sentencesOf(passagesOf({ text, masked }));
  const language = languageOf(all);
  return {
    text,
    sentences: language === 'foreign' ? [] : all.filter((sentence) => !isForeign(sentence)),
    style,
    lexicon: lexiconOf(vocabulary),
    isSurelyEnglish: language === 'english',
    hasStrayBacktick: masked.includes('`'),
  };
}
