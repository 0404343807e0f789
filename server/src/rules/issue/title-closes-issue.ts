import { refusedKeywords } from '../../outcome/prow-blockers';
import { remove } from '../../text/edits';
import { matchSpan } from '../../text/span';
import { quote } from '../../text/words';
import { appendToSection, openingLine } from '../placement';
import { issueRule, offer, SCISSORS, SOURCES } from '../rule';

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
      const [words, issue = ''] = match;
      const message = `Prow will block the merge because the title says ${quote(words)}. Move that to the description.`;
      if (!title?.span) {
        yield { span: openingLine(draft), message };
        continue;
      }
      const span = matchSpan(match, title.span.start);
      const before = title.text.slice(0, match.index);
      // Prow also finds the keyword at the end of a word such as "Hotfix", which does not ask to close anything.
      const isWord = !/\w$/.test(before);
      const lead = /[\s,(-]{0,3}$/.exec(before)?.[0] ?? '';
      const closer = lead.includes('(') && title.text[match.index + words.length] === ')' ? 1 : 0;
      const cut = isWord
        ? { start: span.start - lead.length, end: span.end + closer }
        : { start: span.end - issue.length - 1, end: span.end };
      const addition = appendToSection(draft, 'issues', `${isWord ? 'Fixes' : 'Related to'} ${issue}`);
      const fixes = draft.isMergeMessage ? [] : [offer('Move it to the description', remove(cut), addition)];
      yield { span, message, fixes };
    }
  },
});
