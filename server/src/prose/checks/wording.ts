import type { ParsedNote } from '../parse/parsed-note';
import { spanOver } from '../parse/tokens';
import { offerSentence, type Problem } from '../problem';
import { recast } from '../wording/announcements';

export function* wordingProblems(note: ParsedNote): Iterable<Problem> {
  if (!note.style.formulas || note.style.tense !== 'past') return;
  for (const sentence of note.sentences) {
    const { edits = [], isSure } = recast(note, sentence) ?? {};
    const [first] = edits;
    if (!first) continue;
    const fix = offerSentence(note, sentence, edits);
    const span = spanOver(first, edits.at(-1) ?? first);
    yield { span, message: 'Start with what was done.', fixes: [{ ...fix, auto: isSure }] };
  }
}
