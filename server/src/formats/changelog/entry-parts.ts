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
  /** The mark of a breaking change, as it is written. */
  breaking?: string;
  /** Where its words stand in the file. A scope that is plain text is part of them. */
  words: Span;
  /** The citations before the words, and those after them. */
  opening: string;
  tail: string;
  /** All that the entry cites, with offsets in the file. */
  citations: Citation[];
}

/** Matches `[BUGFIX]`, unless it starts a link. */
const TAG_IN_BRACKETS = String.raw`\[([A-Za-z][\w /-]{1,24})\](?![([])`;
/** Matches the word in `Fixed:` or `**Fixed**:`. */
const TAG_BEFORE_COLON = String.raw`([A-Z][A-Za-z]{2,14})(?=\*{0,2}:)`;
/** Matches either kind of tag, bold or not, with the colon and the blanks after it. */
const TAG = new RegExp(
  String.raw`^(?:\*\*)?(?:${TAG_IN_BRACKETS}|${TAG_BEFORE_COLON})(?::?\*\*)?:? +`,
);

/** Matches `**pool:**` or `**pool**:`. */
const BOLD_SCOPE = String.raw`\*\*([^*\n]{1,40}?)(?::\*\*|\*\*:)`;
/** Matches `*(pool)*` or `__(pool)__:`. */
const EMPHASISED_SCOPE = String.raw`[*_]{1,2}\(([^()\n]{1,40})\)[*_]{1,2}:?`;
/** Matches `(pool)` or `(pool):`. */
const BRACKETED_SCOPE = String.raw`\(([\w./-]{1,40})\):?`;
const MARKED_SCOPE = new RegExp(`^(?:${BOLD_SCOPE}|${EMPHASISED_SCOPE}|${BRACKETED_SCOPE}) +`);

/** Matches `**Breaking:** ` or `[BREAKING CHANGE] `. */
const BREAKING = /^[[*_(]{0,3}breaking(?: change)?[\]*_):]{1,4} +/i;

type FoundLead = Lead & { length: number };

/** The tag or scope that starts a text. Each form in the pattern has a group for the name. */
function leadOf(pattern: RegExp, text: string, placeholder: string): FoundLead | undefined {
  // The mark of a breaking change looks like a tag or a scope, and is neither.
  if (BREAKING.test(text)) {
    return undefined;
  }
  const match = pattern.exec(text);
  if (!match) {
    return undefined;
  }

  const [written, ...groups] = match;
  const name = groups.join('');
  return { name, template: written.replace(name, placeholder), length: written.length };
}

/** A word in the form of a tag is one only if it names a kind of change. */
function tagOf(content: string): FoundLead | undefined {
  const lead = leadOf(TAG, content, '{title}');
  return lead && kindOfName(lead.name) !== undefined ? lead : undefined;
}

/**
 * Takes apart an entry such as `- [FIX] #12: **pool:** **Breaking:** Close it (@ann)`, from the
 * left.
 */
export function partsOf(text: string, entry: ListItem): EntryParts {
  const start = entry.start + entry.bullet.length;
  const content = text.slice(start, entry.end).trimEnd();

  const tag = tagOf(content);
  let rest = content.slice(tag?.length);
  const opening = rest.slice(0, openingEnd(rest));
  rest = rest.slice(opening.length);
  const scope = leadOf(MARKED_SCOPE, rest, '{scope}');
  rest = rest.slice(scope?.length);
  const breaking = BREAKING.exec(rest)?.[0];
  rest = rest.slice(breaking?.length);

  const wordsLength = tailStart(rest);
  const words = spanAt(start + content.length - rest.length, wordsLength);
  const tail = rest.slice(wordsLength);
  const citations = citationsIn(content).map((citation) => ({
    ...citation,
    ...shift(citation, start),
  }));
  return { tag, scope, breaking, words, opening, tail, citations };
}

/** A part of an entry, without the margin that keeps its further lines inside the list item. */
export function unindented(text: string, { start, end }: Span, { bullet }: ListItem): string {
  const lineStart = new RegExp(String.raw`\r?\n {0,${bullet.length}}`, 'g');
  return text.slice(start, end).replace(lineStart, '\n');
}
