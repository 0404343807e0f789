/**
 * Lays a new draft out as a form: the template's own note is cleared, and every answer has room.
 */
import { withTitle } from '../../../../common/title-line';
import { analyse, withBody, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import type { DraftNote } from '../../draft/note';
import { removeWithLines } from '../../rules/placement';
import { templateOf } from '../../template/template';
import { applyEdits, compatibleEdits, replace, type Edit } from '../../text/edits';
import { covers, textOf } from '../../text/span';
import { openNote, removeSpareHolders } from '../snippets/empty-note';
import { tabStop, toSnippet, withoutMarks } from '../snippets/syntax';
import type { Stop } from './stop';
import { stopsIn } from './stops';

/**
 * Empties a template's own note, since even `NONE` is a sample there and not the author's answer.
 */
function clearSampleNote({ draft, profile }: Description): Edit[] {
  const samples = templateOf(profile).draft.notes.map((note) => note.text);
  const isFromTemplate = (note: DraftNote): boolean =>
    note.text === '' ? !note.saysNone : samples.includes(note.text);
  const [first] = draft.notes;
  if (!profile.note || !first || !draft.notes.every(isFromTemplate)) {
    return [];
  }

  const emptied = openNote(draft, profile.note, first);
  return [replace(emptied, withoutMarks(emptied.text)), ...removeSpareHolders(draft)];
}

/**
 * Removes the example notes in the template's comments, if a program would take one for the note.
 */
function removeMisreadSamples({ draft, programResults }: Description): Edit[] {
  const samples = draft.noteBlocks.filter((block) => block.opening.place === 'comment');
  const notesRead = programResults.flatMap((result) => result.found);
  const isMisread = notesRead.some((note) => samples.some((sample) => covers(sample, note.start)));
  const hasRealBlock = draft.notes[0]?.holder.block?.opening.place === 'body';
  if (!isMisread || !hasRealBlock) {
    return [];
  }
  return samples.map((sample) => removeWithLines(draft, sample));
}

/** Whether a stop is the template's `TODO` in `/kind TODO`, or its `xxx` in `Fixes #xxx`. */
function isTemplatePlaceholder({ draft, profile }: Description, stop: Stop): boolean {
  const answer = stop.whole ?? stop;
  // A commit may have brought a reminder of its own, which is not in the template and stays.
  if (stop.state !== 'sample' || !profile.template.includes(textOf(draft.text, answer))) {
    return false;
  }
  const followsKeyword = answer.start < stop.start;
  return stop.asks === 'label' || followsKeyword;
}

function clearPlaceholders(description: Description): Edit[] {
  const placeholders = stopsIn(description).filter((stop) =>
    isTemplatePlaceholder(description, stop),
  );
  return placeholders.map((stop) => replace(stop, ''));
}

/** Writes the blank lines, bare commands and empty note that the stops need for their answers. */
function makeRoom(description: Description): Edit[] {
  const rooms = stopsIn(description).map((stop) => stop.room);
  return rooms.filter((room) => room !== undefined);
}

/** The description after edits. Of two edits that collide, only the first is made. */
function edited(description: Description, edits: readonly Edit[]): Description {
  if (edits.length === 0) {
    return description;
  }
  const compatible = compatibleEdits(edits.map((edit) => ({ edits: [edit] })));
  return withBody(description, applyEdits(description.draft.text, compatible));
}

function laidOut(filled: Description): Description {
  // Room is made three times, because two stops may want it in one place, and because a command
  // or a note that is written brings stops of its own.
  const steps = [
    removeMisreadSamples,
    clearSampleNote,
    clearPlaceholders,
    makeRoom,
    makeRoom,
    makeRoom,
  ];
  let description = filled;
  for (const step of steps) {
    description = edited(description, step(description));
  }
  return description;
}

/** The whole text of a new draft. `body` is the template, filled in from the commits. */
export function newDraft(title: string, body: string, context: Context): string {
  const [description] = analyse(withTitle(title, body), context).descriptions;
  return withTitle(title, description ? laidOut(description).draft.text : body);
}

function needsTabStop(stop: Stop): boolean {
  return stop.state !== 'answered' && !['title', 'box', 'note-file'].includes(stop.asks);
}

/** The whole template, with a tab stop at each question that needs an answer. */
export function templateSnippet(description: Description): string {
  const form = laidOut(withBody(description, description.profile.template));
  const { text } = form.draft;
  const unanswered = stopsIn(form).filter(needsTabStop);
  const edits = unanswered.map((stop) => replace(stop, tabStop(textOf(text, stop))));
  return toSnippet(applyEdits(text, edits));
}
