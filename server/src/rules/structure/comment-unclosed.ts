import { insert } from '../../text/edits';
import { spanAt, textOf } from '../../text/span';
import { offer, SOURCES, structureRule } from '../rule';

const OPENER = '<!--';
/** A line that starts a heading, a bold label or a code block. */
const SECTION_START = /\n(?:#{1,6} |\*\*\w|```)/;
/** A blank line, a heading or a fence. */
const PARAGRAPH_END = /\n[ \t]*\r?\n|\n(?:#{1,6} |```)/;

function textBefore(text: string, index: number): string {
  return index < 0 ? text : text.slice(0, index);
}

export const commentUnclosed = structureRule({
  id: 'comment-unclosed',
  severity: 'warning',
  summary: 'A comment is never closed.',
  why: 'GitHub hides everything up to the end of the next comment, or of the description.',
  source: SOURCES.markdown,
  fix: 'Offered: close it at the end of its paragraph.',
  examples: [
    {
      wrong: '<!-- check the numbers\n\nFixes #77',
      right: '<!-- check the numbers -->\n\nFixes #77',
    },
  ],
  *check({ draft: { comments, text } }) {
    for (const comment of comments) {
      const content = textOf(text, comment);
      const nextOpener = content.indexOf(OPENER, OPENER.length);
      const ownText = textBefore(content, nextOpener);
      // A comment that runs on to the end of the next one matters only if it hides a section.
      const hidesSection = nextOpener >= 0 && SECTION_START.test(ownText);
      if (comment.closed && !hidesSection) {
        continue;
      }

      const firstParagraph = textBefore(ownText, ownText.search(PARAGRAPH_END));
      const paragraphEnd = comment.start + firstParagraph.trimEnd().length;
      const hidden = comment.closed
        ? 'everything up to the next comment'
        : 'the rest of the description';
      yield {
        span: spanAt(comment.start, OPENER.length),
        message: `GitHub will hide ${hidden} because this comment is never closed. End it with \`-->\`.`,
        fixes: [offer('Close the comment', insert(paragraphEnd, ' -->'))],
      };
    }
  },
});
