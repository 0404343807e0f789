/** Takes a written entry apart: its group's tag, its scope, its words and its citations. */
import { kindOfName } from '../../notes/kinds';
import { shift, spanAt, type Span } from '../../text/span';
import { citationsIn, openingEnd, tailStart, type Citation } from './citations';
import type { ListItem } from './document';

/** Something that starts an entry, and its form with a placeholder. */
export interface Lead {
  name: string;
  template: string;
}

export interface EntryParts {
  tag?: Lead;
  scope?: Lead;
  /** As it is written. */
  breaking?: string;
  /** In the file. A scope that is plain text is part of them. */
  words: Span;
  /** The citations before the words, and those after them. */
  opening: string;
  tail: string;
  /** All that the entry cites, with offsets in the file. */
  citations: Citation[];
}

const TAG = /^(?:\*\*)?(?:\[([A-Za-z][\w /-]{1,24})\](?![([])|([A-Z][A-Za-z]{2,14})(?=\*{0,2}:))(?::?\*\*)?:? +/;
const MARKED_SCOPE =
  /^(?:\*\*([^*\n]{1,40}?)(?::\*\*|\*\*:)|[*_]{1,2}\(([^()\n]{1,40})\)[*_]{1,2}:?|\(([\w./-]{1,40})\):?) +/;
const BREAKING = /^[[*_(]{0,3}breaking(?: change)?[\]*_):]{1,4} +/i;

function leadOf(pattern: RegExp, text: string, placeholder: string): (Lead & { length: number }) | undefined {
  const [written, ...names] = pattern.exec(text) ?? [];
  const name = names.join('');
  if (written === undefined) return undefined;
  return { name, template: written.replace(name, placeholder), length: written.length };
}

export function partsOf(text: string, entry: ListItem): EntryParts {
  const start = entry.start + entry.bullet.length;
  const content = text.slice(start, entry.end).trimEnd();
  const found = BREAKING.test(content) ? undefined : leadOf(TAG, content, '{title}');
  const tag = found && kindOfName(found.name) !== undefined ? found : undefined;
  let rest = content.slice(tag?.length);
  const opening = rest.slice(0, openingEnd(rest));
  rest = rest.slice(opening.length);
  const scope = BREAKING.test(rest) ? undefined : leadOf(MARKED_SCOPE, rest, '{scope}');
  rest = rest.slice(scope?.length);
  const breaking = BREAKING.exec(rest)?.[0];
  rest = rest.slice(breaking?.length);
  const words = spanAt(start + content.length - rest.length, tailStart(rest));
  const citations = citationsIn(content).map((it) => ({ ...it, ...shift(it, start) }));
  return { tag, scope, breaking, words, opening, tail: rest.slice(words.end - words.start), citations };
}

/** A part of an entry, without the margin that keeps its further lines inside the list item. */
export function unindented(text: string, { start, end }: Span, { bullet }: ListItem): string {
  const lineStart = new RegExp(String.raw`\r?\n {0,${bullet.length}}`, 'g');
  return text.slice(start, end).replace(lineStart, '\n');
}
