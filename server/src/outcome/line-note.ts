import { splitLines } from '../text/lines';
import { textOf, trimmed, type Span } from '../text/span';
import { FENCE } from './go-text';

/** Where tools that read line by line (Prometheus', Cilium's) find the note: between two lines that are only fences. */
export function findLineNote(body: string, tag: string): Span | undefined {
  let start: number | undefined;
  for (const line of splitLines(body)) {
    const content = textOf(body, line).trim();
    if (start === undefined && content === FENCE + tag) start = line.next;
    else if (start !== undefined && content === FENCE) return trimmed(body, { start, end: line.start });
  }
  return undefined;
}

/** Cilium joins the lines. Undefined means that it uses the title instead. */
export function ciliumText(note: string): string | undefined {
  if (note === '' || note.includes('<!--')) return undefined;
  const lines = note.split('\n').map((line) => line.trim());
  return lines.filter((line) => line !== '').join(' ');
}
