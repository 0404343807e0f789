import { insert } from '../../text/edits';
import { spanAt, textOf, trimmed } from '../../text/span';
import { offer, SOURCES, structureRule } from '../rule';

const OPENER = '<!--';

export const commentUnclosed = structureRule({
  id: 'comment-unclosed',
  severity: 'warning',
  summary: 'A comment is never closed.',
  why: 'GitHub hides everything up to the end of the next comment, or of the description.',
  source: SOURCES.markdown,
  fix: 'Offered: close it at the end of its paragraph.',
  examples: [{ wrong: '<!-- check the numbers\n\nFixes #77', right: '<!-- check the numbers -->\n\nFixes #77' }],
  *check({ draft: { comments, text } }) {
    for (const comment of comments) {
      const content = textOf(text, comment);
      const nextOpener = content.indexOf(OPENER, OPENER.length);
      const own = nextOpener < 0 ? content : content.slice(0, nextOpener);
      // A comment that borrows the end of the next one matters only if it hides a section on the way.
      if (comment.closed && (nextOpener < 0 || !/\n(?:#{1,6} |\*\*\w|```)/.test(own))) continue;
      const gap = own.search(/\n[ \t]*\r?\n|\n(?:#{1,6} |```)/);
      const paragraph = trimmed(text, spanAt(comment.start, gap < 0 ? own.length : gap));
      yield {
        span: spanAt(comment.start, OPENER.length),
        message: `GitHub will hide ${comment.closed ? 'everything up to the next comment' : 'the rest of the description'} because this comment is never closed. End it with \`-->\`.`,
        fixes: [offer('Close the comment', insert(paragraph.end, ' -->'))],
      };
    }
  },
});
