import type { Draft } from '../../draft/draft';
import { refusedKeywords } from '../../outcome/prow-blockers';
import { remove } from '../../text/edits';
import { matchSpan, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { appendToSection, openingLine } from '../placement';
import { issueRule, offer, SCISSORS, SOURCES, type Fix } from '../rule';

/** The punctuation that joins a closing phrase to the rest of a title, such as `, ` or ` (`. */
const JOINING_MARKS = /[\s,(-]{0,3}$/;

/** Moves a phrase such as `fixes #77` from the title, which starts at `titleStart`, to the body. */
function moveToBody(draft: Draft, match: RegExpExecArray, titleStart: number): Fix {
  const [phrase] = match;
  const { issue = '' } = match.groups ?? {};
  const title = match.input;
  const span = matchSpan(match, titleStart);
  const before = title.slice(0, match.index);
  const move = (cut: Span, line: string): Fix =>
    offer('Move it to the description', remove(cut), appendToSection(draft, 'issues', line));

  // Prow also finds the keyword at the end of a word such as "Hotfix". That word stays.
  const isInsideWord = /\w$/.test(before);
  if (isInsideWord) {
    return move({ start: span.end - issue.length - 1, end: span.end }, `Related to ${issue}`);
  }

  const marks = JOINING_MARKS.exec(before)?.[0] ?? '';
  const isInParentheses = marks.includes('(') && title[match.index + phrase.length] === ')';
  const end = isInParentheses ? span.end + 1 : span.end;
  return move({ start: span.start - marks.length, end }, `Fixes ${issue}`);
}

export const titleClosesIssue = issueRule({
  id: 'title-closes-issue',
  severity: 'error',
  scope: 'commits',
  summary: 'The title holds a closing keyword and an issue.',
  why: "The title becomes part of a commit message, which would close the issue again from every fork, so Prow blocks the merge. The title is known in gh's `--editor` buffer, from `--title`, and for an open pull request.",
  source: SOURCES.commandBots,
  fix: 'Offered, where the title is in the file: move the words to the body.',
  explains: 'title',
  examples: [
    {
      wrong: `Free idle gadgets, fixes #77\n\n${SCISSORS}`,
      right: `Free idle gadgets\n\nFixes #77\n${SCISSORS}`,
    },
  ],
  *check({ draft, title }) {
    for (const match of refusedKeywords(title?.text ?? '')) {
      const message = `Prow will block the merge because the title says ${quote(match[0])}. Move that to the description.`;
      if (!title?.span) {
        yield { span: openingLine(draft), message };
        continue;
      }
      const titleStart = title.span.start;
      const fixes = draft.isMergeMessage ? [] : [moveToBody(draft, match, titleStart)];
      yield { span: matchSpan(match, titleStart), message, fixes };
    }
  },
});
