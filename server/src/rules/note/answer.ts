/** Finds what an author wrote for a note, outside the place where the project reads one. */
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { FOOTER } from '../../draft/note-lines';
import { FENCE, noneOf, type NoteToWrite } from '../../profile/note-form';
import { readsAsChange } from '../../prose/reads-as-change';
import { memoizeLatest } from '../../text/lazy';
import { lineAt, linesWithin } from '../../text/lines';
import { findCovering, overlaps, textOf, trimmed, type Span } from '../../text/span';
import { meaningOfText } from './meaning';

/** Text that is meant as the note, but stands where no program reads it. */
export interface StrayAnswer extends Span {
  /** The note that the text stands for. */
  note: string;
  isNone: boolean;
  /** Another project's category, which is dropped when the answer is made a note. */
  drops?: string;
}

const NO = /^\W*(?:no|none|nope|n\/?a|\/release-note-none)\W*$/i;

const YES = String.raw`yes\s*[,.:!-]\s*`;
const LONE_BULLET = String.raw`[-*+] +(?![^]*\n[ \t]*[-*+] )`;
const PREFIX_WORDS = '(?:release[ -]notes?|notes|changelog)';
const PREFIX = String.raw`(?<bold>\**)${PREFIX_WORDS}\k<bold>?(?::\k<bold>?| [-–—])\s+`;
/** What may stand before the note's words: `Yes, `, the bullet of a list of one, or `Notes: `. */
const LEAD = new RegExp(`^(?:${YES}|${LONE_BULLET}|${PREFIX})`, 'i');

/** Whether a block is in plain view and has a closing fence. */
export function isVisibleAndClosed(block: NoteBlock): boolean {
  return block.opening.place === 'body' && block.closing !== undefined;
}

/** The `release-note` block that someone writes by habit, in a project that does not read it. */
function blockByHabit(draft: Draft): StrayAnswer | undefined {
  const block = draft.byHabit.blocks.find(
    (candidate) =>
      candidate.opening.isTagged && isVisibleAndClosed(candidate) && candidate.text !== '',
  );
  if (!block) {
    return undefined;
  }

  const { content, strayHeader } = block;
  const afterHeader = draft.text.slice(strayHeader?.end ?? content.start, content.end);
  return {
    start: block.start,
    end: block.end,
    note: afterHeader.replace(/^[\s:]+/, '').replace(LEAD, ''),
    isNone: NO.test(block.text),
    drops: strayHeader && textOf(draft.text, strayHeader).trim(),
  };
}

/** Whether a note stands on its prefix's own line, and is not also read in the project's form. */
function isUnreadLine(draft: Draft, note: DraftNote): boolean {
  if (note.saysNone || meaningOfText(note.text) !== 'note') {
    return false;
  }
  if (lineAt(draft.lines, note.start).start !== note.holder.start) {
    return false;
  }
  return !draft.notes.some((own) => overlaps(own.holder, note.holder));
}

/** A line such as `Changelog: Fixed a leak.`, in a project that does not read it. */
function lineByHabit(draft: Draft): StrayAnswer | undefined {
  const note = draft.byHabit.markedNotes().find((candidate) => isUnreadLine(draft, candidate));
  return note && { start: note.holder.start, end: note.end, note: note.text, isNone: false };
}

/** A command, a heading, or a bare "yes". */
const NOT_AN_ANSWER = /^(?:[/#]|yes\W*$)/i;

/** Whether a line of the author's prose may be part of an answer. Code is masked as backticks. */
function isAnswerLine(line: string): boolean {
  if (FOOTER.test(line)) {
    return false;
  }
  if (NO.test(line)) {
    return true;
  }
  return /[^`\s]/.test(line) && !NOT_AN_ANSWER.test(line);
}

/** The first paragraph in a stretch of the draft, unless it only says "yes". */
export function paragraphIn(draft: Draft, stretch: Span): StrayAnswer | undefined {
  const markedHolders = draft.notes.map((note) => note.holder).filter((holder) => !holder.block);

  let paragraph: Span | undefined;
  for (const line of linesWithin(draft.lines, stretch)) {
    const span = trimmed(draft.authored, line);
    const isAnswer =
      !findCovering(markedHolders, span.start) && isAnswerLine(textOf(draft.authored, span));
    if (isAnswer) {
      paragraph = { start: paragraph?.start ?? span.start, end: span.end };
    } else if (paragraph) {
      break;
    }
  }
  if (!paragraph) {
    return undefined;
  }

  const text = textOf(draft.text, paragraph);
  if (text.includes(FENCE)) {
    return undefined;
  }

  const note = text.replace(LEAD, '');
  return { ...paragraph, note, isNone: NO.test(note) };
}

/** The first paragraph between a block and the next heading. */
export function paragraphBelow(draft: Draft, block: Span): StrayAnswer | undefined {
  const nextHeading = draft.headings.find((heading) => heading.start >= block.end);
  const end = Math.min(nextHeading?.start ?? draft.text.length, draft.unclosedAt);
  return paragraphIn(draft, { start: lineAt(draft.lines, block.end).next, end });
}

/** A sentence, unlike a trailer, a link's definition or a line that closes an issue. */
const SENTENCE = /^(?![\w-]+: |.*#\d)\p{Lu}\p{Ll}+ \S+ \S/u;

/**
 * Any sentence straight below an empty block is meant for that block. After a blank line, only one
 * that announces a change is.
 */
function answerBelowEmptyBlock(draft: Draft): StrayAnswer | undefined {
  const emptyBlock = draft.noteBlocks.find(
    (block) => block.text === '' && isVisibleAndClosed(block),
  );
  const answer = emptyBlock && paragraphBelow(draft, emptyBlock);
  if (!answer) {
    return undefined;
  }

  const line = lineAt(draft.lines, answer.start);
  const isStraightBelow = line.start === lineAt(draft.lines, emptyBlock.end).next;
  if (isStraightBelow && SENTENCE.test(textOf(draft.authored, line))) {
    return answer;
  }
  return readsAsChange(answer.note) ? answer : undefined;
}

const DEEPEST_HEADING = 6;

/** What stands under the note's heading or, with no heading, below an empty block. */
function answerInPlace(draft: Draft): StrayAnswer | undefined {
  const section = sectionOf(draft, 'release-note');
  if (!section) {
    return answerBelowEmptyBlock(draft);
  }

  // Text under the next heading answers something else, even if the template lacks that heading.
  const level = Math.min(section.heading.level, DEEPEST_HEADING);
  const nextHeading = draft.headings.find(
    (heading) => heading.start > section.start && heading.level <= level,
  );
  const end = Math.min(nextHeading?.start ?? Infinity, section.end, draft.unclosedAt);
  return paragraphIn(draft, { start: section.body.start, end });
}

/** The text outside the project's form that is likeliest to be meant as the note. */
export const findAnswer = memoizeLatest((draft: Draft): StrayAnswer | undefined => {
  return blockByHabit(draft) ?? answerInPlace(draft) ?? lineByHabit(draft);
});

/** Whether the answer is a real note, which "no note" would contradict. */
export function isWrittenNote(answer: StrayAnswer | undefined): boolean {
  return answer !== undefined && meaningOfText(answer.note) === 'note';
}

/** Whether the answer is a note outside its block, which the programs pass over without a word. */
export function isPassedOver(description: Description, answer: StrayAnswer | undefined): boolean {
  const { profile, programResults, draft } = description;
  if (!answer || profile.note?.syntax !== 'fence' || !isWrittenNote(answer)) {
    return false;
  }

  const isSettled = programResults.some(
    (result) => result.isExcused === true || result.found.some((note) => note.text !== ''),
  );
  return !isSettled && !profile.template.includes(textOf(draft.text, answer));
}

/** The answer as a note, unless the form cannot hold it, as with a list where a note is a line. */
export function answerAsNote(form: NoteForm, answer: StrayAnswer): NoteToWrite | undefined {
  if (answer.isNone) {
    return noneOf(form);
  }
  if (form.syntax === 'fence' || !/[\r\n]/.test(answer.note)) {
    return { text: answer.note };
  }

  const lines = answer.note.split(/[\r\n]/).map((line) => line.trim());
  if (lines.some((line) => /^[-*+] /.test(line))) {
    return undefined;
  }
  return { text: lines.filter((line) => line !== '').join(' ') };
}
