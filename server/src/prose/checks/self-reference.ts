/** Reports notes that speak of "this PR", "I" or "we". */
import { remove, replace } from '../../text/edits';
import { auto, type Fix } from '../../text/fix';
import { wordList } from '../../text/lazy';
import { isChangeVerb, opensRecord } from '../english/verb-lists';
import { isAdverb, isFunctionWord } from '../english/word-classes';
import { cursorsIn, type TokenCursor } from '../parse/cursor';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { phraseAt, spanOver, textAt, wordAt, type Token } from '../parse/tokens';
import { offerSentence, type StyleProblem } from '../problem';
import { describesState, wouldMixTenses } from '../tense/openers';
import { verbAt, type VerbToken } from '../tense/opening-verb';
import { asFirstWord, inHouseTense, type Rewording } from '../tense/rewording';

const MESSAGE =
  'Readers of the changelog see neither the pull request nor its author. Say what changed.';

/** "We", "I" or "we've". */
const FIRST_PERSON = /^(?:[Ww]e|I)(?:['’](?:ve|re|m|ll))?$/;
const NO_REWORDING: Rewording = { sure: [], doubtful: [] };

const isWordForChange = wordList('change patch fix update');

function mentionsAuthor(tokens: readonly Token[], at: number): boolean {
  const text = textAt(tokens, at);
  if (text !== 'I') {
    return FIRST_PERSON.test(text);
  }
  // After a noun, "I" is a numeral, as in "phase I".
  const before = tokens[at - 1];
  return !before || before.kind === 'mark' || isFunctionWord(before.lower);
}

/**
 * How many words at `at` speak of the pull request or its author, wherever they stand. It is 0 if
 * none do.
 */
function mentionLength(tokens: readonly Token[], at: number): number {
  if (mentionsAuthor(tokens, at)) {
    return 1;
  }
  if (wordAt(tokens, at) !== 'this') {
    return 0;
  }
  if (phraseAt(tokens, at, 3) === 'this pull request') {
    return 3;
  }
  const twoWords = phraseAt(tokens, at, 2);
  return twoWords === 'this pr' || twoWords === 'this commit' ? 2 : 0;
}

/**
 * How many words the sentence's subject has, if it is the pull request or its author. Otherwise it
 * is 0.
 */
export function selfReferenceLength({ tokens, bodyStart, position }: Sentence): number {
  const length = mentionLength(tokens, bodyStart);
  if (length > 0) {
    return length;
  }

  // Only at the start of a note do "This change" and "This adds" have nothing else to point at.
  if (position !== 'first' || wordAt(tokens, bodyStart) !== 'this') {
    return 0;
  }
  if (isWordForChange(wordAt(tokens, bodyStart + 1))) {
    return 2;
  }
  const verb = verbAt(tokens, bodyStart + 1);
  const isBeforeVerb = verb?.form === 'third' && (verb.odds === 'sure' || isChangeVerb(verb.stem));
  return isBeforeVerb ? 1 : 0;
}

/** Whether the verb after the subject records a change, and so can start the sentence by itself. */
function canStartSentence(sentence: Sentence, subject: Token, verb: VerbToken): boolean {
  if (!verb.token.afterBlank || verb.form === 'gerund' || describesState(sentence, verb)) {
    return false;
  }
  const hasObject = /^[\p{L}`-]/u.test(textAt(sentence.tokens, verb.at + 1));
  const isAuthor = subject.lower !== 'this';
  // In "This PR fix…" the word may be a noun.
  if (!hasObject || (!isAuthor && verb.form === 'base')) {
    return false;
  }
  if (isChangeVerb(verb.stem)) {
    return true;
  }

  // "We use X" and a later "This PR allows X" tell how things are, which the past tense would deny.
  return sentence.position === 'first' && (!isAuthor || verb.form === 'past');
}

function keepsMeaning(note: ParsedNote, sentence: Sentence, rewording: Rewording): boolean {
  if (note.style.tense === 'past') {
    return !rewording.mayMislead;
  }
  // Without its subject, an imperative after a warning would be an order.
  return note.style.tense === 'imperative' && !sentence.isAfterWarning;
}

/**
 * The fix that makes "This PR adds X" into "Added X". The cursor is on the subject, which has
 * `length` words.
 */
function removeSubject(
  { note, sentence, token: subject, at }: TokenCursor,
  length: number,
): Fix | undefined {
  const verb = verbAt(sentence.tokens, at + length);
  if (!verb || !canStartSentence(sentence, subject, verb)) {
    return undefined;
  }

  const rewording = note.style.tense ? inHouseTense(note, sentence, verb, subject) : NO_REWORDING;
  const edits = [remove({ start: subject.start, end: verb.token.start })];
  // A verb that keeps its tense still needs the case of a first word.
  const rewordsVerb = rewording.sure[0]?.start === verb.token.start;
  if (!rewordsVerb) {
    edits.push(replace(verb.token, asFirstWord(note, verb.token.lower, subject)));
  }
  edits.push(...rewording.sure);

  const isComplete = rewording.doubtful.length === 0 && !wouldMixTenses(note);
  if (isComplete && opensRecord(verb.stem) && keepsMeaning(note, sentence, rewording)) {
    return auto('Start with the verb', ...edits);
  }
  return offerSentence(note, sentence, edits);
}

/** Whether the words at the cursor go on to say how the change is: "This PR requires a restart". */
function isAboutChange({ sentence, token, at }: TokenCursor, length: number): boolean {
  const next = at + length;
  const verb = verbAt(sentence.tokens, isAdverb(wordAt(sentence.tokens, next)) ? next + 1 : next);
  return token.lower === 'this' && verb !== undefined && describesState(sentence, verb);
}

function selfReferenceAt(cursor: TokenCursor): StyleProblem | undefined {
  const { note, sentence, token, at } = cursor;
  const isSubject = at === sentence.bodyStart;
  const length = isSubject ? selfReferenceLength(sentence) : mentionLength(sentence.tokens, at);
  if (length === 0) {
    return undefined;
  }

  // "This change requires a restart" is right as it stands.
  const describesChange = isAboutChange(cursor, length);
  if (describesChange && mentionLength(sentence.tokens, at) === 0) {
    return undefined;
  }

  const removal = isSubject ? removeSubject(cursor, length) : undefined;
  if (removal) {
    return {
      span: spanOver(token, removal.edits.at(-1) ?? token),
      message: MESSAGE,
      fixes: [removal],
    };
  }

  // No other words can stand in for a lone "we" or "this".
  const span = spanOver(token, sentence.tokens[at + length - 1] ?? token);
  if (length === 1) {
    return { span, message: MESSAGE, fixes: [] };
  }

  const noun = describesChange ? 'change' : 'release';
  const fix = offerSentence(note, sentence, [replace(span, `${token.text} ${noun}`)]);
  return { span, message: MESSAGE, fixes: [fix] };
}

export function* selfReferenceProblems(note: ParsedNote): Iterable<StyleProblem> {
  for (const cursor of cursorsIn(note)) {
    const problem = selfReferenceAt(cursor);
    if (problem) {
      yield problem;
    }
  }
}
