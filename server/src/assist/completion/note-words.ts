/** What can be written in a note, on its fence's line, or where its category belongs. */
import type { Description } from '../../analysis/analysis';
import type { DraftNote } from '../../draft/note';
import {
  categoryLists,
  findCategory,
  hasInlineCategories,
  isFencedSection,
} from '../../profile/note-form';
import { runs } from '../../profile/profile';
import { PROMPTS, scopePrompt, VERBS } from '../../rules/prompts';
import { lineAt } from '../../text/lines';
import { touches } from '../../text/span';
import {
  completeInList,
  completeOnFence,
  completeSubheading,
  inlineCategories,
  splitOffCategories,
} from './note-categories';
import { noteFromTitle, withLikeliestFirst } from './from-title';
import {
  BULLET,
  hasOtherNotes,
  matching,
  missingBullet,
  noneSuggestions,
  type NoteCursor,
} from './note-cursor';
import { ACTION_NOTE } from '../snippets/empty-note';
import { tabStop, toSnippet } from '../snippets/syntax';
import type { Completion, Suggestion } from './suggestion';

/** The rest of a line that has nothing more to show. */
const BLANK_OR_COMMENT = /^\s*(?:$|<!--)/;

/** The verbs with which a note starts in the house style, if that sets a tense. */
function verbSuggestions(cursor: NoteCursor): Suggestion[] {
  const { tense, capital } = cursor.description.profile.style;
  if (tense === undefined) {
    return [];
  }
  return VERBS[tense].map((verb) => {
    const label = capital === false ? verb.toLowerCase() : verb;
    return { label, kind: 'word', text: `${missingBullet(cursor)}${label} ` };
  });
}

/** How a note's words can start: with the scope that its category needs, or else with a verb. */
function openings(cursor: NoteCursor, note: DraftNote): Suggestion[] {
  const { form, description } = cursor;
  const scope = findCategory(form.categories, note.marks.list[0]?.name ?? '')?.scope;
  if (scope !== undefined) {
    const text = toSnippet(`${tabStop(scopePrompt(scope))}: ${tabStop(PROMPTS.afterScope)}`);
    const detail = `The note starts with its ${scope}.`;
    return [{ label: `${scope}: …`, kind: 'snippet', detail, text }];
  }

  const suggestions = verbSuggestions(cursor);
  if (runs(description.profile, 'prow-release-note') && !hasInlineCategories(form)) {
    const text = toSnippet(ACTION_NOTE);
    suggestions.push({
      label: 'ACTION REQUIRED',
      kind: 'snippet',
      detail: 'Upgraders must act.',
      text,
    });
  }
  return suggestions;
}

/**
 * Suggests the title as the note, but only before anything is typed that might bring it unasked.
 */
function fromTitle(cursor: NoteCursor, note: DraftNote, typed: string): Suggestion[] {
  if (typed !== '' || note.text !== '') {
    return [];
  }
  const label = noteFromTitle(cursor.description);
  if (!label) {
    return [];
  }
  const text = missingBullet(cursor) + label;
  return [{ label, kind: 'word', detail: 'From the title.', text, next: 'stop' }];
}

/** Where the text that a suggestion replaces ends: after a `]` that the editor has added itself. */
function endOfTyped({ description, offset }: NoteCursor, typed: string): number {
  const isAutoClosed = typed.includes('[') && description.draft.text[offset] === ']';
  return isAutoClosed ? offset + 1 : offset;
}

/** Completes the start of a note, with any categories before it. `typed` is it up to the cursor. */
function completeWords(cursor: NoteCursor, note: DraftNote, typed: string): Completion {
  const { description, form, line } = cursor;
  const end = endOfTyped(cursor, typed);
  const isAtLineEnd = BLANK_OR_COMMENT.test(description.draft.text.slice(end, line.end));
  const isOnFirstLine = note.text === '' || note.start >= line.start;
  const isStarting = isOnFirstLine && isAtLineEnd;
  const maySayNone = isStarting && !hasOtherNotes(cursor, note) && !isFencedSection(form);
  const none = maySayNone ? noneSuggestions(cursor, note) : [];

  if (!hasInlineCategories(form)) {
    if (!isStarting) {
      return matching(cursor, typed, []);
    }
    return matching(cursor, typed, [
      ...fromTitle(cursor, note, typed),
      ...none,
      ...openings(cursor, note),
    ]);
  }

  const { count, rest } = splitOffCategories(form, typed);
  if (count >= categoryLists(form).length) {
    if (!isAtLineEnd) {
      return matching(cursor, rest, []);
    }
    return matching(cursor, rest, [...fromTitle(cursor, note, rest), ...openings(cursor, note)]);
  }

  const categories = inlineCategories(form, count, rest);
  const completion = matching(cursor, rest, count === 0 ? [...none, ...categories] : categories);
  return { ...completion, span: { start: completion.span.start, end } };
}

/**
 * Whether the cursor's line is between a note's fences, or in or just below its line or section.
 */
function isInHolder({ description, line }: NoteCursor, { holder }: DraftNote): boolean {
  const { block } = holder;
  if (block) {
    return line.start > block.start && line.end < (block.closing ?? block).end;
  }
  if (line.end < holder.opening.end) {
    return false;
  }
  return (
    line.start <= holder.end || description.draft.prose.slice(holder.end, line.start).trim() === ''
  );
}

function noteAt(cursor: NoteCursor): DraftNote | undefined {
  const notes = cursor.description.draft.notes.filter((note) => isInHolder(cursor, note));
  return notes.findLast((note) => note.start <= cursor.line.end) ?? notes[0];
}

/** What has been typed of a note up to the cursor, or `undefined` if its line is no part of one. */
function typedOfNote(
  { description, form, line, offset, before }: NoteCursor,
  note: DraftNote,
): string | undefined {
  const { opening, block } = note.holder;
  if (touches(line, opening.start)) {
    const isAfterPrefix = form.syntax === 'line' && offset > opening.end;
    if (!isAfterPrefix) {
      return undefined;
    }
    return description.draft.text.slice(opening.end, offset).trimStart();
  }
  if (block) {
    return before;
  }
  if (BULLET.test(before)) {
    return before.replace(BULLET, '');
  }

  // Without a bullet, a line below a prefix or below a finished note is about something else.
  const isBelowFinishedNote =
    note.text !== '' && note.end < line.start && !hasInlineCategories(form);
  const isHeadingOrCommand = before.startsWith('#') || before.startsWith('/');
  if (form.syntax === 'line' || isBelowFinishedNote || isHeadingOrCommand) {
    return undefined;
  }
  return before;
}

/** Completes a category that stands on a line of its own. */
function completeCategoryLine(cursor: NoteCursor): Completion | undefined {
  const [first] = cursor.description.draft.notes;
  if (!first) {
    return undefined;
  }
  if (cursor.form.categoriesIn === 'list') {
    return completeInList(cursor, first);
  }
  if (cursor.form.categoriesIn === 'subheading') {
    return completeSubheading(cursor, first);
  }
  return undefined;
}

/** Completes a note or its category. Where neither is written, the result is `undefined`. */
export function completeNote(description: Description, offset: number): Completion | undefined {
  const { draft, profile, title } = description;
  if (!profile.note) {
    return undefined;
  }
  const form = { ...profile.note };
  form.categories &&= withLikeliestFirst(form.categories, title?.text);

  const line = lineAt(draft.lines, offset);
  const before = draft.text.slice(line.start, offset);
  const cursor = { description, form, line, offset, before };
  if (before.startsWith('```')) {
    return completeOnFence(cursor);
  }
  const category = completeCategoryLine(cursor);
  if (category) {
    return category;
  }

  const note = noteAt(cursor);
  if (!note) {
    return undefined;
  }
  const typed = typedOfNote(cursor, note);
  return typed === undefined ? undefined : completeWords(cursor, note, typed);
}
