/** Groups the lines of a template's section into passages, and tells what each is there for. */
import type { Draft } from '../draft/draft';
import type { MarkdownBlock } from '../draft/outline';
import { PARAGRAPH_LEVEL, type Heading } from '../draft/sections';
import { lineAt } from '../text/lines';
import { extentOf, findCovering, textOf, type Span } from '../text/span';
import { BOX, type Piece } from './pieces';
import { readSlot, type SlotLine } from './slots';
import {
  asksForWords,
  isPlaceMark,
  isPresetAnswer,
  removalAskedBy,
  standsForAnswer,
  titleOnlyTells,
} from './wording';

/** What a passage of a template is there for. */
export type Purpose =
  | 'comment'
  /** Text that stays as it is, such as a licence statement. */
  | 'statement'
  /** A question that stays, with the answer going below it. */
  | 'prompt'
  /** Text that the answer replaces. */
  | 'sample'
  /** An answer such as `N/A`, which the author may keep. */
  | 'preset'
  | 'slot'
  | 'boxes'
  | 'empty-code'
  | 'label'
  | 'note';

/** One or more lines of a template that have a single purpose. */
export interface TemplatePassage extends Span {
  purpose: Purpose;
  pieces: Piece[];
  text: string;
  slot?: SlotLine;
}

/** The bullet or number that starts a list item: `- `, `1. `, `2) `. */
const LIST_MARK = /^(?:[-*+]|\d{1,2}[.)])(?:\s+|$)/;
/** The line below a table's first row: `| --- | :-: |`. */
const TABLE_RULE = /^\|?[ :]*-[-|: ]*$/;
/** `Checked:`, `**Checked:**`. */
const ENDS_IN_COLON = /:[*_]*$/;
const STARTS_IN_LOWER_CASE = /^\p{Ll}/u;

/** Whether a line has a box, or explains one from inside its list item. */
function isInBoxItem(draft: Draft, blocks: readonly MarkdownBlock[], offset: number): boolean {
  const block = findCovering(blocks, offset);
  if (!block) {
    return false;
  }
  if (block.type === 'item' && BOX.test(textOf(draft.prose, block).trimStart())) {
    return true;
  }
  return isInBoxItem(draft, block.children, offset);
}

/**
 * Whether a line introduces the next one, and so is no slot to complete. "Checked:" above a list
 * introduces that list, and a table's first row names its columns.
 */
function introduces(piece: Piece, next: Piece | undefined): boolean {
  if (!next || next.type === 'comment') {
    return false;
  }
  if (piece.text.startsWith('|')) {
    return TABLE_RULE.test(next.text);
  }
  if (!ENDS_IN_COLON.test(piece.text)) {
    return false;
  }
  if (LIST_MARK.test(piece.text)) {
    return BOX.test(next.text);
  }
  return next.type !== 'text' || LIST_MARK.test(next.text) || standsForAnswer(next.text);
}

/**
 * Whether a line is the rest of a wrapped sentence. That may end in a colon without being a slot.
 */
function continuesSentence(
  previous: TemplatePassage | undefined,
  piece: Piece,
  draft: Draft,
): boolean {
  if (previous?.purpose !== 'statement') {
    return false;
  }
  const isOnNextLine = lineAt(draft.lines, previous.end).next === piece.start;
  return isOnNextLine && STARTS_IN_LOWER_CASE.test(piece.text);
}

/** The slot that a line is, unless the lines around it show that it is not to be completed. */
function slotAt(
  draft: Draft,
  piece: Piece,
  previous?: TemplatePassage,
  next?: Piece,
): SlotLine | undefined {
  if (piece.type !== 'text' || continuesSentence(previous, piece, draft)) {
    return undefined;
  }
  const slot = readSlot(piece.text);
  if (slot?.kind === 'issue') {
    return slot;
  }
  if (introduces(piece, next) || isInBoxItem(draft, draft.blocks, piece.start)) {
    return undefined;
  }
  return slot;
}

/** What a piece is for, as far as its shape tells. The wording of statements is read later. */
function purposeByShape(draft: Draft, piece: Piece): Purpose {
  if (piece.type === 'comment' || piece.type === 'label' || piece.type === 'note') {
    return piece.type;
  }
  return isInBoxItem(draft, draft.blocks, piece.start) ? 'boxes' : 'statement';
}

/** Whether a line goes on with a passage: in the same block and, but for code, with no gap. */
function belongsTo(draft: Draft, passage: TemplatePassage, piece: Piece): boolean {
  const block = findCovering(draft.blocks, piece.start);
  if (block !== findCovering(draft.blocks, passage.start)) {
    return false;
  }
  const isOnNextLine =
    lineAt(draft.lines, passage.end).next === lineAt(draft.lines, piece.start).start;
  return isOnNextLine || block?.type === 'code';
}

/** Each piece is a passage of its own, except that the lines of one statement are joined. */
function groupByShape(draft: Draft, pieces: readonly Piece[]): TemplatePassage[] {
  const passages: TemplatePassage[] = [];
  for (const [index, piece] of pieces.entries()) {
    const last = passages.at(-1);
    const slot = slotAt(draft, piece, last, pieces[index + 1]);
    const purpose = slot ? 'slot' : purposeByShape(draft, piece);
    if (last?.purpose === 'statement' && purpose === 'statement' && belongsTo(draft, last, piece)) {
      last.pieces.push(piece);
      last.end = piece.end;
      last.text += `\n${piece.text}`;
    } else {
      passages.push({ ...extentOf([piece]), purpose, pieces: [piece], text: piece.text, slot });
    }
  }
  return passages;
}

/** `> [!NOTE]`. */
const ALERT = /^> *\[!\w+\]/;
/** `[guide]: https://example.com`. */
const LINK_DEFINITION = /^\[[^\]]+\]:/;
/** `**Why?**`, `- __Why?__`. */
const STARTS_IN_BOLD = /^(?:(?:[-*+]|\d{1,2}[.)]) +)?(?:\*\*|__)/;
/** Text that is quoted, or in italics from end to end: `> Why?`, `*Why?*`, `_Why?_`. */
const IS_SET_APART = /^(?:>|\*[^*\s][^]*\*$|_[^_\s][^]*_$)/;
/** A last question mark or colon, perhaps with an aside after it: `**Why?** (optional)`. */
const ENDS_IN_QUESTION = /[?:][*_]*(?: *\([^()]*\))?[*_]*$/;
/** "Does it change the API? If so, how." */
const OPENS_WITH_QUESTION = /^[^.!?]{1,200}\? /;
/** Two fences, with at most one line of comment between them. */
const EMPTY_CODE = /^(?:```|~~~).*\n(?:(?:#|\/\/).*\n)?(?:```|~~~)$/;
/** `Change 1`, `Item A`. */
const NUMBERED_FILLER = /^\w+ (?:1|A|one)$/;
/** Only so many characters at a passage's end are searched for a question, to stay linear. */
const LONGEST_ENDING = 200;

/** Whether a list has only empty items, or its first item instructs: "- Describe the problem." */
function isSampleList(list: TemplatePassage): boolean {
  const items = list.pieces.map((piece) => piece.text.replace(LIST_MARK, ''));
  if (items.every((item) => item === '')) {
    return true;
  }

  const [first = ''] = items;
  if (items.length > 1 && (first.endsWith('?') || NUMBERED_FILLER.test(first))) {
    return true;
  }
  return standsForAnswer(first);
}

/** Whether a passage tells the author what to write in its place: "_Describe your change._" */
function isInstruction(passage: TemplatePassage, heading?: Heading): boolean {
  const { text } = passage;
  if (STARTS_IN_BOLD.test(text)) {
    return false;
  }
  if (LIST_MARK.test(text)) {
    return isSampleList(passage) && !titleOnlyTells(heading?.title ?? '');
  }
  if (standsForAnswer(text)) {
    return true;
  }
  return heading !== undefined && IS_SET_APART.test(text) && text.includes('?');
}

function isCode(passage: TemplatePassage): boolean {
  return passage.pieces[0]?.type === 'code';
}

/** Whether a passage leads up to a list, boxes or code, as "Check all that apply:" does. */
function introducesPassage(passage: TemplatePassage, next: TemplatePassage | undefined): boolean {
  if (!next || next.purpose === 'comment') {
    return false;
  }
  const isPlainText = next.purpose === 'statement' && !LIST_MARK.test(next.text) && !isCode(next);
  return !isPlainText && ENDS_IN_COLON.test(passage.text);
}

/** Whether a passage is one line that asks something: "How did you test it?" */
function isOneLineQuestion({ text, pieces }: TemplatePassage, heading?: Heading): boolean {
  if (pieces.length !== 1) {
    return false;
  }
  // Under a heading such as "Help", a question like "Are you stuck?" is rhetorical.
  if (heading && titleOnlyTells(heading.title)) {
    return false;
  }
  if (ENDS_IN_QUESTION.test(text.slice(-LONGEST_ENDING))) {
    return true;
  }
  return heading !== undefined && OPENS_WITH_QUESTION.test(text);
}

/** What a passage of plain text or code is for, going by what it says. */
function purposeByWording(
  passage: TemplatePassage,
  next: TemplatePassage | undefined,
  heading?: Heading,
): Purpose {
  const { text } = passage;
  if (isCode(passage)) {
    return EMPTY_CODE.test(text) ? 'empty-code' : 'statement';
  }
  if (ALERT.test(text) || LINK_DEFINITION.test(text)) {
    return 'statement';
  }
  if (removalAskedBy(text)) {
    return 'sample';
  }
  if (heading && isPresetAnswer(text)) {
    return 'preset';
  }
  if (introducesPassage(passage, next)) {
    return 'statement';
  }
  if (isInstruction(passage, heading)) {
    return 'sample';
  }
  if (isOneLineQuestion(passage, heading)) {
    return 'prompt';
  }

  // An instruction in bold, like "**Describe your change**", is a label that stays.
  const isBoldInstruction = STARTS_IN_BOLD.test(text) && asksForWords(text);
  return isBoldInstruction ? 'prompt' : 'statement';
}

function markAsSamples(passages: readonly TemplatePassage[]): void {
  for (const passage of passages) {
    if (passage.purpose === 'statement' || passage.purpose === 'prompt') {
      passage.purpose = 'sample';
    }
  }
}

/** Marks as samples what "Delete everything above" or "Delete this section if…" refers to. */
function markTextToDelete(passages: readonly TemplatePassage[]): void {
  if (passages.some((passage) => passage.purpose === 'boxes')) {
    return;
  }

  for (const [index, passage] of passages.entries()) {
    if (passage.purpose !== 'sample') {
      continue;
    }
    const removal = removalAskedBy(passage.text);
    if (removal === 'section') {
      markAsSamples(passages);
      return;
    }
    if (removal === 'all-above') {
      markAsSamples(passages.slice(0, index));
    }
  }
}

/**
 * Whether a passage explains the `#` heading on whose line it stands, as "(if any)" may.
 * After a bold label, the rest of the line is the answer's place instead.
 */
function explainsHeading(draft: Draft, passage: TemplatePassage, heading?: Heading): boolean {
  if (!heading || heading.level === PARAGRAPH_LEVEL) {
    return false;
  }
  const withoutAside = passage.text.replace(/^\(.*/, '');
  if (isPlaceMark(withoutAside)) {
    return false;
  }
  return passage.start < lineAt(draft.lines, heading.end).end;
}

/** The passages of one section, each with its purpose. `pieces` are those below `heading`. */
export function passagesOf(
  draft: Draft,
  pieces: readonly Piece[],
  heading?: Heading,
): TemplatePassage[] {
  const passages = groupByShape(draft, pieces);
  for (const [index, passage] of passages.entries()) {
    if (passage.purpose !== 'statement') {
      continue;
    }
    if (explainsHeading(draft, passage, heading)) {
      passage.purpose = 'comment';
    } else {
      passage.purpose = purposeByWording(passage, passages[index + 1], heading);
    }
  }
  markTextToDelete(passages);
  return passages;
}
