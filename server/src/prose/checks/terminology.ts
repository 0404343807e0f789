import { quote } from '../../text/words';
import { auto, type Problem } from '../problem';
import type { ParsedNote } from '../reading/note';
import {
  articleForAddition,
  articleForCodeNoun,
  articleForFault,
  articleForName,
  mayLackArticle,
} from '../wording/articles';
import { placesIn } from '../wording/place';
import { respellings } from '../wording/respellings';

export function* terminologyProblems(note: ParsedNote): Iterable<Problem> {
  for (const edit of respellings(note)) {
    const title = `Write ${quote(edit.text.replaceAll('`', ''))}`;
    yield { span: edit, message: `${title}, as the project does.`, fixes: [auto(title, edit)] };
  }
  // Notes in the imperative are headlines, which do without articles.
  if (note.style.tense !== 'past') return;
  for (const place of placesIn(note)) {
    if (!mayLackArticle(place)) continue;
    const edit =
      articleForFault(place) ?? articleForName(place) ?? articleForAddition(place) ?? articleForCodeNoun(place);
    if (!edit) continue;
    const title = `Add ${quote(edit.text.trim())}`;
    yield { span: place.token, message: `An article is missing here. ${title}.`, fixes: [auto(title, edit)] };
  }
}
