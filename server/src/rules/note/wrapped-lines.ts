/** Where a note has one line, finds the sentence that its author wrapped onto the next. */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { CLOSING_KEYWORD } from '../../draft/references';
import { FENCE, hasInlineCategories } from '../../profile/note-form';
import { isFunctionWord } from '../../prose/english/word-classes';
import { replace } from '../../text/edits';
import { lineAt, linesWithin } from '../../text/lines';
import { findCovering, indexBefore, textOf, trimmed, type Span } from '../../text/span';
import { offer, type Fix } from '../rule';
import { meaningOf } from './meaning';

/** No sentence goes on with a line that starts in one of these ways. */
const FRESH_STARTS = [
  // An item of a list.
  String.raw`[-*+] |\d+[.)] `,
  // Other markup, or a command.
  `[#>|<[/!=_-]|${FENCE}|~~~`,
  // A label such as `Signed-off-by:` or `fix(cache):`, or the scheme of a link.
  String.raw`(?:[\w-]+ )?[\w-]+(?:\(.{0,80}\))?!?:(?:\s|//|$)`,
  String.raw`cc\b`,
  // A reference such as `Fixes #1`.
  String.raw`(?:${CLOSING_KEYWORD}|refs?|see|backports?(?: of)?) \S*[#/]\d`,
];
const STARTS_ANEW = new RegExp(`^(?:${FRESH_STARTS.join('|')})`, 'i');
const MOST_LINES = 10;
const LONGEST_WORD = 20;

/** Whether a line is a note of its own. In a block, only a line with a category is. */
function isOtherNote(draft: Draft, line: Span): boolean {
  const note = findCovering(draft.notes, line.end - 1);
  return note !== undefined && (note.marks.list.length > 0 || !note.holder.block);
}

/** The text on the line below an offset, if a sentence that breaks off there could go on in it. */
export function lineBelow(draft: Draft, offset: number): Span | undefined {
  const { text, authored, lines } = draft;
  const nextLine = lines[indexBefore(lines, offset) + 1];
  const endsLine = text.slice(offset, lineAt(lines, offset).end).trim() === '';
  const endsSentence = /[.!?]/.test(text.charAt(offset - 1));
  if (!nextLine || !endsLine || endsSentence) {
    return undefined;
  }

  const below = trimmed(text, nextLine);
  if (textOf(authored, below).trim() === '') {
    return undefined;
  }
  if (isOtherNote(draft, below) || STARTS_ANEW.test(textOf(text, below))) {
    return undefined;
  }
  return below;
}

/** A sentence plainly goes on in lower case, or after a comma or a word such as "the". */
function plainlyGoesOn(text: string, offset: number, below: Span): boolean {
  if (/^[a-z`(]/.test(textOf(text, below))) {
    return true;
  }

  const before = text.slice(Math.max(0, offset - LONGEST_WORD), offset);
  const lastWord = /[\w,]*$/.exec(before)?.[0] ?? '';
  return lastWord.endsWith(',') || isFunctionWord(lastWord);
}

/** A note with the lines onto which it is wrapped, if there are any and the form reads only one. */
export function wrappedNote(draft: Draft, form: NoteForm, note: DraftNote): Span | undefined {
  const hasOneLine =
    form.syntax === 'line' || (form.syntax === 'fence' && hasInlineCategories(form));
  if (!hasOneLine || meaningOf(note) !== 'note') {
    return undefined;
  }

  const { start } = note.content;
  let { end } = note.content;
  for (let count = 0; count < MOST_LINES; count++) {
    const below = lineBelow(draft, end);
    if (!below || !plainlyGoesOn(draft.text, end, below)) {
      break;
    }
    end = below.end;
  }
  return end > lineAt(draft.lines, start).end ? { start, end } : undefined;
}

export function joinFix({ text, lines }: Draft, wrapped: Span): Fix {
  const parts = linesWithin(lines, wrapped).map((line) => textOf(text, line).trim());
  return offer('Join the lines', replace(wrapped, parts.join(' ')));
}
