/** Reports sentences that are not in the house style's tense. */
import { auto, type Fix } from '../../text/fix';
import { extentOf } from '../../text/span';
import { quote } from '../../text/words';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { offerSentence, type StyleProblem } from '../problem';
import { tenseChanges, type Rewording } from '../tense/rewording';

/** One offer for each reading of the sentence: with its doubtful verbs changed too, and without. */
function offersFor(note: ParsedNote, sentence: Sentence, { sure, doubtful }: Rewording): Fix[] {
  const onlySure = offerSentence(note, sentence, sure);
  if (doubtful.length === 0) {
    return [onlySure];
  }
  const all = [...sure, ...doubtful].sort((a, b) => a.start - b.start);
  return [offerSentence(note, sentence, all), onlySure];
}

export function* tenseProblems(note: ParsedNote): Iterable<StyleProblem> {
  const tense = note.style.tense === 'past' ? 'past tense' : 'imperative';
  const rule = `Release notes here use the ${tense}.`;
  const { bySentence, areAutomatic } = tenseChanges(note);

  for (const [sentence, rewording] of bySentence) {
    const span = extentOf(rewording.sure);
    const word = quote(rewording.sure[0]?.text ?? '');
    if (areAutomatic) {
      yield {
        span,
        message: `${rule} Write ${word}.`,
        fixes: [auto(`Write ${word}`, ...rewording.sure)],
      };
    } else {
      const message = `${rule} If this says what changed, write ${word}.`;
      yield { span, message, fixes: offersFor(note, sentence, rewording) };
    }
  }
}
