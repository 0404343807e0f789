/** Writes texts into YAML, quoted as they need, and edits those that are there. */
import { stringify } from 'yaml';
import { escaped, locator } from '../../formats/krel/map/scalar';
import { applyEdits, replace, type Edit } from '../../text/edits';
import { once } from '../../text/lazy';
import type { TextPlace } from '../store';
import type { YamlValue } from './read';

/** On one line. YAML 1.1 is what Python and Go read, where a bare `no` or `1:30` is no text. */
export function inline(text: string): string {
  if (/[\r\n]/.test(text)) {
    return JSON.stringify(text);
  }
  return stringify(text, { version: '1.1', lineWidth: 0, blockQuote: false }).trimEnd();
}

/** What follows `key: ` or `- `, for a text in which nothing needs quoting. */
export function block(text: string, indent: string, header = '|-'): string {
  const lines = text.trim().split(/\r\n?|\n/);
  return [header, ...lines.map((line) => (line === '' ? '' : indent + line))].join('\n');
}

/**
 * Text as the value of a top-level key. Text that the author will type into later is a block, in
 * which no character needs quoting.
 */
export function scalar(text: string, opensInEditor: boolean): string {
  return opensInEditor || /[\r\n]/.test(text) ? block(text, '  ') : inline(text);
}

/** The text of a scalar without the white space around it, and its place. */
export function scalarText(source: string, value: YamlValue): { text: string; place: TextPlace } {
  const { span, style } = value;
  const text = value.text.trim();
  const locateLazily = once(() =>
    locator(source, { name: '', key: span, value: span, style, isInFlow: false }, text),
  );
  const rewrite = (edits: readonly Edit[]): Edit[] => {
    const after = applyEdits(text, edits);
    const oneLine = after.replaceAll('\n', ' ');
    const needsQuotes = style === 'PLAIN' && inline(oneLine) !== oneLine;
    if (needsQuotes) {
      return [replace(span, inline(after))];
    }
    return edits.map((edit) => replace(locateLazily()(edit), escaped(edit.text, style)));
  };
  return { text, place: { span, locate: (inner) => locateLazily()(inner), rewrite } };
}
