/** Divides the lines under one prefix or heading into its notes. */
import type { MarkedForm } from '../dialects/dialect';
import { findCategory, isFencedSection } from '../profile/note-form';
import { spanAt, textOf, trimmed, type Span } from '../text/span';
import { inlineMarks, markAt, noMarks, type CategoryMarks } from './marks';
import { BOX, BULLET, HEADING } from './note-lines';

/** The stretch of one note, after any bullet. */
export interface NoteItem extends Span {
  bullet: string;
  /** The categories that the note has from the subheading above it, or from its box. */
  marks?: CategoryMarks;
}

interface BodyLine extends Span {
  content: string;
  /** The line's bullet with the blanks after it, or nothing. */
  bullet: string;
  isIndented: boolean;
  /** Whether the line is straight below a plain subheading, and so a note even without a bullet. */
  followsPlainSubheading: boolean;
}

/** The label of a box, before a colon, a dash or the line's end: `Bug fix: `. */
const BOX_LABEL = /^(?<name>[^:[\]]{1,60}?)(?:(?<colon>:)(?: +|$)| [-–—] |$)/;
/** A line of capitalised words, such as `Tool Changes`. */
const TITLE = /^[A-Z][\w-]*(?: [A-Z][\w-]*){0,5}(?: changes)?:?$/;

/** Reads the lines one by one. A bullet or a category starts a note, and other lines go on it. */
class ItemReader {
  readonly items: NoteItem[] = [];
  /** The note that the next line may go on with. A blank line ends it. */
  private openItem: NoteItem | undefined;
  private subheading: CategoryMarks | undefined;
  /** Whether the lines have turned to something other than notes, until the next subheading. */
  private isAside = false;

  constructor(
    private readonly text: string,
    private readonly form: MarkedForm,
  ) {}

  read(span: Span, previous: Span | undefined): void {
    const line = this.describe(span, previous);
    const { openItem } = this;
    if (line.content === '') {
      this.openItem = undefined;
    } else if (this.isBox(line)) {
      this.readBox(line);
    } else if (openItem && this.belongsToBox(line, openItem)) {
      this.readBelowBox(line, openItem);
    } else if (this.isSubheading(line)) {
      this.readSubheading(line);
    } else if (openItem && !this.startsNote(line)) {
      openItem.end = line.end;
    } else if (this.isRemark(line)) {
      this.readRemark(line);
    } else if (!this.isAside) {
      this.open(line, line.bullet.trim(), this.subheading ?? noMarks(line.start));
    }
  }

  private describe(span: Span, previous: Span | undefined): BodyLine {
    const { text, form, subheading } = this;
    const content = textOf(text, span);
    // Where the form is loose, `> Fixed a leak.` is a note with `>` for its bullet.
    const isQuoted = form.loose && !this.openItem && content.startsWith('> ');
    return {
      start: span.start,
      end: span.end,
      content,
      bullet: isQuoted ? '> ' : (BULLET.exec(content)?.[0] ?? ''),
      isIndented: /[ \t]/.test(text.charAt(span.start - 1)),
      followsPlainSubheading:
        isFencedSection(form) && subheading !== undefined && subheading.end === previous?.end,
    };
  }

  /** Starts a note after the line's bullet. */
  private open(line: BodyLine, bullet: string, marks: CategoryMarks | undefined): void {
    this.openItem = { start: line.start + line.bullet.length, end: line.end, bullet, marks };
    this.items.push(this.openItem);
  }

  private isBox(line: BodyLine): boolean {
    const mayHaveBoxes = this.form.loose ?? this.form.categoriesIn === 'boxes';
    return mayHaveBoxes && BOX.test(line.content);
  }

  /** From the first box on, only a box's own text is a note. */
  private readBox(line: BodyLine): void {
    this.openItem = itemBesideBox(this.text, line, this.form);
    if (this.openItem) {
      this.items.push(this.openItem);
    }
    this.isAside = true;
  }

  /** The text of `- [x] Bug fix:` may start on the next line, or be an indented list below it. */
  private belongsToBox(line: BodyLine, box: NoteItem): boolean {
    if (this.form.categoriesIn !== 'boxes') {
      return false;
    }
    return isEmpty(box) || (line.isIndented && line.bullet !== '');
  }

  private readBelowBox(line: BodyLine, box: NoteItem): void {
    if (isEmpty(box)) {
      this.items.pop();
    }
    this.open(line, '-', box.marks);
  }

  /** A subheading is `### Bug fixes` or, inside a code block, a plain line like `Bug Fixes`. */
  private isSubheading(line: BodyLine): boolean {
    if (this.form.categoriesIn !== 'subheading') {
      return false;
    }
    if (!isFencedSection(this.form)) {
      return HEADING.test(line.content);
    }
    if (line.bullet !== '' || line.isIndented || line.followsPlainSubheading) {
      return false;
    }

    // Straight below a note, any line but a title goes on with that note.
    return !this.openItem || TITLE.test(line.content);
  }

  private readSubheading(line: BodyLine): void {
    const hashes = HEADING.exec(line.content)?.[0] ?? '';
    const name = trimmed(this.text, { start: line.start + hashes.length, end: line.end });
    this.subheading = { start: line.start, end: line.end, list: [markAt(this.text, name)] };
    this.openItem = undefined;
    this.isAside = false;
  }

  /** A bullet starts a new note, and so does a category, as in `[FIXED] ` or `fix: `. */
  private startsNote(line: BodyLine): boolean {
    const { text, form } = this;
    if (line.bullet !== '') {
      return true;
    }
    if (form.categoriesIn === 'brackets') {
      return line.content.startsWith('[');
    }
    if (form.categoriesIn !== 'prefix') {
      return false;
    }

    const [mark] = inlineMarks(text, line, form).list;
    return mark !== undefined && findCategory(form.categories, mark.name) !== undefined;
  }

  private hasNoteUnderSubheading(): boolean {
    return this.items.at(-1)?.marks === this.subheading;
  }

  /** In a section with subheadings, a paragraph after the notes is about something else. */
  private isRemark(line: BodyLine): boolean {
    const { form } = this;
    if (form.categoriesIn !== 'subheading' || this.items.length === 0) {
      return false;
    }
    if (line.bullet !== '' || line.followsPlainSubheading) {
      return false;
    }

    // Where notes have no bullets, the first paragraph under a known category is its note.
    if (form.bullet || this.hasNoteUnderSubheading()) {
      return true;
    }
    return !findCategory(form.categories, this.subheading?.list[0]?.name ?? '');
  }

  /** A list below a remark such as "Tested with:" belongs to that remark. */
  private readRemark(line: BodyLine): void {
    if (!line.isIndented && this.hasNoteUnderSubheading()) {
      this.isAside = true;
    }
  }
}

function isEmpty(item: NoteItem): boolean {
  return item.end === item.start;
}

/**
 * The note in `- [x] Bug fix: Fixed a leak.`, whose label is its category. A box without a label,
 * such as `- [x] I have added tests`, only answers a question.
 */
function itemBesideBox(text: string, line: BodyLine, form: MarkedForm): NoteItem | undefined {
  const box = BOX.exec(line.content);
  if (!box?.groups?.tick) {
    return undefined;
  }

  const label = BOX_LABEL.exec(line.content.slice(box[0].length));
  const { name = '', colon } = label?.groups ?? {};
  if (!label || !(colon ?? findCategory(form.categories, name))) {
    return undefined;
  }

  const labelStart = line.start + box[0].length;
  const start = labelStart + label[0].length;
  const category = markAt(text, spanAt(labelStart, name.length));
  const marks = { start: line.start, end: start, list: [category] };
  return { start, end: line.end, bullet: '-', marks };
}

export function findNoteItems(text: string, lines: readonly Span[], form: MarkedForm): NoteItem[] {
  const reader = new ItemReader(text, form);
  for (const [index, line] of lines.entries()) {
    reader.read(line, lines[index - 1]);
  }
  return reader.items;
}
