import type { Description } from '../../analysis/analysis';
import { NOTE_BLOCK, PLAIN_NOTE, type NoteForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import { findMarkedNotes } from '../../draft/marked-notes';
import { findNoteBlocks } from '../../draft/note-blocks';
import { FOOTER } from '../../draft/note-lines';
import { noneOf, type NoteToWrite } from '../../profile/note-form';
import { readsAsChange } from '../../prose/reads-as-change';
import { oncePer } from '../../text/lazy';
import { lineAt, linesWithin } from '../../text/lines';
import { findCovering, overlaps, textOf, trimmed, type Span } from '../../text/span';
import { meaningOfText } from './meaning';

/** What the author wrote for a note, outside the place where the project reads one. */
export interface Answer extends Span {
  /** The note that it stands for. */
  note: string;
  isNone: boolean;
  /** Another project's category, which has no place here. */
  drops?: string;
}

const NO = /^\W*(?:no|none|nope|n\/?a|\/release-note-none)\W*$/i;

/** What stands before the words: "Yes," a lone bullet, or another project's prefix. */
const LEAD =
  /^(?:yes\s*[,.:!-]\s*|[-*+] +(?![^]*\n[ \t]*[-*+] )|(\**)(?:release[ -]notes?|notes|changelog)\1?(?::\1?| [-–—])\s+)/i;

/** The `release-note` block that someone writes by habit, in a project whose notes are not in blocks. */
function blockByHabit(draft: Draft): Answer | undefined {
  const block = findNoteBlocks({ ...draft, form: NOTE_BLOCK }).find(
    ({ opening, closing, text }) => opening.isTagged && opening.place === 'body' && closing && text !== '',
  );
  if (!block) return undefined;
  const { start, end, text, content, strayHeader } = block;
  const note = draft.text.slice(strayHeader?.end ?? content.start, content.end).replace(/^[\s:]+/, '');
  const drops = strayHeader && textOf(draft.text, strayHeader).trim();
  return { start, end, note: note.replace(LEAD, ''), isNone: NO.test(text), drops };
}

/** Likewise, a line such as `Changelog: text` in a project that does not read it. */
function lineByHabit(draft: Draft): Answer | undefined {
  const note = findMarkedNotes({ ...draft, form: PLAIN_NOTE }, PLAIN_NOTE).find(
    ({ holder, start, text, saysNone }) =>
      !saysNone &&
      meaningOfText(text) === 'note' &&
      lineAt(draft.lines, start).start === holder.start &&
      !draft.notes.some((it) => overlaps(it.holder, holder)),
  );
  return note && { start: note.holder.start, end: note.end, note: note.text, isNone: false };
}

/** A sentence, unlike a trailer, a link's definition or a line that closes an issue. */
const SENTENCE = /^(?![\w-]+: |.*#\d)\p{Lu}\p{Ll}+ \S+ \S/u;

/** The first paragraph in a stretch of the draft, unless it only says "yes". */
export function paragraphIn(draft: Draft, body: Span): Answer | undefined {
  const holders = draft.notes.flatMap(({ holder }) => (holder.block ? [] : holder));
  let paragraph: Span | undefined;
  for (const line of linesWithin(draft.lines, body)) {
    const span = trimmed(draft.authored, line);
    const content = textOf(draft.authored, span);
    const isOther = findCovering(holders, span.start) !== undefined || FOOTER.test(content);
    const isText = !isOther && (NO.test(content) || (/[^`\s]/.test(content) && !/^(?:[/#]|yes\W*$)/i.test(content)));
    if (isText) paragraph = { start: paragraph?.start ?? span.start, end: span.end };
    else if (paragraph) break;
  }
  if (!paragraph) return undefined;
  const text = textOf(draft.text, paragraph);
  if (text.includes('```')) return undefined;
  const note = text.replace(LEAD, '');
  return { ...paragraph, note, isNone: NO.test(note) };
}

/** The first paragraph between a block and the next heading. */
export function paragraphBelow(draft: Draft, block: Span): Answer | undefined {
  const next = draft.headings.find(({ start }) => start >= block.end);
  const end = Math.min(next?.start ?? draft.text.length, draft.unclosedAt);
  return paragraphIn(draft, { start: lineAt(draft.lines, block.end).next, end });
}

/** Any sentence straight below an empty block is meant for it. After a blank line, it must announce a change. */
function answerBelowEmptyBlock(draft: Draft): Answer | undefined {
  const empty = draft.noteBlocks.find((it) => it.text === '' && it.closing && it.opening.place === 'body');
  const answer = empty && paragraphBelow(draft, empty);
  if (!empty || !answer) return undefined;
  const line = lineAt(draft.lines, answer.start);
  const isStraightBelow = line.start === lineAt(draft.lines, empty.end).next;
  const isSentence = isStraightBelow && SENTENCE.test(textOf(draft.authored, line));
  return isSentence || readsAsChange(answer.note) ? answer : undefined;
}

/** What stands under the note's heading or, with no heading, below an empty block. */
function answerInPlace(draft: Draft): Answer | undefined {
  const section = sectionOf(draft, 'release-note');
  if (!section) return answerBelowEmptyBlock(draft);
  // What stands under the next heading answers something else, even if the template does not have that heading.
  const next = draft.headings.find(
    ({ start, level }) => start > section.start && level <= Math.min(section.heading.level, 6),
  );
  const end = Math.min(next?.start ?? Infinity, section.end, draft.unclosedAt);
  return paragraphIn(draft, { start: section.body.start, end });
}

export const findAnswer = oncePer(
  (draft: Draft): Answer | undefined =>
    (draft.noteBlocks.length === 0 ? blockByHabit(draft) : undefined) ?? answerInPlace(draft) ?? lineByHabit(draft),
);

/** Whether "no note" would contradict the answer. */
export const isWrittenNote = (answer: Answer | undefined): boolean =>
  answer !== undefined && meaningOfText(answer.note) === 'note';

/** Whether a note is written under its heading, where a project that does not insist on one will pass it over. */
export function isPassedOver({ profile, programResults, draft }: Description, answer: Answer | undefined): boolean {
  const isSettled = programResults.some(({ found, isExcused }) => found.some((it) => it.text !== '') || isExcused);
  if (!answer || isSettled || profile.note?.syntax !== 'fence' || !isWrittenNote(answer)) return false;
  return !profile.template.includes(textOf(draft.text, answer));
}

/** The answer as the form can hold it. Nothing if it cannot, as with a list where a note has one line. */
export function answerAsNote(form: NoteForm, { note, isNone }: Answer): NoteToWrite | undefined {
  if (isNone) return noneOf(form);
  if (form.syntax === 'fence' || !/[\r\n]/.test(note)) return { text: note };
  const lines = note.split(/[\r\n]/).map((line) => line.trim());
  return lines.some((line) => /^[-*+] /.test(line)) ? undefined : { text: lines.filter(Boolean).join(' ') };
}
