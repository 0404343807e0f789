/** Compares the notes that the author means with those that each program reads. */
import type { Description } from '../../analysis/analysis';
import type { DraftNote } from '../../draft/note';
import { publishesParentNote, usesKrel, generatorMisreading } from '../../outcome/changelog';
import type { ProgramResult } from '../../outcome/outcome';
import { noteLabelOf } from '../../outcome/prow-note';
import { isLoose, noneOf } from '../../profile/note-form';
import { type Severity } from '../../profile/profile';
import type { FoundNote, Refusal } from '../../profile/program';
import { overlaps, textOf, type Span } from '../../text/span';
import { oneLine, quote } from '../../text/words';
import { meaningOf } from './meaning';

/** What a program finds for a note, if it reads just the note's words and no more or less. */
export function readAs(
  description: Description,
  result: ProgramResult,
  note: DraftNote,
): FoundNote | undefined {
  const isInHolder = (found: FoundNote): boolean => overlaps(found, note.holder);
  // Where only one note is read, a twin of it in another place serves as well.
  const candidates = description.profile.note?.several
    ? result.found.filter(isInHolder)
    : result.found;

  const exact = candidates.find(
    (found) => found.text === note.text || (found.isNone && note.saysNone && isInHolder(found)),
  );
  if (exact) {
    return exact;
  }

  // A program may join the lines, keep the categories, or take a whole block as one note.
  const withCategories = textOf(description.draft.text, note);
  const wholeBlock = note.holder.block?.text ?? note.text;
  const readings = [note.text, withCategories, wholeBlock].map(oneLine);
  return candidates.find((found) => readings.includes(oneLine(found.text)));
}

/** Whether a program refuses something within a span. */
export function failsOn(result: ProgramResult, within: Span): boolean {
  return result.refusals.some(({ span }) => span && overlaps(span, within));
}

/** What a program that fails on something in a span does, as the start of a sentence. */
export function refusalAt(description: Description, within: Span): string | undefined {
  const failing = description.programResults.find((result) => failsOn(result, within));
  return failing?.reader.consequences.refused;
}

/** Whether every program leaves out what stands in comments. */
export function areCommentsIgnored(description: Description): boolean {
  return description.programResults.every((result) => result.reader.ignoresComments);
}

/** A refusal that points at no text is a refusal of the note's absence. */
function absenceIn(result: ProgramResult): Refusal | undefined {
  return result.refusals.find((refusal) => !refusal.span);
}

/** Prow may accept the note of a cherry-pick's parent, but the generator does not look there. */
function losesCherryPick({ draft, profile, outcome }: Description): boolean {
  return (
    draft.cherryPick !== undefined &&
    publishesParentNote(profile) &&
    outcome.noteLabel !== 'release-note-none'
  );
}

/** Whether it matters that the author has written no note. */
export function needsNote(description: Description): boolean {
  const { programResults, profile } = description;
  if (programResults.some((result) => result.isExcused)) {
    return false;
  }

  const takesOtherText =
    profile.note?.required === true && programResults.some((result) => result.found.length > 0);
  return takesOtherText || programResults.some(absenceIn) || losesCherryPick(description);
}

/**
 * A missing note is only a warning if the template gives no way to say "no note", because such a
 * template does not show that every change needs one.
 */
export function severityOfAbsence(description: Description): Severity {
  const form = description.profile.note;
  if (!form || !isLoose(form)) {
    return 'error';
  }
  return noneOf(form) || form.noneLabel || form.checkedBy ? 'error' : 'warning';
}

const CHERRY_PICK_LOST = 'The changelog will have no entry for this cherry-pick';

/** What happens when no note is found, as the start of a sentence. */
export function withoutNote(description: Description): string {
  const { programResults } = description;
  const result = programResults.find(absenceIn) ?? programResults[0];
  if (!result) {
    return '';
  }

  const { consequences, usesTitle } = result.reader;
  const [otherText] = result.found;
  if (otherText) {
    return consequences.takes(quote(otherText.text));
  }

  const absence = absenceIn(result);
  if (!absence) {
    if (losesCherryPick(description)) {
      return CHERRY_PICK_LOST;
    }
    return usesTitle ? consequences.missing : consequences.skipped;
  }

  const effect = usesTitle ? consequences.refused : consequences.missing;
  if (absence.unless === undefined) {
    return effect;
  }

  const doubtfulEffect = `${effect} unless ${absence.unless},`;
  return losesCherryPick(description)
    ? `${CHERRY_PICK_LOST}, and ${doubtfulEffect}`
    : doubtfulEffect;
}

/** What the changelog generator does wrong with the note, if anything. */
export function generatorConsequence(
  description: Description,
  note: DraftNote,
): string | undefined {
  const { draft, profile, outcome } = description;
  if (!usesKrel(profile) || outcome.noteLabel === 'release-note-none') {
    return undefined;
  }
  return generatorMisreading(draft.text, note.content, meaningOf(note) === 'none');
}

/** What one program does wrong with the note, if anything, as the start of a sentence. */
function consequenceIn(
  description: Description,
  result: ProgramResult,
  note: DraftNote,
): string | undefined {
  const { found, refusals, isExcused } = result;
  const { consequences } = result.reader;
  const { outcome, profile } = description;
  const readsSeveral = profile.note?.several === true;
  if (isExcused || readAs(description, result, note)) {
    return undefined;
  }

  // If no program misses a note, it does no harm that "no note" is not read.
  const isNothingMissed = refusals.length === 0 && (found.length === 0 || readsSeveral);
  if (isNothingMissed && meaningOf(note) === 'none') {
    return undefined;
  }

  if (found.length === 0) {
    const refusesText = refusals.some((refusal) => refusal.span);
    return refusesText ? consequences.refused : withoutNote(description);
  }
  if (failsOn(result, note.holder)) {
    return consequences.refused;
  }

  // Where the generator publishes its own copy of the text, Prow's copy only decides the label.
  if (usesKrel(profile) && outcome.noteLabel === noteLabelOf(note.text, outcome.labels)) {
    return undefined;
  }

  const otherText = readsSeveral ? found.find((read) => overlaps(read, note)) : found[0];
  return otherText ? consequences.takes(quote(otherText.text)) : consequences.skipped;
}

/** The worst that a program does with the note, as the start of a sentence, if any misreads it. */
export function consequenceFor(description: Description, note: DraftNote): string | undefined {
  const { programResults } = description;
  // The generator's faults matter only once the program that guards the merge finds a note.
  const [guard] = programResults;
  if (guard && guard.found.length > 0) {
    const mishap = generatorConsequence(description, note);
    if (mishap !== undefined) {
      return mishap;
    }
  }

  for (const result of programResults) {
    const consequence = consequenceIn(description, result, note);
    if (consequence !== undefined) {
      return consequence;
    }
  }
  return undefined;
}
