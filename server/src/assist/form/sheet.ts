/** A draft's text and cursor while a key is being worked out, with the stops that this text has. */
import type { FormText } from '../../../../common/form';
import { analyse, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import { applyEdits, inLineEndsOf, replace, type Edit } from '../../text/edits';
import { shift, type Span } from '../../text/span';
import type { Stop } from './stop';
import { stopAt, stopsIn } from './stops';

/** Where an offset is after edits. One in a replaced stretch goes to the end of the new text. */
function offsetAfter(edits: readonly Edit[], offset: number): number {
  let result = offset;
  for (const { start, end, text } of edits) {
    if (start > offset) {
      continue;
    }
    result += text.length - (Math.min(end, offset) - start);
  }
  return result;
}

/**
 * A document and its selection, parsed so that a key can be worked out. Offsets count from the
 * start of the description, as those of its stops do, so they are negative in the title line.
 */
export class OpenSheet {
  private constructor(
    private readonly document: string,
    readonly description: Description,
    readonly selection: Span,
    /** The text that the branch's commits give as the description. */
    readonly fromCommits: string,
  ) {}

  /** Parses a sheet. A log of merge messages is no form, and gives `undefined`. */
  static of(sheet: FormText, context: Context, fromCommits: string): OpenSheet | undefined {
    const { descriptions } = analyse(sheet.text, context);
    const [description] = descriptions;
    if (!description || descriptions.length > 1 || description.draft.isMergeMessage) {
      return undefined;
    }
    const selection = shift(sheet.selection, -description.excerpt.start);
    return new OpenSheet(sheet.text, description, selection, fromCommits);
  }

  /** Where the description starts in the document. */
  private get bodyStart(): number {
    return this.description.excerpt.start;
  }

  get stops(): Stop[] {
    return stopsIn(this.description);
  }

  /** The stop that the cursor is at. */
  get stop(): Stop | undefined {
    return stopAt(this.description, this.selection);
  }

  get hasSelection(): boolean {
    return this.selection.start < this.selection.end;
  }

  get isInTitle(): boolean {
    return this.selection.start < 0;
  }

  textOf(span: Span): string {
    const { start, end } = shift(span, this.bodyStart);
    return this.document.slice(Math.max(0, start), end);
  }

  /** The same text with another selection. */
  selecting({ start, end }: Span): OpenSheet {
    return new OpenSheet(this.document, this.description, { start, end }, this.fromCommits);
  }

  /**
   * The sheet after edits. The selection moves with the text around it, unless `selectInFirst`
   * names a stretch of the first edit's text to select instead.
   */
  edited(edits: readonly Edit[], selectInFirst?: Span): OpenSheet {
    const inDocument = edits.map((edit) => replace(shift(edit, this.bodyStart), edit.text));
    const text = applyEdits(this.document, inLineEndsOf(this.document, inDocument));
    if (text === this.document && !selectInFirst) {
      return this;
    }

    const selection = this.selectionAfter(inDocument, selectInFirst);
    return OpenSheet.of({ text, selection }, this.description.context, this.fromCommits) ?? this;
  }

  /** The selection for `edited`. It counts from the document's start, as these `edits` do. */
  private selectionAfter(edits: readonly Edit[], selectInFirst?: Span): Span {
    const [first, ...others] = edits;
    if (!first || !selectInFirst) {
      const written = inLineEndsOf(this.document, edits);
      const { start, end } = shift(this.selection, this.bodyStart);
      return { start: offsetAfter(written, start), end: offsetAfter(written, end) };
    }

    // Line breaks may become CRLF, so a place in the new text is found by writing the text up to
    // it.
    const offsetOf = (length: number): number => {
      const shortened = replace(first, first.text.slice(0, length));
      return offsetAfter(inLineEndsOf(this.document, [shortened, ...others]), first.end);
    };
    return { start: offsetOf(selectInFirst.start), end: offsetOf(selectInFirst.end) };
  }

  /** The plain data for the editor, with offsets that count from the document's start. */
  toSheet(opensList = false): FormText {
    const { stop, bodyStart } = this;
    const selection = shift(this.selection, bodyStart);
    return { text: this.document, selection, stop: stop && shift(stop, bodyStart), opensList };
  }
}
