/** Takes a draft towards GitHub, by the clipboard or by the page for a new pull request. */
import { env, UIKind, Uri, type TextDocument } from 'vscode';
import type { Pull } from '../../common/github/types';
import { messageAsPlainText } from '../../common/markdown-text';
import {
  SubmissionRequest,
  type BaseBranch,
  type BranchDraft,
  type Home,
  type ProjectStatus,
  type Submission,
} from '../../common/protocol';
import { askAboutOlder, openBranchDraft, ownerOfDraft } from '../drafts/branch-draft';
import { activeDraft } from '../drafts/focus';
import { branchOf, statusOf } from '../drafts/project';
import { revealLine } from '../editor/documents';
import { choose, inform } from '../editor/ui';
import type { Session } from '../session';
import { compareUrl, type NewPull } from './compare-url';
import { isMergedOrClosed } from './pull-text';
import { offerToPush } from './push';

/** Asks the server for the title and the description as they would go to GitHub. */
export async function submissionOf(
  session: Session,
  document: TextDocument,
  known: { title?: string; pull?: Pull } = {},
): Promise<Submission> {
  await session.forms.settled(document);
  const submission = await session.server.ask(SubmissionRequest, {
    uri: document.uri.toString(),
    ...known,
  });
  if (!submission) {
    throw new Error(
      'This file is not one description: it is a template, a log of several, or too large.',
    );
  }
  return submission;
}

/**
 * Shows the draft's errors, if it has any, and answers whether to go on. `goOn` is the label for
 * that.
 */
export async function acceptErrors(
  document: TextDocument,
  { errors }: Submission,
  goOn: string,
): Promise<boolean> {
  if (errors.length === 0) {
    return true;
  }
  const errorItems = errors.map(({ message, line }) => ({
    label: `$(error) Line ${line + 1}`,
    detail: messageAsPlainText(message),
    line,
  }));
  const goOnItem = { label: `$(arrow-right) ${goOn}`, line: undefined };

  const picked = await choose('This description has errors', 'Pick one to go to it', [
    ...errorItems,
    goOnItem,
  ]);
  if (!picked) {
    return false;
  }
  if (picked.line === undefined) {
    return true;
  }
  await revealLine(document, picked.line);
  return false;
}

export async function copyForGitHub(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const { body } = await submissionOf(session, document);
  await env.clipboard.writeText(body);
  inform('The description is on the clipboard.');
}

/** In a remote window, such as one on WSL, nothing tells which system the desktop runs. */
const mayOpenOnWindows = (): boolean =>
  env.uiKind === UIKind.Desktop && (process.platform === 'win32' || env.remoteName !== undefined);

/**
 * Throws unless a new pull request can be made from a draft, and gives its repository and status.
 */
async function requireNewPull(
  session: Session,
  uri: Uri,
  home: Home,
): Promise<ProjectStatus & { repository: string }> {
  if (home.pull) {
    const state = isMergedOrClosed(home.pull) ? home.pull.state : 'open already';
    throw new Error(
      `#${home.pull.number} is ${state}. Use "Update Pull Request" to change its text.`,
    );
  }

  const status = await statusOf(session, home, uri);
  const { pull, repository } = status;
  if (pull) {
    throw new Error(
      `#${pull.number} is open already. Save and close this file, and gh updates it.`,
    );
  }
  if (repository === undefined) {
    const { host } = session.account.access.site;
    throw new Error(`No remote of this repository is on ${host}. "Copy for GitHub" still works.`);
  }
  return { ...status, repository };
}

/**
 * Answers whether a draft is meant for the checked-out branch. The user decides for an older draft.
 */
async function isForCurrentBranch(
  session: Session,
  uri: Uri,
  home: Home,
  current: BranchDraft,
): Promise<boolean> {
  const owner = await ownerOfDraft(session, uri, home, current);
  const { branch = '' } = home;
  if (owner.is === 'other') {
    throw new Error(`This is the draft of the branch ${branch}. Check that branch out first.`);
  }
  if (owner.is !== 'older') {
    return true;
  }

  const answer = await askAboutOlder(branch, owner.kept);
  if (answer === 'fresh') {
    await openBranchDraft(session, { folder: home.folder }, true);
  }
  if (answer !== 'older') {
    return false;
  }
  // A new start time makes the draft this branch's own.
  await session.store.setHome(owner.kept.path, home, Date.now());
  return true;
}

/** The user's choice of a base wins over a cherry-pick's text, and that over git's history. */
function baseBranchFor(base: BaseBranch | undefined, submission: Submission): string | undefined {
  if (base?.source === 'user') {
    return base.name;
  }
  if (submission.baseBranch !== undefined) {
    return submission.baseBranch;
  }
  // The default branch is left to GitHub, which knows it best.
  return base?.source === 'history' ? base.name : undefined;
}

/**
 * Opens GitHub's page for a new pull request. A description that is too long goes to the clipboard.
 */
async function openComparePage(pull: NewPull): Promise<void> {
  const { url, hasTitle, hasBody } = compareUrl(pull, mayOpenOnWindows());
  if (!hasBody) {
    await env.clipboard.writeText(pull.body);
    const advice =
      'The description is too long for a link, so it is on the clipboard. Paste it over the text on GitHub.';
    inform(
      hasTitle ? advice : `${advice} The title did not fit either, so copy that from the draft.`,
    );
  }
  // A Uri would decode the query and encode it differently, which garbles "&", "#" and "+".
  // A string passes as it is.
  await env.openExternal(url as unknown as Uri);
}

/**
 * Opens GitHub's own page, where the user creates the pull request. Nothing is written from here.
 */
export async function createPullRequest(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const home = await session.homes.of(document.uri);
  const { repository, root, branch } = await requireNewPull(session, document.uri, home);
  const current = await branchOf(session, home, document.uri);
  if (!(await isForCurrentBranch(session, document.uri, home, current))) {
    return;
  }
  if (current.head === undefined) {
    throw new Error('No branch is checked out, so there is nothing to open a pull request from.');
  }

  const submission = await submissionOf(session, document, { title: current.title });
  if (!(await acceptErrors(document, submission, 'Create the pull request anyway'))) {
    return;
  }
  if (root !== undefined && branch?.head && !(await offerToPush(root, branch.head))) {
    return;
  }

  await openComparePage({
    host: session.account.access.site.host,
    repository,
    head: current.head,
    baseBranch: baseBranchFor(current.base, submission),
    title: submission.title ?? current.title,
    body: submission.body,
  });
}
