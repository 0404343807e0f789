/**
 * The style rules in a note file. In reStructuredText they leave its markup alone, and add none of
 * Markdown's.
 */
import type { FileNote } from '../../note-files/store';
import { problemsIn, type ProseProblem } from '../../prose/index';
import type { StyleGuide } from '../../prose/style';
import { replace, type Edit } from '../../text/edits';
import type { Fix } from '../../text/fix';
import { matchesOf, matchSpan, textOf } from '../../text/span';
import { styleRules, type StyledNote } from '../style/index';
import type { NoteDocument } from './subject';

const RST_MARKUP = new RegExp(
  [
    // ``a literal``
    '``[^`]{1,500}``',
    // :func:`name`, `a link <url>`_ and `interpreted text`
    '(?::[\\w:+-]{1,40}:)?`[^`]{1,500}`_{0,2}',
    // |substitution| and reference_
    String.raw`\|[\w -]{1,60}\||\b[a-z\d][\w.-]{0,60}_\b`,
  ].join('|'),
  'gi',
);
/** The start of a directive, a literal block or an indented block. What follows may be code. */
const RST_BLOCK = /^[ \t]{0,40}\.\. |::[ \t]{0,40}\r?$|(?<=\n\r?\n)[ \t]+\S/m;

/** Adapts fixes to reStructuredText, which has two backticks on each side of code. */
function fixesInRst(text: string, fixes: readonly Fix[]): Fix[] {
  const rewritesMarkup = ({ edits }: Fix): boolean =>
    edits.some((edit) => textOf(text, edit).includes('`'));
  const doubleBackticks = (edit: Edit): Edit => replace(edit, edit.text.replaceAll('`', '``'));
  return fixes
    .filter((fix) => !rewritesMarkup(fix))
    .map((fix) => ({ ...fix, edits: fix.edits.map(doubleBackticks) }));
}

function problemsInRst(text: string, guide: StyleGuide): ProseProblem[] {
  const blockStart = text.search(RST_BLOCK);
  const hasBlock = blockStart >= 0;
  const prose = hasBlock ? text.slice(0, blockStart).trimEnd() : text;
  const markup = matchesOf(RST_MARKUP, prose).map((match) => matchSpan(match));

  // A sentence that leads into a block needs no period.
  const leadsIntoBlock = ({ topic, span }: ProseProblem): boolean =>
    hasBlock && topic === 'period' && span.end >= prose.length;
  return problemsIn(prose, guide, markup)
    .filter((problem) => !leadsIntoBlock(problem))
    .map((problem) => ({ ...problem, fixes: fixesInRst(text, problem.fixes) }));
}

/**
 * Each fix in YAML writes the text anew, so without a limit a huge text would take quadratic time.
 */
const MOST_STYLE_FIXES = 100;

function noteToStyle({ store, profile }: NoteDocument, { text, place }: FileNote): StyledNote {
  const problems =
    store.markup === 'rst' ? problemsInRst(text, profile) : problemsIn(text, profile);
  const fixable = new Set(problems.slice(0, MOST_STYLE_FIXES));
  const fixesInFile = (problem: ProseProblem): Fix[] => {
    if (!fixable.has(problem)) {
      return [];
    }
    return problem.fixes.map((fix) => ({ ...fix, edits: place.rewrite(fix.edits) }));
  };
  return {
    problems,
    place: (problem) => ({
      span: place.locate(problem.span),
      message: problem.message,
      fixes: () => fixesInFile(problem),
    }),
  };
}

/**
 * The style rules stay silent while the tool misreads the file, since polishing would hide that.
 */
export const NOTE_FILE_STYLE = styleRules((file: NoteDocument) => {
  const isMisread = file.faults.some(
    ({ kind }) => kind === 'lost' || kind === 'syntax' || kind === 'empty',
  );
  return isMisread ? [] : file.notes.map((note) => noteToStyle(file, note));
});
