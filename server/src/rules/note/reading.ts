/** Compares the note that the author means with the one that each bot reads. */
import type { Description } from '../../analysis/analysis';
import type { NoteBlock } from '../../draft/note-blocks';
import { findChangelogSource, findVoidBlock } from '../../outcome/changelog-text';
import { noteLabelOf } from '../../outcome/prow-note';
import { textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { meaningOf } from './meaning';

const words = (text: string): string => text.replace(/\s+/g, ' ').trim();

const isNote = ({ draft }: Description, source: Span | undefined, note: NoteBlock): boolean =>
  source !== undefined &&
  (textOf(draft.text, source) === note.text || words(textOf(draft.text, source)) === words(note.text));

/** What the changelog generator does wrong with the note, if anything. */
export function generatorMisreading(description: Description, note: NoteBlock): string | undefined {
  const { draft, profile, outcome } = description;
  if (!profile.dialect.generator || outcome.noteLabel === 'release-note-none') return undefined;
  const source = findVoidBlock(draft.text) ? undefined : findChangelogSource(draft.text);
  if (!source) return meaningOf(note) === 'none' ? undefined : 'The changelog will skip this note';
  if (isNote(description, source, note)) return undefined;
  const isCut = source.start <= note.content.start && source.end >= note.content.start;
  if (isCut)
    return `The changelog will ${source.end < note.content.end ? 'cut this note short' : 'run on past this note'}`;
  return `The changelog will publish ${quote(textOf(draft.text, source).trim())} in place of the note`;
}

/** What happens when the author has written no note, as the start of a sentence. */
export function withoutNote({ profile: { dialect }, draft, outcome }: Description): string {
  if (dialect.prow && outcome.note !== '') return `Prow will take ${quote(outcome.note)} for the note`;
  if (dialect.id === 'cilium') return "Cilium's release tool will use the title in place of a note";
  if (dialect.id === 'prometheus') return "Prometheus' release-notes check will fail";
  // Prow accepts the parent's note, but the generator reads only this description.
  if (draft.cherryPick && dialect.generator) return 'The changelog will have no entry for this cherry-pick';
  return 'Prow will block the merge';
}

/** The worst thing that a bot does with the note, as the start of a sentence. Undefined if all read it rightly. */
export function misreading(description: Description, note: NoteBlock): string | undefined {
  const { trace, outcome, profile } = description;
  if (outcome.note === '') return withoutNote(description);
  const generator = generatorMisreading(description, note);
  if (generator !== undefined || isNote(description, trace.note, note)) return generator;
  // Prow's copy of the text is used for the label alone, where the generator publishes its own.
  const isLabelRight = outcome.noteLabel === noteLabelOf(description.draft.text, note.content, outcome.labels);
  if (profile.dialect.generator && isLabelRight) return undefined;
  return `${profile.dialect.prow ? 'Prow' : profile.dialect.name} will take ${quote(outcome.note)} for the note`;
}
