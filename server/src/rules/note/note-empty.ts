import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { holderName } from '../../profile/note-form';
import type { Severity } from '../../profile/profile';
import { overlaps, textOf } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines, rewriteNote } from '../placement';
import { inBlock, noteRule, offer, type Fix } from '../rule';
import { answerAsNote, findAnswer, isPassedOver, isWrittenNote, type Answer } from './answer';
import { needsNote, refusalAt, severityOfAbsence, withoutNote } from './consequences';
import { hasSibling, isWhole, noneFixes, orNone } from './meaning';
import { noteDropped } from './note-dropped';
import { joinFix } from './wrapped-lines';

/** Whether the author chose a category on the note's own line, by its box or its brackets, and wrote nothing after it. */
const isAnnounced = ({ profile, draft }: Description, { marks, content }: DraftNote): boolean =>
  marks.list.length > 0 &&
  (profile.note?.categoriesIn === 'boxes' || profile.note?.categoriesIn === 'brackets') &&
  !profile.template.includes(textOf(draft.text, { start: marks.start, end: content.end }).trim());

/** What an empty note leads to, if it matters. */
function harmOf(description: Description, note: DraftNote): [string, Severity] | undefined {
  const { draft, programResults } = description;
  const refusal = refusalAt(description, note.holder);
  if (refusal !== undefined) return [refusal, 'error'];
  // Beside another note in the same place, what a program finds there is that note.
  const isAlone = !draft.notes.some(({ holder, text }) => holder === note.holder && text !== '');
  for (const { reader, found } of isAlone ? programResults : []) {
    const runaway = found.find((it) => it.text !== '' && !it.isNone && overlaps(it, note.holder));
    if (runaway) return [reader.consequences.takes(quote(runaway.text)), 'error'];
  }
  const hasOther = draft.notes.some(({ text, saysNone }) => text !== '' || saysNone);
  if (!hasOther && needsNote(description)) return [withoutNote(description), severityOfAbsence(description)];
  if (isAnnounced(description, note)) return ['The changelog will have nothing to say', 'warning'];
  if (hasOther) return undefined;
  if (isPassedOver(description, findAnswer(draft))) return [withoutNote(description), 'warning'];
  return programResults.some(({ reader }) => reader.usesTitle) ? [withoutNote(description), 'info'] : undefined;
}

/** Follows "because", and ends with what to do. */
function causeOf(form: NoteForm, note: DraftNote, isOutside: boolean): string {
  if (isOutside) return 'the note stands outside this block. Move it in.';
  const fault = note.end > note.start || form.syntax === 'line' ? 'note has no text' : `${holderName(form)} is empty`;
  return `this ${fault}. Write the note${orNone(form)}`;
}

function movingFixes(draft: Draft, form: NoteForm, note: DraftNote, answer: Answer): Fix[] {
  const isOutside = answer.end <= note.holder.start || answer.start >= note.holder.end;
  const meant = isOutside && !answer.drops && !hasSibling(draft, note) && answerAsNote(form, answer);
  const title = `Move the answer into the ${holderName(form)}`;
  return meant ? [offer(title, removeWithLines(draft, answer), rewriteNote(draft, form, note, meant))] : [];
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
    if (!form) return;
    for (const [index, note] of draft.notes.entries()) {
      const harm = note.text === '' && !note.saysNone && isWhole(note) && harmOf(description, note);
      if (!harm) continue;
      const [effect, severity] = harm;
      if (form.categoriesIn === 'boxes' && note.marks.list.length > 0) {
        const message = `${effect} because this box is ticked and has no text. Write the note after the colon, or untick it.`;
        yield { span: note.marks, severity, message };
        continue;
      }
      const answer = findAnswer(draft);
      const next = draft.notes[index + 1];
      const hasOnlyCategories = note.end > note.start;
      const goesOnBelow = hasOnlyCategories && next?.holder === note.holder && next.categories.length === 0;
      yield {
        span: hasOnlyCategories ? note : note.holder.opening,
        severity,
        message: `${effect} because ${causeOf(form, note, severity === 'warning' && isPassedOver(description, answer))}`,
        fixes: [
          ...(goesOnBelow ? [joinFix(draft, { start: note.start, end: next.end })] : []),
          ...(answer ? movingFixes(draft, form, note, answer) : []),
          ...(isWrittenNote(answer) ? [] : noneFixes(draft, form, note)),
        ],
      };
    }
  },
});
