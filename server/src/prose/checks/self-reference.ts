import { remove, replace } from '../../text/edits';
import { isChangeVerb, opensRecord } from '../english/verb-lists';
import { isAdverb, isFunctionWord } from '../english/word-classes';
import { auto, offerSentence, type Fix, type Problem } from '../problem';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { phraseAt, spanOver, type Token } from '../parse/tokens';
import { leavesEntryBehind, tellsState } from '../tense/openers';
import { verbAt } from '../tense/opening-verb';
import { asOpening, inHouseTense } from '../tense/rewording';

const MESSAGE = 'Readers of the changelog see neither the pull request nor its author. Say what changed.';

/** How many words at `at` speak of the pull request or its author, or 0. */
function mentionLength(tokens: readonly Token[], at: number): number {
  const { text = '', lower = '' } = tokens[at] ?? {};
  if (/^(?:[Ww]e|I)(?:['’](?:ve|re|m|ll))?$/.test(text)) {
    // "I" is also a numeral, as in "phase I of".
    return text !== 'I' || at === 0 || isFunctionWord(tokens[at - 1]?.lower) || tokens[at - 1]?.kind === 'mark' ? 1 : 0;
  }
  if (lower !== 'this') return 0;
  if (phraseAt(tokens, at, 3) === 'this pull request') return 3;
  return /^this (?:pr|commit)$/.test(phraseAt(tokens, at, 2) ?? '') ? 2 : 0;
}

/** How many words the sentence's subject has, if it is the pull request or its author. */
export function selfReferenceLength({ tokens, body, place }: Sentence): number {
  const length = mentionLength(tokens, body);
  // Later on, "this change" has something to point at.
  if (length > 0 || place !== 'first' || tokens[body]?.lower !== 'this') return length;
  if (/^(?:change|patch|fix|update)$/.test(tokens[body + 1]?.lower ?? '')) return 2;
  const verb = verbAt(tokens, body + 1);
  return verb?.form === 'third' && (verb.odds === 'sure' || isChangeVerb(verb.stem)) ? 1 : 0;
}

/** The fix that makes "This PR adds X" into "Added X", if the sentence survives it. */
function withoutSubject(note: ParsedNote, sentence: Sentence, length: number): Fix | undefined {
  const { tokens, body, place } = sentence;
  const verb = verbAt(tokens, body + length);
  const subject = tokens[body];
  if (!subject || !verb?.token.afterBlank || verb.form === 'gerund' || tellsState(sentence, verb)) return undefined;
  const isAuthor = subject.lower !== 'this';
  // "We use X" and a later "This PR allows X" tell how things are, which the past tense would deny.
  if (!isChangeVerb(verb.stem) && (place !== 'first' || (isAuthor && verb.form !== 'past'))) return undefined;
  if ((!isAuthor && verb.form === 'base') || !/^[\p{L}`-]/u.test(tokens[verb.at + 1]?.text ?? '')) return undefined;
  const { tense } = note.style;
  const { sure = [], doubtful = [], mayMislead } = tense ? inHouseTense(note, sentence, verb, subject) : {};
  const isReplaced = sure[0]?.start === verb.token.start;
  const opening = isReplaced ? [] : [replace(verb.token, asOpening(note, verb.token.lower, subject))];
  const edits = [remove({ start: subject.start, end: verb.token.start }), ...opening, ...sure];
  // Without its subject, an imperative after a warning would be an order.
  const keepsSense = tense === 'past' ? !mayMislead : tense === 'imperative' && !sentence.isAfterWarning;
  const isSure = keepsSense && opensRecord(verb.stem) && doubtful.length === 0 && !leavesEntryBehind(note);
  return isSure ? auto('Start with the verb', ...edits) : offerSentence(note, sentence, edits);
}

export function* selfReferenceProblems(note: ParsedNote): Iterable<Problem> {
  for (const sentence of note.sentences) {
    const { tokens, body } = sentence;
    for (const [at, token] of tokens.entries()) {
      const length = at === body ? selfReferenceLength(sentence) : mentionLength(tokens, at);
      if (length === 0) continue;
      const verb = verbAt(tokens, at + length + Number(isAdverb(tokens[at + length]?.lower)));
      // "This change requires a restart" is about the change, and holds neither of the release nor in the past.
      const isAboutChange = token.lower === 'this' && verb !== undefined && tellsState(sentence, verb);
      if (isAboutChange && mentionLength(tokens, at) === 0) continue;
      const fix = at === body ? withoutSubject(note, sentence, length) : undefined;
      const span = spanOver(token, fix?.edits.at(-1) ?? tokens[at + length - 1] ?? token);
      const asRelease = (): Fix =>
        offerSentence(note, sentence, [replace(span, `${token.text} ${isAboutChange ? 'change' : 'release'}`)]);
      yield { span, message: MESSAGE, fixes: fix ? [fix] : length > 1 ? [asRelease()] : [] };
    }
  }
}
