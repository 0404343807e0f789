/** Compares the notes that the author means with those that each program reads. */
import type { Description } from '../../analysis/analysis';
import type { DraftNote } from '../../draft/note';
import { generatorMishap } from '../../outcome/changelog';
import type { ProgramResult } from '../../outcome/outcome';
import { noteLabelOf } from '../../outcome/prow-note';
import { isLoose, noneOf } from '../../profile/note-form';
import { runs, type Severity } from '../../profile/profile';
import type { FoundNote, Refusal } from '../../profile/program';
import { overlaps, textOf, type Span } from '../../text/span';
import { oneLine, quote } from '../../text/words';
import { meaningOf } from './meaning';

/** What a program makes of the note, if it reads just its words. */
export function readAs({ draft, profile }: Description, result: ProgramResult, note: DraftNote): FoundNote | undefined {
  // Where one note is read, a twin of it serves as well.
  const found = profile.note?.several ? result.found.filter((it) => overlaps(it, note.holder)) : result.found;
  const exact = found.find((it) => it.text === note.text || (it.isNone && note.saysNone && overlaps(it, note.holder)));
  if (exact) return exact;
  const forms = [note.text, textOf(draft.text, note), note.holder.block?.text ?? note.text].map(oneLine);
  return found.find(({ text }) => forms.includes(oneLine(text)));
}

export const failsOn = ({ refusals }: ProgramResult, within: Span): boolean =>
  refusals.some(({ span }) => span && overlaps(span, within));

/** What a program that fails on something in a span does, as the start of a sentence. */
export const refusalAt = ({ programResults }: Description, within: Span): string | undefined =>
  programResults.find((result) => failsOn(result, within))?.reader.consequences.refused;

const absenceIn = ({ refusals }: ProgramResult): Refusal | undefined => refusals.find(({ span }) => !span);

/** Prow may accept the parent's note, but the generator reads only this description. */
const losesCherryPick = ({ draft, profile, outcome }: Description): boolean =>
  draft.cherryPick !== undefined && runs(profile, 'krel') && outcome.noteLabel !== 'release-note-none';

/** Whether it matters that the author has written no note. */
export function needsNote(description: Description): boolean {
  const { programResults, profile } = description;
  if (programResults.some(({ isExcused }) => isExcused)) return false;
  const takesOther = profile.note?.required === true && programResults.some(({ found }) => found.length > 0);
  return takesOther || programResults.some(absenceIn) || losesCherryPick(description);
}

/** A template that gives no way to say "no note" does not show that every change needs one. */
export const severityOfAbsence = ({ profile: { note: form } }: Description): Severity =>
  form && isLoose(form) && !noneOf(form) && !form.noneLabel && !form.checkedBy ? 'warning' : 'error';

/** What happens when no note is found, as the start of a sentence. */
export function withoutNote(description: Description): string {
  const { programResults } = description;
  const result = programResults.find(absenceIn) ?? programResults[0];
  if (!result) return '';
  const [other] = result.found;
  const { consequences, usesTitle } = result.reader;
  const absence = absenceIn(result);
  if (other) return consequences.takes(quote(other.text));
  const effect = absence && usesTitle ? consequences.refused : consequences.missing;
  if (absence && absence.unless === undefined) return effect;
  const doubt = absence && `${effect} unless ${absence.unless ?? ''},`;
  if (losesCherryPick(description))
    return `The changelog will have no entry for this cherry-pick${doubt ? `, and ${doubt}` : ''}`;
  return doubt ?? (usesTitle ? effect : consequences.skipped);
}

/** What the changelog generator does wrong with the note, if anything. */
export function generatorConsequence({ draft, profile, outcome }: Description, note: DraftNote): string | undefined {
  if (!runs(profile, 'krel') || outcome.noteLabel === 'release-note-none') return undefined;
  return generatorMishap(draft.text, note.content, meaningOf(note) === 'none');
}

function consequenceIn(description: Description, result: ProgramResult, note: DraftNote): string | undefined {
  const { found, refusals, reader, isExcused } = result;
  const { outcome, profile } = description;
  if (isExcused || readAs(description, result, note)) return undefined;
  // A "no note" that nothing reads, and nothing misses, comes to the same.
  if (meaningOf(note) === 'none' && refusals.length === 0 && (found.length === 0 || profile.note?.several))
    return undefined;
  if (refusals.some(({ span }) => span && (found.length === 0 || overlaps(span, note.holder))))
    return reader.consequences.refused;
  if (found.length === 0) return withoutNote(description);
  // Prow's copy of the text is used for the label alone, where the generator publishes its own.
  if (runs(profile, 'krel') && outcome.noteLabel === noteLabelOf(note.text, outcome.labels)) return undefined;
  const other = profile.note?.several ? found.find((it) => overlaps(it, note)) : found[0];
  return other ? reader.consequences.takes(quote(other.text)) : reader.consequences.skipped;
}

/** The worst thing that a program does with the note, as the start of a sentence. Undefined if all read it rightly. */
export function consequenceFor(description: Description, note: DraftNote): string | undefined {
  const { programResults } = description;
  const generator = programResults[0]?.found.length ? generatorConsequence(description, note) : undefined;
  return generator ?? programResults.flatMap((result) => consequenceIn(description, result, note) ?? [])[0];
}
