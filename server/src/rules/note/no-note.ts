/** The ways to settle a note that is absent or stands for nothing, in each project's own terms. */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { holderName, isFencedSection, noneInWords, noneOf, shortName } from '../../profile/note-form';
import { lineAt } from '../../text/lines';
import { textOf } from '../../text/span';
import { removeWithLines, rewriteNote } from '../placement';
import { offer, type Fix } from '../rule';
import { meaningOf } from './meaning';

/** How to do without a note, to follow "or". Nothing if there is no way. */
export function howToOmitNote(form: NoteForm): string | undefined {
  const words = noneInWords(form);
  if (words !== undefined) return `write ${words}`;
  if (form.noneLabel !== undefined) return `ask for the label \`${form.noneLabel}\``;
  return form.required ? undefined : `delete the ${holderName(form)}`;
}

/** The end of a sentence that asks for a note. */
export function orNone(form: NoteForm): string {
  const way = howToOmitNote(form);
  return way === undefined ? '.' : `, or ${way} if users cannot notice the change.`;
}

/** "NONE", or the category that stands for it. */
export const noneTitle = (form: NoteForm): string => {
  const { text = '', categories: [category = ''] = [] } = noneOf(form) ?? {};
  return text === '' ? shortName(category) : text;
};

/** Whether another note is written in the same block, line or section. */
export const hasSibling = ({ notes }: Draft, note: DraftNote): boolean =>
  notes.some((it) => it !== note && it.holder === note.holder && meaningOf(it) === 'note');

/** Replaces a note with the project's way to say that there is none, unless that would go over another. */
export function noneFixes(draft: Draft, form: NoteForm, note: DraftNote): Fix[] {
  const none = noneOf(form);
  // A fenced section is replaced whole, with any sentence in it that is not read as a note.
  const hasSentence = isFencedSection(form) && note.text === '' && / [a-z]/.test(textOf(draft.text, note.holder));
  if (hasSentence || hasSibling(draft, note)) return [];
  if (none) return [offer(`Write ${noneTitle(form)}`, rewriteNote(draft, form, note, none))];
  if (form.required && form.noneLabel === undefined) return [];
  const { start, end } = note.holder;
  const holder = { start, end: form.syntax === 'line' ? lineAt(draft.lines, end).end : end };
  return [offer(`Delete the ${holderName(form)}`, removeWithLines(draft, holder))];
}
