/**
 * Finds what marks a change as breaking: a `!` in its title, a label, or a `BREAKING CHANGE:`
 * footer.
 */
import { readOutline } from '../../draft/outline';
import { conventionalOf } from '../../notes/conventional';
import { kindOfName } from '../../notes/kinds';
import { firstLineOf, type Merge } from '../../notes/merges';
import type { MergedChange } from '../../notes/note';
import { mask } from '../../text/inline';
import { splitLines } from '../../text/lines';
import { matchesOf, type Span } from '../../text/span';

const FOOTER = /^BREAKING[ -]CHANGES?:/m;
/** The starts of the lines that are no longer part of a footer. */
const FOOTER_ENDS = [
  // Another footer, such as `Signed-off-by: …`
  String.raw`\w+(?:-\w+)+: |BREAKING[ -]CHANGE`,
  // A reference, such as `Closes #12`
  '(?:Refs?|See|Closes|Fixes|Resolves):? (?:#|https:)',
  // A heading, a rule, a comment or other HTML
  '#{1,6} |-{3}|<[!a-z]',
  // The next of the commits that a squash lists
  String.raw`\n\* `,
];
const FOOTER_END = new RegExp(String.raw`\n(?:${FOOTER_ENDS.join('|')})`);
/** The words of a template's footer where nothing breaks: `None.`, `n/a`, `-`. */
const SAYS_NO = /^\W*(?:no|none|n\/?a|nothing)?\W*$/i;
/**
 * A line break inside a sentence: not before a blank line, a list, a quotation, code or a table.
 */
const WRAPPED = /(?<=\S)\n(?![\s>*+`~|-]|\d+\. )/g;
const FENCE = /^(?:`{3}|~{3})/m;
/** The tags within which bots quote the release notes of what they update. */
const QUOTING_TAG = /<(?<slash>\/?)(?:details|blockquote)\b/gi;

/** The spans of the outermost quoting tags. One that is never closed runs to the end. */
function quotedInHtml(text: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const tag of matchesOf(QUOTING_TAG, text)) {
    const isOpening = !tag.groups?.slash;
    if (isOpening) {
      if (depth === 0) {
        spans.push({ start: tag.index, end: text.length });
      }
      depth++;
    } else {
      depth = Math.max(depth - 1, 0);
      const last = spans.at(-1);
      if (depth === 0 && last) {
        last.end = tag.index;
      }
    }
  }
  return spans;
}

/** Whether a footer's words deny that anything breaks. Code has no words, but denies nothing. */
function deniesBreaking(words: string): boolean {
  const { line } = firstLineOf(words);
  return !FENCE.test(line) && SAYS_NO.test(line);
}

/** The words of a `BREAKING CHANGE:` footer that stands outside comments, code and quotations. */
export function breakingFooterIn(message: string): string | undefined {
  if (!message.includes('BREAKING')) {
    return undefined;
  }
  const text = message.replace(/\r\n?/g, '\n');
  const { prose, comments } = readOutline(text, splitLines(text));
  const match = FOOTER.exec(mask(prose, quotedInHtml(prose), ' '));
  if (!match) {
    return undefined;
  }

  const start = match.index + match[0].length;
  const nextComment = comments.find((comment) => comment.start >= start);
  const [words = ''] = text.slice(start, nextComment?.start).split(FOOTER_END, 1);
  if (deniesBreaking(words)) {
    return undefined;
  }

  const hasCode = FENCE.test(words);
  return hasCode ? words.trim() : words.trim().replace(WRAPPED, ' ');
}

/** Whether a title has the `!` of `feat!: …`. */
function hasBreakingMark(title: string): boolean {
  return title.includes('!') && conventionalOf(title)?.isBreaking === true;
}

/** Whether a change is breaking, with its footer's words if it has one. */
export function breakingOf(merge: Merge, change: MergedChange): MergedChange['breaking'] {
  // The commits count even where GitHub has sent the description, as a footer is often added late.
  const messages = [merge.commit, ...merge.parts].map((commit) => commit.message);
  for (const text of [...messages, change.description ?? '']) {
    const footer = breakingFooterIn(text);
    if (footer !== undefined) {
      return { footer };
    }
  }

  const isMarked =
    hasBreakingMark(change.title ?? '') ||
    hasBreakingMark(merge.title) ||
    change.labels.some((label) => kindOfName(label) === 'breaking');
  return isMarked ? {} : undefined;
}
