/** Finds what marks a change as breaking: a `!` in its title, a label, or a `BREAKING CHANGE:` footer. */
import { readOutline } from '../../draft/outline';
import { conventionalOf } from '../../notes/conventional';
import { kindOfName } from '../../notes/kinds';
import { firstLineOf, type Merge } from '../../notes/merges';
import type { Change } from '../../notes/note';
import { mask } from '../../text/inline';
import { splitLines } from '../../text/lines';
import { matchesOf, type Span } from '../../text/span';

const FOOTER = /^BREAKING[ -]CHANGES?:/m;
const FOOTER_ENDS = [
  // Another footer, such as `Signed-off-by: …` or `Closes #12`
  String.raw`(?:\w+(?:-\w+)+: |BREAKING[ -]CHANGE|(?:Refs?|See|Closes|Fixes|Resolves):? (?:#|https:))`,
  // A heading, a rule, a comment or other HTML
  String.raw`(?:#{1,6} |-{3}|<[!a-z])`,
  // The next of the commits that a squash lists
  String.raw`\n\* `,
];
const FOOTER_END = new RegExp(String.raw`\n(?:${FOOTER_ENDS.join('|')})`);
const SAYS_NO = /^\W*(?:no|none|n\/?a|nothing)?\W*$/i;
/** A line end that git's wrapping put into a sentence. */
const WRAPPED = /(?<=\S)\n(?![\s>*+`~|-]|\d+\. )/g;

/** Bots quote the release notes of what they update within these tags. */
function quotedInHtml(text: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { index, 1: slash } of matchesOf(/<(\/?)(?:details|blockquote)\b/gi, text)) {
    if (!slash && depth === 0) spans.push({ start: index, end: text.length });
    depth = Math.max(depth + (slash ? -1 : 1), 0);
    const last = spans.at(-1);
    if (slash && depth === 0 && last) last.end = index;
  }
  return spans;
}

/** The words of a footer that stands outside comments, code and quotations. */
export function breakingFooterIn(message: string): string | undefined {
  if (!message.includes('BREAKING')) return undefined;
  const text = message.replace(/\r\n?/g, '\n');
  const { prose, comments } = readOutline(text, splitLines(text));
  const match = FOOTER.exec(mask(prose, quotedInHtml(prose), ' '));
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const end = comments.find((comment) => comment.start >= start)?.start;
  const [words = ''] = text.slice(start, end).split(FOOTER_END, 1);
  if (SAYS_NO.test(firstLineOf(words).line.replace(/^(?:`{3}|~{3}).*/, 'code'))) return undefined;
  return /^(?:`{3}|~{3})/m.test(words) ? words.trim() : words.trim().replace(WRAPPED, ' ');
}

const hasMark = (title: string): boolean => title.includes('!') && conventionalOf(title)?.isBreaking === true;

/** The commits count too where GitHub has sent the description, since a footer is often added only in the merge. */
export function breakingOf(merge: Merge, { title = '', description = '', labels }: Change): Change['breaking'] {
  const messages = [merge.commit, ...merge.parts].map(({ message }) => message);
  for (const text of [...messages, description]) {
    const footer = breakingFooterIn(text);
    if (footer !== undefined) return { footer };
  }
  const isMarked = hasMark(title) || hasMark(merge.title) || labels.some((label) => kindOfName(label) === 'breaking');
  return isMarked ? {} : undefined;
}
