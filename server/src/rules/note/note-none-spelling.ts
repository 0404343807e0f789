import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { DraftNote } from '../../draft/note';
import { meansNoneToProw, NOTE_NEEDED } from '../../outcome/prow-note';
import { isFencedSection, noneOf } from '../../profile/note-form';
import { replace } from '../../text/edits';
import { capitalise, plainWords, quote } from '../../text/words';
import { inBlock, noteRule, type Fix, type Problem } from '../rule';
import { readAs, refusalAt } from './consequences';
import { howToOmitNote, isWhole, meaningOf, noneFixes } from './meaning';
import { notePlaceholder } from './note-placeholder';

/** What the programs make of words that mean "no note", unless they understand them. */
function misreadingOf(description: Description, note: DraftNote): string | undefined {
  const { outcome, programResults } = description;
  if (note.saysNone) {
    return undefined;
  }

  const text = quote(note.text);
  const isReadByProw = outcome.noteLabel !== null;
  if (isReadByProw) {
    if (meansNoneToProw(note.text)) {
      return `Prow accepts ${text}, but other tools take it for a note`;
    }
    if (outcome.changelog) {
      return `The changelog will publish ${text} as a note`;
    }
    return `Prow will label this pull request as having a release note because of ${text}`;
  }

  const misled = programResults.find(
    (result) => readAs(description, result, note)?.isNone === false,
  );
  return misled?.reader.consequences.takes(text);
}

function spellingFixes({ draft }: Description, form: NoteForm, note: DraftNote): Fix[] {
  const word = noneOf(form)?.text ?? '';
  if (word === '' || isFencedSection(form)) {
    return noneFixes(draft, form, note);
  }

  // A sentence may give a reason that the author wants to keep, but a single word does not.
  const isOneWord = /^(?:none|no|nope|n ?a)$/.test(plainWords(note.text));
  return [{ title: `Write ${word}`, edits: [replace(note.content, word)], auto: isOneWord }];
}

/** Whether a note's words mean "no note", and are not the project's usual word or category. */
function saysNoneOtherwise(note: DraftNote, form: NoteForm): boolean {
  const meaning = meaningOf(note);
  if (meaning !== 'none' && meaning !== 'none-sentence') {
    return false;
  }
  if (note.saysNone && note.marks.list.length > 0) {
    return false;
  }
  return note.text !== '' && note.text !== noneOf(form)?.text && !note.text.includes('<!--');
}

function spellingProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
  advice: string,
): Problem | undefined {
  const refusal = refusalAt(description, note.content);
  const effect = refusal
    ? `${refusal} because it does not accept ${quote(note.text)}`
    : misreadingOf(description, note);
  if (effect === undefined) {
    return undefined;
  }

  return {
    span: note.content,
    severity: refusal === undefined ? 'warning' : 'error',
    message: `${effect}. ${advice}.`,
    fixes: spellingFixes(description, form, note),
  };
}

export const noteNoneSpelling = noteRule({
  id: 'note-none-spelling',
  severity: 'warning',
  summary: 'The note means "no note", but does not say so in the project\'s way.',
  why: '`N/A` or a sentence is taken for a real note, and published. `No`, `None.` and a quoted `NONE` satisfy Prow alone. Where a check fails on it, this is an error. Some projects have no such word, so there the note must go.',
  fix: 'Automatic for a spelling of the word; offered for a sentence.',
  supersedes: [notePlaceholder],
  explains: 'note',
  examples: [
    { wrong: inBlock('N/A'), right: inBlock('NONE') },
    { wrong: inBlock('No user-facing changes.'), right: inBlock('NONE') },
  ],
  *check(description) {
    const { draft, profile, outcome } = description;
    const form = profile.note;
    // Prow refuses a deprecation without a note however that is spelt, as `note-deprecation` says.
    if (!form || outcome.noteLabel === NOTE_NEEDED) {
      return;
    }

    // Where there is no word for "no note" and no program is known, any way to say it will do.
    const way = howToOmitNote(form);
    if (way === undefined || (profile.programs.length === 0 && !noneOf(form))) {
      return;
    }

    const advice = capitalise(way.replace(/^write `/, 'write just `'));
    for (const note of draft.notes) {
      if (!isWhole(note) || !saysNoneOtherwise(note, form)) {
        continue;
      }
      const problem = spellingProblem(description, form, note, advice);
      if (problem) {
        yield problem;
      }
    }
  },
});
