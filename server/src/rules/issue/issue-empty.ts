import { sectionOf, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { isPlaceholderIn } from '../../profile/profile';
import { replace } from '../../text/edits';
import { covers, findCovering, matchesOf, matchSpan, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { auto, issueRule, offer, SOURCES } from '../rule';
import { lineBefore, startsLine } from './references';

/** What templates put in place of the number, and words for "none". Nothing is lost with these. */
const USUAL_SLOT = String.raw`na|nil|null|\.{2,3}|\u2026|x+|n+|-+|_+|0+|[([{]?(?:none|(?<=[([{])n/a|issue|number|id|(?:your[ _-])?issue[ _-]?(?:number|num|no|id)(?:[ _-]here)?)[)\]}]?`;
/** Any other words without a digit, such as `TBD`, may tell readers something. */
const OTHER_SLOT = String.raw`\?+|tb[ad]|todo|(?<=#)(?:[a-z][a-z_-]{1,30}|[([{<][a-z #_-]{1,40}[)\]}>])`;
const EMPTY = new RegExp(
  String.raw`\b${CLOSING_KEYWORD}:? {0,3}# {0,2}(?:${USUAL_SLOT}|(?<other>${OTHER_SLOT}))?\.?(?=[ \t]{0,40}$)`,
  'gim',
);

/** Whether the span is all that the issues section says. */
function isWholeAnswer(draft: Draft, span: Span): boolean {
  const body = sectionOf(draft, 'issues')?.body;
  if (!body || !covers(body, span.start)) return false;
  const answer = trimmed(draft.authored, body);
  return answer.start === span.start && answer.end === span.end;
}

/** With a reference or a bare number on the next line, the author did name an issue. */
function continuesBelow({ prose, references }: Draft, offset: number): boolean {
  const [gap = '', number] =
    /^[ \t]*\r?\n[ \t]*(?:[-*] )?(?=([1-9]\d+[ \t]*(?:[\r\n]|$))|)/.exec(prose.slice(offset, offset + 80)) ?? [];
  return number !== undefined || findCovering(references, offset + gap.length) !== undefined;
}

export const issueEmpty = issueRule({
  id: 'issue-empty',
  severity: 'info',
  summary: 'A closing keyword names no issue.',
  why: 'It is what remains of the template, and it leaves reviewers wondering whether a link was forgotten.',
  source: SOURCES.template,
  fix: 'Automatic: write `N/A` if the section says nothing else, or else remove the line. Offered for `#TBD` and other words, and in a quotation.',
  examples: [
    {
      wrong: '#### Which issue(s) this PR is related to:\n\nFixes #',
      right: '#### Which issue(s) this PR is related to:\n\nN/A',
    },
  ],
  *check({ draft, profile }) {
    for (const match of matchesOf(EMPTY, draft.authored)) {
      const other = match.groups?.other;
      // Another rule reports the template's own `<slot>`.
      if (other?.startsWith('<') && isPlaceholderIn(profile, other)) continue;
      const found = trimmed(draft.prose, matchSpan(match));
      if (match[0].trimEnd().endsWith('#') && continuesBelow(draft, found.end)) continue;
      const isAlone = startsLine(draft, found.start);
      const marker = isAlone ? (/[>*+-][\s>]*$/.exec(lineBefore(draft, found.start))?.[0] ?? '') : '';
      const isEmphasis = marker.startsWith('*') && !marker.includes(' ');
      const span = { start: found.start - (isEmphasis ? 0 : marker.length), end: found.end };
      const isAnswer = isWholeAnswer(draft, span);
      // In a quotation, or in a sentence that goes on below, the words are what the text speaks of.
      const isMentioned =
        marker.includes('>') || /^[ \t]*\r?\n[a-z]+[ ,.]/.test(draft.authored.slice(found.end, found.end + 48));
      const kind = other === undefined && !isMentioned ? auto : offer;
      const fix = isAnswer ? kind('Write N/A', replace(span, 'N/A')) : kind('Remove it', removeWithLines(draft, span));
      yield {
        span,
        message: `${quote(textOf(draft.text, found))} names no issue. Add its number, or ${isAnswer ? 'write `N/A`' : 'remove it'}.`,
        fixes: isAlone ? [fix] : [],
      };
    }
  },
});
