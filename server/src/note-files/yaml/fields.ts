/** A note that is a YAML mapping of fixed keys, as changie's and chloggen's are. */
import type { Category } from '../../dialects/dialect';
import { insert, replace } from '../../text/edits';
import { offer, type Fix } from '../../text/fix';
import { spanAt } from '../../text/span';
import { quote } from '../../text/words';
import { meaningOf } from '../entries';
import { adviceOn, emptyNote, firstLine, likelyCategories, offersOf, wrongValue } from '../faults';
import type { NoteFault, Reading, TextPlace } from '../store';
import { cutAtHash, loadFault, notText, repeatedKeys, secondDocument, unknownKeys } from './faults';
import { fieldOf, readYamlNote, spanOfField, type YamlField, type YamlValue } from './read';
import { inline, scalarText } from './write';

/** Reads one file's fields, and gathers their faults. One cause gives one fault. */
export class NoteFields {
  readonly faults: NoteFault[] = [];
  readonly terms: NonNullable<Reading['terms']> = [];
  readonly loads: boolean;
  private readonly root: YamlValue;
  /** These keys are absent only because they are misspelt, which is reported already. */
  private readonly misspelt: readonly string[] = [];

  constructor(
    private readonly tool: string,
    private readonly source: string,
    keys: readonly string[],
  ) {
    const file = readYamlNote(source);
    const fault = loadFault(tool, source, file, `${keys[0] ?? 'key'}: value`);
    this.root = file.root;
    this.loads = !fault && file.root.shape === 'mapping';
    if (!this.loads) {
      this.faults.push(fault ?? emptyNote(firstLine(source), `${tool} has nothing to publish`));
      return;
    }
    const unknown = unknownKeys(tool, file.root, keys);
    this.misspelt = unknown.meant;
    this.faults.push(
      ...repeatedKeys(`${tool} will fail`, source, file.root),
      ...unknown.faults,
      ...secondDocument(`${tool} will drop the rest`, source, file),
    );
  }

  get(key: string): YamlField | undefined {
    return fieldOf(this.root, key);
  }

  /** Adds a fault about a key that is absent or empty, unless a misspelling is the cause. */
  lacks(key: string, fault: Omit<NoteFault, 'span'>): void {
    if (this.misspelt.includes(key)) {
      return;
    }
    this.faults.push({
      ...fault,
      span: this.get(key)?.key ?? this.root.fields[0]?.key ?? spanAt(0),
    });
  }

  /** A text for the changelog. With `ifEmpty`, which says what happens then, it must be there. */
  text(key: string, ifEmpty?: string): { text: string; place: TextPlace } | undefined {
    const value = this.get(key)?.value;
    if (value?.shape === 'list' || value?.shape === 'mapping') {
      this.faults.push(notText(`${this.tool} will fail`, this.source, value));
      return undefined;
    }
    const cut = value && cutAtHash(this.source, value);
    if (cut) {
      this.faults.push(cut);
    }
    if (value && value.text.trim() !== '') {
      return scalarText(this.source, value);
    }
    if (ifEmpty !== undefined && !cut) {
      this.lacks(key, emptyNote(spanAt(0), ifEmpty));
    }
    return undefined;
  }

  /**
   * One of a list of names, or any name if the list is empty. `consequence` says what a wrong one
   * leads to.
   */
  choice(
    key: string,
    choices: readonly Category[],
    consequence: string,
    severity?: NoteFault['severity'],
  ): string {
    const field = this.get(key);
    const names = choices.map(({ name }) => name);
    const written = field?.value.text ?? '';
    if (
      !field ||
      (written.trim() === '' && field.value.items.length + field.value.fields.length === 0)
    ) {
      const message =
        `${consequence} because there is no ${quote(key)}. ${adviceOn([], names)}`.trim();
      this.lacks(key, {
        kind: 'value',
        message,
        severity,
        ...offersOf([], names, (name) => this.setting(key, name)),
      });
      return '';
    }
    const span = spanOfField(field);
    const chosen = choices.find(({ name }) => name === written);
    if (chosen?.title !== undefined) {
      this.terms.push({ ...span, name: written, meaning: meaningOf(chosen) });
    }
    if (chosen || (choices.length === 0 && written !== '')) {
      return written;
    }
    const shown = quote(this.source.slice(span.start, span.end));
    const cause = `${consequence} because ${shown} is not a ${key.replace('_', ' ')} here`;
    const likely = likelyCategories(written, choices);
    this.faults.push({ ...wrongValue({ span, cause, likely, names, write: inline }), severity });
    return written;
  }

  private setting(key: string, value: string): Fix {
    const line = `${key}: ${inline(value)}`;
    const field = this.get(key);
    if (!field) {
      return offer(`Add "${line}"`, insert(this.root.span.start, `${line}\n`));
    }
    const end =
      field.value.shape === 'empty'
        ? this.source.indexOf(':', field.key.end) + 1
        : field.value.span.end;
    return offer(`Write "${line}"`, replace({ start: field.key.start, end }, line));
  }
}
