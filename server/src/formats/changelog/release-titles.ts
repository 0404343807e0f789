/** Tells the headings that name a release from the others. */
import type { MarkdownBlock } from '../../draft/outline';
import { VERSION } from './versions';

export interface ReleaseTitle {
  /** Absent for a plain "Unreleased". */
  version?: string;
  /** Also for a heading such as "1.3.0 (Unreleased)". */
  isUnreleased: boolean;
}

const LONGEST_TITLE = 500;

/** Brackets, stars or an emoji. */
const DECORATION = String.raw`[^\w(]{0,8}`;
/** Up to two words, such as "Version" or a package's name. */
const NAME = String.raw`(?:[A-Za-z@][\w@/.-]{0,60}[ @-]){0,2}?`;
/** Matches the start of `[1.2.0] - 2025-03-01` or `Version 1.2.0`. */
const VERSION_FIRST = new RegExp(
  String.raw`^${DECORATION}(?<name>${NAME})\W{0,2}[vV]?(?<version>${VERSION})(?![\w.]\w)`,
);
/** Matches `2025-03-01, Version 1.2.0`. */
const DATE_FIRST = new RegExp(
  String.raw`^\W{0,2}\d{4}-\d\d-\d\d\W{1,4}(?:[Vv]ersion |[Rr]elease )?v?(?<version>${VERSION})`,
);

/** Matches `[Unreleased]` or `Gadgets upcoming release`. */
const SAYS_UNRELEASED = /^(?:\S{1,20} ){0,2}\W{0,3}(?:unreleased|upcoming)\b/i;
const OTHER_NAMES =
  'v?next(?: release| version)?|main|master|head|dev(?:elop|elopment(?: version)?)?|in development|pending|tbd';
/** Matches a heading that is only a word such as `Next` or `[main]`. */
const MEANS_UNRELEASED = new RegExp(String.raw`^\W{0,2}(?:${OTHER_NAMES})\W{0,2}$`, 'i');
const NOT_DATED_YET = /\b(?:unreleased|not yet released|tbd)\b/i;
/**
 * Matches the words before the version in "Upgrading to 2.0", but not in the release "Changes in
 * 2.0".
 */
const ABOUT_A_VERSION = /^(?!changes ).* (?:to|from|in|for|since|with) $/i;
export const NAMES_THE_FILE = /\b(?:change ?log|release notes|history|changes)\b/i;

/** A heading's words, without HTML tags and the targets of links. */
function wordsOf({ content }: MarkdownBlock): string {
  const start = content.slice(0, LONGEST_TITLE);
  return start.replace(/<[^<>]*>|(?<=\])\([^()]*\)/g, '').trim();
}

/** The release that a heading names, if any. `level` is that of the release above the heading. */
function releaseIn(heading: MarkdownBlock, level = Infinity): ReleaseTitle | undefined {
  const words = wordsOf(heading);
  const isDeeper = heading.level > level;
  const { name = '', version } =
    (VERSION_FIRST.exec(words) ?? DATE_FIRST.exec(words))?.groups ?? {};
  if (version === undefined) {
    const isUnreleased = !isDeeper && (SAYS_UNRELEASED.test(words) || MEANS_UNRELEASED.test(words));
    return isUnreleased ? { isUnreleased } : undefined;
  }
  // Some tools set a patch release one level deeper, but they put no name before it.
  if (ABOUT_A_VERSION.test(name) || (isDeeper && name !== '')) {
    return undefined;
  }
  return { version, isUnreleased: NOT_DATED_YET.test(words) };
}

/**
 * Whether the first heading is the file's title, though it may hold a number, as "OAuth 2.0 Client"
 * does. No release stands at the level of a title.
 */
function isFileTitle(first: MarkdownBlock, others: readonly MarkdownBlock[]): boolean {
  const words = wordsOf(first);
  const name = VERSION_FIRST.exec(words)?.groups?.name ?? '';
  const releases = others.filter((heading) => releaseIn(heading));
  if (releases.some(({ level }) => level <= first.level) || SAYS_UNRELEASED.test(words)) {
    return false;
  }
  const hasOwnName = !/^(?:version |release )?$/i.test(name);
  return (first.level === 1 && NAMES_THE_FILE.test(words)) || (hasOwnName && releases.length > 0);
}

export function releaseTitlesIn(
  blocks: readonly MarkdownBlock[],
): Map<MarkdownBlock, ReleaseTitle> {
  const headings = blocks.filter(({ type }) => type === 'heading');
  const [first, ...others] = headings;
  const titles = new Map<MarkdownBlock, ReleaseTitle>();
  let level: number | undefined;
  for (const heading of first && isFileTitle(first, others) ? others : headings) {
    const title = releaseIn(heading, level);
    if (!title) {
      continue;
    }
    titles.set(heading, title);
    level = heading.level;
  }
  return titles;
}
