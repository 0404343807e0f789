/** The style rules in a note file. In reStructuredText they leave its markup alone, and add none of Markdown's. */
import type { FileNote } from '../../note-files/store';
import { problemsIn, type ProseProblem } from '../../prose/index';
import type { StyleGuide } from '../../prose/style';
import { replace } from '../../text/edits';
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
/** A directive, the `::` that leads to a literal block, or an indented block. Nothing from there on is prose for sure. */
const RST_BLOCK = /^[ \t]{0,40}\.\. |::[ \t]{0,40}\r?$|(?<=\n\r?\n)[ \t]+\S/m;

/** Code stands between two backticks on each side. A fix that rewrites markup is not offered. */
function inRst(text: string, fix: Fix): Fix[] {
  if (fix.edits.some((edit) => textOf(text, edit).includes('`'))) return [];
  return [{ ...fix, edits: fix.edits.map((edit) => replace(edit, edit.text.replaceAll('`', '``'))) }];
}

function problemsInRst(text: string, guide: StyleGuide): ProseProblem[] {
  const block = text.search(RST_BLOCK);
  const prose = block < 0 ? text : text.slice(0, block).trimEnd();
  const markup = matchesOf(RST_MARKUP, prose).map((match) => matchSpan(match));
  return problemsIn(prose, guide, markup)
    .filter(({ topic, span }) => block < 0 || topic !== 'period' || span.end < prose.length)
    .map((problem) => ({ ...problem, fixes: problem.fixes.flatMap((fix) => inRst(text, fix)) }));
}

/** Each fix in YAML writes the text anew, so without a limit a huge text would take quadratic time. */
const MOST_STYLE_FIXES = 100;

function noteToStyle({ store, profile }: NoteDocument, { text, place }: FileNote): StyledNote {
  const problems = store.markup === 'rst' ? problemsInRst(text, profile) : problemsIn(text, profile);
  const fixable = new Set(problems.slice(0, MOST_STYLE_FIXES));
  return {
    problems,
    place: (problem) => ({
      span: place.locate(problem.span),
      message: problem.message,
      fixes: () =>
        (fixable.has(problem) ? problem.fixes : []).map((fix) => ({ ...fix, edits: place.rewrite(fix.edits) })),
    }),
  };
}

/** None while some of the text is not what its author typed, since polishing it would hide that. */
export const NOTE_FILE_STYLE = styleRules((file: NoteDocument) => {
  const isMisread = file.faults.some(({ kind }) => kind === 'lost' || kind === 'syntax' || kind === 'empty');
  return isMisread ? [] : file.notes.map((note) => noteToStyle(file, note));
});
