/** How an entry ends: the pull request, commit and author that it cites. */
import { matchesOf, matchSpan, type Span } from '../../text/span';

type Cited = 'pull' | 'commit' | 'author';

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

function citationOf(match: RegExpExecArray): Citation {
  const [written] = match;
  const span = matchSpan(match);
  const label = /^\[(?:PR ?|GH-)?`?([#@]?[\w-]+)/.exec(written)?.[1] ?? written;
  if (label.startsWith('@')) return { ...span, kind: 'author', value: label.slice(1).replace('[bot]', '') };
  if (/^[\da-f]{7,}$/.test(label)) return { ...span, kind: 'commit', value: label };
  return { ...span, kind: 'pull', value: /(\d{1,9})>?$/.exec(label)?.[1] ?? '' };
}

export const citationsIn = (text: string): Citation[] => matchesOf(CITATION, text).map(citationOf);

const LINKING = String.raw`(?:by|in|via|see|from|thanks(?: to)?|PR|closes|and)\b`;
const BETWEEN = new RegExp(String.raw`^(?:[\s()[\],;:!.*_–—-]|${LINKING})*$`, 'i');
const BEFORE = new RegExp(
  String.raw`(?:[,;]? (?:by|in|see|thanks(?: to)?)|\s[–—-])?\s{0,4}(?:[([](?:${LINKING} )?)?$`,
  'i',
);
const LONGEST_GLUE = 24;

/** Where the citations that close an entry start, with what leads up to them. The text's length if there are none. */
export function tailStart(text: string): number {
  let start = text.length;
  for (const citation of citationsIn(text).reverse()) {
    if (start - citation.end > LONGEST_GLUE || !BETWEEN.test(text.slice(citation.end, start))) break;
    start = citation.start;
  }
  if (start === text.length) return start;
  return start - (BEFORE.exec(text.slice(Math.max(0, start - LONGEST_GLUE), start))?.[0].length ?? 0);
}

/** Where the citations that open an entry end, with the marks after them. 0 if there are none, or nothing else. */
export function openingEnd(text: string): number {
  let end = 0;
  for (const citation of citationsIn(text.slice(0, 1000))) {
    const glue = text.slice(end, citation.start);
    const opens = /^(?:[([]|PR )?$/.test(glue) && citation.kind !== 'author';
    const belongs = end === 0 ? opens : BETWEEN.test(glue);
    if (!belongs) break;
    end = citation.end;
  }
  if (end === 0) return 0;
  const marks = /^[)\]!:]{0,3}(?: [–—-])? +(?=\S)/.exec(text.slice(end, end + LONGEST_GLUE))?.[0];
  return marks === undefined ? 0 : end + marks.length;
}

/**
 * A tail with placeholders, as in ` (#{pull})`. Nothing if it cites two of a kind, which says little about the form, or if
 * it would be untrue of another change: it names an issue that was closed, or a link would stay the same.
 */
export function templateOf(written: string): string | undefined {
  const tail = written.split(', closes ')[0] ?? '';
  const citations = citationsIn(tail);
  if (new Set(citations.map(({ kind }) => kind)).size < citations.length || /[\r\n{}]|\bcloses /i.test(tail))
    return undefined;
  const template = citations.reduceRight((text, { start, end, kind, value }) => {
    const cited = text.slice(start, end);
    const general =
      kind === 'commit'
        ? cited.replace(/\b[\da-f]{7,40}\b/g, (hash) => (hash.length > 12 ? '{hash}' : '{commit}'))
        : cited.replace(new RegExp(String.raw`(?<=^|[#@/[=-])${value}(?=/?(?:$|[\])>\`]))`, 'gi'), `{${kind}}`);
    return text.slice(0, start) + general + text.slice(end);
  }, tail);
  return /\]\([^(){}]*\)|\]\[[^[\]{}]+\]/.test(template) ? undefined : template;
}

const SLOT = /(\[[^[\]]*\{\w+\}[^[\]]*\](?:\([^()\s]*\)|\[[^\]]*\])?|[^\s()[\],]*\{\w+\}>?)/;

/** What is left of the texts on both sides of a citation that is taken out. */
function joinedAround(before: string, after: string, isLast: boolean): string {
  const earlierBrackets = /^[)\]]*/.exec(before)?.[0] ?? '';
  const opening = /^.*[([]/.exec(before)?.[0];
  if (opening === undefined) {
    // Of the words that end the template, only a period is left.
    const endsInWords = isLast && /^[^)\]]*$/.test(after);
    return earlierBrackets + (endsInWords ? after.replace(/[^.]/g, '') : after);
  }
  // The brackets go with the citation if it was alone in them.
  const closing = /^[^([]*?[)\]]/.exec(after)?.[0];
  return closing === undefined ? opening : earlierBrackets + after.slice(closing.length);
}

/** A template without the citations that cannot be filled in, and without the words and brackets that go with them. */
export function withoutUnknown(template: string, isKnown: (name: string) => boolean): string {
  const parts = template.split(SLOT);
  for (let index = parts.length - 2; index > 0; index -= 2) {
    const [before = '', slot = '', after = ''] = parts.slice(index - 1, index + 2);
    if ([...slot.matchAll(/\{(\w+)\}/g)].every(([, name = '']) => isKnown(name))) continue;
    parts.splice(index - 1, 3, joinedAround(before, after, index + 2 === parts.length));
  }
  return parts.join('');
}

/** The labels that a text uses in links of the reference style. */
export const referencesIn = (text: string): string[] =>
  [...text.matchAll(/\[([^[\]]+)\](?:\[([^[\]]+)?\]|(?![(:]))/g)].map(([, label = '', other]) => other ?? label);
