/** The edits that rewrite a note's prefix, heading and bullets as the project's form has them. */
import type { MarkedForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { textOf, type Span } from '../../text/span';
import { plainWords } from '../../text/words';

/** What stands between a note and its marker or its line's start, unless a comment is there. */
function leadOf({ text, lines }: Draft, note: DraftNote): Span {
  const start = Math.max(lineAt(lines, note.start).start, note.holder.opening.end);
  const hasComment = text.slice(start, note.start).includes('-->');
  return { start: hasComment ? note.start : start, end: note.start };
}

function isOnMarkerLine(draft: Draft, note: DraftNote): boolean {
  return note.start <= lineAt(draft.lines, note.holder.opening.start).end;
}

function bulletAndBlank(form: MarkedForm): string {
  return form.bullet === undefined ? '' : `${form.bullet} `;
}

/** Whether the author wrote a heading or a title above the note, where a prefix is wanted. */
function isBelowHeading(draft: Draft, form: MarkedForm, note: DraftNote): boolean {
  if (isOnMarkerLine(draft, note)) {
    return false;
  }

  const written = textOf(draft.text, note.holder.opening);
  const isTitle = !written.includes(':') && plainWords(written) !== plainWords(form.marker);
  return isTitle || written.trimStart().startsWith('#');
}

/** Puts `prefix` before the first note. A heading or a comment above the note stays. */
function firstPrefixEdit(draft: Draft, form: MarkedForm, first: DraftNote, prefix: string): Edit {
  const lead = leadOf(draft, first);
  if (isBelowHeading(draft, form, first)) {
    return replace(lead, prefix);
  }

  const { opening } = first.holder;
  const kept = draft.text.slice(opening.end, lead.start).trim();
  return replace(
    { start: opening.start, end: first.start },
    kept === '' ? prefix : `${kept}\n${prefix}`,
  );
}

/** Each note gets a prefix of its own or, where only one prefix is read, a bullet below it. */
function prefixEdits(
  draft: Draft,
  form: MarkedForm,
  first: DraftNote,
  others: readonly DraftNote[],
): Edit[] {
  const isList = others.length > 0 && !form.several;
  const lead = isList ? bulletAndBlank(form) : `${form.marker} `;
  const prefix = isList ? `${form.marker}\n${lead}` : lead;
  const otherEdits = others.map((note) => replace(leadOf(draft, note), lead));
  return [firstPrefixEdit(draft, form, first, prefix), ...otherEdits];
}

/** The heading gets the form's words, and each note a line below it with the form's bullet. */
function headingEdits(
  draft: Draft,
  form: MarkedForm,
  first: DraftNote,
  others: readonly DraftNote[],
): Edit[] {
  const { opening } = first.holder;
  const edits: Edit[] = [];

  // A heading that starts rightly is kept, with any remark after its words.
  const written = textOf(draft.text, opening).toLowerCase();
  if (!written.startsWith(form.marker.toLowerCase())) {
    edits.push(replace(opening, form.marker));
  }

  const bullet = bulletAndBlank(form);
  if (isOnMarkerLine(draft, first)) {
    edits.push(replace(leadOf(draft, first), `\n\n${bullet}`));
  } else if (bullet !== '') {
    edits.push(replace(leadOf(draft, first), bullet));
  }

  if (bullet !== '') {
    for (const note of others) {
      edits.push(replace(leadOf(draft, note), bullet));
    }
  }
  return edits;
}

/** The edits, in text order, that put the notes of one marker in the project's form. */
export function editsToForm(
  draft: Draft,
  form: MarkedForm,
  first: DraftNote,
  others: readonly DraftNote[],
): Edit[] {
  const edits =
    form.syntax === 'line'
      ? prefixEdits(draft, form, first, others)
      : headingEdits(draft, form, first, others);
  const changesText = (edit: Edit): boolean =>
    edit.text !== textOf(draft.text, edit).replaceAll('\r', '');
  return edits.filter(changesText);
}

/** Emphasis that opens in a marker and does not close there, as in `**Notes:`. */
const OPEN_EMPHASIS = /(?<emphasis>\*\*?|__?)\w[^*_]*$/;

/**
 * Rewriting the marker of `**Notes: Fixed a leak.**` removes the opening `**`. So the closing one
 * goes too or, if it stands inside the note, gets a new partner at the note's start.
 */
export function emphasisEdits(text: string, note: DraftNote): Edit[] {
  const emphasis = OPEN_EMPHASIS.exec(textOf(text, note.holder.opening))?.groups?.emphasis;
  if (emphasis === undefined || !note.text.includes(emphasis)) {
    return [];
  }

  const { start, end } = note.content;
  const closesAtEnd = note.text.indexOf(emphasis) === note.text.length - emphasis.length;
  if (closesAtEnd) {
    return [remove({ start: end - emphasis.length, end })];
  }
  return [insert(start, emphasis)];
}
