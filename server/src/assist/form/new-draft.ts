/** Lays a new draft out as a form: the template's own note is cleared, and every answer has room. */
import { withTitle } from '../../../../common/title-line';
import { analyse, withBody, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import { removeWithLines } from '../../rules/placement';
import { templateOf } from '../../template/template';
import { applyEdits, compatibleEdits, replace, type Edit } from '../../text/edits';
import { covers, textOf } from '../../text/span';
import { openNote, removeSpareHolders } from '../note-snippet';
import { stop as tabStop, toSnippet, withoutMarks } from '../snippet-syntax';
import type { Stop } from './stop';
import { stopsIn } from './stops';

/** A template's own note, even `NONE`, is a sample and not the author's answer. */
function clearSampleNote({ draft, profile }: Description): Edit[] {
  const samples = templateOf(profile).draft.notes.map(({ text }) => text);
  const [first] = draft.notes;
  const isUntouched = draft.notes.every(({ text, saysNone }) => (text === '' ? !saysNone : samples.includes(text)));
  if (!profile.note || !first || !isUntouched) return [];
  const emptied = openNote(draft, profile.note, first);
  return [replace(emptied, withoutMarks(emptied.text)), ...removeSpareHolders(draft)];
}

/** The template's commented examples, where a program would take one of them for the note. */
function removeMisreadSamples({ draft, programResults }: Description): Edit[] {
  const samples = draft.noteBlocks.filter(({ opening }) => opening.place === 'comment');
  const found = programResults.flatMap((result) => result.found);
  const isRead = found.some((note) => samples.some((sample) => covers(sample, note.start)));
  const hasOwnPlace = draft.notes[0]?.holder.block?.opening.place === 'body';
  return isRead && hasOwnPlace ? samples.map((sample) => removeWithLines(draft, sample)) : [];
}

/** `/kind TODO` and `Fixes #xxx` become `/kind ` and `Fixes #`. A commit's own reminder stays. */
function clearPlaceholders(description: Description): Edit[] {
  const { draft, profile } = description;
  const isPlaceholder = (stop: Stop): boolean => {
    if (stop.state !== 'sample' || !profile.template.includes(textOf(draft.text, stop.whole ?? stop))) return false;
    return stop.asks === 'label' || (stop.whole !== undefined && stop.whole.start < stop.start);
  };
  return stopsIn(description)
    .filter(isPlaceholder)
    .map((stop) => replace(stop, ''));
}

function makeRoom(description: Description): Edit[] {
  return stopsIn(description).flatMap(({ room }) => room ?? []);
}

function edited(description: Description, edits: readonly Edit[]): Description {
  if (edits.length === 0) return description;
  const compatible = compatibleEdits(edits.map((edit) => ({ edits: [edit] })));
  return withBody(description, applyEdits(description.draft.text, compatible));
}

function laidOut(filled: Description): Description {
  // Two stops may want room in one place, and a command or a note that is written brings stops of its own.
  const steps = [removeMisreadSamples, clearSampleNote, clearPlaceholders, makeRoom, makeRoom, makeRoom];
  return steps.reduce((description, step) => edited(description, step(description)), filled);
}

/** `body` is the template, filled in from the commits. */
export function newDraft(title: string, body: string, context: Context): string {
  const [description] = analyse(withTitle(title, body), context).descriptions;
  return withTitle(title, description ? laidOut(description).draft.text : body);
}

/** The whole template, with a tab stop at each question that needs an answer. */
export function templateSnippet(description: Description): string {
  const form = laidOut(withBody(description, description.profile.template));
  const { text } = form.draft;
  const open = stopsIn(form).filter(
    ({ asks, state }) => state !== 'answered' && !['title', 'box', 'note-file'].includes(asks),
  );
  const marks = open.map((stop) => replace(stop, tabStop(textOf(text, stop))));
  return toSnippet(applyEdits(text, marks));
}
