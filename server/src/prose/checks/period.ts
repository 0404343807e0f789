import { insert, remove, replace } from '../../text/edits';
import { auto, type Problem } from '../problem';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { openingVerb } from '../tense/opening-verb';

const HAS_STOP = /[.!?…:]["'”’)\]*_]{0,4}$/;
/** After an emoji, a tag or another script's own stop, a period would be out of place. */
const TAKES_STOP = /[\p{Script=Latin}\d`"'”’)\]*_%+/,;]$/u;

/** A list of names, a link or a line such as "Docs: URL" is no sentence. */
function isProse({ tokens, body, place, passage }: Sentence): boolean {
  const words = tokens.slice(body).filter(({ kind }) => kind === 'word');
  if (place === 'first') return words.length > 0;
  if (passage.isAnnounced) return false;
  return words.length > 1 && words.some(({ lower }) => isFunctionWord(lower) || verbOf(lower) !== undefined);
}

function* missingPeriods({ sentences }: ParsedNote): Iterable<Problem> {
  for (const [index, sentence] of sentences.entries()) {
    const ending = sentence.tokens.slice(-4);
    const last = ending.at(-1);
    const text = ending.map((token) => token.text.slice(-5)).join('');
    if (!last || HAS_STOP.test(text) || !TAKES_STOP.test(text) || !isProse(sentence)) continue;
    const isComma = last.lower === ',' || last.lower === ';';
    const next = sentences[index + 1];
    const leadsIntoList = next?.passage.isItem === true && !sentence.passage.isItem;
    // Only a record of a change is surely complete. Other text may run on into a sample.
    const isEntry = sentence.passage.isItem || openingVerb(sentence.tokens, sentence.body) !== undefined;
    if (next && (isComma || leadsIntoList || isFunctionWord(last.lower) || !(isEntry || next.body > 0))) continue;
    const edit = isComma ? replace(last, '.') : insert(last.end, '.');
    yield { span: last, message: 'End the sentence with a period.', fixes: [auto('Add a period', edit)] };
  }
}

function* needlessPeriod({ sentences }: ParsedNote): Iterable<Problem> {
  const [before, last] = sentences.at(-1)?.tokens.slice(-2) ?? [];
  if (last?.lower !== '.' || before?.lower === '.') return;
  yield {
    span: last,
    message: 'Release notes here end without a period.',
    fixes: [auto('Remove the period', remove(last))],
  };
}

export function periodProblems(note: ParsedNote): Iterable<Problem> {
  const { period } = note.style;
  return period === undefined ? [] : (period ? missingPeriods : needlessPeriod)(note);
}
