/** Reports sentences whose first letter is not in the house style's case. */
import { replace } from '../../text/edits';
import { findCovering } from '../../text/span';
import { capitalise, quote } from '../../text/words';
import { isInCodeTerm } from '../code/terms';
import { isChangeVerb } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { textAt, type Token } from '../parse/tokens';
import { autoIfSure, type StyleProblem } from '../problem';
import { startsPredicate } from '../tense/main-verb';
import { openingVerb, type VerbToken } from '../tense/opening-verb';
import { tenseChanges } from '../tense/rewording';
import { respellings } from '../wording/respellings';
import { introducesFault } from './commit-prefix';
import { selfReferenceLength } from './self-reference';

/** A hyphen mostly marks the name of a program, but not after one of these words. */
const BEFORE_HYPHEN = 'in|re|un|de|non|pre|auto|multi|per|cross|client|server|dual|long|read|user';
/** "gadgets", "don't" or "in-tree". */
const LOWER_CASE_WORD = new RegExp(`^(?:(?:${BEFORE_HYPHEN})-)?[a-z]+(?:'t)?$`);
/** A word without a vowel is an abbreviation, and one that ends in `ctl` is a program. */
const NOT_A_WORD = /^[^aeiouy]+$|ctl$/;

/** Whether another rule's fix replaces the sentence's first word, or puts another before it. */
function isRewordedByOtherRule(note: ParsedNote, sentence: Sentence, token: Token): boolean {
  const { bySentence, areAutomatic } = tenseChanges(note);
  const changesTense = areAutomatic && bySentence.get(sentence)?.sure[0]?.start === token.start;
  const replacesPrefix = note.style.commitPrefix === false && introducesFault(sentence);
  const isRespelled = findCovering(respellings(note), token.start) !== undefined;
  return (
    changesTense ||
    replacesPrefix ||
    isRespelled ||
    selfReferenceLength(sentence) > 0 ||
    isInCodeTerm(note, token)
  );
}

function isKnownEnglish(word: string): boolean {
  return isFunctionWord(word) || verbOf(word) !== undefined;
}

/**
 * After the first sentence, text in lower case may be a sample, an item that continues a sentence,
 * or a labelled value.
 */
function isSurelySentence(sentence: Sentence, firstWord: Token): boolean {
  if (sentence.position === 'first') {
    return true;
  }
  const followsLabel = sentence.position === 'later' && sentence.bodyStart > 0;
  return isKnownEnglish(firstWord.lower) && !sentence.passage.isIntroduced && !followsLabel;
}

function missingCapital(note: ParsedNote, sentence: Sentence): StyleProblem | undefined {
  const token = sentence.tokens[sentence.bodyStart];
  if (token?.kind !== 'word' || !LOWER_CASE_WORD.test(token.text)) {
    return undefined;
  }
  if (NOT_A_WORD.test(token.text) || note.lexicon.plain.has(token.text)) {
    return undefined;
  }
  if (!isSurelySentence(sentence, token) || isRewordedByOtherRule(note, sentence, token)) {
    return undefined;
  }

  // A lone unknown word for a subject is likely to be a program, whose name must keep its case.
  const isWholeSubject = startsPredicate(sentence.tokens, sentence.bodyStart + 1);
  const mayBeName = isWholeSubject && !isKnownEnglish(token.lower) && !token.lower.endsWith('s');
  const capitalised = capitalise(token.text);
  return {
    span: token,
    message: mayBeName
      ? 'Start with a capital letter, or put a name in backticks.'
      : 'Start with a capital letter.',
    fixes: [autoIfSure(!mayBeName, `Write ${quote(capitalised)}`, replace(token, capitalised))],
  };
}

/** "Use Case" is a name, although it starts like a sentence. */
function mayStartName(sentence: Sentence, verb: VerbToken): boolean {
  const isBeforeCapital = /^[A-Z][a-z]/.test(textAt(sentence.tokens, verb.at + 1));
  return isBeforeCapital && verb.form === 'base' && !isChangeVerb(verb.stem);
}

/** Only the note's first word is reported, and only if it is a verb or a small word. */
function needlessCapital(note: ParsedNote): StyleProblem | undefined {
  const [sentence] = note.sentences;
  const token = sentence?.tokens[sentence.bodyStart];
  if (!token || !/^[A-Z][a-z]*$/.test(token.text)) {
    return undefined;
  }
  if (token.text === 'I' || note.lexicon.plain.has(token.text)) {
    return undefined;
  }

  const verb = openingVerb(sentence.tokens, sentence.bodyStart);
  if (!verb && !isFunctionWord(token.lower)) {
    return undefined;
  }
  if (isRewordedByOtherRule(note, sentence, token)) {
    return undefined;
  }

  const isSure = !verb || !mayStartName(sentence, verb);
  return {
    span: token,
    message: 'Release notes here start in lower case.',
    fixes: [autoIfSure(isSure, `Write ${quote(token.lower)}`, replace(token, token.lower))],
  };
}

export function* capitalProblems(note: ParsedNote): Iterable<StyleProblem> {
  if (note.style.capital === true) {
    for (const sentence of note.sentences) {
      const problem = missingCapital(note, sentence);
      if (problem) {
        yield problem;
      }
    }
  } else if (note.style.capital === false) {
    const problem = needlessCapital(note);
    if (problem) {
      yield problem;
    }
  }
}
