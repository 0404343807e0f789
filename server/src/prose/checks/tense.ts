import { quote } from '../../text/words';
import { auto, offerSentence, type Problem } from '../problem';
import type { ParsedNote } from '../parse/parsed-note';
import { spanOver } from '../parse/tokens';
import { tenseChanges } from '../tense/rewording';

export function* tenseProblems(note: ParsedNote): Iterable<Problem> {
  const rule = `Release notes here use the ${note.style.tense === 'past' ? 'past tense' : 'imperative'}.`;
  for (const [sentence, { sure, doubtful, isAuto }] of tenseChanges(note)) {
    const [first] = sure;
    if (!first) continue;
    const all = [...sure, ...doubtful].sort((a, b) => a.start - b.start);
    const choices = doubtful.length > 0 ? [all, sure] : [sure];
    const word = quote(first.text);
    yield {
      span: spanOver(first, sure.at(-1) ?? first),
      message: isAuto ? `${rule} Write ${word}.` : `${rule} If this says what changed, write ${word}.`,
      fixes: isAuto ? [auto(`Write ${word}`, ...sure)] : choices.map((edits) => offerSentence(note, sentence, edits)),
    };
  }
}
