/** How an entry ends: the pull request, commit and author that it cites. */
import { matchesOf, matchSpan, type Span } from '../../text/span';

type Cited = 'pull' | 'commit' | 'author';

export interface Citation extends Span {
  kind: Cited;
  /** The number, the hash or the login. */
  value: string;
}

const CITATION = new RegExp(
  [
    /\[(?:PR ?|GH-)?`?(?:#\d{1,9}|\d{1,6}|[\da-f]{7,40}|@[\w-]{1,39}(?:\[bot\])?)`?\](?:\([^\s()]{1,300}\)|\[[^\]\s]{0,40}\])?/,
    /\[GH-\d{1,9}\]|<?https?:\/\/[^\s()<>]{1,200}\/(?:pull|issues)\/\d{1,9}>?/,
    /(?<![\w&/])(?:#\d{1,9}|@[\w-]{1,39}(?:\[bot\])?|(?=[a-f]{0,39}\d)[\da-f]{7,40})(?![\w/])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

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
    if (end === 0 ? !/^(?:[([]|PR )?$/.test(glue) || citation.kind === 'author' : !BETWEEN.test(glue)) break;
    end = citation.end;
  }
  const marks = end > 0 ? /^[)\]!:]{0,3}(?: [–—-])? +(?=\S)/.exec(text.slice(end, end + LONGEST_GLUE))?.[0] : undefined;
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

/** A template without the citations that cannot be filled in, and without the words and brackets that go with them. */
export function withoutUnknown(template: string, isKnown: (name: string) => boolean): string {
  const parts = template.split(SLOT);
  for (let index = parts.length - 2; index > 0; index -= 2) {
    const [before = '', slot = '', after = ''] = parts.slice(index - 1, index + 2);
    if ([...slot.matchAll(/\{(\w+)\}/g)].every(([, name = '']) => isKnown(name))) continue;
    const closed = /^[)\]]*/.exec(before)?.[0] ?? '';
    const opening = /^.*[([]/.exec(before)?.[0];
    const closing = /^[^([]*?[)\]]/.exec(after)?.[0];
    const rest = /^[^)\]]*$/.test(after) && index + 2 === parts.length ? after.replace(/[^.]/g, '') : after;
    const glue =
      opening === undefined ? closed + rest : closing === undefined ? opening : closed + after.slice(closing.length);
    parts.splice(index - 1, 3, glue);
  }
  return parts.join('');
}

/** The labels that a text uses in links of the reference style. */
export const referencesIn = (text: string): string[] =>
  [...text.matchAll(/\[([^[\]]+)\](?:\[([^[\]]+)?\]|(?![(:]))/g)].map(([, label = '', other]) => other ?? label);
