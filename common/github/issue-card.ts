/** The Markdown of the hover on a reference. Everything that GitHub or the draft supplied is escaped. */
import { codeSpan, escapeMarkdown } from '../markdown-text';
import { bodyExcerpt } from './body-excerpt';
import { issueUrl } from './site';
import {
  isHelpedBySigningIn,
  type Failure,
  type FailureKind,
  type GitHubReader,
  type Issue,
  type IssueAddress,
  type IssueState,
  type Reply,
} from './types';

export interface IssueCard {
  /** The issue as the draft names it, which differs from the reply if it has moved. */
  address: IssueAddress;
  host: string;
  /** Whether merging the draft's pull request closes it. Absent where there is no such draft. */
  closes?: boolean;
  reply: Reply<Issue>;
  /** A plain-text sentence on how to sign in. */
  signInHint: string;
  /** Whether the editor renders VS Code's `$(name)` theme icons. */
  icons: boolean;
}

const NO_REPOSITORY_CARD =
  'No GitHub repository is known for this draft. Write `owner/name#123`, or set `relnote.repository`.';

const MOST_LABELS = 10;
const LINE_BREAK = '  \n';
const SEPARATOR = ' · ';
const DATE = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

const STATES: Record<IssueState, { name: string; issueIcon?: string; pullIcon?: string }> = {
  open: { name: 'Open', pullIcon: 'git-pull-request' },
  draft: { name: 'Draft', pullIcon: 'git-pull-request-draft' },
  merged: { name: 'Merged', pullIcon: 'git-merge' },
  closed: { name: 'Closed', issueIcon: 'pass', pullIcon: 'git-pull-request-closed' },
  'not-planned': { name: 'Closed as not planned', issueIcon: 'circle-slash' },
};

const FAILURE_ICONS: Partial<Record<FailureKind, string>> = {
  offline: 'debug-disconnect',
  'not-found': 'question',
  deleted: 'trash',
  moved: 'arrow-right',
  'rate-limited': 'watch',
  unauthorized: 'key',
  forbidden: 'lock',
  'not-sent': 'circle-slash',
};

/** Asks GitHub for an issue, and makes its card. A bare `#N` has no address where no repository is known. */
export async function fetchCard(
  github: GitHubReader,
  { address, closes }: Partial<Pick<IssueCard, 'address' | 'closes'>>,
  view: Pick<IssueCard, 'host' | 'signInHint' | 'icons'>,
): Promise<string> {
  if (!address) {
    return NO_REPOSITORY_CARD;
  }
  const reply = await github.issue(address, 'user');
  return issueCard({ ...view, address, closes, reply });
}

export function issueCard(card: IssueCard): string {
  const blocks = card.reply.ok
    ? issueBlocks(card, card.reply.value)
    : failureBlocks(card, card.reply.failure);
  return blocks.filter((block) => block !== '').join('\n\n');
}

function issueBlocks(card: IssueCard, issue: Issue): string[] {
  const title = escapeMarkdown(issue.title) || 'No title';
  const heading = `${icon(card, iconOfState(issue))}**${title}**`;
  const facts = [whereItIs(card, issue), describeState(issue), byline(issue)].join(SEPARATOR);
  return [
    heading + LINE_BREAK + facts,
    labelList(issue.labels),
    quotedExcerpt(issue.body),
    effectOfMerging(card, issue),
  ];
}

function failureBlocks(card: IssueCard, failure: Failure): string[] {
  const heading =
    icon(card, FAILURE_ICONS[failure.kind] ?? 'warning') + link(card.host, card.address);
  const hint = isHelpedBySigningIn(failure) ? card.signInHint : '';
  return [heading + LINE_BREAK + escapeMarkdown(failure.message), escapeMarkdown(hint)];
}

function iconOfState(issue: Issue): string {
  const { issueIcon = 'issues', pullIcon = 'git-pull-request-closed' } = STATES[issue.state];
  return issue.isPull ? pullIcon : issueIcon;
}

function describeState(issue: Issue): string {
  const { name } = STATES[issue.state];
  if (issue.state === 'not-planned') {
    return name;
  }
  return issue.isPull ? `${name} pull request` : `${name} issue`;
}

function quotedExcerpt(body: string): string {
  const paragraphs = bodyExcerpt(body).map(({ heading, text }) => {
    const lead = heading ? `**${escapeMarkdown(heading)}** ` : '';
    return `> ${lead}${escapeMarkdown(text)}`;
  });
  return paragraphs.join('\n>\n');
}

/** A link to the issue, after its old address if it was transferred or its repository renamed. */
function whereItIs(card: IssueCard, issue: Issue): string {
  const { host, address } = card;
  const isSameRepository = address.repository.toLowerCase() === issue.repository.toLowerCase();
  if (isSameRepository && address.number === issue.number) {
    return link(host, issue);
  }
  return `${reference(address)} moved to ${link(host, issue)}`;
}

function byline(issue: Issue): string {
  const author = issue.author === null ? 'a deleted account' : escapeMarkdown(issue.author);
  const created = new Date(issue.createdAt);
  if (Number.isNaN(created.getTime())) {
    return `opened by ${author}`;
  }
  return `opened by ${author} on ${DATE.format(created)}`;
}

function labelList(labels: string[]): string {
  const shown = labels.slice(0, MOST_LABELS).map(codeSpan);
  if (labels.length > MOST_LABELS) {
    shown.push(`and ${labels.length - MOST_LABELS} more`);
  }
  return shown.join(' ');
}

function effectOfMerging(card: IssueCard, { state }: Issue): string {
  if (card.closes === undefined) {
    return '';
  }
  if (!card.closes) {
    return `${icon(card, 'link')}Only mentioned: merging your pull request does not close it.`;
  }
  if (state === 'open' || state === 'draft') {
    return `${icon(card, 'check')}Merging your pull request into the default branch **closes it**.`;
  }
  const already = state === 'merged' ? 'merged' : 'closed';
  return `${icon(card, 'info')}It is already ${already}, so merging your pull request changes nothing.`;
}

function link(host: string, address: IssueAddress): string {
  return `[${reference(address)}](<${issueUrl(host, address)}>)`;
}

function reference({ repository, number }: IssueAddress): string {
  return escapeMarkdown(`${repository}#${number}`);
}

function icon({ icons }: IssueCard, name: string): string {
  return icons ? `$(${name}) ` : '';
}
