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
import { paragraphBelow, paragraphIn } from './answer';
import { needsNote } from './consequences';
import { meaningOf, realNotes } from './meaning';
import { untaggedNotes } from './typed-blocks';

const LOST = 'This will not be in the changelog';

function* belowNone({ draft, profile }: Description, form: NoteForm): Generator<Problem> {
  const note = draft.notes.find((it) => it.holder.block?.closing && meaningOf(it) === 'none');
  const answer = note && paragraphBelow(draft, note.holder);
  if (!note || !answer || !readsAsChange(answer.note) || profile.template.includes(answer.note)) return;
  const moved = [removeWithLines(draft, answer), rewriteNote(draft, form, note, { text: answer.note })];
  yield {
    span: answer,
    message: `${LOST} because the block above it says that there is no note. If users can notice the change, move it in.`,
    // A category that means "no note" would go on hiding it.
    fixes: note.text === '' ? [] : [offer('Make this the note', ...moved)],
  };
}

const OPENING = '<!--';
const CLOSING = '-->';

const insideOf = ({ start, end }: Span): Span => ({ start: start + OPENING.length, end: end - CLOSING.length });

/** The blocks that would be notes if the comment around them were not there. */
function blocksInComment({ draft, profile, context }: Description, comment: Span): Span[] {
  const inside = insideOf(comment);
  const text = textOf(draft.text, inside);
  if (!text.includes(FENCE)) return [];
  const template = profile.template.replaceAll('\r', '');
  const isWritten = (words: string): boolean =>
    meaningOfText(words) === 'note' && !template.includes(words.replaceAll('\r', ''));
  const { noteBlocks } = parseDraft(text, profile, context.host);
  return noteBlocks
    .filter(({ opening, closing, text }) => opening.place === 'body' && closing && isWritten(text))
    .map((block) => shift(block, inside.start));
}

function movingOut(draft: Draft, comment: Span, block: Span): Fix {
  const copy = textOf(draft.text, block);
  const holdsNothingElse = textOf(draft.text, insideOf(comment)).trim() === copy;
  const moved = copy.replaceAll('\r', '');
  const title = 'Move it out of the comment';
  if (holdsNothingElse) return offer(title, replace(comment, moved));
  return offer(title, removeWithLines(draft, block), insert(lineAt(draft.lines, comment.end).end, `\n${moved}`));
}

/** Where comments are read too, `note-duplicate` tells of it, and where only one block is read, `note-fence`. */
function* blocksCommentedOut(description: Description, form: NoteForm): Generator<Problem> {
  const { draft, programResults } = description;
  if (form.syntax !== 'fence' || !form.several || !programResults.every(({ reader }) => reader.ignoresComments)) return;
  for (const comment of draft.comments.filter(({ closed }) => closed)) {
    if (findCovering(draft.botText, comment.start)) continue;
    for (const block of blocksInComment(description, comment)) {
      const message = `${LOST} because it is inside a comment. Move it out, or delete it.`;
      yield { span: block, message, fixes: [movingOut(draft, comment, block)] };
    }
  }
}

/** A note that was typed into the comment that its block came with. */
function* wordsCommentedOut({ draft, profile, programResults }: Description): Generator<Problem> {
  if (!programResults.every(({ reader }) => reader.ignoresComments)) return;
  for (const { text, content, holder } of draft.notes) {
    const isOneComment = text.startsWith(OPENING) && text.indexOf(CLOSING) === text.length - CLOSING.length;
    const words = textOf(draft.text, insideOf(content)).trim();
    if (!holder.block || !isOneComment || !readsAsChange(words) || profile.template.includes(words)) continue;
    yield {
      span: content,
      message: `${LOST} because it is inside a comment. Remove the comment's marks.`,
      fixes: [offer("Remove the comment's marks", replace(content, words))],
    };
  }
}

function boxesUnderHeading(draft: Draft): { start: number; isTicked: boolean }[] {
  const section = sectionOf(draft, 'release-note');
  return (section ? linesOf(draft.lines, section.body) : []).flatMap((line) => {
    const box = BOX.exec(textOf(draft.prose, line).trimStart());
    return box ? { start: line.start, isTicked: box[1] !== '' } : [];
  });
}

function* aboveBoxes({ draft }: Description, form: NoteForm): Generator<Problem> {
  const boxes = form.categoriesIn === 'boxes' ? boxesUnderHeading(draft) : [];
  const [first] = boxes;
  const section = sectionOf(draft, 'release-note');
  if (!section || !first || boxes.some(({ isTicked }) => isTicked)) return;
  const answer = paragraphIn(draft, { start: section.body.start, end: first.start });
  if (!answer || !readsAsChange(answer.note)) return;
  yield {
    span: answer,
    message: `${LOST} because only text beside a ticked box is read. Tick one, and write it there.`,
  };
}

function* inUntaggedBlocks(description: Description, form: NoteForm): Generator<Problem> {
  const { draft } = description;
  // Then `note-missing` stands there.
  if (draft.notes.length === 0 && needsNote(description)) return;
  for (const { span, header, fix } of untaggedNotes(draft, form))
    yield { span, message: `${LOST} because its fence does not say ${quote(header)}. Write that there.`, fixes: [fix] };
}

export const noteStray = noteRule({
  id: 'note-stray',
  severity: 'warning',
  summary:
    'What reads as a note stands where none is read: below a block that says `NONE`, in a comment, above boxes that are not ticked, or in a block whose fence lacks its tag.',
  why: 'No check fails, so the note would be lost without a word. A paragraph counts only if it announces a change, so that a reason for `NONE` or a remark to reviewers is left alone.',
  source: SOURCES.conventions,
  fix: 'Offered: move it into the block or out of the comment, or correct the fence.',
  examples: [{ wrong: `${inBlock('NONE')}\nAdded a gadget cache.`, right: inBlock('Added a gadget cache.') }],
  *check(description) {
    const form = description.profile.note;
    if (!form || description.draft.isMergeMessage) return;
    yield* blocksCommentedOut(description, form);
    yield* wordsCommentedOut(description);
    yield* inUntaggedBlocks(description, form);
    if (realNotes(description).length > 0) return;
    yield* belowNone(description, form);
    yield* aboveBoxes(description, form);
  },
});
