/** How an entry ends: the pull request, commit and author that it cites. */
import { applyEdits, replace } from '../../text/edits';
import { matchesOf, matchSpan, textOf, type Span } from '../../text/span';

type Cited = 'pull' | 'commit' | 'author';

/** A pull request, commit or author that an entry names, with its link if it has one. */
export interface Citation extends Span {
  kind: Cited;
  /** The number, the hash or the login. */
  value: string;
}

const HASH = String.raw`[\da-f]{7,40}`;
const LOGIN = String.raw`@[\w-]{1,39}(?:\[bot\])?`;
/** `[#12]`, `[PR 12]`, `[abc1234]` or `[@someone]`, perhaps as code. */
const LABEL = String.raw`\[(?:PR ?|GH-)?\`?(?:#\d{1,9}|\d{1,6}|${HASH}|${LOGIN})\`?\]`;
/** What makes a link of a label: `(address)` or `[reference]`. */
const TARGET = String.raw`(?:\([^\s()]{1,300}\)|\[[^\]\s]{0,40}\])`;
const ADDRESS = String.raw`<?https?://[^\s()<>]{1,200}/(?:pull|issues)/\d{1,9}>?`;
/** A hash needs a digit here, or words such as "defaced" would be one. */
const BARE = String.raw`(?<![\w&/])(?:#\d{1,9}|${LOGIN}|(?=[a-f]{0,39}\d)${HASH})(?![\w/])`;
const CITATION = new RegExp(String.raw`${LABEL}${TARGET}?|\[GH-\d{1,9}\]|${ADDRESS}|${BARE}`, 'g');

/** Matches the start of a link, and takes `#12` from `[#12]` or `12` from `[PR 12]`. */
const LABEL_START = /^\[(?:PR ?|GH-)?`?(?<label>[#@]?[\w-]+)/;

function citationOf(match: RegExpExecArray): Citation {
  const [written] = match;
  const span = matchSpan(match);
  const label = LABEL_START.exec(written)?.groups?.label ?? written;
  if (label.startsWith('@')) {
    return { ...span, kind: 'author', value: label.slice(1).replace('[bot]', '') };
  }
  if (/^[\da-f]{7,}$/.test(label)) {
    return { ...span, kind: 'commit', value: label };
  }

  const lastNumber = /(\d{1,9})>?$/.exec(label)?.[1] ?? '';
  return { ...span, kind: 'pull', value: lastNumber };
}

export const citationsIn = (text: string): Citation[] => matchesOf(CITATION, text).map(citationOf);

const LINKING_WORD = String.raw`(?:by|in|via|see|from|thanks(?: to)?|PR|closes|and)\b`;
/** Matches what may stand between two citations, such as `, thanks to ` or `) (`. */
const BETWEEN_CITATIONS = new RegExp(String.raw`^(?:[\s()[\],;:!.*_–—-]|${LINKING_WORD})*$`, 'i');
/** Matches `, thanks to`, ` by` or a dash. */
const WORDS_BEFORE_TAIL = String.raw`[,;]? (?:by|in|see|thanks(?: to)?)|\s[–—-]`;
/** Matches `(` or `[see `. */
const BRACKET_BEFORE_TAIL = String.raw`[([](?:${LINKING_WORD} )?`;
const BEFORE_TAIL = new RegExp(
  String.raw`(?:${WORDS_BEFORE_TAIL})?\s{0,4}(?:${BRACKET_BEFORE_TAIL})?$`,
  'i',
);
/** Matches what may stand before an entry's first citation: a bracket, `PR ` or nothing. */
const BEFORE_OPENING = /^(?:[([]|PR )?$/;
/** Matches what parts an entry's first citations from its words, such as `): ` or ` - `. */
const AFTER_OPENING = /^[)\]!:]{0,3}(?: [–—-])? +(?=\S)/;
/** The most characters that may link a citation to the next one, or to the entry's words. */
const LONGEST_GAP = 24;

/**
 * Where an entry's tail starts: the citations that close it, with the words and brackets that lead
 * up to them, as in ` (#12, thanks to @ann)`. It is the text's length if there are none.
 */
export function tailStart(text: string): number {
  let start = text.length;
  for (const citation of citationsIn(text).reverse()) {
    const gap = text.slice(citation.end, start);
    if (gap.length > LONGEST_GAP || !BETWEEN_CITATIONS.test(gap)) {
      break;
    }
    start = citation.start;
  }
  if (start === text.length) {
    return start;
  }

  const before = text.slice(Math.max(0, start - LONGEST_GAP), start);
  const leadIn = BEFORE_TAIL.exec(before)?.[0] ?? '';
  return start - leadIn.length;
}

/**
 * Where an entry's opening ends: the citations that start it, with the marks after them, as in
 * `[#12]: `. It is 0 if there are none, or if no words follow them.
 */
export function openingEnd(text: string): number {
  const [first, ...others] = citationsIn(text.slice(0, 1000));
  if (!first || first.kind === 'author' || !BEFORE_OPENING.test(text.slice(0, first.start))) {
    return 0;
  }

  let end = first.end;
  for (const citation of others) {
    if (!BETWEEN_CITATIONS.test(text.slice(end, citation.start))) {
      break;
    }
    end = citation.end;
  }

  const marks = AFTER_OPENING.exec(text.slice(end, end + LONGEST_GAP))?.[0];
  if (marks === undefined) {
    return 0;
  }
  return end + marks.length;
}

/** One citation with a placeholder for its value, as `[#{pull}](…/pull/{pull})`. */
function withPlaceholder(written: string, { kind, value }: Citation): string {
  if (kind === 'commit') {
    return written.replace(/\b[\da-f]{7,40}\b/g, (hash) =>
      hash.length > 12 ? '{hash}' : '{commit}',
    );
  }

  // The value must start after a mark such as `#` or `/`, and end its label or its address.
  const wholeValue = new RegExp(String.raw`(?<=^|[#@/[=-])${value}(?=/?(?:$|[\])>\`]))`, 'gi');
  return written.replace(wholeValue, `{${kind}}`);
}

/** Matches the target of a link, `](address)` or `][reference]`, that has no placeholder. */
const FIXED_TARGET = /\]\([^(){}]*\)|\]\[[^[\]{}]+\]/;

/**
 * An entry's opening or tail with placeholders, as in ` (#{pull})`. There is none if it cites two
 * of a kind, which says little about the form, or if it would be untrue of another change: it names
 * an issue that was closed, or a link would stay the same.
 */
export function templateOf(written: string): string | undefined {
  const [tail = ''] = written.split(', closes ');
  const citations = citationsIn(tail);
  const kinds = new Set(citations.map(({ kind }) => kind));
  if (kinds.size < citations.length || /[\r\n{}]|\bcloses /i.test(tail)) {
    return undefined;
  }

  const edits = citations.map((citation) =>
    replace(citation, withPlaceholder(textOf(tail, citation), citation)),
  );
  const template = applyEdits(tail, edits);
  return FIXED_TARGET.test(template) ? undefined : template;
}

/** Matches `[#{pull}](…)`, `[@{author}][]` or `[{commit}]`. */
const LINKED_SLOT = String.raw`\[[^[\]]*\{\w+\}[^[\]]*\](?:\([^()\s]*\)|\[[^\]]*\])?`;
/** Matches `#{pull}` or `<https://…/{pull}>`. */
const BARE_SLOT = String.raw`[^\s()[\],]*\{\w+\}>?`;
/** Matches one citation in a template. The group makes `split` keep it. */
const SLOT = new RegExp(`(${LINKED_SLOT}|${BARE_SLOT})`);

/** What is left of the texts on both sides of a citation that is taken out. */
function joinedAround(before: string, after: string, isLast: boolean): string {
  const closersOfPrevious = /^[)\]]*/.exec(before)?.[0] ?? '';
  const upToOpeningBracket = /^.*[([]/.exec(before)?.[0];
  if (upToOpeningBracket === undefined) {
    // Of the words that end the template, only a period is left.
    const endsInWords = isLast && !/[)\]]/.test(after);
    const rest = endsInWords ? after.replace(/[^.]/g, '') : after;
    return closersOfPrevious + rest;
  }

  // The brackets go with the citation if it was alone in them.
  const upToClosingBracket = /^[^([]*?[)\]]/.exec(after)?.[0];
  if (upToClosingBracket === undefined) {
    return upToOpeningBracket;
  }
  return closersOfPrevious + after.slice(upToClosingBracket.length);
}

/**
 * A template without the citations that cannot be filled in, and without their words and brackets.
 * With no known author, ` (#{pull}) by @{author}` becomes ` (#{pull})`.
 */
export function withoutUnknown(template: string, isKnown: (name: string) => boolean): string {
  // The citations are at the odd places, between the texts around them.
  const parts = template.split(SLOT);
  for (let index = parts.length - 2; index > 0; index -= 2) {
    const [before = '', slot = '', after = ''] = parts.slice(index - 1, index + 2);
    const placeholders = slot.match(/(?<=\{)\w+(?=\})/g) ?? [];
    if (placeholders.every((name) => isKnown(name))) {
      continue;
    }

    const isLast = index + 2 === parts.length;
    parts.splice(index - 1, 3, joinedAround(before, after, isLast));
  }
  return parts.join('');
}

/** Matches `[text][label]`, `[text][]` and `[text]`, but neither `[text](…)` nor `[text]: …`. */
const REFERENCE = /\[(?<text>[^[\]]+)\](?:\[(?<label>[^[\]]+)?\]|(?![(:]))/g;

/** The labels that a text uses in links of the reference style. */
export function referencesIn(text: string): string[] {
  return matchesOf(REFERENCE, text).map(({ groups }) => groups?.label ?? groups?.text ?? '');
}
