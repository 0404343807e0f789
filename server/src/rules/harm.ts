import { closedIssues, type Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import type { CategoryMarks } from '../draft/marks';
import { meaningOfText } from '../draft/meaning';
import { CLOSING_KEYWORD } from '../draft/references';
import { PARAGRAPH_LEVEL } from '../draft/sections';
import type { Edit } from '../text/edits';
import { lineAt, linesOf, type Line } from '../text/lines';
import {
  extentOf,
  findCovering,
  findOverlapping,
  indexBefore,
  textOf,
  type Span,
} from '../text/span';
import { plainWords } from '../text/words';
import { findAnswer } from './note/answer';
import type { TriedChange } from './rule';

/**
 * Decides whether automatic fixes harmed a description. A small edit can change how everything
 * after it is read, so the description is compared before and after.
 */

/** The marks that come in pairs. */
const PAIRED_MARKS = [
  // The two stars of bold text.
  /\*\*/g,
  // A single star that touches a word, and so is no bullet.
  /(?<!\*)(?:\*(?=[^\s*])|(?<=\S)\*(?!\*))/g,
  // Underscores at the edge of a word, unlike the one in `snake_case`.
  /\b_+|(?<=[^\W_])_+\b/g,
  // The backticks of a code span. A fence of three does not count.
  /(?<!`)``?(?!`)|(?<=```)`/g,
];
/** `[text](url)`, or a bare URL. */
const LINK = /\[[^[\]]{0,300}\]\([^\s()]{0,500}\)|https?:\/\/[^\s`]*[\w/]/g;
/** A category at the start of a line in a note's block, such as `- [BUGFIX]`. */
const LEADING_CATEGORY = /^[\s>*-]{0,8}\[\w+\]/gm;
/** What is left of a prefix such as `**Changelog:` at either end of a note. */
const PREFIX_REMAINS = /^:+|(?<![*_])[*_]{1,2}$/g;
/** `Fixes #`. */
const CLOSING_PHRASE = new RegExp(`${CLOSING_KEYWORD}:? {0,3}#`, 'i');
/** The lines that `git log --graph` draws before a commit. */
const GRAPH = '[*| ]{0,20}';
/** `commit 1a2b3c4`, or a whole hash, as `git format-patch` and `--pretty=oneline` write it. */
const COMMIT_HASH = String.raw`commit [\da-f]{7}|(?:From )?[\da-f]{40}\b`;
/** A line that starts a commit in a log. */
const COMMIT_START = new RegExp(
  String.raw`^${GRAPH}(?:${COMMIT_HASH}|Merge pull request #\d)`,
  'gm',
);

const countMatches = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** How many lines have a mark without its partner. Counting also sees what the parser misreads. */
function countUnpairedLines(text: string): number {
  const hasUnpairedMark = (line: string): boolean =>
    PAIRED_MARKS.some((mark) => countMatches(line, mark) % 2 === 1);
  return text.split('\n').filter(hasUnpairedMark).length;
}

const linksIn = (text: string): string[] => text.match(LINK) ?? [];

/** Whether the lines from the first edit to the last keep their emphasis, code spans and links. */
function keepsMarkup(before: Draft, after: Draft, edits: readonly Edit[]): boolean {
  const extent = extentOf(edits);
  const { start } = lineAt(before.lines, extent.start);
  const { end } = lineAt(before.lines, extent.end);
  const growth = after.text.length - before.text.length;
  const oldText = before.text.slice(start, end);
  const newText = after.text.slice(start, end + growth);
  if (countUnpairedLines(newText) > countUnpairedLines(oldText)) {
    return false;
  }

  // A link may go if it also stands elsewhere. The set spares a search of the text for the others.
  const newLinks = new Set(linksIn(newText));
  return linksIn(oldText).every((link) => newLinks.has(link) || after.text.includes(link));
}

function keepsLabels(before: Description, after: Description): boolean {
  const labels = new Set(after.outcome.labels);
  return before.outcome.labels.every((label) => labels.has(label));
}

function closesSameIssues(before: Description, after: Description): boolean {
  return closedIssues(before).join() === closedIssues(after).join();
}

function categoriesOf({ list }: CategoryMarks): string {
  return plainWords(list.map(({ name }) => name).join(' '));
}

/** A note's text without all that a fix may change in it, for comparing. */
function comparableText(text: string): string {
  if (meaningOfText(text) === 'none') {
    return 'none';
  }
  // A fix may put backticks around `<name>`, so that GitHub does not hide it.
  const withoutBackticks = text.replace(/`[^`]*`/g, (code) =>
    code.includes('<') ? code.slice(1, -1) : code,
  );
  const withoutMargin = withoutBackticks.replace(/[\s>]+/g, '');
  return withoutMargin.replace(PREFIX_REMAINS, '');
}

/** The categories and words of all the notes, as one text for comparing. */
function comparableNotes(draft: Draft): string {
  const notes = new Set<string>();
  for (const { opening, strayHeader, text } of draft.noteBlocks) {
    // An untagged block beside another answer may be a sample, so it is no note yet.
    const mayBeSample = !opening.isTagged && findAnswer(draft) !== undefined;
    if (opening.place === 'mention' || mayBeSample) {
      continue;
    }

    const header = strayHeader ? textOf(draft.text, strayHeader) : '';
    // A fix may change the case of a category inside the block, and what stands before it.
    const words = comparableText(text.replace(LEADING_CATEGORY, plainWords));
    notes.add(`${categoriesOf(opening.marks)}${header}:${words}`);
  }
  for (const { holder, marks, text } of draft.notes) {
    if (!holder.block) {
      notes.add(`${categoriesOf(marks)}:${comparableText(text)}`);
    }
  }

  // A note with neither categories nor words may come or go.
  notes.delete(':');
  return [...notes].sort().join('\n');
}

/** Whether every edited line is still there, apart from notes, commands and closing keywords. */
function keepsOtherText(
  { draft, profile }: Description,
  after: Draft,
  edits: readonly Edit[],
): boolean {
  const syntax = profile.note?.syntax;
  const holders: readonly Span[] =
    syntax === 'fence' ? draft.noteBlocks : draft.notes.map(({ holder }) => holder);

  const mayChange = (line: Line): boolean => {
    // Where a note follows a prefix, a heading such as `## Changelog:` still belongs to the author.
    const heading = findCovering(draft.headings, line.start);
    if (syntax === 'line' && heading && heading.level < PARAGRAPH_LEVEL) {
      return false;
    }
    if (findOverlapping(holders, line) || findOverlapping(draft.commands, line)) {
      return true;
    }
    return CLOSING_PHRASE.test(textOf(draft.text, line));
  };

  const editedLines = new Set(edits.flatMap((edit) => linesOf(draft.lines, edit)));
  const linesAfter = new Set(after.lines.map((line) => textOf(after.text, line).trim()));
  return [...editedLines].every((line) => {
    const text = textOf(draft.text, line).trim();
    return text === '' || linesAfter.has(text) || mayChange(line);
  });
}

function isRefused({ programResults }: Description): boolean {
  return programResults.some(({ refusals }) => refusals.length > 0);
}

/** Whether an edit changes a command that the author may only be speaking of. */
function editsMentionedCommand({ commands }: Draft, edit: Edit): boolean {
  return findCovering(commands, edit.end - 1)?.mention !== undefined;
}

/** A log that could not be split is read as one description, so a fix would mix its commits up. */
function isUnsplitLog({ noteBlocks, prose }: Draft): boolean {
  return noteBlocks.length > 1 && countMatches(prose, COMMIT_START) > 1;
}

/** All about the notes but their words, and the number of headings, as one text for comparing. */
function comparableStructure({ draft, programResults }: Description): string {
  const headingCount = draft.headings.filter(({ level }) => level < PARAGRAPH_LEVEL).length;
  const notes = draft.notes.map(({ marks, saysNone, holder }) => ({
    categories: categoriesOf(marks),
    saysNone,
    hasStrayHeader: Boolean(holder.block?.strayHeader),
  }));
  const programs = programResults.map(({ found, refusals }) => ({
    found: found.map(({ categories, isNone }) => ({ categories, isNone })),
    refusalCount: refusals.length,
  }));
  return JSON.stringify({ headingCount, notes, programs });
}

function isInNote({ notes }: Draft, { start, end }: Edit): boolean {
  const content = notes[indexBefore(notes, start)]?.content;
  return content !== undefined && content.start <= start && end <= content.end;
}

/** A style fix may change a note's words, and nothing else. */
function changesOnlyWords(
  before: Description,
  after: Description,
  edits: readonly Edit[],
): boolean {
  if (!edits.every((edit) => isInNote(before.draft, edit))) {
    return false;
  }
  return comparableStructure(before) === comparableStructure(after);
}

/** Any other fix keeps the notes and the prose, runs no mentioned command, and fails no check. */
function keepsMeaning(before: Description, after: Description, edits: readonly Edit[]): boolean {
  const { draft } = before;
  if (isUnsplitLog(draft) || edits.some((edit) => editsMentionedCommand(draft, edit))) {
    return false;
  }
  if (comparableNotes(draft) !== comparableNotes(after.draft)) {
    return false;
  }
  if (!keepsOtherText(before, after.draft, edits)) {
    return false;
  }
  return isRefused(before) || !isRefused(after);
}

/** Whether the fixes that turned `before` into `after` may be applied without asking. */
export function isHarmless(
  before: Description,
  after: Description,
  { fixes, isStyle }: TriedChange,
): boolean {
  const edits = fixes.flatMap((fix) => fix.edits);
  if (!closesSameIssues(before, after) || !keepsLabels(before, after)) {
    return false;
  }
  if (!keepsMarkup(before.draft, after.draft, edits)) {
    return false;
  }
  if (isStyle) {
    return changesOnlyWords(before, after, edits);
  }
  return keepsMeaning(before, after, edits);
}
