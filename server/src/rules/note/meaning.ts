/** Tells which notes say something, and how a project wants it said that there is no note. */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { meaningOfText, type Meaning } from '../../draft/meaning';
import type { DraftNote, Holder } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import {
  holderName,
  isFencedSection,
  noneInWords,
  noneOf,
  shortName,
} from '../../profile/note-form';
import { isPlaceholderIn } from '../../profile/profile';
import { memoizeLatest } from '../../text/lazy';
import { lineAt } from '../../text/lines';
import { findOverlapping, textOf } from '../../text/span';
import { removeWithLines, rewriteNote, toLineEnd } from '../placement';
import { offer, type Fix } from '../rule';

export { meaningOfText };

export function meaningOf(note: DraftNote): Meaning {
  return note.saysNone ? 'none' : meaningOfText(note.text);
}

/** Whether the note is a placeholder, or the template's own sample. */
export function isPlaceholder(description: Description, note: DraftNote): boolean {
  if (note.saysNone) {
    return false;
  }
  return meaningOf(note) === 'placeholder' || isPlaceholderIn(description.profile, note.text);
}

/** Whether a note's block, if it is in one, has both its fences and none inside. */
export function isWhole(note: DraftNote): boolean {
  const { block } = note.holder;
  return !block || (block.closing !== undefined && block.innerFences.length === 0);
}

/** The blocks, lines or sections that hold the draft's notes, once each. */
export function holdersOf(draft: Draft): Holder[] {
  return [...new Set(draft.notes.map((note) => note.holder))];
}

interface FencedNote {
  note: DraftNote;
  block: NoteBlock;
}

/** Each block that holds notes, with the first of them. */
export const fencedNotes = memoizeLatest((description: Description): readonly FencedNote[] => {
  const firstNotes: FencedNote[] = [];
  for (const note of description.draft.notes) {
    const { block } = note.holder;
    if (block && block !== firstNotes.at(-1)?.block) {
      firstNotes.push({ note, block });
    }
  }
  return firstNotes;
});

function isRealNote(description: Description, note: DraftNote): boolean {
  if (!isWhole(note) || meaningOf(note) !== 'note' || isPlaceholder(description, note)) {
    return false;
  }

  const { block } = note.holder;
  if (!block) {
    // What follows a prefix or a heading may be about something else, unless a program reads it.
    return description.programResults.some((result) => findOverlapping(result.found, note.content));
  }

  // An untagged block may be a sample. On the fence's own line, a backtick that a fix added to the
  // note would undo the fence.
  const isBelowFence = lineAt(description.draft.lines, note.content.start).start > block.start;
  return block.opening.isTagged && isBelowFence;
}

/** The notes that are whole and hold words meant for the changelog. */
export const realNotes = memoizeLatest((description: Description): DraftNote[] =>
  description.draft.notes.filter((note) => isRealNote(description, note)),
);

/** Advice such as "write `NONE`", if the project has a way to do without a note. */
export function howToOmitNote(form: NoteForm): string | undefined {
  const words = noneInWords(form);
  if (words !== undefined) {
    return `write ${words}`;
  }
  if (form.noneLabel !== undefined) {
    return `ask for the label \`${form.noneLabel}\``;
  }
  return form.required ? undefined : `delete the ${holderName(form)}`;
}

/** The end of a sentence that asks for a note: ", or write `NONE` if …", or only a full stop. */
export function orNone(form: NoteForm): string {
  const way = howToOmitNote(form);
  return way === undefined ? '.' : `, or ${way} if users cannot notice the change.`;
}

/** The project's word for "no note", or the category that stands for it, for a fix's title. */
export function noneTitle(form: NoteForm): string {
  const none = noneOf(form);
  if (none && none.text !== '') {
    return none.text;
  }
  return shortName(none?.categories?.[0] ?? '');
}

/** Whether another note is written in the same block, line or section. */
export function hasSibling(draft: Draft, note: DraftNote): boolean {
  return draft.notes.some(
    (other) => other !== note && other.holder === note.holder && meaningOf(other) === 'note',
  );
}

/** The fix that puts "no note" in a note's place, unless that would delete other words. */
export function noneFixes(draft: Draft, form: NoteForm, note: DraftNote): Fix[] {
  // A fenced section is replaced whole, with any sentence in it that is not read as a note.
  const hasSentence =
    isFencedSection(form) && note.text === '' && / [a-z]/.test(textOf(draft.text, note.holder));
  if (hasSentence || hasSibling(draft, note)) {
    return [];
  }

  const none = noneOf(form);
  if (none) {
    return [offer(`Write ${noneTitle(form)}`, rewriteNote(draft, form, note, none))];
  }
  if (form.required && form.noneLabel === undefined) {
    return [];
  }

  const holder = form.syntax === 'line' ? toLineEnd(draft, note.holder) : note.holder;
  return [offer(`Delete the ${holderName(form)}`, removeWithLines(draft, holder))];
}
