import { findCovering, matchesOf, matchSpan, type Span } from '../text/span';

/** A mention of an issue or pull request. */
export interface Reference extends Span {
  /** Absent for `#1` and `GH-1`, which belong to the base repository. */
  repository?: string;
  number: number;
  /** The keyword that makes GitHub close it. */
  keyword?: Span;
}

export const CLOSING_KEYWORD = '(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)';

// GitHub's own limits on names, which also keep the search linear.
const REPOSITORY = String.raw`[a-z\d][a-z\d-]{0,38}/[\w.-]{1,100}`;
const NUMBER = String.raw`[1-9]\d{0,8}`;
const MARK = new RegExp(String.raw`(?:#|GH-)(${NUMBER})(?![a-z\d])`, 'gi');
/** A search that started from the repository's name would try every word of the text, so it starts from the mark. */
const QUALIFIED = new RegExp(String.raw`(?<=(?<![\w/&\\-])(${REPOSITORY}))#`, 'iy');
/** `Fixes#1`: whether GitHub links it is undocumented, but it is plainly meant as a reference. */
const BARE = new RegExp(String.raw`(?<![a-z\d/&\\])|(?<=(?<![\w/])${CLOSING_KEYWORD})#`, 'iy');
const LINK = /\[[^[\]\r\n]{0,300}\]\((https?:\/\/[^\s()]{1,500})\)|https?:\/\/[^\s<>()[\]`]+/gi;
const ISSUE_URL = new RegExp(
  String.raw`^https?://(?:www\.)?([^/]+)/(${REPOSITORY})/(?:issues|pull)/(${NUMBER})(?!\w)(?:[/#?][\w/#?=&-]*)?`,
  'i',
);
const KEYWORD_BEFORE = new RegExp(String.raw`(?<=(?<!\w)(${CLOSING_KEYWORD})(:?[ \t]{1,60}))`, 'iy');

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function keywordBefore(prose: string, start: number): Span | undefined {
  const match = matchAt(KEYWORD_BEFORE, prose, start);
  const end = start - (match?.[2]?.length ?? 0);
  return match?.[1] ? { start: end - match[1].length, end } : undefined;
}

function linkedReference(link: RegExpExecArray, prose: string, host: string): Reference | undefined {
  const url = ISSUE_URL.exec(link[1] ?? link[0]);
  if (url?.[1]?.toLowerCase() !== host) return undefined;
  const start = link.index;
  // Whether a keyword before a Markdown link closes anything is undocumented.
  const keyword = link[1] ? undefined : keywordBefore(prose, start);
  return { start, end: start + (link[1] ? link : url)[0].length, repository: url[2], number: Number(url[3]), keyword };
}

function shortReference(mark: RegExpExecArray, prose: string): Reference | undefined {
  const repository = matchAt(QUALIFIED, prose, mark.index)?.[1];
  if (repository === undefined && !matchAt(BARE, prose, mark.index)) return undefined;
  const start = mark.index - (repository?.length ?? 0);
  return { start, end: matchSpan(mark).end, repository, number: Number(mark[1]), keyword: keywordBefore(prose, start) };
}

/** The references in masked prose, in text order. Only links to `host` count. */
export function findReferences(prose: string, host: string): Reference[] {
  const links = matchesOf(LINK, prose);
  const linkSpans = links.map((link) => matchSpan(link));
  const marks = matchesOf(MARK, prose).filter((mark) => !findCovering(linkSpans, mark.index));
  const references = [
    ...links.map((link) => linkedReference(link, prose, host)),
    ...marks.map((mark) => shortReference(mark, prose)),
  ];
  return references.filter((it) => it !== undefined).sort((a, b) => a.start - b.start);
}

/** The bare numbers in a merge message's `(batch tested with PRs 1, 2)`. */
export function findBatchReferences(preamble: string): Reference[] {
  const batch = /\(batch tested with PRs [\d, ]+\)/.exec(preamble);
  if (!batch) return [];
  const numbers = batch[0].matchAll(new RegExp(NUMBER, 'g'));
  return [...numbers].map((match) => ({ ...matchSpan(match, batch.index), number: Number(match[0]) }));
}
