import { sectionOf, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { isPlaceholderIn } from '../../profile/profile';
import { replace } from '../../text/edits';
import {
  covers,
  findCovering,
  matchesOf,
  matchSpan,
  textOf,
  trimmed,
  type Span,
} from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { auto, issueRule, offer, SOURCES, type Problem } from '../rule';
import { lineBefore, startsLine } from './references';

/** Words for "none", and fillers such as `...`, `xxx`, `___` and `000`. */
const FILLER = String.raw`na|nil|null|\.{2,3}|\u2026|x+|n+|-+|_+|0+`;
/** `issue number`, `your_issue_id` or `issue-number-here`. */
const ISSUE_NUMBER = String.raw`(?:your[ _-])?issue[ _-]?(?:number|num|no|id)(?:[ _-]here)?`;
/** A template's word for the number, perhaps in brackets. `issue-keyword` reports a bare `N/A`. */
const PLACEHOLDER = String.raw`[([{]?(?:none|(?<=[([{])n/a|issue|number|id|${ISSUE_NUMBER})[)\]}]?`;
/** A word, or words in brackets, straight after the `#`: `#later` or `#(ask the team)`. */
const WORDS_AFTER_HASH = String.raw`(?<=#)(?:[a-z][a-z_-]{1,30}|[([{<][a-z #_-]{1,40}[)\]}>])`;
/** Words such as `TBD` may tell readers something, so they are never removed automatically. */
const REMARK = String.raw`\?+|tb[ad]|todo|${WORDS_AFTER_HASH}`;
/** A keyword and `#` without a number, at the end of a line: `Fixes #` or `Closes: #xxx.` */
const KEYWORD_WITHOUT_NUMBER = new RegExp(
  String.raw`\b${CLOSING_KEYWORD}:? {0,3}# {0,2}` +
    `(?:${FILLER}|${PLACEHOLDER}|(?<remark>${REMARK}))?` +
    String.raw`\.?(?=[ \t]{0,40}$)`,
  'gim',
);

/** A line break, with the next line's indentation and bullet. */
const TO_NEXT_LINE = /^[ \t]*\r?\n[ \t]*(?:[-*] )?/;
/** A number of two or more digits with nothing after it on its line. */
const LONE_NUMBER = /^[1-9]\d+[ \t]*(?:[\r\n]|$)/;
/** A line break before a word in lower case, which shows that the sentence goes on. */
const SENTENCE_GOES_ON = /^[ \t]*\r?\n[a-z]+[ ,.]/;
/** The last bullet or quote mark of a text, and what follows it. */
const LAST_MARKER = /[>*+-][\s>]*$/;

/** Whether the span is all that the issues section says. */
function isWholeAnswer(draft: Draft, span: Span): boolean {
  const body = sectionOf(draft, 'issues')?.body;
  if (!body || !covers(body, span.start)) {
    return false;
  }
  const answer = trimmed(draft.authored, body);
  return answer.start === span.start && answer.end === span.end;
}

/** Whether the next line starts with a reference or is a number, so that an issue is named. */
function namesIssueBelow({ prose, references }: Draft, offset: number): boolean {
  const following = prose.slice(offset, offset + 80);
  const gap = TO_NEXT_LINE.exec(following)?.[0] ?? '';
  if (gap !== '' && LONE_NUMBER.test(following.slice(gap.length))) {
    return true;
  }
  return findCovering(references, offset + gap.length) !== undefined;
}

/** The bullet, quote mark or `*` before words that start their line. */
function markerBefore(draft: Draft, offset: number): string {
  if (!startsLine(draft, offset)) {
    return '';
  }
  return LAST_MARKER.exec(lineBefore(draft, offset))?.[0] ?? '';
}

function problemOf(draft: Draft, words: Span, hasRemark: boolean): Problem {
  const marker = markerBefore(draft, words.start);
  const isEmphasis = marker.startsWith('*') && !marker.includes(' ');
  const span = isEmphasis ? words : { start: words.start - marker.length, end: words.end };

  const isAnswer = isWholeAnswer(draft, span);
  const advice = isAnswer ? 'write `N/A`' : 'remove it';
  const message = `${quote(textOf(draft.text, words))} names no issue. Add its number, or ${advice}.`;
  if (!startsLine(draft, words.start)) {
    return { span, message };
  }

  // In a quotation, or in a sentence that goes on below, the words are what the text speaks of.
  const following = draft.authored.slice(words.end, words.end + 48);
  const isMentioned = marker.includes('>') || SENTENCE_GOES_ON.test(following);
  const makeFix = hasRemark || isMentioned ? offer : auto;
  if (isAnswer) {
    return { span, message, fixes: [makeFix('Write N/A', replace(span, 'N/A'))] };
  }
  return { span, message, fixes: [makeFix('Remove it', removeWithLines(draft, span))] };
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
    for (const match of matchesOf(KEYWORD_WITHOUT_NUMBER, draft.authored)) {
      const remark = match.groups?.remark;
      // `template-leftover` reports the template's own placeholder, such as `<issue number>`.
      if (remark?.startsWith('<') && isPlaceholderIn(profile, remark)) {
        continue;
      }

      const words = trimmed(draft.prose, matchSpan(match));
      const endsInHash = match[0].trimEnd().endsWith('#');
      if (endsInHash && namesIssueBelow(draft, words.end)) {
        continue;
      }
      yield problemOf(draft, words, remark !== undefined);
    }
  },
});
