import type { Checker } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';

const name = "TiDB's format check";

const KEYWORD = 'ref|close[sd]?|resolve[sd]?|fix(?:e[sd])?';
/** `https://github.com/pingcap/tidb/issues/`, before the number. */
const ISSUE_URL = String.raw`https?:\/\/github\.com\/(?<inUrl>\S{1,140})\/issues\/`;
/** `#` or `pingcap/tidb#`, before the number. */
const ISSUE_MARK = String.raw`(?<beforeHash>[\w.-]{1,39}\/[\w.-]{1,100})?#`;
const SPACES = String.raw`\s{0,40}`;
/** `Issue Number: close #1`. */
const LINKING_LINE = new RegExp(
  `^Issue Number:${SPACES}(?:,${SPACES})?(?:${KEYWORD})${SPACES}(?:${ISSUE_URL}|${ISSUE_MARK})[1-9]`,
  'gim',
);

/** Whether a line links an issue of the repository. If that is not known, any issue counts. */
function linksOwnIssue(body: string, repository: string | undefined): boolean {
  return matchesOf(LINKING_LINE, body).some((match) => {
    const named = match.groups?.inUrl ?? match.groups?.beforeHash;
    if (named === undefined || repository === undefined) {
      return true;
    }
    return named.toLowerCase() === repository.toLowerCase();
  });
}

export const linkedIssueCheck: Checker = {
  name,
  blockingLabels: ['do-not-merge/needs-linked-issue'],
  blockers(body, { repository, baseBranch = 'master', labels }) {
    const isChecked = baseBranch === 'master' && !labels.includes('skip-issue-check');
    if (!isChecked || linksOwnIssue(body, repository)) {
      return [];
    }

    const line = /^Issue Number:.*/im.exec(body);
    const message = `${name} will block the merge because no \`Issue Number:\` line links an issue of this repository. Write \`Issue Number: close #123\`, or \`ref #123\`.`;
    return [{ topic: 'issue', message, span: line ? matchSpan(line) : undefined }];
  },
};
