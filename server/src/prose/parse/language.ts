/**
 * Tells English from other languages by counting telltale words. Language detectors need more than
 * a note's few words, and published stop lists hold programmers' words such as "pod", "net" and
 * "os".
 */
import { wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import { isFault, isFunctionWord } from '../english/word-classes';
import type { Sentence } from './sentences';
import { isInLowerCase, type Token } from './tokens';

/** Small words and changelog verbs of other languages in Latin letters. */
const isForeignWord = wordList(`
  der die das dem den ein eine einen einem einer und oder nicht mit von vom zum zur zu auf
  aus bei beim im ist sind wird werden wurde wurden jetzt nun neue neuen neuer neues fuer kann
  wenn nach behoben entfernt
  le la les des du une un et ou pour dans avec sur est sont pas aux au qui que lors nouveau
  nouveaux nouvelle ajout de
  el los las del una por para con en al se cuando nuevo nuevos nueva nuevas ahora y sin
  da dos na nos nas em um uma ao ou sem novo novos nova agora foi
  il lo gli di della delle dei degli nel nella che sono nuovo nuovi nuova
  het een voor van niet bij naar wordt zijn nieuwe toegevoegd
  och att av till inte nya og af til ikke nye
  dla nie jest przy oraz na w z ze pro je ve bir ile icin ja ei
  yang dan untuk pada dengan dari tidak saat baru`);

/** Thai, Japanese and Chinese have no blanks, and about two characters to a word. */
const UNSPACED_WORD = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}/g;
/** A letter that English lacks. The signs for times, division and micro are left out. */
const FOREIGN_LETTER = /[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u03bb\u03bd-\u1fff\uac00-\ud7af]/;
const ENGLISH_ENDING = /[a-z]{2}(?:ed|ings?|tions?|ments?|ity|ness|ous|ble)$/;
/** A word that is no acronym and no name in code: "gadget" or "Gadget". */
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;

/** English text has more than this many English words for each foreign one. */
const ENGLISH_PER_FOREIGN_WORD = 4;
/** In English text, at least one in this many different words is known to be English. */
const WORDS_PER_ENGLISH_WORD = 4;
/**
 * Other languages borrow "fix", "bug" and "update", so one of their own words outweighs two of
 * those.
 */
const WEIGHT_OF_FOREIGN_WORD = 2;

function isEnglishWord(word: string): boolean {
  return (
    isFunctionWord(word) || isFault(word) || ENGLISH_ENDING.test(word) || verbOf(word) !== undefined
  );
}

/** How many words of another language a token stands for. */
function foreignWordCount(token: Token): number {
  if (token.kind === 'code' || token.kind === 'quote' || token.kind === 'mark') {
    return 0;
  }
  if (isInLowerCase(token) && isForeignWord(token.lower)) {
    return isEnglishWord(token.lower) ? 0 : 1;
  }

  const unspacedWords = token.text.match(UNSPACED_WORD);
  if (unspacedWords) {
    return unspacedWords.length;
  }

  // A capital marks a name, as in "Thanks to Zoë".
  const isForeign =
    token.kind === 'word' && FOREIGN_LETTER.test(token.text) && !/^[A-Z]/.test(token.text);
  return isForeign ? 1 : 0;
}

/** The language is `unknown` if the text shows too little of any, as a list of names does. */
export function languageOf(sentences: readonly Sentence[]): 'english' | 'foreign' | 'unknown' {
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  let foreignCount = 0;
  for (const token of tokens) {
    foreignCount += foreignWordCount(token);
  }

  const words = tokens.filter((token) => token.kind === 'word' && PLAIN_WORD.test(token.text));
  const englishCount = words.filter((word) => isEnglishWord(word.lower)).length;
  const differentWords = new Set(words.filter(isInLowerCase).map((word) => word.lower));

  const outnumbersForeign = englishCount > ENGLISH_PER_FOREIGN_WORD * foreignCount;
  const isDenseEnough = englishCount * WORDS_PER_ENGLISH_WORD >= differentWords.size;
  if (outnumbersForeign && isDenseEnough) {
    return 'english';
  }
  if (foreignCount > 0 && WEIGHT_OF_FOREIGN_WORD * foreignCount >= englishCount) {
    return 'foreign';
  }
  return 'unknown';
}

export function isForeignSentence(sentence: Sentence): boolean {
  const hasForeignWord = sentence.tokens.some((token) => foreignWordCount(token) > 0);
  return hasForeignWord && languageOf([sentence]) === 'foreign';
}
