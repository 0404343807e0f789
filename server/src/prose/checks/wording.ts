import { findCovering, type Span } from '../../text/span';
import { auto, offerSentence, type Problem } from '../problem';
import type { ParsedNote } from '../reading/note';
import { spanOver } from '../reading/tokens';
import { recast } from '../wording/announcements';
import { PHRASES } from '../wording/phrases';
import { placesIn } from '../wording/place';

export function* wordingProblems(note: ParsedNote): Iterable<Problem> {
  if (!note.style.formulas) return;
  const recasts: Span[] = [];
  for (const sentence of note.style.tense === 'past' ? note.sentences : []) {
    const { edits = [], isSure } = recast(note, sentence) ?? {};
    const [first] = edits;
    if (!first) continue;
    const fix = offerSentence(note, sentence, edits);
    const span = spanOver(first, edits.at(-1) ?? first);
    recasts.push(span);
    yield { span, message: 'Start with what was done.', fixes: [{ ...fix, auto: isSure }] };
  }
  const found: { at: number; problem: Problem }[] = [];
  for (const { correct, message } of PHRASES.filter(({ cue }) => cue.test(note.text))) {
    placesIn(note).forEach((place, at) => {
      const edit = correct(place);
      if (!edit || findCovering(recasts, place.token.start)) return;
      const span = { start: Math.min(edit.start, place.token.start), end: Math.max(edit.end, place.token.end) };
      const fix = auto(offerSentence(note, place.sentence, [edit]).title, edit);
      found.push({ at, problem: { span, message, fixes: [fix] } });
    });
  }
  yield* found.sort((a, b) => a.at - b.at).map(({ problem }) => problem);
}
