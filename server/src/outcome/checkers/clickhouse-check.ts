import { findCategory } from '../../profile/note-form';
import { textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { absence, foundAt, noteChecker, rawLines, refusal, refusing } from './raw-notes';

/** The lines from a heading, or from one blank line below it, up to the next blank one. */
function linesUnder(body: string, lines: readonly Span[], heading: RegExp): Span[] {
  const isBlank = (line: Span | undefined): boolean => !line || textOf(body, line).trim() === '';
  const at = lines.findIndex((line) => heading.test(textOf(body, line)));
  if (at < 0) return [];
  const below = lines.slice(at + (isBlank(lines[at + 1]) ? 2 : 1));
  const end = below.findIndex(isBlank);
  return end < 0 ? below : below.slice(0, end);
}

export const clickhouseCheck = noteChecker("ClickHouse's description check", {
  read(body, { categories }) {
    const lines = rawLines(body);
    const [line, another] = linesUnder(body, lines, /^[#>*_ ]{0,12}change ?log ?category/i);
    if (!line) return refusing(absence('category under "Changelog category"'));
    if (another) return refusing(refusal(another, 'there is more than one category', 'Leave one.'));
    const written = textOf(body, line)
      .replace(/^[-*\s]*/, '')
      .trimEnd();
    const category = findCategory(categories, written);
    if (!category) return refusing(refusal(line, `${quote(written)} is not a category`, 'Pick one from the template.'));
    const paragraph = linesUnder(body, lines, /^[#>*_ ]{0,12}change ?log ?entry/i);
    const span = { start: paragraph[0]?.start ?? line.end, end: paragraph.at(-1)?.end ?? line.end };
    const entry = foundAt(body, span, [written], category.none);
    return entry.isNone || /[^#>*_.\s-]/.test(entry.text)
      ? { found: [entry], refusals: [] }
      : refusing(absence('paragraph under "Changelog entry"'));
  },
});
