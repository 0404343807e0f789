import type { Checker } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';

const name = "TiDB's format check";
const LINKED =
  /^Issue Number:\s{0,40}(?:,\s{0,40})?(?:ref|close[sd]?|resolve[sd]?|fix(?:e[sd])?)\s{0,40}(?:https?:\/\/github\.com\/(\S{1,140})\/issues\/|([\w.-]{1,39}\/[\w.-]{1,100})?#)[1-9]/gim;

export const linkedIssueCheck: Checker = {
  name,
  blockingLabels: ['do-not-merge/needs-linked-issue'],
  blockers(body, { repository, baseBranch = 'master', labels }) {
    if (baseBranch !== 'master' || labels.includes('skip-issue-check')) return [];
    const named = matchesOf(LINKED, body).map((match) => (match[1] ?? match[2])?.toLowerCase());
    if (named.some((it) => it === undefined || it === (repository?.toLowerCase() ?? it))) return [];
    const line = /^Issue Number:.*/im.exec(body);
    const message = `${name} will block the merge because no \`Issue Number:\` line links an issue of this repository. Write \`Issue Number: close #123\`, or \`ref #123\`.`;
    return [{ topic: 'issue', message, span: line ? matchSpan(line) : undefined }];
  },
};
