/** A draft's text and cursor while a key is being worked out, with the stops that this text has. */
import type { Sheet } from '../../../../common/form';
import { analyse, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import { applyEdits, inLineEndsOf, type Edit } from '../../text/edits';
import { shift, type Span } from '../../text/span';
import type { Stop } from './stop';
import { stopAt, stopsIn } from './stops';

/** Where an offset is after edits. One in a replaced stretch goes to the end of the new text. */
function offsetAfter(edits: readonly Edit[], offset: number): number {
  let result = offset;
  for (const { start, end, text } of edits) {
    if (start > offset) continue;
    result += text.length - (Math.min(end, offset) - start);
  }
  return result;
}

/** Offsets count from the start of the description, as those of its stops do, so they are negative in the title. */
export class OpenSheet {
  private constructor(
    private readonly document: string,
    readonly description: Description,
    readonly selection: Span,
    /** What the branch's commits give as the description. */
    readonly fromCommits: string,
  ) {}

  /** Nothing for a log, whose messages are not there to be filled in. */
  static of({ text, selection }: Sheet, context: Context, fromCommits: string): OpenSheet | undefined {
    const [description, another] = analyse(text, context).descriptions;
    if (!description || another || description.draft.isMergeMessage) return undefined;
    return new OpenSheet(text, description, shift(selection, -description.excerpt.start), fromCommits);
  }

  private get bodyStart(): number {
    return this.description.excerpt.start;
  }

  get stops(): Stop[] {
    return stopsIn(this.description);
  }

  get stop(): Stop | undefined {
    return stopAt(this.description, this.selection);
  }

  textOf({ start, end }: Span): string {
    return this.document.slice(Math.max(0, this.bodyStart + start), this.bodyStart + end);
  }

  selecting({ start, end }: Span): OpenSheet {
    return new OpenSheet(this.document, this.description, { start, end }, this.fromCommits);
  }

  /** The selection follows the edits, unless `inFirst` names a stretch of the first edit's text. */
  edited(edits: readonly Edit[], inFirst?: Span): OpenSheet {
    const inDocument = edits.map((edit) => ({ ...shift(edit, this.bodyStart), text: edit.text }));
    const written = inLineEndsOf(this.document, inDocument);
    const text = applyEdits(this.document, written);
    if (text === this.document && !inFirst) return this;

    const { start, end } = shift(this.selection, this.bodyStart);
    let selection = { start: offsetAfter(written, start), end: offsetAfter(written, end) };
    const [first, ...others] = inDocument;
    if (first && inFirst) {
      const upTo = (offset: number): number => {
        const part = { ...first, text: first.text.slice(0, offset) };
        return offsetAfter(inLineEndsOf(this.document, [part, ...others]), first.end);
      };
      selection = { start: upTo(inFirst.start), end: upTo(inFirst.end) };
    }
    return OpenSheet.of({ text, selection }, this.description.context, this.fromCommits) ?? this;
  }

  toSheet(opensList = false): Sheet {
    const { stop, bodyStart } = this;
    const selection = shift(this.selection, bodyStart);
    return { text: this.document, selection, stop: stop && shift(stop, bodyStart), opensList };
  }
}
