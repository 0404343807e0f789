import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import type { DraftNote, Holder } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import type { ProgramResult } from '../../outcome/outcome';
import { holderName } from '../../profile/note-form';
import type { FoundNote } from '../../profile/program';
import { remove, replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { findCovering, overlaps, spanAt, textOf } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines, toLineEnd } from '../placement';
import { auto, inBlock, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { areCommentsIgnored, consequenceFor, failsOn } from './consequences';
import { holdersOf, meaningOfText } from './meaning';
import { noteMissing } from './note-missing';

/** The tag is named in a sentence, with its backticks, and the bots take that for a block. */
function mentionProblem({ opening }: NoteBlock, harm: string): Problem {
  return {
    span: opening,
    message: `${harm} because the bots take these words for the start of a block. Name the block without three backticks.`,
    fixes: [offer('Remove the backticks', remove(spanAt(opening.start, opening.fence.length)))],
  };
}

function saySame(a: NoteBlock, b: NoteBlock): boolean {
  return a.text === b.text || (a.text.toUpperCase() === 'NONE' && b.text.toUpperCase() === 'NONE');
}

/** Whether an empty or repeated block can be removed without asking the author. */
function isSpare(draft: Draft, meant: NoteBlock, extra: NoteBlock): boolean {
  if (extra.opening.place === 'sample') {
    return false;
  }
  if (extra.text === '') {
    return true;
  }

  // With the author's words between them, a twin may be a quotation, or belong to another change.
  const between = {
    start: Math.min(meant.end, extra.end),
    end: Math.max(meant.start, extra.start),
  };
  return textOf(draft.authored, between).trim() === '';
}

/** The fix that moves a second block's note into the first block, if both are fit for that. */
function mergeFixes(draft: Draft, meant: NoteBlock, extra: NoteBlock): Fix[] {
  if (extra.opening.place !== 'body' || meaningOfText(extra.text) !== 'note' || meant.text === '') {
    return [];
  }

  const merged = meaningOfText(meant.text) === 'note' ? `${meant.text}\n${extra.text}` : extra.text;
  return [
    offer('Merge the two notes', replace(meant.content, merged), removeWithLines(draft, extra)),
  ];
}

function secondBlockProblem(
  draft: Draft,
  meant: NoteBlock,
  extra: NoteBlock,
  harm: string | undefined,
): Problem {
  const removal = removeWithLines(draft, extra);
  const makeFix = isSpare(draft, meant, extra) ? auto : offer;
  const isRepeated = saySame(meant, extra);
  if (isRepeated && harm === undefined) {
    return {
      span: extra,
      severity: 'warning',
      message:
        'Only the first of these identical blocks is read, so an edit to the other is lost. Remove this one.',
      fixes: [makeFix('Remove the repeated block', removal)],
    };
  }

  const cause =
    extra.opening.place === 'body'
      ? 'there is a second block'
      : 'this sample counts as a second block';
  const effect = `${harm ?? 'Only one note will be read'} because ${cause}.`;
  if (isRepeated || extra.text === '') {
    return {
      span: extra,
      message: `${effect} Remove it.`,
      fixes: [makeFix('Remove the extra block', removal)],
    };
  }

  const fixes = [...mergeFixes(draft, meant, extra), offer('Remove this block', removal)];
  return { span: extra, message: `${effect} Keep one block.`, fixes };
}

/** Whether a hidden block is one that no program reads, or the template's own and does no harm. */
function isHarmlessBlock(
  description: Description,
  extra: NoteBlock,
  harm: string | undefined,
): boolean {
  const { place } = extra.opening;
  if (place === 'body') {
    return false;
  }
  if (place === 'comment' && areCommentsIgnored(description)) {
    return true;
  }
  if (harm !== undefined || extra.text === '') {
    return false;
  }

  const written = textOf(description.draft.text, extra).replaceAll('\r', '');
  return description.profile.template.includes(written);
}

/** Prow reads any code block below a bold "Release note", even one above the tagged block. */
function earlierBlockProblem(draft: Draft, read: FoundNote, harm: string): Problem {
  const firstLineEnd = lineAt(draft.lines, read.start).end;
  return {
    span: { start: read.start, end: Math.min(read.end, firstLineEnd) },
    message: `${harm} because the first block after a bold "Release note" heading is read. Keep one block there.`,
  };
}

/** The blocks besides the one that the author means, in a project that reads only one. */
function* extraBlocks(
  description: Description,
  note: DraftNote,
  meant: NoteBlock,
): Generator<Problem> {
  const { draft, programResults } = description;
  // With an empty note the merge is blocked anyway, which is not the extra block's doing.
  const harm = meant.text === '' ? undefined : consequenceFor(description, note);

  for (const extra of draft.noteBlocks) {
    if (extra === meant || isHarmlessBlock(description, extra, harm)) {
      continue;
    }
    if (extra.opening.place !== 'mention') {
      yield secondBlockProblem(draft, meant, extra, harm);
    } else if (harm !== undefined) {
      yield mentionProblem(extra, harm);
    }
  }

  const read = programResults[0]?.found[0];
  if (read && read.start < meant.start && harm !== undefined && draft.noteBlocks.length === 1) {
    yield earlierBlockProblem(draft, read, harm);
  }
}

/** The lines or sections besides the first with a note, in a project that reads only one. */
function* extraHolders(description: Description, name: string): Generator<Problem> {
  const { draft } = description;
  const written = draft.notes.filter((note) => note.text !== '');
  const holders = holdersOf(draft);
  const first = written[0]?.holder;
  if (!first || holders.length < 2) {
    return;
  }

  const consequences = written.map((note) => consequenceFor(description, note));
  const harm = consequences.find((consequence) => consequence !== undefined);
  const removalFix = (title: string, holder: Holder): Fix =>
    offer(title, removeWithLines(draft, toLineEnd(draft, holder)));

  for (const extra of holders.filter((holder) => holder !== first)) {
    yield {
      span: extra,
      severity: harm === undefined ? 'warning' : 'error',
      message: `${harm ?? 'Only one will be read'} because there is a second ${name} for the note. Keep one.`,
      fixes: [
        removalFix(`Remove this ${name}`, extra),
        removalFix(`Remove the first ${name}`, first),
      ],
    };
  }
}

/** What a program reads as a note, although it stands in a comment or a sample. */
function* hiddenNotes(draft: Draft, result: ProgramResult): Generator<Problem> {
  const { consequences } = result.reader;
  for (const read of result.found) {
    if (draft.notes.some((note) => overlaps(note.holder, read))) {
      continue;
    }

    const block = findCovering(draft.noteBlocks, read.start);
    if (!block && !findCovering(draft.comments, read.start)) {
      continue;
    }

    const isRefused = failsOn(result, read);
    if (read.isNone && !isRefused) {
      continue;
    }

    const effect = isRefused ? consequences.refused : consequences.takes(quote(read.text));
    const span = block ?? lineAt(draft.lines, read.start);
    yield {
      span,
      message: `${effect} because comments and samples are read too. Remove this one.`,
      fixes: [offer('Remove it', removeWithLines(draft, span))],
    };
  }
}

const NOTE = inBlock('Added a gadget cache.');

export const noteDuplicate = noteRule({
  id: 'note-duplicate',
  severity: 'error',
  summary:
    'There is a second note where only one is read, or a sample in a comment is read as a note.',
  why: 'The bots read the first block, wherever it is, and an empty or `NONE` block anywhere keeps the note out of the changelog. Identical blocks are a warning.',
  source: SOURCES.generator,
  fix: 'Automatic if the extra block is empty, or a twin right beside the note. Otherwise offered: merge the notes, or remove the block.',
  supersedes: [noteMissing],
  explains: 'note',
  examples: [{ wrong: `${NOTE}\n\n${inBlock('')}`, right: NOTE }],
  *check(description) {
    const form = description.profile.note;
    const [note] = description.draft.notes;
    if (!form) {
      return;
    }
    if (note?.holder.block && !form.several) {
      yield* extraBlocks(description, note, note.holder.block);
      return;
    }

    for (const result of description.programResults) {
      yield* hiddenNotes(description.draft, result);
    }
    if (!form.several) {
      yield* extraHolders(description, holderName(form));
    }
  },
});
