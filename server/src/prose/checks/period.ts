/** Reports a missing final period, or a needless one where the house style has none. */
import { insert, remove, replace } from '../../text/edits';
import { auto } from '../../text/fix';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';
import type { StyleProblem } from '../problem';
import { openingVerb } from '../tense/opening-verb';

/** Final punctuation, perhaps inside quotation marks, brackets or emphasis. */
const HAS_STOP = /[.!?…:]["'”’)\]*_]{0,4}$/;
/**
 * What a period can follow. After an emoji, a tag or another script's own stop, it would be out of
 * place.
 */
const TAKES_STOP = /[\p{Script=Latin}\d`"'”’)\]*_%+/,;]$/u;

function lacksFinalStop({ tokens }: Sentence): boolean {
  // Only the last characters count, and a token can be very long.
  const lastTokens = tokens.slice(-4);
  const ending = lastTokens.map((token) => token.text.slice(-5)).join('');
  return !HAS_STOP.test(ending) && TAKES_STOP.test(ending);
}

/** A list of names, a link or a line such as "Docs: URL" is no sentence. */
function readsAsSentence({ tokens, bodyStart, position, passage }: Sentence): boolean {
  const words = tokens.slice(bodyStart).filter((token) => token.kind === 'word');
  if (position === 'first') {
    return words.length > 0;
  }
  if (passage.isIntroduced || words.length < 2) {
    return false;
  }
  return words.some((word) => isFunctionWord(word.lower) || verbOf(word.lower) !== undefined);
}

function isCommaOrSemicolon(token: Token): boolean {
  return token.lower === ',' || token.lower === ';';
}

/** Whether a sentence that ends with the token `last` may go on in the text after it. */
function mayRunOn(sentence: Sentence, last: Token, next: Sentence): boolean {
  if (isCommaOrSemicolon(last) || isFunctionWord(last.lower)) {
    return true;
  }
  if (sentence.passage.isItem) {
    return false;
  }
  // The sentence may introduce a list.
  if (next.passage.isItem) {
    return true;
  }

  // Only the record of a change is surely complete. Other text may run on into a sample, unless a
  // prefix follows.
  const recordsChange = openingVerb(sentence.tokens, sentence.bodyStart) !== undefined;
  return !recordsChange && next.bodyStart === 0;
}

function missingPeriods({ sentences }: ParsedNote): StyleProblem[] {
  const problems: StyleProblem[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const last = sentence.tokens.at(-1);
    if (!last || !lacksFinalStop(sentence) || !readsAsSentence(sentence)) {
      continue;
    }
    const next = sentences[index + 1];
    if (next && mayRunOn(sentence, last, next)) {
      continue;
    }

    const edit = isCommaOrSemicolon(last) ? replace(last, '.') : insert(last.end, '.');
    problems.push({
      span: last,
      message: 'End the sentence with a period.',
      fixes: [auto('Add a period', edit)],
    });
  }
  return problems;
}

/** The note's last period, unless it is part of an ellipsis. */
function needlessPeriod({ sentences }: ParsedNote): StyleProblem[] {
  const [before, last] = sentences.at(-1)?.tokens.slice(-2) ?? [];
  if (last?.lower !== '.' || before?.lower === '.') {
    return [];
  }
  const fix = auto('Remove the period', remove(last));
  return [{ span: last, message: 'Release notes here end without a period.', fixes: [fix] }];
}

export function periodProblems(note: ParsedNote): StyleProblem[] {
  if (note.style.period === undefined) {
    return [];
  }
  return note.style.period ? missingPeriods(note) : needlessPeriod(note);
}
