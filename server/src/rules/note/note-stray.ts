import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import { parseDraft, sectionOf, type Draft } from '../../draft/draft';
import { meaningOfText } from '../../draft/meaning';
import { BOX } from '../../draft/note-lines';
import { FENCE } from '../../profile/note-form';
import { readsAsChange } from '../../prose/reads-as-change';
import { insert, replace } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { findCovering, shift, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines, rewriteNote } from '../placement';
import { inBlock, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { isVisibleAndClosed, paragraphBelow, paragraphIn } from './answer';
import { areCommentsIgnored, needsNote } from './consequences';
import { meaningOf, realNotes } from './meaning';
import { untaggedNotes } from './typed-blocks';

const LOST = 'This will not be in the changelog';

/** A paragraph that announces a change, below a block that says that there is no note. */
function* belowNone({ draft, profile }: Description, form: NoteForm): Generator<Problem> {
  const none = draft.notes.find((note) => note.holder.block?.closing && meaningOf(note) === 'none');
  const answer = none && paragraphBelow(draft, none.holder);
  if (!answer || !readsAsChange(answer.note) || profile.template.includes(answer.note)) {
    return;
  }

  const edits = [
    removeWithLines(draft, answer),
    rewriteNote(draft, form, none, { text: answer.note }),
  ];
  // If it is a category that says "no note", that would go on hiding the words that were moved in.
  const isByCategory = none.text === '';
  yield {
    span: answer,
    message: `${LOST} because the block above it says that there is no note. If users can notice the change, move it in.`,
    fixes: isByCategory ? [] : [offer('Make this the note', ...edits)],
  };
}

const COMMENT_START = '<!--';
const COMMENT_END = '-->';

function insideOf(comment: Span): Span {
  return { start: comment.start + COMMENT_START.length, end: comment.end - COMMENT_END.length };
}

/** The blocks that would be notes if the comment around them were not there. */
function blocksInComment({ draft, profile, context }: Description, comment: Span): Span[] {
  const inside = insideOf(comment);
  const text = textOf(draft.text, inside);
  if (!text.includes(FENCE)) {
    return [];
  }

  const template = profile.template.replaceAll('\r', '');
  const isAuthorsNote = (words: string): boolean =>
    meaningOfText(words) === 'note' && !template.includes(words.replaceAll('\r', ''));
  const { noteBlocks } = parseDraft(text, profile, context.host);
  return noteBlocks
    .filter((block) => isVisibleAndClosed(block) && isAuthorsNote(block.text))
    .map((block) => shift(block, inside.start));
}

function moveOutFix(draft: Draft, comment: Span, block: Span): Fix {
  const title = 'Move it out of the comment';
  const written = textOf(draft.text, block);
  const moved = written.replaceAll('\r', '');
  const holdsNothingElse = textOf(draft.text, insideOf(comment)).trim() === written;
  if (holdsNothingElse) {
    return offer(title, replace(comment, moved));
  }

  const afterComment = lineAt(draft.lines, comment.end).end;
  return offer(title, removeWithLines(draft, block), insert(afterComment, `\n${moved}`));
}

/**
 * A note's block inside a comment. Where comments are read too, `note-duplicate` reports it
 * instead, and where only one block is read, `note-fence` does.
 */
function* blocksCommentedOut(description: Description, form: NoteForm): Generator<Problem> {
  const { draft } = description;
  if (form.syntax !== 'fence' || !form.several || !areCommentsIgnored(description)) {
    return;
  }

  for (const comment of draft.comments) {
    if (!comment.closed || findCovering(draft.botText, comment.start)) {
      continue;
    }
    for (const block of blocksInComment(description, comment)) {
      const message = `${LOST} because it is inside a comment. Move it out, or delete it.`;
      yield { span: block, message, fixes: [moveOutFix(draft, comment, block)] };
    }
  }
}

function isOneComment(text: string): boolean {
  return (
    text.startsWith(COMMENT_START) && text.indexOf(COMMENT_END) === text.length - COMMENT_END.length
  );
}

/** A note that was typed into the comment that its block came with. */
function* wordsCommentedOut(description: Description): Generator<Problem> {
  const { draft, profile } = description;
  if (!areCommentsIgnored(description)) {
    return;
  }

  for (const note of draft.notes) {
    if (!note.holder.block || !isOneComment(note.text)) {
      continue;
    }
    const words = textOf(draft.text, insideOf(note.content)).trim();
    if (!readsAsChange(words) || profile.template.includes(words)) {
      continue;
    }

    yield {
      span: note.content,
      message: `${LOST} because it is inside a comment. Remove the comment's marks.`,
      fixes: [offer("Remove the comment's marks", replace(note.content, words))],
    };
  }
}

function boxesIn(draft: Draft, stretch: Span): { start: number; isTicked: boolean }[] {
  const boxes = [];
  for (const line of linesOf(draft.lines, stretch)) {
    const box = BOX.exec(textOf(draft.prose, line).trimStart());
    if (box) {
      boxes.push({ start: line.start, isTicked: box.groups?.tick !== '' });
    }
  }
  return boxes;
}

/** A paragraph that announces a change, above the template's boxes, of which none is ticked. */
function* aboveBoxes({ draft }: Description, form: NoteForm): Generator<Problem> {
  const section = sectionOf(draft, 'release-note');
  if (!section || form.categoriesIn !== 'boxes') {
    return;
  }

  const boxes = boxesIn(draft, section.body);
  const [firstBox] = boxes;
  if (!firstBox || boxes.some((box) => box.isTicked)) {
    return;
  }

  const answer = paragraphIn(draft, { start: section.body.start, end: firstBox.start });
  if (!answer || !readsAsChange(answer.note)) {
    return;
  }
  yield {
    span: answer,
    message: `${LOST} because only text beside a ticked box is read. Tick one, and write it there.`,
  };
}

/** A block whose fence names a category, but lacks the tag that makes it a note. */
function* inUntaggedBlocks(description: Description, form: NoteForm): Generator<Problem> {
  const { draft } = description;
  // If a note is needed and there is no other, `note-missing` reports the block.
  if (draft.notes.length === 0 && needsNote(description)) {
    return;
  }

  for (const { span, header, fix } of untaggedNotes(draft, form)) {
    yield {
      span,
      message: `${LOST} because its fence does not say ${quote(header)}. Write that there.`,
      fixes: [fix],
    };
  }
}

export const noteStray = noteRule({
  id: 'note-stray',
  severity: 'warning',
  summary:
    'What reads as a note stands where none is read: below a block that says `NONE`, in a comment, above boxes that are not ticked, or in a block whose fence lacks its tag.',
  why: 'No check fails, so the note would be lost without a word. A paragraph counts only if it announces a change, so that a reason for `NONE` or a remark to reviewers is left alone.',
  source: SOURCES.conventions,
  fix: 'Offered: move it into the block or out of the comment, or correct the fence.',
  examples: [
    { wrong: `${inBlock('NONE')}\nAdded a gadget cache.`, right: inBlock('Added a gadget cache.') },
  ],
  *check(description) {
    const form = description.profile.note;
    if (!form || description.draft.isMergeMessage) {
      return;
    }
    yield* blocksCommentedOut(description, form);
    yield* wordsCommentedOut(description);
    yield* inUntaggedBlocks(description, form);
    if (realNotes(description).length > 0) {
      return;
    }
    yield* belowNone(description, form);
    yield* aboveBoxes(description, form);
  },
});
