import { replace } from '../../text/edits';
import { findCovering } from '../../text/span';
import { capitalise, quote } from '../../text/words';
import { auto, offer, type Problem } from '../problem';
import { isInCodeTerm } from '../code/terms';
import { introducesFault } from './commit-prefix';
import { isChangeVerb } from '../english/verb-lists';
import { openingVerb } from '../tense/opening-verb';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';
import { selfReferenceLength } from './self-reference';
import { tenseChanges } from '../tense/rewording';
import { startsPredicate } from '../tense/main-verb';
import { respellings } from '../wording/respellings';

/** A hyphen mostly marks the name of a program, but not after these. */
const WORD = /^(?:(?:in|re|un|de|non|pre|auto|multi|per|cross|client|server|dual|long|read|user)-)?[a-z]+(?:'t)?$/;

/** Whether another rule's fix replaces the word, or puts another before it. */
const isReworded = (note: ParsedNote, sentence: Sentence, token: Token): boolean =>
  (tenseChanges(note).get(sentence)?.isAuto === true &&
    tenseChanges(note).get(sentence)?.sure[0]?.start === token.start) ||
  selfReferenceLength(sentence) > 0 ||
  (note.style.commitPrefix === false && introducesFault(sentence)) ||
  isInCodeTerm(note, token) ||
  findCovering(respellings(note), token.start) !== undefined;

function* missingCapitals(note: ParsedNote): Iterable<Problem> {
  for (const sentence of note.sentences) {
    const { tokens, body, place, passage } = sentence;
    const token = tokens[body];
    if (token?.kind !== 'word' || !WORD.test(token.text) || note.lexicon.plain.has(token.text)) continue;
    const isEnglish = isFunctionWord(token.lower) || verbOf(token.lower) !== undefined;
    if (place !== 'first' && (!isEnglish || passage.isAnnounced || (place === 'later' && body > 0))) continue;
    // Without a vowel it is an abbreviation, and with `ctl` a program.
    if (/^[^aeiouy]+$|ctl$/.test(token.text) || isReworded(note, sentence, token)) continue;
    // A lone unknown word for a subject is likely to be a program, whose name must keep its case.
    const mayBeName = !isEnglish && !token.lower.endsWith('s') && startsPredicate(tokens, body + 1);
    const title = `Write ${quote(capitalise(token.text))}`;
    yield {
      span: token,
      message: mayBeName ? 'Start with a capital letter, or put a name in backticks.' : 'Start with a capital letter.',
      fixes: [(mayBeName ? offer : auto)(title, replace(token, capitalise(token.text)))],
    };
  }
}

/** Only the note's first word, and only one that is surely no name. */
function* needlessCapital(note: ParsedNote): Iterable<Problem> {
  const [sentence] = note.sentences;
  const token = sentence?.tokens[sentence.body];
  if (!token || !/^[A-Z][a-z]*$/.test(token.text) || token.text === 'I' || note.lexicon.plain.has(token.text)) return;
  const verb = openingVerb(sentence.tokens, sentence.body);
  if (!(verb ?? isFunctionWord(token.lower)) || isReworded(note, sentence, token)) return;
  // "Cloud Run" and "Use Case" are names, although each starts like a sentence.
  const mayBeName =
    verb?.form === 'base' && !isChangeVerb(verb.stem) && /^[A-Z][a-z]/.test(sentence.tokens[verb.at + 1]?.text ?? '');
  const fix = (mayBeName ? offer : auto)(`Write ${quote(token.lower)}`, replace(token, token.lower));
  yield { span: token, message: 'Release notes here start in lower case.', fixes: [fix] };
}

export function capitalProblems(note: ParsedNote): Iterable<Problem> {
  const { capital } = note.style;
  return capital === undefined ? [] : (capital ? missingCapitals : needlessCapital)(note);
}
