import { findCategory } from '../../profile/note-form';
import { extentOf, spanAt, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { absence, foundAt, noteChecker, rawLines, refusal, refusing } from './raw-notes';

const CATEGORY_HEADING = /^[#>*_ ]{0,12}change ?log ?category/i;
const ENTRY_HEADING = /^[#>*_ ]{0,12}change ?log ?entry/i;
const BULLET = /^[-*\s]*/;
/** Any character but markup and the template's `...`. */
const REAL_TEXT = /[^#>*_.\s-]/;

/** The lines below a heading, up to the next blank one. One blank line may come first. */
function paragraphUnder(body: string, lines: readonly Span[], heading: RegExp): Span[] {
  const isBlank = (line: Span | undefined): boolean => !line || textOf(body, line).trim() === '';
  const headingIndex = lines.findIndex((line) => heading.test(textOf(body, line)));
  if (headingIndex < 0) {
    return [];
  }

  const below = lines.slice(headingIndex + 1);
  if (isBlank(below[0])) {
    below.shift();
  }
  const end = below.findIndex(isBlank);
  return end < 0 ? below : below.slice(0, end);
}

export const clickhouseCheck = noteChecker("ClickHouse's description check", {
  read(body, { categories }) {
    const lines = rawLines(body);
    const [categoryLine, secondLine] = paragraphUnder(body, lines, CATEGORY_HEADING);
    if (!categoryLine) {
      return refusing(absence('category under "Changelog category"'));
    }
    if (secondLine) {
      return refusing(refusal(secondLine, 'there is more than one category', 'Leave one.'));
    }

    const written = textOf(body, categoryLine).replace(BULLET, '').trimEnd();
    const category = findCategory(categories, written);
    if (!category) {
      const cause = `${quote(written)} is not a category`;
      return refusing(refusal(categoryLine, cause, 'Pick one from the template.'));
    }

    const paragraph = paragraphUnder(body, lines, ENTRY_HEADING);
    const span = paragraph.length > 0 ? extentOf(paragraph) : spanAt(categoryLine.end);
    const entry = foundAt(body, span, [written], category.none);
    if (entry.isNone || REAL_TEXT.test(entry.text)) {
      return { found: [entry], refusals: [] };
    }
    return refusing(absence('paragraph under "Changelog entry"'));
  },
});
