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
  /** As the draft has it. */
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

/** A bare `#N` has no address where no repository is known. */
export async function fetchCard(
  github: GitHubReader,
  { address, closes }: Partial<Pick<IssueCard, 'address' | 'closes'>>,
  view: Pick<IssueCard, 'host' | 'signInHint' | 'icons'>,
): Promise<string> {
  if (!address) return NO_REPOSITORY_CARD;
  return issueCard({ ...view, address, closes, reply: await github.issue(address, 'user') });
}

export function issueCard(card: IssueCard): string {
  const blocks = card.reply.ok ? issueBlocks(card, card.reply.value) : failureBlocks(card, card.reply.failure);
  return blocks.filter((block) => block !== '').join('\n\n');
}

function issueBlocks(card: IssueCard, issue: Issue): string[] {
  const { name, issueIcon = 'issues', pullIcon = 'git-pull-request-closed' } = STATES[issue.state];
  const heading = `${icon(card, issue.isPull ? pullIcon : issueIcon)}**${escapeMarkdown(issue.title) || 'No title'}**`;
  const state = issue.state === 'not-planned' ? name : `${name} ${issue.isPull ? 'pull request' : 'issue'}`;
  const facts = [place(card, issue), state, byline(issue)].join(SEPARATOR);
  const excerpt = bodyExcerpt(issue.body).map(({ heading, text }) => {
    const lead = heading ? `**${escapeMarkdown(heading)}** ` : '';
    return `> ${lead}${escapeMarkdown(text)}`;
  });
  return [heading + LINE_BREAK + facts, labelList(issue.labels), excerpt.join('\n>\n'), effectOfMerging(card, issue)];
}

function failureBlocks(card: IssueCard, failure: Failure): string[] {
  const heading = icon(card, FAILURE_ICONS[failure.kind] ?? 'warning') + link(card.host, card.address);
  const hint = isHelpedBySigningIn(failure) ? card.signInHint : '';
  return [heading + LINE_BREAK + escapeMarkdown(failure.message), escapeMarkdown(hint)];
}

function place({ host, address }: IssueCard, issue: Issue): string {
  const isMoved =
    address.number !== issue.number || address.repository.toLowerCase() !== issue.repository.toLowerCase();
  return isMoved ? `${reference(address)} moved to ${link(host, issue)}` : link(host, issue);
}

function byline({ author, createdAt }: Issue): string {
  const created = new Date(createdAt);
  const date = Number.isNaN(created.getTime()) ? '' : ` on ${DATE.format(created)}`;
  return `opened by ${author === null ? 'a deleted account' : escapeMarkdown(author)}${date}`;
}

function labelList(labels: string[]): string {
  const more = labels.length > MOST_LABELS ? [`and ${labels.length - MOST_LABELS} more`] : [];
  return [...labels.slice(0, MOST_LABELS).map(codeSpan), ...more].join(' ');
}

function effectOfMerging(card: IssueCard, { state }: Issue): string {
  if (card.closes === undefined) return '';
  if (!card.closes) return `${icon(card, 'link')}Only mentioned: merging your pull request does not close it.`;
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
