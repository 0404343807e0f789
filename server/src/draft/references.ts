import { findCovering, matchSpan, type Span } from '../text/span';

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
const SHORT_FORM = new RegExp(String.raw`(?<![a-z\d/&\\])(?:(${REPOSITORY})#|#|GH-)(${NUMBER})(?![a-z\d])`, 'gi');
/** `Fixes#1`: whether GitHub links it is undocumented, but it is plainly meant as a reference. */
const GLUED_FORM = new RegExp(String.raw`(?<=(?<![\w/])${CLOSING_KEYWORD})#(${NUMBER})\b`, 'gi');
const LINK = /\[[^[\]\r\n]{0,300}\]\((https?:\/\/[^\s()]{1,500})\)|https?:\/\/[^\s<>()[\]`]+/gi;
const ISSUE_URL = new RegExp(
  String.raw`^https?://(?:www\.)?([^/]+)/(${REPOSITORY})/(?:issues|pull)/(${NUMBER})(?!\w)(?:[/#?][\w/#?=&-]*)?`,
  'i',
);
const KEYWORD_BEFORE = new RegExp(String.raw`(?<![a-z\d_])(${CLOSING_KEYWORD}):?[ \t]+$`, 'i');
const KEYWORD_WINDOW = 64;

function keywordBefore(prose: string, start: number): Span | undefined {
  const from = Math.max(0, start - KEYWORD_WINDOW);
  const match = KEYWORD_BEFORE.exec(prose.slice(from, start));
  return match ? { start: from + match.index, end: from + match.index + (match[1]?.length ?? 0) } : undefined;
}

function linkedReference(link: RegExpExecArray, prose: string, host: string): Reference | undefined {
  const [url, linkHost, repository, number] = ISSUE_URL.exec(link[1] ?? link[0]) ?? [];
  if (url === undefined || linkHost?.toLowerCase() !== host) return undefined;
  const target = { repository, number: Number(number) };
  // Whether a keyword before a Markdown link closes anything is undocumented.
  if (link[1]) return { ...matchSpan(link), ...target };
  return { start: link.index, end: link.index + url.length, ...target, keyword: keywordBefore(prose, link.index) };
}

/** The references in masked prose, in text order. Only links to `host` count. */
export function findReferences(prose: string, host: string): Reference[] {
  const links = [...prose.matchAll(LINK)];
  const linkSpans = links.map((link) => matchSpan(link));
  const references = links.flatMap((link) => linkedReference(link, prose, host) ?? []);
  const outsideLinks = (pattern: RegExp): RegExpExecArray[] =>
    [...prose.matchAll(pattern)].filter((match) => !findCovering(linkSpans, match.index));
  for (const match of outsideLinks(SHORT_FORM)) {
    const keyword = keywordBefore(prose, match.index);
    references.push({ ...matchSpan(match), repository: match[1], number: Number(match[2]), keyword });
  }
  for (const match of outsideLinks(GLUED_FORM)) references.push({ ...matchSpan(match), number: Number(match[1]) });
  return references.sort((a, b) => a.start - b.start);
}

/** The bare numbers in a merge message's `(batch tested with PRs 1, 2)`. */
export function findBatchReferences(preamble: string): Reference[] {
  const batch = /\(batch tested with PRs [\d, ]+\)/.exec(preamble);
  if (!batch) return [];
  const numbers = batch[0].matchAll(new RegExp(NUMBER, 'g'));
  return [...numbers].map((match) => ({ ...matchSpan(match, batch.index), number: Number(match[0]) }));
}
