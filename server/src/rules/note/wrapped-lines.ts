/** Where a note has one line, finds the sentence that its author wrapped onto the next. */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { CLOSING_KEYWORD } from '../../draft/references';
import { hasInlineCategories } from '../../profile/note-form';
import { isFunctionWord } from '../../prose/english/word-classes';
import { replace } from '../../text/edits';
import { lineAt, linesWithin } from '../../text/lines';
import { findCovering, indexBefore, textOf, trimmed, type Span } from '../../text/span';
import { offer, type Fix } from '../rule';
import { meaningOf } from './meaning';

/** Markup, a command, a label such as `Signed-off-by:`, a link or a reference: no sentence goes on with these. */
const STARTS_ANEW = new RegExp(
  String.raw`^(?:[-*+] |\d+[.)] |[#>|<[/!=_-]|${'`'}{3}|~{3}|(?:[\w-]+ )?[\w-]+(?:\(.{0,80}\))?!?:(?:\s|//|$)|cc\b|(?:${CLOSING_KEYWORD}|refs?|see|backports?(?: of)?) \S*[#/]\d)`,
  'i',
);
const MOST_LINES = 10;

/** The text on the line below an offset, if a sentence that is unfinished there could go on with it. */
export function lineBelow(draft: Draft, offset: number): Span | undefined {
  const { text, authored, lines, notes } = draft;
  const [line, next] = [lineAt(lines, offset), lines[indexBefore(lines, offset) + 1]];
  if (!next || text.slice(offset, line.end).trim() !== '' || /[.!?]$/.test(text.charAt(offset - 1))) return undefined;
  const below = trimmed(text, next);
  const other = findCovering(notes, below.end - 1);
  const isOtherNote = other !== undefined && (other.marks.list.length > 0 || !other.holder.block);
  const isBlank = textOf(authored, below).trim() === '';
  return isBlank || isOtherNote || STARTS_ANEW.test(textOf(text, below)) ? undefined : below;
}

/** The note with the lines that plainly go on with its sentence, if it has any and the form has no room for them. */
export function wrappedNote(draft: Draft, form: NoteForm, note: DraftNote): Span | undefined {
  const { text, lines } = draft;
  const hasOneLine = form.syntax === 'line' || (form.syntax === 'fence' && hasInlineCategories(form));
  if (!hasOneLine || meaningOf(note) !== 'note') return undefined;
  let { end } = note.content;
  for (let count = 0; count < MOST_LINES; count++) {
    const below = lineBelow(draft, end);
    const lastWord = /[\w,]*$/.exec(text.slice(Math.max(0, end - 20), end))?.[0] ?? '';
    if (!below || !(/^[a-z`(]/.test(textOf(text, below)) || lastWord.endsWith(',') || isFunctionWord(lastWord))) break;
    end = below.end;
  }
  return end > lineAt(lines, note.content.start).end ? { start: note.content.start, end } : undefined;
}

export function joinFix({ text, lines }: Draft, wrapped: Span): Fix {
  const parts = linesWithin(lines, wrapped).map((line) => textOf(text, line).trim());
  return offer('Join the lines', replace(wrapped, parts.join(' ')));
}
