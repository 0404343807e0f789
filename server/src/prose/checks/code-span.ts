import { replace } from '../../text/edits';
import { quote } from '../../text/words';
import { auto, offer, type Problem } from '../problem';
import { codeTerms } from '../code/terms';
import type { ParsedNote } from '../parse/parsed-note';

export function* codeSpanProblems(note: ParsedNote): Iterable<Problem> {
  if (note.hasStrayBacktick) return;
  for (const term of codeTerms(note)) {
    const { code, isSure } = term;
    yield {
      span: term,
      message: isSure ? `Put ${quote(code)} in backticks.` : `If ${quote(code)} is code, put it in backticks.`,
      fixes: [(isSure ? auto : offer)('Put it in backticks', replace(term, `\`${code}\``))],
    };
  }
}
