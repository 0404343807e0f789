import type { Description } from '../../analysis/analysis';
import type { DraftNote, Holder } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { holderName } from '../../profile/note-form';
import { remove, replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { findCovering, overlaps, spanAt, textOf } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines, toLineEnd } from '../placement';
import { auto, inBlock, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { consequenceFor, failsOn } from './consequences';
import { holdersOf, meaningOfText } from './meaning';
import { noteMissing } from './note-missing';

function mention({ opening }: NoteBlock, harm: string): Problem {
  return {
    span: opening,
    message: `${harm} because the bots take these words for the start of a block. Name the block without three backticks.`,
    fixes: [offer('Remove the backticks', remove(spanAt(opening.start, opening.fence.length)))],
  };
}

function secondBlock({ draft }: Description, note: NoteBlock, extra: NoteBlock, harm: string | undefined): Problem {
  const removal = removeWithLines(draft, extra);
  const isHidden = extra.opening.place !== 'body';
  const which = isHidden ? 'this sample counts as a second block' : 'there is a second block';
  const isSame = extra.text === note.text || [extra, note].every(({ text }) => text.toUpperCase() === 'NONE');
  const between = { start: Math.min(note.end, extra.end), end: Math.max(note.start, extra.start) };
  // With the author's words between them, a twin may be a quotation, or belong to another change.
  const isSpare =
    extra.opening.place !== 'sample' && (extra.text === '' || textOf(draft.authored, between).trim() === '');
  const removing = (title: string): Fix[] => [(isSpare ? auto : offer)(title, removal)];
  if (isSame && harm === undefined) {
    const message =
      'Only the first of these identical blocks is read, so an edit to the other is lost. Remove this one.';
    return { span: extra, severity: 'warning', message, fixes: removing('Remove the repeated block') };
  }
  const message = `${harm ?? 'Only one note will be read'} because ${which}.`;
  if (extra.text === '' || isSame)
    return { span: extra, message: `${message} Remove it.`, fixes: removing('Remove the extra block') };
  const merged = meaningOfText(note.text) === 'note' ? `${note.text}\n${extra.text}` : extra.text;
  const canMerge = !isHidden && meaningOfText(extra.text) === 'note' && note.text !== '';
  const merging = canMerge ? [offer('Merge the two notes', replace(note.content, merged), removal)] : [];
  return {
    span: extra,
    message: `${message} Keep one block.`,
    fixes: [...merging, offer('Remove this block', removal)],
  };
}

/** Where only one block is read. */
function* extraBlocks(description: Description, note: DraftNote, block: NoteBlock): Generator<Problem> {
  const { draft, programResults, profile } = description;
  const { noteBlocks } = draft;
  const read = programResults[0]?.found[0];
  // With an empty note the merge is blocked anyway, which is not the extra block's doing.
  const harm = block.text === '' ? undefined : consequenceFor(description, note);
  const isIgnored = (extra: NoteBlock): boolean =>
    (extra.opening.place === 'comment' && programResults.every(({ reader }) => reader.ignoresComments)) ||
    (extra.opening.place !== 'body' &&
      harm === undefined &&
      profile.template.includes(textOf(draft.text, extra).replaceAll('\r', '')) &&
      extra.text !== '');
  for (const extra of noteBlocks) {
    if (extra === block || isIgnored(extra)) continue;
    if (extra.opening.place !== 'mention') yield secondBlock(description, block, extra, harm);
    else if (harm !== undefined) yield mention(extra, harm);
  }
  if (read && read.start < block.start && harm !== undefined && noteBlocks.length === 1) {
    const message = `${harm} because the first block after a bold "Release note" heading is read. Keep one block there.`;
    yield { span: { start: read.start, end: Math.min(read.end, lineAt(draft.lines, read.start).end) }, message };
  }
}

/** Where only one line or section is read. */
function* extraHolders(description: Description, name: string): Generator<Problem> {
  const { draft } = description;
  const written = draft.notes.filter(({ text }) => text !== '');
  const holders = holdersOf(draft);
  const [note] = written;
  if (!note || holders.length < 2) return;
  const harm = written.map((it) => consequenceFor(description, it)).find((it) => it !== undefined);
  const removal = (holder: Holder): Edit => removeWithLines(draft, toLineEnd(draft, holder));
  for (const extra of holders.filter((holder) => holder !== note.holder)) {
    yield {
      span: extra,
      severity: harm === undefined ? 'warning' : 'error',
      message: `${harm ?? 'Only one will be read'} because there is a second ${name} for the note. Keep one.`,
      fixes: [offer(`Remove this ${name}`, removal(extra)), offer(`Remove the first ${name}`, removal(note.holder))],
    };
  }
}

/** What a program reads although readers do not see it as a note. */
function* hiddenNotes({ draft, programResults }: Description): Generator<Problem> {
  for (const result of programResults) {
    const { reader, found } = result;
    for (const note of found.filter((it) => !draft.notes.some(({ holder }) => overlaps(holder, it)))) {
      const block = findCovering(draft.noteBlocks, note.start);
      if (!(block ?? findCovering(draft.comments, note.start))) continue;
      const isRefused = failsOn(result, note);
      if (note.isNone && !isRefused) continue;
      const effect = isRefused ? reader.consequences.refused : reader.consequences.takes(quote(note.text));
      const span = block ?? lineAt(draft.lines, note.start);
      yield {
        span,
        message: `${effect} because comments and samples are read too. Remove this one.`,
        fixes: [offer('Remove it', removeWithLines(draft, span))],
      };
    }
  }
}

const NOTE = inBlock('Added a gadget cache.');

export const noteDuplicate = noteRule({
  id: 'note-duplicate',
  severity: 'error',
  summary: 'There is a second note where only one is read, or a sample in a comment is read as a note.',
  why: 'The bots read the first block, wherever it is, and an empty or `NONE` block anywhere keeps the note out of the changelog. Identical blocks are a warning.',
  source: SOURCES.generator,
  fix: 'Automatic if the extra block is empty, or a twin right beside the note. Otherwise offered: merge the notes, or remove the block.',
  supersedes: [noteMissing],
  explains: 'note',
  examples: [{ wrong: `${NOTE}\n\n${inBlock('')}`, right: NOTE }],
  *check(description) {
    const { note: form } = description.profile;
    const [note] = description.draft.notes;
    if (!form) return;
    if (note?.holder.block && !form.several) {
      yield* extraBlocks(description, note, note.holder.block);
      return;
    }
    yield* hiddenNotes(description);
    if (!form.several) yield* extraHolders(description, holderName(form));
  },
});
