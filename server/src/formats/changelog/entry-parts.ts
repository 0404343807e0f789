/** Takes a written entry apart: its group's tag, its scope, its words and its citations. */
import { kindOfName } from '../../notes/kinds';
import { shift, spanAt, textOf, type Span } from '../../text/span';
import { plainWords } from '../../text/words';
import { citationsIn, openingEnd, tailStart, type Citation } from './citations';
import { entriesIn, type ChangelogFile, type Entry, type Section } from './document';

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

export function partsOf(text: string, entry: Entry): EntryParts {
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

/** What two wordings of one change are likely to share. */
const wordingKey = (words: string): string => plainWords(words.replace(/^[\w./-]{1,40}(?:\([^()]{0,40}\))?!?: /, ''));

const nameOfCitation = ({ kind, value }: Citation): string[] =>
  kind === 'author' ? [] : [kind === 'pull' ? `#${value}` : value.slice(0, 7)];

/** The names by which an entry may be known: `#12`, the start of a hash, and its wording. */
export const namesOf = (text: string, { words, citations }: EntryParts): string[] => [
  ...citations.flatMap(nameOfCitation),
  wordingKey(textOf(text, words)),
];

/** The names of all that the sections list. An entry with citations of its own is known by those alone. */
export function listedIn({ text }: ChangelogFile, sections: readonly Section[]): Set<string> {
  const names = sections.flatMap(entriesIn).flatMap((entry) => {
    const parts = partsOf(text, entry);
    const own = parts.citations
      .filter(({ start }) => start < parts.words.start || start >= parts.words.end)
      .flatMap(nameOfCitation);
    return own.length > 0 ? own : namesOf(text, parts);
  });
  return new Set(names);
}

/** The names of a change. One wording may be that of two pull requests, so it comes last. */
export const namesOfChange = (pull: number | undefined, commit: string, wording: string): string[] =>
  [pull === undefined ? '' : `#${pull}`, commit.slice(0, 7), wordingKey(wording)].filter((name) => name !== '');
