/** Finds closing keywords that stand alone in a code span or a comment, where GitHub skips them. */
import type { Description } from '../../analysis/analysis';
import { issueKey } from '../../analysis/context';
import { sectionOf, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { insert, remove, replace } from '../../text/edits';
import { findCovering, matchesOf, spanAt, textOf, type Span } from '../../text/span';
import { plainWords } from '../../text/words';
import { offer, type Fix, type Problem } from '../rule';

const LEAD = String.raw`[ \t]{0,8}(?:[-*] )?`;
const CLOSING_PHRASE = String.raw`${CLOSING_KEYWORD}:? #[1-9]\d{0,8}`;
const IN_CODE = `\`(?<inCode>${CLOSING_PHRASE})\``;
/** The comment's marks are optional, since they may be on other lines. */
const IN_COMMENT = `(?:<!-- ?)?(?<inComment>${CLOSING_PHRASE})(?: ?-->)?`;
/** A line that says only `Fixes #1`, perhaps after a bullet. */
const CLOSING_LINE = new RegExp(
  String.raw`^(?<lead>${LEAD})(?:${IN_CODE}|${IN_COMMENT})\.?[ \t]{0,8}$`,
  'gim',
);
/** The numbers that templates use in their examples. */
const SAMPLE_NUMBERS = [123, 1234, 12345, 123456];

interface HiddenKeyword {
  /** The keyword and the reference, such as `Fixes #1`. */
  phrase: string;
  span: Span;
  /** All that the line says after its bullet. */
  content: Span;
  /** The comment that hides the phrase. Without one, a code span does. */
  comment?: Span;
}

/** Whether the section on issues says in plain view that there is none. */
function saysNoIssue(draft: Draft): boolean {
  const section = sectionOf(draft, 'issues');
  if (!section) {
    return false;
  }
  const answer = plainWords(textOf(draft.authored, section.body));
  return answer === 'none' || answer === 'n a';
}

function hiddenKeywordIn(draft: Draft, match: RegExpExecArray): HiddenKeyword | undefined {
  const [line] = match;
  const { lead = '', inCode, inComment = '' } = match.groups ?? {};
  const phrase = inCode ?? inComment;
  const span = spanAt(match.index + line.indexOf(phrase), phrase.length);
  const content = { start: match.index + lead.length, end: match.index + line.trimEnd().length };

  const comment = findCovering(draft.comments, span.start);
  if (inCode === undefined) {
    return comment?.closed ? { phrase, span, content, comment } : undefined;
  }
  // A code span within a comment or a code block is a sample.
  if (comment || findCovering(draft.codeBlocks, span.start)) {
    return undefined;
  }
  return { phrase, span, content };
}

/** Drops the marks around the phrase. A comment that also has other lines stays. */
function revealFix({ phrase, span, content, comment }: HiddenKeyword): Fix {
  if (comment && (comment.start < content.start || comment.end > content.end)) {
    return offer('Move it out of the comment', remove(span), insert(comment.end, `\n${phrase}`));
  }
  return offer(`Write ${phrase}`, replace(content, phrase));
}

/** Lines such as `<!-- Fixes #1 -->`. `closed` has the keys of the issues that do close. */
export function* hiddenKeywords(
  { draft, context, profile }: Description,
  closed: ReadonlySet<string>,
): Generator<Problem> {
  if (!draft.text.includes(' #')) {
    return;
  }
  const matches = matchesOf(CLOSING_LINE, draft.text);
  if (matches.length === 0 || saysNoIssue(draft)) {
    return;
  }

  for (const match of matches) {
    const hidden = hiddenKeywordIn(draft, match);
    if (!hidden) {
      continue;
    }
    const number = Number(hidden.phrase.split('#')[1]);
    const isSample = SAMPLE_NUMBERS.includes(number) || profile.template.includes(hidden.phrase);
    if (isSample || closed.has(issueKey(context, { number }))) {
      continue;
    }

    const place = hidden.comment ? 'comments' : 'code';
    yield {
      span: hidden.span,
      message: `GitHub will not close this issue, because it does not read ${place}. Write it as plain text.`,
      fixes: [revealFix(hidden)],
    };
  }
}
