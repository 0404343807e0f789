/** Finds what bots write into a description: a review tool's summary, and another project's quoted release notes. */
import { lineAt, type Line } from '../text/lines';
import { indexBefore, matchesOf, matchSpan, textOf, type Span } from '../text/span';
import { plainWords } from '../text/words';
import type { Markup } from './markdown';

const LONGEST_MARKER = 200;
/** The words in which a bot's two marker comments differ. */
const START_OR_END = /\b(?:this is an?|(?:start|begin|end)(?: of)?)\b/g;
/** People mark parts of a text with pairs of comments too, but not with these words. */
const BY_BOT = /\b(?:(?:auto)?generated|bot|ai)\b|\w (?:summary|comment|review)\b/;
const MAY_BE_BY_BOT = /generated|bot|ai|summary|comment|review/i;
/** The tools that sign their summary, and may leave the marker comments out. */
const SIGNED_SUMMARY =
  /^#{1,3} Summary by (?:CodeRabbit|Sourcery|cubic|Gitar|Bito)\b.*(?:\s+#{1,3} Release Notes$)?/gim;
/** How dependency bots open a quotation: with its source, or with the repository's name. */
const QUOTATION =
  /^<details>\s{0,8}<summary>(?:[^<]{1,80}<\/summary>\s{0,8}(?:<p><em>|\*)Sourced from|Commits<\/summary>\s{0,8}<ul>|[\w.-]+\/[\w.-]+(?:\s{1,2}\([^<]{1,200}\)<\/summary>|<\/summary>\s{0,8}(?:#|\[Compare Source)))/;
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
    if (!/^<!--\s*\//.test(written) && !/^end\b|\bend$|\bend \w+$/.test(words)) open.set(name, comment.start);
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
  let [start, depth] = [0, 0];
  for (const tag of matchesOf(/<\/?details>/g, prose)) {
    if (depth > 0) {
      depth += tag[0] === '<details>' ? 1 : -1;
      if (depth === 0) spans.push({ start: withHeading(prose, lines, start), end: matchSpan(tag).end });
    } else if (QUOTATION.test(prose.slice(tag.index, tag.index + QUOTATION_WINDOW))) [start, depth] = [tag.index, 1];
  }
  // A bot cuts a long quotation short wherever it reaches GitHub's limit.
  if (depth > 0) spans.push({ start: withHeading(prose, lines, start), end: prose.length });
  return spans;
}

/** In text order, and without overlaps. Marker comments that the template has are no bot's. */
export function findBotText(text: string, lines: readonly Line[], markup: Markup, template: string): Span[] {
  const { prose, comments } = markup;
  const marked = betweenMarkers(text, comments, template).sort((a, b) => a.start - b.start);
  const signed = signedSummaries(prose).filter(({ start }) => (marked[indexBefore(marked, start)]?.end ?? 0) <= start);
  const spans: Span[] = [];
  for (const span of [...marked, ...signed, ...quotations(prose, lines)].sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}
