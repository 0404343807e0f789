/** Categories that are written on or in a block, but not where a typed fence has them. */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { CodeBlock } from '../../draft/outline';
import { categoryLists, findCategory, hasTypedFence, writeCategories } from '../../profile/note-form';
import { remove, replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { findOverlapping, textOf, type Span } from '../../text/span';
import { offer, type Fix } from '../rule';

/** The categories that some words name, if they are one of each list and nothing more. */
function categoriesNamedBy(words: string, form: NoteForm): string[] | undefined {
  const written = words.match(/[^\s:/,]+/g) ?? [];
  const lists = categoryLists(form);
  const names = lists.flatMap((list, index) => findCategory(list, written[index] ?? '')?.name ?? []);
  return written.length === lists.length && names.length === lists.length ? names : undefined;
}

export interface HeaderLine {
  /** With its line end. */
  line: Span;
  names: string[];
}

/** A block's first line, if that holds the categories and the note follows it. `content` is between the fences. */
export function headerLineIn({ text, lines }: Draft, form: NoteForm, content: Span): HeaderLine | undefined {
  const first = lineAt(lines, content.start);
  const hasNoteBelow = text.slice(first.end, content.end).trim() !== '';
  const names = hasTypedFence(form) && hasNoteBelow ? categoriesNamedBy(textOf(text, first), form) : undefined;
  return names && { line: { start: first.start, end: first.next }, names };
}

export interface UntaggedNote {
  /** The line of its opening fence. */
  span: Span;
  /** What that line should have after its backticks. */
  header: string;
  fix: Fix;
}

function untaggedNote(draft: Draft, form: NoteForm, block: CodeBlock): UntaggedNote | undefined {
  const fenceLine = lineAt(draft.lines, block.start);
  const content = { start: fenceLine.next, end: lineAt(draft.lines, block.end).start };
  const below = block.info === '' ? headerLineIn(draft, form, content) : undefined;
  const names = below?.names ?? categoriesNamedBy(block.info, form);
  const fence = /^`{3,}/.exec(textOf(draft.text, fenceLine))?.[0];
  if (!names || fence === undefined) return undefined;
  const header = form.marker + writeCategories(form, names);
  const edits = [replace(fenceLine, fence + header), ...(below ? [remove(below.line)] : [])];
  return { span: fenceLine, header, fix: offer(`Write ${header} on the fence`, ...edits) };
}

/** The code blocks that no program takes for notes, though they name a category, as a block tagged `bug` does. */
export function untaggedNotes(draft: Draft, form: NoteForm): UntaggedNote[] {
  if (!hasTypedFence(form)) return [];
  return draft.codeBlocks
    .filter((block) => block.fenced && block.closed && !findOverlapping(draft.noteBlocks, block))
    .flatMap((block) => untaggedNote(draft, form, block) ?? []);
}
