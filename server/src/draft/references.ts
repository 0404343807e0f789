import { findCovering, matchesOf, matchSpan, type Span } from '../text/span';

/** A mention of an issue or pull request. */
export interface Reference extends Span {
  /** The repository is absent for `#1` and `GH-1`, which belong to the base repository. */
  repository?: string;
  number: number;
  /** The keyword that makes GitHub close the issue. */
  keyword?: Span;
}

export const CLOSING_KEYWORD = '(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)';

// These are GitHub's own limits on names, which also keep the search linear.
const REPOSITORY = String.raw`[a-z\d][a-z\d-]{0,38}/[\w.-]{1,100}`;
const NUMBER = String.raw`[1-9]\d{0,8}`;

/** `#1` or `GH-1`. */
const SHORT_REFERENCE = new RegExp(String.raw`(?:#|GH-)(?<number>${NUMBER})(?![a-z\d])`, 'gi');
/**
 * The `owner/name` before a `#`. A search that started from the name would try every word of the
 * text, so this pattern starts from the `#` and looks back.
 */
const REPOSITORY_BEFORE = new RegExp(
  String.raw`(?<=(?<![\w/&\\-])(?<repository>${REPOSITORY}))#`,
  'iy',
);
/**
 * A reference without a repository starts a word, or is joined to a keyword, as in `Fixes#1`.
 * Whether GitHub links the latter is undocumented, but it is plainly meant as a reference.
 */
const BARE_START = new RegExp(
  String.raw`(?<![a-z\d/&\\])|(?<=(?<![\w/])${CLOSING_KEYWORD})#`,
  'iy',
);
/** The `Fixes ` or `closes: ` that ends where a reference starts. */
const KEYWORD_BEFORE = new RegExp(
  String.raw`(?<=(?<!\w)(?<keyword>${CLOSING_KEYWORD})(?<gap>:?[ \t]{1,60}))`,
  'iy',
);

const MARKDOWN_LINK = String.raw`\[[^[\]\r\n]{0,300}\]\((?<target>https?://[^\s()]{1,500})\)`;
const BARE_URL = 'https?://[^\\s<>()[\\]`]+';
const LINK = new RegExp(`${MARKDOWN_LINK}|${BARE_URL}`, 'gi');

const URL_ORIGIN = String.raw`https?://(?:www\.)?(?<host>[^/]+)`;
const ISSUE_PATH = String.raw`/(?<repository>${REPOSITORY})/(?:issues|pull)/(?<number>${NUMBER})(?!\w)`;
/** What may follow the number: `/files` or `#issuecomment-1`. */
const URL_TAIL = String.raw`(?:[/#?][\w/#?=&-]*)?`;
const ISSUE_URL = new RegExp(`^${URL_ORIGIN}${ISSUE_PATH}${URL_TAIL}`, 'i');

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function keywordBefore(prose: string, start: number): Span | undefined {
  const { keyword, gap = '' } = matchAt(KEYWORD_BEFORE, prose, start)?.groups ?? {};
  if (keyword === undefined) {
    return undefined;
  }

  const end = start - gap.length;
  return { start: end - keyword.length, end };
}

function linkedReference(
  link: RegExpExecArray,
  prose: string,
  host: string,
): Reference | undefined {
  const markdownTarget = link.groups?.target;
  const url = ISSUE_URL.exec(markdownTarget ?? link[0]);
  if (url?.groups?.host?.toLowerCase() !== host) {
    return undefined;
  }

  const start = link.index;
  const { repository } = url.groups;
  const number = Number(url.groups.number);
  if (markdownTarget !== undefined) {
    // Whether a keyword before a Markdown link closes anything is undocumented, so none is read.
    return { start, end: start + link[0].length, repository, number };
  }
  return {
    start,
    end: start + url[0].length,
    repository,
    number,
    keyword: keywordBefore(prose, start),
  };
}

function shortReference(match: RegExpExecArray, prose: string): Reference | undefined {
  const repository = matchAt(REPOSITORY_BEFORE, prose, match.index)?.groups?.repository;
  if (repository === undefined && !matchAt(BARE_START, prose, match.index)) {
    return undefined;
  }

  const start = match.index - (repository?.length ?? 0);
  return {
    start,
    end: matchSpan(match).end,
    repository,
    number: Number(match.groups?.number),
    keyword: keywordBefore(prose, start),
  };
}

/** The references in masked prose, in text order. Only links to `host` count. */
export function findReferences(prose: string, host: string): Reference[] {
  const links = matchesOf(LINK, prose);
  const linked = links.map((link) => linkedReference(link, prose, host));

  const linkSpans = links.map((link) => matchSpan(link));
  const short = matchesOf(SHORT_REFERENCE, prose)
    .filter((match) => !findCovering(linkSpans, match.index))
    .map((match) => shortReference(match, prose));

  const references = [...linked, ...short].filter((reference) => reference !== undefined);
  return references.sort((a, b) => a.start - b.start);
}

/** The bare numbers in a merge message's `(batch tested with PRs 1, 2)`. */
export function findBatchReferences(preamble: string): Reference[] {
  const batch = /\(batch tested with PRs [\d, ]+\)/.exec(preamble);
  if (!batch) {
    return [];
  }

  const numbers = matchesOf(new RegExp(NUMBER, 'g'), batch[0]);
  return numbers.map((match) => ({ ...matchSpan(match, batch.index), number: Number(match[0]) }));
}
