/** Finds categories that are on or in a block, but not where the project's fences have them. */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { CodeBlock } from '../../draft/outline';
import {
  categoryLists,
  findCategory,
  hasTypedFence,
  writeCategories,
} from '../../profile/note-form';
import { remove, replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { findOverlapping, textOf, type Span } from '../../text/span';
import { offer, type Fix } from '../rule';

/** The categories that some words name, if they are one of each list and nothing more. */
function categoriesNamedBy(words: string, form: NoteForm): string[] | undefined {
  const written = words.match(/[^\s:/,]+/g) ?? [];
  const lists = categoryLists(form);
  if (written.length !== lists.length) {
    return undefined;
  }

  const names = written
    .map((word, index) => findCategory(lists[index], word)?.name)
    .filter((name) => name !== undefined);
  return names.length === lists.length ? names : undefined;
}

/** A line inside a block that holds only the categories which belong on its fence. */
export interface HeaderLine {
  /** The line, with its line end. */
  line: Span;
  names: string[];
}

/** The first line of a block's content, if that holds the categories and the note follows it. */
export function headerLineIn(
  { text, lines }: Draft,
  form: NoteForm,
  content: Span,
): HeaderLine | undefined {
  const first = lineAt(lines, content.start);
  const hasNoteBelow = text.slice(first.end, content.end).trim() !== '';
  if (!hasTypedFence(form) || !hasNoteBelow) {
    return undefined;
  }

  const names = categoriesNamedBy(textOf(text, first), form);
  return names && { line: { start: first.start, end: first.next }, names };
}

export interface UntaggedNote {
  /** The line of the block's opening fence. */
  span: Span;
  /** What the fence's line should have after its backticks. */
  header: string;
  fix: Fix;
}

function untaggedNote(draft: Draft, form: NoteForm, block: CodeBlock): UntaggedNote | undefined {
  const fenceLine = lineAt(draft.lines, block.start);
  const fence = /^`{3,}/.exec(textOf(draft.text, fenceLine))?.[0];
  if (fence === undefined) {
    return undefined;
  }

  const content = { start: fenceLine.next, end: lineAt(draft.lines, block.end).start };
  const headerLine = block.info === '' ? headerLineIn(draft, form, content) : undefined;
  const names = headerLine?.names ?? categoriesNamedBy(block.info, form);
  if (!names) {
    return undefined;
  }

  const header = form.marker + writeCategories(form, names);
  const edits = [replace(fenceLine, fence + header)];
  if (headerLine) {
    edits.push(remove(headerLine.line));
  }
  return { span: fenceLine, header, fix: offer(`Write ${header} on the fence`, ...edits) };
}

/** The code blocks that name a category, as "```bug" does, but that no program takes for notes. */
export function untaggedNotes(draft: Draft, form: NoteForm): UntaggedNote[] {
  if (!hasTypedFence(form)) {
    return [];
  }
  return draft.codeBlocks
    .filter((block) => block.fenced && block.closed && !findOverlapping(draft.noteBlocks, block))
    .map((block) => untaggedNote(draft, form, block))
    .filter((note) => note !== undefined);
}
