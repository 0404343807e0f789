/** Reports sentences that the release team would start with what was done: "Promoted X to Beta". */
import { extentOf } from '../../text/span';
import type { ParsedNote } from '../parse/parsed-note';
import { offerSentence, type StyleProblem } from '../problem';
import { startWithVerb } from '../wording/announcements';

export function* wordingProblems(note: ParsedNote): Iterable<StyleProblem> {
  if (!note.style.formulas || note.style.tense !== 'past') {
    return;
  }
  for (const sentence of note.sentences) {
    const rewrite = startWithVerb(note, sentence);
    if (!rewrite) {
      continue;
    }
    const fix = offerSentence(note, sentence, rewrite.edits);
    yield {
      span: extentOf(rewrite.edits),
      message: 'Start with what was done.',
      fixes: [{ ...fix, auto: rewrite.isSure }],
    };
  }
}
