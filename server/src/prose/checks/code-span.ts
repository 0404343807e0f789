/** Reports flags, commands and other names that are not in backticks. */
import { replace } from '../../text/edits';
import { quote } from '../../text/words';
import { codeTerms } from '../code/terms';
import type { ParsedNote } from '../parse/parsed-note';
import { autoIfSure, type StyleProblem } from '../problem';

export function* codeSpanProblems(note: ParsedNote): Iterable<StyleProblem> {
  if (note.hasStrayBacktick) {
    return;
  }
  for (const term of codeTerms(note)) {
    const name = quote(term.code);
    const edit = replace(term, `\`${term.code}\``);
    yield {
      span: term,
      message: term.isSure
        ? `Put ${name} in backticks.`
        : `If ${name} is code, put it in backticks.`,
      fixes: [autoIfSure(term.isSure, 'Put it in backticks', edit)],
    };
  }
}
