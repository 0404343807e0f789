import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { holderName } from '../../profile/note-form';
import type { Severity } from '../../profile/profile';
import { overlaps } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines, rewriteNote } from '../placement';
import { inBlock, noteRule, offer, type Fix, type Problem } from '../rule';
import { answerAsNote, findAnswer, isPassedOver, isWrittenNote, type StrayAnswer } from './answer';
import { needsNote, refusalAt, severityOfAbsence, withoutNote } from './consequences';
import { hasSibling, isWhole, noneFixes, orNone } from './meaning';
import { noteDropped } from './note-dropped';
import { joinFix } from './wrapped-lines';

/** What an empty note leads to. */
interface EmptyNoteHarm {
  /** The start of a sentence, which "because" can follow. */
  effect: string;
  severity: Severity;
}

/** Whether the author ticked a box or wrote brackets for a category, and nothing after it. */
function isAnnounced({ profile, draft }: Description, note: DraftNote): boolean {
  const categoriesIn = profile.note?.categoriesIn;
  if (note.marks.list.length === 0 || (categoriesIn !== 'boxes' && categoriesIn !== 'brackets')) {
    return false;
  }

  const written = draft.text.slice(note.marks.start, note.content.end).trim();
  return !profile.template.includes(written);
}

/** What happens if a program reads on past an empty note, and takes other text for it. */
function effectOfReadingOn(description: Description, note: DraftNote): string | undefined {
  // Beside another note in the same place, what a program finds there is that note.
  const hasNeighbour = description.draft.notes.some(
    (other) => other.holder === note.holder && other.text !== '',
  );
  if (hasNeighbour) {
    return undefined;
  }

  for (const { reader, found } of description.programResults) {
    const taken = found.find(
      (read) => read.text !== '' && !read.isNone && overlaps(read, note.holder),
    );
    if (taken) {
      return reader.consequences.takes(quote(taken.text));
    }
  }
  return undefined;
}

/** The worst that an empty note leads to, if it matters at all. */
function harmOf(description: Description, note: DraftNote): EmptyNoteHarm | undefined {
  const { draft, programResults } = description;
  const mishap = refusalAt(description, note.holder) ?? effectOfReadingOn(description, note);
  if (mishap !== undefined) {
    return { effect: mishap, severity: 'error' };
  }

  const hasOtherNote = draft.notes.some((other) => other.text !== '' || other.saysNone);
  if (!hasOtherNote && needsNote(description)) {
    return { effect: withoutNote(description), severity: severityOfAbsence(description) };
  }
  if (isAnnounced(description, note)) {
    return { effect: 'The changelog will have nothing to say', severity: 'warning' };
  }
  if (hasOtherNote) {
    return undefined;
  }

  if (isPassedOver(description, findAnswer(draft))) {
    return { effect: withoutNote(description), severity: 'warning' };
  }
  if (programResults.some((result) => result.reader.usesTitle)) {
    return { effect: withoutNote(description), severity: 'info' };
  }
  return undefined;
}

/** An empty note has an extent only if it has categories, as a line with just `[FIXED]` does. */
function hasOnlyCategories(note: DraftNote): boolean {
  return note.end > note.start;
}

/** The part of a message after "because": what is empty, and what to do. */
function causeAndAdvice(form: NoteForm, note: DraftNote): string {
  const lacksOnlyText = hasOnlyCategories(note) || form.syntax === 'line';
  const cause = lacksOnlyText ? 'this note has no text' : `this ${holderName(form)} is empty`;
  return `${cause}. Write the note${orNone(form)}`;
}

/** The words that go with some categories may have been written on the next line. */
function joinWithNext(draft: Draft, note: DraftNote, next: DraftNote | undefined): Fix[] {
  if (!hasOnlyCategories(note) || next?.holder !== note.holder || next.categories.length > 0) {
    return [];
  }
  return [joinFix(draft, { start: note.start, end: next.end })];
}

function moveAnswerIn(draft: Draft, form: NoteForm, note: DraftNote, answer: StrayAnswer): Fix[] {
  const isOutside = answer.end <= note.holder.start || answer.start >= note.holder.end;
  if (!isOutside || answer.drops || hasSibling(draft, note)) {
    return [];
  }

  const meant = answerAsNote(form, answer);
  if (!meant) {
    return [];
  }

  const title = `Move the answer into the ${holderName(form)}`;
  return [offer(title, removeWithLines(draft, answer), rewriteNote(draft, form, note, meant))];
}

function emptyNoteProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
  next: DraftNote | undefined,
): Problem | undefined {
  const harm = harmOf(description, note);
  if (!harm) {
    return undefined;
  }

  const { effect, severity } = harm;
  if (form.categoriesIn === 'boxes' && note.marks.list.length > 0) {
    const message = `${effect} because this box is ticked and has no text. Write the note after the colon, or untick it.`;
    return { span: note.marks, severity, message };
  }

  const { draft } = description;
  const answer = findAnswer(draft);
  const fixes = joinWithNext(draft, note, next);
  if (answer) {
    fixes.push(...moveAnswerIn(draft, form, note, answer));
  }
  if (!isWrittenNote(answer)) {
    fixes.push(...noneFixes(draft, form, note));
  }

  const isOutside = severity === 'warning' && isPassedOver(description, answer);
  const cause = isOutside
    ? 'the note stands outside this block. Move it in.'
    : causeAndAdvice(form, note);
  const span = hasOnlyCategories(note) ? note : note.holder.opening;
  return { span, severity, message: `${effect} because ${cause}`, fixes };
}

export const noteEmpty = noteRule({
  id: 'note-empty',
  severity: 'error',
  summary: 'The place for the release note is empty.',
  why: 'Where a note is required, that blocks the merge. Prow excuses a cherry-pick whose one parent has a note, but then the changelog has no entry for it. Where the title is published in its place, this is only information. Where a note is optional, a ticked box without text, or a note outside its empty block, is a warning.',
  fix: "Offered: move the answer under the heading into the block, say that there is no note, or bring in a cherry-pick's parent notes.",
  supersedes: [noteDropped],
  explains: 'note',
  examples: [{ wrong: inBlock(''), right: inBlock('NONE') }],
  *check(description) {
    const { draft, profile } = description;
    const form = profile.note;
    if (!form) {
      return;
    }

    for (const [index, note] of draft.notes.entries()) {
      if (note.text !== '' || note.saysNone || !isWhole(note)) {
        continue;
      }
      const problem = emptyNoteProblem(description, form, note, draft.notes[index + 1]);
      if (problem) {
        yield problem;
      }
    }
  },
});
