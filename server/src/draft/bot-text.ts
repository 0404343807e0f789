/** Finds what bots write into a description: a review tool's summary, a signature, another project's release notes. */
import { lineAt, type Line } from '../text/lines';
import { indexBefore, matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';
import { plainWords } from '../text/words';
import type { Outline } from './outline';

const LONGEST_MARKER = 200;
/** The words in which a bot's two marker comments differ. */
const START_OR_END = /\b(?:this is an?|(?:start|begin|end)(?: of)?)\b/g;
/** People mark parts of a text with pairs of comments too, but not with these words. */
const BY_BOT = /\b(?:(?:auto)?generated|bot|ai|hidden|codex|copilot)\b|\w (?:summary|comment|review)\b/;
const MAY_BE_BY_BOT = /generated|bot|ai|hidden|codex|copilot|summary|comment|review/i;
/** The tools that sign their summary, and may leave the marker comments out. */
const SIGNED_SUMMARY =
  /^#{1,3} Summary by (?:CodeRabbit|Sourcery|cubic|Gitar|Bito)\b.*(?:\s+#{1,3} Release Notes$)?/gim;
/** The line with which a coding agent signs. */
const SIGNATURE = /^\W{0,4}(?:Generated|Made|Created) (?:with|by) \[[\w .-]{1,30}\]\(http\S{1,200}\)\W{0,4}$/gm;
/** How Dependabot, Renovate and Snyk begin a description. */
const BY_UPDATER =
  /^\s{0,8}(?:Bumps\s(?:the \S{1,80} group\s|[^\s`]{1,400}\s(?:from\s\S{1,40}\sto\s\S{1,40}\.\r?\n|and\s\[|to\s\S{1,40}\sand\supdates))|Updates the requirements on |(?:\[!\[Mend .{1,200}\s{1,8})?This PR contains the following updates:)|^[^]{0,308}Snyk has created this PR/;
/** How release-please and Changesets begin one. All the rest is the changelog that they gathered. */
const BY_RELEASER = /^\s{0,8}(?:(?::robot:|🤖) I have created a release|This PR was opened by the \[Changesets\s)/;
/** How dependency bots open a quotation: with its source, or with the repository's name. */
const QUOTATION =
  /^<details>\s{0,8}<summary>(?:[^<]{1,80}<\/summary>\s{0,8}(?:(?:<p><em>|\*)Sourced from|<blockquote>)|Commits<\/summary>\s{0,8}<ul>|[\w.-]+\/[\w.-]+(?:\s{1,2}\([^<]{1,200}\)<\/summary>|<\/summary>\s{0,8}(?:#|\[Compare Source)))/;
const QUOTATION_WINDOW = 400;
const NOTES_HEADING = /^#{1,6} Release Notes$/i;

function betweenMarkers(text: string, comments: readonly Span[], template: string): Span[] {
  const open = new Map<string, number>();
  const spans: Span[] = [];
  for (const comment of comments.filter(({ start, end }) => end - start <= LONGEST_MARKER)) {
    const written = textOf(text, comment);
    if (!MAY_BE_BY_BOT.test(written)) continue;
    const words = plainWords(written);
    const name = plainWords(words.replace(START_OR_END, ''));
    if (!BY_BOT.test(name)) continue;
    const start = open.get(name);
    // Some tools end with the very comment that they start with.
    const isTwin = start !== undefined && words === name && text.startsWith(written, start);
    if (!isTwin && !/^<!--\s*\//.test(written) && !/^end\b|\bend$|\bend \w+$/.test(words))
      open.set(name, comment.start);
    else if (start !== undefined && open.delete(name) && !template.includes(written))
      spans.push({ start, end: comment.end });
  }
  return spans;
}

/** Each runs to the next heading that is not below it, or to a code block, which those tools do not write. */
function signedSummaries(prose: string): Span[] {
  const next = /^(?:#{1,2} |`{3,}$)/gm;
  let done = 0;
  return matchesOf(SIGNED_SUMMARY, prose).flatMap((match) => {
    if (match.index < done) return [];
    next.lastIndex = matchSpan(match).end;
    done = next.exec(prose)?.index ?? prose.length;
    return { start: match.index, end: done };
  });
}

/** The heading straight above a quotation is the bot's too. */
function withHeading(prose: string, lines: readonly Line[], start: number): number {
  const index = indexBefore(lines, start);
  const above = lines.slice(Math.max(0, index - 2), index).findLast((line) => line.end > line.start);
  const isHeading = above && lineAt(lines, start).start === start && NOTES_HEADING.test(textOf(prose, above));
  return isHeading ? above.start : start;
}

function quotations(prose: string, lines: readonly Line[]): Span[] {
  const spans: Span[] = [];
  const isAllQuoted = BY_UPDATER.test(prose);
  let [start, depth] = [0, 0];
  for (const tag of matchesOf(/<\/?details>/g, prose)) {
    if (depth > 0) {
      depth += tag[0] === '<details>' ? 1 : -1;
      if (depth === 0) spans.push({ start: withHeading(prose, lines, start), end: matchSpan(tag).end });
    } else if (
      isAllQuoted ? tag[0] === '<details>' : QUOTATION.test(prose.slice(tag.index, tag.index + QUOTATION_WINDOW))
    )
      [start, depth] = [tag.index, 1];
  }
  // A bot cuts a long quotation short wherever it reaches GitHub's limit.
  if (depth > 0) spans.push({ start: withHeading(prose, lines, start), end: prose.length });
  return spans;
}

/** Whether a program wrote the description, and so knew no template. */
export const isByBot = (text: string): boolean => BY_UPDATER.test(text) || BY_RELEASER.test(text);

/** In text order, and without overlaps. Marker comments that the template has are no bot's. */
export function findBotText(text: string, lines: readonly Line[], outline: Outline, template: string): Span[] {
  const { prose, comments } = outline;
  if (BY_RELEASER.test(text)) return [spanAt(0, text.length)];
  const signatures = matchesOf(SIGNATURE, prose).map((match) => matchSpan(match));
  const marked = betweenMarkers(text, comments, template).sort((a, b) => a.start - b.start);
  const signed = signedSummaries(prose).filter(({ start }) => (marked[indexBefore(marked, start)]?.end ?? 0) <= start);
  const spans: Span[] = [];
  for (const span of [...marked, ...signed, ...signatures, ...quotations(prose, lines)].sort(
    (a, b) => a.start - b.start,
  )) {
    const last = spans.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}
