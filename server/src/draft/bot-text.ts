/**
 * Finds what bots write into a description: a review tool's summary, a signature, or another
 * project's release notes.
 */
import { lineAt, type Line } from '../text/lines';
import {
  findCovering,
  indexBefore,
  matchesOf,
  matchSpan,
  spanAt,
  textOf,
  type Span,
} from '../text/span';
import { plainWords } from '../text/words';
import type { Outline } from './outline';

const LONGEST_MARKER = 200;
/** The words in which a bot's two marker comments differ. */
const START_OR_END = /\b(?:this is an?|(?:start|begin|end)(?: of)?)\b/g;
const BOT_WORDS = '(?:auto)?generated|bot|ai|hidden|codex|copilot';
const REVIEW_WORDS = 'summary|comment|review';
/** People mark parts of a text with pairs of comments too, but not with these words. */
const BY_BOT = new RegExp(String.raw`\b(?:${BOT_WORDS})\b|\w (?:${REVIEW_WORDS})\b`);
/** A comment without any of those words is passed over before it is split into words. */
const MAY_BE_BY_BOT = new RegExp(`${BOT_WORDS}|${REVIEW_WORDS}`, 'i');

/** These tools sign their summary, and may leave the marker comments out. */
const REVIEW_TOOLS = 'CodeRabbit|Sourcery|cubic|Gitar|Bito';
const SIGNED_SUMMARY = new RegExp(
  String.raw`^#{1,3} Summary by (?:${REVIEW_TOOLS})\b.*(?:\s+#{1,3} Release Notes$)?`,
  'gim',
);

const TOOL_LINK = String.raw`\[[\w .-]{1,30}\]\(http\S{1,200}\)`;
/** A coding agent signs with a line such as `Generated with [Tool](https://example.com)`. */
const SIGNATURE = new RegExp(
  String.raw`^\W{0,4}(?:Generated|Made|Created) (?:with|by) ${TOOL_LINK}\W{0,4}$`,
  'gm',
);

const BUMPS_PACKAGE = String.raw`Bumps\s[^\s\x60]{1,400}\s`;
/** The ways in which dependency bots begin a description. */
const UPDATER_OPENINGS = [
  // Dependabot.
  String.raw`Bumps\sthe \S{1,80} group\s`,
  String.raw`${BUMPS_PACKAGE}from\s\S{1,40}\sto\s\S{1,40}\.\r?\n`,
  String.raw`${BUMPS_PACKAGE}and\s\[`,
  String.raw`${BUMPS_PACKAGE}to\s\S{1,40}\sand\supdates`,
  'Updates the requirements on ',
  // Renovate, with or without its banner.
  String.raw`(?:\[!\[Mend .{1,200}\s{1,8})?This PR contains the following updates:`,
];
const BY_SNYK = '^[^]{0,308}Snyk has created this PR';
const BY_UPDATER = new RegExp(String.raw`^\s{0,8}(?:${UPDATER_OPENINGS.join('|')})|${BY_SNYK}`);

const BY_RELEASE_PLEASE = '(?::robot:|🤖) I have created a release';
const BY_CHANGESETS = String.raw`This PR was opened by the \[Changesets\s`;
/** After the opening words of a release tool, all the rest is the changelog that it gathered. */
const BY_RELEASER = new RegExp(String.raw`^\s{0,8}(?:${BY_RELEASE_PLEASE}|${BY_CHANGESETS})`);

const SUMMARY_END = String.raw`</summary>\s{0,8}`;
const REPOSITORY = String.raw`[\w.-]+/[\w.-]+`;
/** What follows `<summary>` where a dependency bot quotes another project. */
const QUOTATION_SUMMARIES = [
  // Dependabot names the source, or lists the commits.
  String.raw`[^<]{1,80}${SUMMARY_END}(?:(?:<p><em>|\*)Sourced from|<blockquote>)`,
  `Commits${SUMMARY_END}<ul>`,
  // Renovate writes `owner/name (package)`, or `owner/name` above a version's heading.
  String.raw`${REPOSITORY}\s{1,2}\([^<]{1,200}\)</summary>`,
  String.raw`${REPOSITORY}${SUMMARY_END}(?:#|\[Compare Source)`,
];
const QUOTATION = new RegExp(
  String.raw`^<details>\s{0,8}<summary>(?:${QUOTATION_SUMMARIES.join('|')})`,
);
const QUOTATION_WINDOW = 400;
const NOTES_HEADING = /^#{1,6} Release Notes$/i;

/** One of the two comments between which a bot writes. */
interface BotMarker {
  /** The words that the two comments have in common. */
  name: string;
  /** Whether the comment says that it ends something: `<!-- end of X -->` or `<!-- /X -->`. */
  saysEnd: boolean;
  /** Whether the comment has no word for its start or end, and so could be either. */
  isBare: boolean;
}

function readBotMarker(comment: string): BotMarker | undefined {
  if (comment.length > LONGEST_MARKER || !MAY_BE_BY_BOT.test(comment)) {
    return undefined;
  }

  const words = plainWords(comment);
  const name = plainWords(words.replace(START_OR_END, ''));
  if (!BY_BOT.test(name)) {
    return undefined;
  }

  const saysEnd = /^<!--\s*\//.test(comment) || /^end\b|\bend$|\bend \w+$/.test(words);
  return { name, saysEnd, isBare: words === name };
}

/** The stretches from a bot's opening comment to its closing one, in text order. */
function betweenMarkers(text: string, comments: readonly Span[], template: string): Span[] {
  const startsByName = new Map<string, number>();
  const spans: Span[] = [];
  for (const comment of comments) {
    const written = textOf(text, comment);
    const marker = readBotMarker(written);
    if (!marker) {
      continue;
    }

    // Some tools end with the very comment that they start with.
    const start = startsByName.get(marker.name);
    const repeatsStart = start !== undefined && marker.isBare && text.startsWith(written, start);
    if (!marker.saysEnd && !repeatsStart) {
      startsByName.set(marker.name, comment.start);
      continue;
    }

    startsByName.delete(marker.name);
    if (start !== undefined && !template.includes(written)) {
      spans.push({ start, end: comment.end });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** A signed summary runs to the next main heading, or to a code block, which it never holds. */
function signedSummaries(prose: string): Span[] {
  const summaryEnd = /^(?:#{1,2} |`{3,}$)/gm;
  const summaries: Span[] = [];
  for (const match of matchesOf(SIGNED_SUMMARY, prose)) {
    const previous = summaries.at(-1);
    if (previous && match.index < previous.end) {
      continue;
    }

    summaryEnd.lastIndex = matchSpan(match).end;
    summaries.push({ start: match.index, end: summaryEnd.exec(prose)?.index ?? prose.length });
  }
  return summaries;
}

/** A "Release Notes" heading straight above a quotation is the bot's too. */
function withHeadingAbove(prose: string, lines: readonly Line[], quotation: Span): Span {
  if (lineAt(lines, quotation.start).start !== quotation.start) {
    return quotation;
  }

  const index = indexBefore(lines, quotation.start);
  const twoAbove = lines.slice(Math.max(0, index - 2), index);
  const above = twoAbove.findLast((line) => line.end > line.start);
  if (!above || !NOTES_HEADING.test(textOf(prose, above))) {
    return quotation;
  }
  return { start: above.start, end: quotation.end };
}

/** The `<details>` elements in which a dependency bot quotes another project. */
function quotations(prose: string): Span[] {
  const isByUpdater = BY_UPDATER.test(prose);
  const opensQuotation = (offset: number): boolean =>
    isByUpdater || QUOTATION.test(prose.slice(offset, offset + QUOTATION_WINDOW));

  const spans: Span[] = [];
  let start = 0;
  let depth = 0;
  for (const tag of matchesOf(/<\/?details>/g, prose)) {
    const opens = tag[0] === '<details>';
    if (depth > 0) {
      depth += opens ? 1 : -1;
      if (depth === 0) {
        spans.push({ start, end: matchSpan(tag).end });
      }
    } else if (opens && opensQuotation(tag.index)) {
      start = tag.index;
      depth = 1;
    }
  }

  // A bot cuts a long quotation short wherever it reaches GitHub's limit.
  if (depth > 0) {
    spans.push({ start, end: prose.length });
  }
  return spans;
}

function mergeOverlapping(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) {
      last.end = Math.max(last.end, span.end);
    } else {
      merged.push(span);
    }
  }
  return merged;
}

/** Whether a program wrote the description, and so knew no template. */
export function isByBot(text: string): boolean {
  return BY_UPDATER.test(text) || BY_RELEASER.test(text);
}

/**
 * The stretches that bots wrote, in text order and without overlaps. Marker comments that the
 * template has are no bot's.
 */
export function findBotText(
  text: string,
  lines: readonly Line[],
  outline: Outline,
  template: string,
): Span[] {
  const { prose, comments } = outline;
  if (BY_RELEASER.test(text)) {
    return [spanAt(0, text.length)];
  }

  const marked = betweenMarkers(text, comments, template);
  // Where a summary has marker comments, they tell best where it ends.
  const signed = signedSummaries(prose).filter((summary) => !findCovering(marked, summary.start));
  const signatures = matchesOf(SIGNATURE, prose).map((match) => matchSpan(match));
  const quoted = quotations(prose).map((quotation) => withHeadingAbove(prose, lines, quotation));
  return mergeOverlapping([...marked, ...signed, ...signatures, ...quoted]);
}
