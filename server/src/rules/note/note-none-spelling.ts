import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { DraftNote } from '../../draft/note';
import { meansNoneToProw, NOTE_NEEDED } from '../../outcome/prow-note';
import { isFencedSection, noneOf } from '../../profile/note-form';
import { replace } from '../../text/edits';
import { capitalise, plainWords, quote } from '../../text/words';
import { inBlock, noteRule, type Fix } from '../rule';
import { readAs, refusalAt } from './consequences';
import { howToOmitNote, isWhole, meaningOf, noneFixes } from './meaning';
import { notePlaceholder } from './note-placeholder';

/** What the programs make of words that mean "no note", unless they understand them. */
function effectOf(description: Description, note: DraftNote): string | undefined {
  const { outcome, programResults } = description;
  const text = quote(note.text);
  if (note.saysNone) return undefined;
  if (outcome.noteLabel !== null) {
    if (meansNoneToProw(note.text)) return `Prow accepts ${text}, but other tools take it for a note`;
    return outcome.changelog
      ? `The changelog will publish ${text} as a note`
      : `Prow will label this pull request as having a release note because of ${text}`;
  }
  return programResults
    .find((result) => readAs(description, result, note)?.isNone === false)
    ?.reader.consequences.takes(text);
}

function fixesOf({ draft }: Description, form: NoteForm, note: DraftNote): Fix[] {
  const word = noneOf(form)?.text ?? '';
  if (word === '' || isFencedSection(form)) return noneFixes(draft, form, note);
  const isPlain = /^(?:none|no|nope|n ?a)$/.test(plainWords(note.text));
  return [{ title: `Write ${word}`, edits: [replace(note.content, word)], auto: isPlain }];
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
    const { note: form, programs } = profile;
    // Prow refuses a deprecation without a note however that is spelt, which another rule says.
    if (!form || outcome.noteLabel === NOTE_NEEDED) return;
    const way = howToOmitNote(form);
    // With no word for it and no program known, any way to say it will do.
    if (way === undefined || (programs.length === 0 && !noneOf(form))) return;
    for (const note of draft.notes.filter(isWhole)) {
      if (!['none', 'none-sentence'].includes(meaningOf(note)) || note.text.includes('<!--')) continue;
      if (note.text === '' || note.text === noneOf(form)?.text) continue;
      const refusal = refusalAt(description, note.content);
      const effect = refusal
        ? `${refusal} because it does not accept ${quote(note.text)}`
        : effectOf(description, note);
      if (effect === undefined || (note.saysNone && note.marks.list.length > 0)) continue;
      yield {
        span: note.content,
        severity: refusal === undefined ? 'warning' : 'error',
        message: `${effect}. ${capitalise(way.replace(/^write `/, 'write just `'))}.`,
        fixes: fixesOf(description, form, note),
      };
    }
  },
});
