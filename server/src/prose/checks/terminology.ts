/** Reports words that are not spelled the project's way, and missing articles. */
import { auto } from '../../text/fix';
import { quote } from '../../text/words';
import { cursorsIn } from '../parse/cursor';
import type { ParsedNote } from '../parse/parsed-note';
import type { StyleProblem } from '../problem';
import { missingArticle } from '../wording/articles';
import { respellings } from '../wording/respellings';

export function* terminologyProblems(note: ParsedNote): Iterable<StyleProblem> {
  for (const edit of respellings(note)) {
    const title = `Write ${quote(edit.text.replaceAll('`', ''))}`;
    yield { span: edit, message: `${title}, as the project does.`, fixes: [auto(title, edit)] };
  }

  // Notes in the imperative are headlines, which do without articles.
  if (note.style.tense !== 'past') {
    return;
  }
  for (const cursor of cursorsIn(note)) {
    const edit = missingArticle(cursor);
    if (!edit) {
      continue;
    }
    const title = `Add ${quote(edit.text.trim())}`;
    yield {
      span: cursor.token,
      message: `An article is missing here. ${title}.`,
      fixes: [auto(title, edit)],
    };
  }
}
