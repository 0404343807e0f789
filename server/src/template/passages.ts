/** Groups the lines of a template's section into passages, and tells what each is there for. */
import type { Draft } from '../draft/draft';
import type { Block } from '../draft/outline';
import { PARAGRAPH_LEVEL, type Heading } from '../draft/sections';
import { lineAt } from '../text/lines';
import { extentOf, findCovering, textOf, type Span } from '../text/span';
import { BOX, type Piece } from './pieces';
import { readSlot, type SlotLine } from './slots';
import { asksForWords, isPlaceMark, isPresetAnswer, removalAskedBy, titleOnlyTells } from './wording';

export type Purpose =
  | 'comment'
  /** It stays as it is, as a licence statement does. */
  | 'statement'
  /** It stays, and the answer goes below it. */
  | 'prompt'
  /** The answer replaces it. */
  | 'sample'
  /** An answer such as `N/A`, which the author may keep. */
  | 'preset'
  | 'slot'
  | 'boxes'
  | 'empty-code'
  | 'label'
  | 'note';

export interface Passage extends Span {
  purpose: Purpose;
  pieces: Piece[];
  text: string;
  slot?: SlotLine;
}

const LIST_MARK = /^(?:[-*+]|\d{1,2}[.)])(?:\s+|$)/;
const TABLE_RULE = /^\|?[ :]*-[-|: ]*$/;

/** Whether a line has a box, or explains one from inside its list item. */
function isInBoxItem(draft: Draft, blocks: readonly Block[], offset: number): boolean {
  const block = findCovering(blocks, offset);
  if (!block) return false;
  if (block.type === 'item' && BOX.test(textOf(draft.prose, block).trimStart())) return true;
  return isInBoxItem(draft, block.children, offset);
}

/** "Checked:" above a list introduces that list, and a table's first row names its columns. Neither is completed. */
function introduces(piece: Piece, next: Piece | undefined): boolean {
  if (!next || next.type === 'comment') return false;
  if (piece.text.startsWith('|')) return TABLE_RULE.test(next.text);
  if (!/:[*_]*$/.test(piece.text)) return false;
  if (LIST_MARK.test(piece.text)) return BOX.test(next.text);
  return next.type !== 'text' || LIST_MARK.test(next.text) || isPlaceMark(next.text) || asksForWords(next.text);
}

/** The last words of a wrapped sentence may end in a colon too. */
function continuesSentence(previous: Passage | undefined, piece: Piece, draft: Draft): boolean {
  if (previous?.purpose !== 'statement' || lineAt(draft.lines, previous.end).next !== piece.start) return false;
  return /^\p{Ll}/u.test(piece.text);
}

function slotAt(draft: Draft, piece: Piece, previous?: Passage, next?: Piece): SlotLine | undefined {
  if (piece.type !== 'text' || continuesSentence(previous, piece, draft)) return undefined;
  const slot = readSlot(piece.text);
  if (slot?.kind === 'issue') return slot;
  if (introduces(piece, next) || isInBoxItem(draft, draft.blocks, piece.start)) return undefined;
  return slot;
}

/** What a piece is for, as far as its shape tells. The wording of statements is read later. */
function purposeByShape(draft: Draft, piece: Piece): Purpose {
  if (piece.type === 'comment' || piece.type === 'label' || piece.type === 'note') return piece.type;
  return isInBoxItem(draft, draft.blocks, piece.start) ? 'boxes' : 'statement';
}

/** Lines belong together if they are of one block. In a list, a blank line parts them as well. */
function belongsTo(draft: Draft, passage: Passage, piece: Piece): boolean {
  const block = findCovering(draft.blocks, piece.start);
  if (block !== findCovering(draft.blocks, passage.start)) return false;
  const isOnNextLine = lineAt(draft.lines, passage.end).next === lineAt(draft.lines, piece.start).start;
  return isOnNextLine || block?.type === 'code';
}

function groupByShape(draft: Draft, pieces: readonly Piece[]): Passage[] {
  const passages: Passage[] = [];
  for (const [index, piece] of pieces.entries()) {
    const last = passages.at(-1);
    const slot = slotAt(draft, piece, last, pieces[index + 1]);
    const purpose = slot ? 'slot' : purposeByShape(draft, piece);
    if (last?.purpose === 'statement' && purpose === 'statement' && belongsTo(draft, last, piece)) {
      last.pieces.push(piece);
      last.end = piece.end;
      last.text += `\n${piece.text}`;
    } else passages.push({ ...extentOf([piece]), purpose, pieces: [piece], text: piece.text, slot });
  }
  return passages;
}

const ALERT = /^> *\[!\w+\]/;
const LINK_DEFINITION = /^\[[^\]]+\]:/;
const STARTS_IN_BOLD = /^(?:(?:[-*+]|\d{1,2}[.)]) +)?(?:\*\*|__)/;
/** In italics from end to end, or quoted. */
const IS_SET_APART = /^(?:>|\*[^*\s][^]*\*$|_[^_\s][^]*_$)/;
/** Perhaps with an aside after the question mark. */
const ENDS_IN_QUESTION = /[?:][*_]*(?: *\([^()]*\))?[*_]*$/;
/** "Does it change the API? If so, how." */
const OPENS_WITH_QUESTION = /^[^.!?]{1,200}\? /;
/** Two fences, with at most one line of comment between them. */
const EMPTY_CODE = /^(?:```|~~~).*\n(?:(?:#|\/\/).*\n)?(?:```|~~~)$/;
/** `Change 1`, `Item A`. */
const NUMBERED_FILLER = /^\w+ (?:1|A|one)$/;

/** A list of empty items, or one whose first item instructs: "- Describe the problem." */
function isSampleList({ pieces }: Passage): boolean {
  const items = pieces.map(({ text }) => text.replace(LIST_MARK, ''));
  const [first = ''] = items;
  if (items.every((item) => item === '')) return true;
  if (items.length > 1 && (first.endsWith('?') || NUMBERED_FILLER.test(first))) return true;
  return isPlaceMark(first) || asksForWords(first);
}

function isInstruction(passage: Passage, heading?: Heading): boolean {
  const { text } = passage;
  if (STARTS_IN_BOLD.test(text)) return false;
  if (LIST_MARK.test(text)) return isSampleList(passage) && !titleOnlyTells(heading?.title ?? '');
  if (isPlaceMark(text) || asksForWords(text)) return true;
  return heading !== undefined && IS_SET_APART.test(text) && text.includes('?');
}

const isCode = ({ pieces }: Passage): boolean => pieces[0]?.type === 'code';

function purposeByWording(passage: Passage, next: Passage | undefined, heading?: Heading): Purpose {
  const { text, pieces } = passage;
  if (isCode(passage)) return EMPTY_CODE.test(text) ? 'empty-code' : 'statement';
  if (ALERT.test(text) || LINK_DEFINITION.test(text)) return 'statement';
  if (removalAskedBy(text)) return 'sample';
  if (heading && isPresetAnswer(text)) return 'preset';

  const isAsking = ENDS_IN_QUESTION.test(text.slice(-200)) || (heading !== undefined && OPENS_WITH_QUESTION.test(text));
  const leadsToMore = next !== undefined && (next.purpose !== 'statement' || LIST_MARK.test(next.text) || isCode(next));
  const introducesMore = leadsToMore && next.purpose !== 'comment' && /:[*_]*$/.test(text);
  if (introducesMore) return 'statement';
  if (isInstruction(passage, heading)) return 'sample';
  // A question in bold is asked wherever it stands. A plain one may be rhetorical, as "Need help?" is.
  const isForReading = heading !== undefined && titleOnlyTells(heading.title);
  const isShort = pieces.length === 1;
  if (isShort && isAsking && !isForReading) return 'prompt';
  return STARTS_IN_BOLD.test(text) && asksForWords(text) ? 'prompt' : 'statement';
}

/** "Delete everything above" and "Delete this section if…" make samples of the statements that they mean. */
function spreadRemovals(passages: readonly Passage[]): void {
  const hasBoxes = passages.some(({ purpose }) => purpose === 'boxes');
  for (const [index, { purpose, text }] of passages.entries()) {
    const removal = purpose === 'sample' ? removalAskedBy(text) : undefined;
    if (removal === undefined || removal === 'itself' || hasBoxes) continue;
    const meant = removal === 'section' ? passages : passages.slice(0, index);
    for (const passage of meant) {
      if (passage.purpose === 'statement' || passage.purpose === 'prompt') passage.purpose = 'sample';
    }
    if (removal === 'section') return;
  }
}

/** What follows a `#` heading on its line explains it, as a comment does. After a bold label, it is the answer's place. */
function isRestOfHeading(draft: Draft, passage: Passage, heading?: Heading): boolean {
  if (!heading || heading.level === PARAGRAPH_LEVEL || isPlaceMark(passage.text.replace(/^\(.*/, ''))) return false;
  return passage.start < lineAt(draft.lines, heading.end).end;
}

export function passagesOf(draft: Draft, pieces: readonly Piece[], heading?: Heading): Passage[] {
  const passages = groupByShape(draft, pieces);
  for (const [index, passage] of passages.entries()) {
    if (passage.purpose !== 'statement') continue;
    const isGuidance = isRestOfHeading(draft, passage, heading);
    passage.purpose = isGuidance ? 'comment' : purposeByWording(passage, passages[index + 1], heading);
  }
  spreadRemovals(passages);
  return passages;
}
