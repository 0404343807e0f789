/** What the suggestions for a note's words and those for its categories have in common. */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { DraftNote } from '../../draft/note';
import { isFencedSection } from '../../profile/note-form';
import { remove } from '../../text/edits';
import type { Line } from '../../text/lines';
import { overlaps } from '../../text/span';
import { openChoiceAt } from '../form/stops';
import type { Completion, Suggestion } from './suggestion';

/** The cursor in a description whose project has release notes. */
export interface NoteCursor {
  description: Description;
  /** The project's form, with the category that the title suggests first. */
  form: NoteForm;
  line: Line;
  offset: number;
  /** The line's text before the cursor. */
  before: string;
}

export const BULLET = /^[-*] /;

/** The bullet that the form wants before a note, unless the cursor's line has one. */
export function missingBullet({ form, before }: NoteCursor): string {
  if (form.syntax !== 'section' || form.bullet === undefined || BULLET.test(before)) {
    return '';
  }
  return `${form.bullet} `;
}

/**
 * The suggestions that start like the typed text, which they replace. If that text is a placeholder
 * or a preset answer, all the suggestions are alternatives to it.
 */
export function matching(
  { description, offset }: NoteCursor,
  typed: string,
  suggestions: Suggestion[],
): Completion {
  const span = { start: offset - typed.length, end: offset };
  const alike = suggestions.filter(({ label }) =>
    label.toLowerCase().startsWith(typed.toLowerCase()),
  );
  const same = suggestions.filter(({ label }) => label === typed);
  const isBeingTyped = typed === '' || (alike.length > 0 && same.length === 0);
  if (isBeingTyped) {
    return { span, suggestions: alike };
  }

  const unanswered = openChoiceAt(description, offset);
  const isPlaceholder = unanswered?.start === span.start && unanswered.end === span.end;
  if (!isPlaceholder) {
    return { span, suggestions: alike };
  }
  const others = suggestions.filter(({ label }) => label !== typed);
  return { span, suggestions: [...same, ...others], isUnfiltered: true };
}

/** Whether a note's holder has a written note on another line than the cursor's. */
export function hasOtherNotes({ description, line }: NoteCursor, note: DraftNote): boolean {
  return description.draft.notes.some(
    (other) => other.holder === note.holder && other.text !== '' && !overlaps(other, line),
  );
}

/** Suggests the project's word for "no note", such as `NONE`, if it has one. */
export function noneSuggestions(cursor: NoteCursor, note: DraftNote): Suggestion[] {
  const label = cursor.form.none?.[0];
  if (label === undefined) {
    return [];
  }
  const suggestion: Suggestion = {
    label,
    kind: 'word',
    detail: 'Users cannot notice this change.',
    next: 'stop',
  };
  if (!isFencedSection(cursor.form)) {
    return [{ ...suggestion, text: missingBullet(cursor) + label }];
  }

  // In a section between two marker lines, the word stands in place of the opening marker.
  const marker = { start: note.holder.opening.start, end: cursor.line.start };
  return [{ ...suggestion, text: label, also: remove(marker) }];
}
