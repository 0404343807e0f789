import { Uri, window, workspace, type TextDocument } from 'vscode';
import { parsePullName } from '../../common/github/addresses';
import type { GitHub, IssueAddress, Pull } from '../../common/github/types';
import type { Home } from '../../common/protocol';
import { findDraft } from '../drafts/focus';
import { branchOf, currentHome, statusOf, workspaceHomes } from '../drafts/project';
import { showFailure, valueOf, withProgress } from '../editor/ui';
import type { Session } from '../session';
import {
  basedOn,
  baseTextOf,
  draftTextOf,
  isDraftOf,
  isSameText,
  rebaseHome,
  takeText,
  takeTitle,
} from './pull-text';

/** Finds the open pull request of the branch that is checked out. */
async function pullOfBranch(session: Session, named: Home): Promise<IssueAddress> {
  let home = named;
  // A repository that was only named has no branch, so the window's checkout is used.
  if (named.folder === undefined) {
    home = (await currentHome(session)) ?? named;
  }

  const { repository } = await statusOf(session, home);
  const { head, pullNumber } = await branchOf(session, home);
  if (repository === undefined || head === undefined) {
    throw new Error(
      'No branch of a GitHub repository is checked out here. Give a number or a URL.',
    );
  }
  if (pullNumber !== undefined) {
    return { repository, number: pullNumber };
  }

  const reply = await session.account.access.github.findPull(repository, head);
  const number = valueOf(reply, 'look for the pull request');
  if (number === null) {
    throw new Error(`${repository} has no open pull request from ${head}.`);
  }
  return { repository, number };
}

/** The checkout whose template and config apply, if the window has one of that repository. */
async function checkoutOf(
  session: Session,
  repository: string,
  first: Home,
): Promise<string | undefined> {
  for (const home of [first, ...workspaceHomes()]) {
    const status = await statusOf(session, home);
    if (status.repository?.toLowerCase() === repository.toLowerCase()) {
      return status.root;
    }
  }
  return undefined;
}

async function fetchPull(github: GitHub, address: IssueAddress, name: string): Promise<Pull> {
  const reply = await withProgress(`Fetching ${name}…`, () => github.pull(address));
  return valueOf(reply, `fetch ${name}`);
}

async function offerToDiscard(
  { account, homes }: Session,
  uri: Uri,
  address: IssueAddress,
): Promise<void> {
  const name = `#${address.number}`;
  const message = `This draft has edits of yours that are not in ${name}, so it is kept.`;
  const wantsToDiscard = await window.showInformationMessage(message, 'Discard My Edits');
  if (!wantsToDiscard) {
    return;
  }

  // The message may have stayed for long, so GitHub's text is fetched again.
  const pull = await fetchPull(account.access.github, address, name);
  const document = await workspace.openTextDocument(uri);
  if (await takeText(document, pull)) {
    await rebaseHome(homes, uri, pull);
  }
}

/**
 * A bare number means the repository of the draft in focus, which may be one that the user named.
 */
async function homeForNumbers(session: Session): Promise<Home | undefined> {
  const draft = findDraft()?.document.uri;
  if (draft) {
    const home = await session.homes.of(draft);
    const repository = home.repository ?? home.pull?.repository;
    if (repository !== undefined) {
      return { folder: home.folder, repository };
    }
  }
  return currentHome(session);
}

function askForPull(repository: string | undefined): Thenable<string | undefined> {
  const ofRepository = repository === undefined ? '' : ` of ${repository}`;
  return window.showInputBox({
    prompt: `Which pull request${ofRepository}? Leave it empty for the current branch.`,
    placeHolder: '123, owner/name#123 or a URL',
  });
}

/** Where a pull request's draft is kept. Its tab reads like "kubernetes-123.pr.md". */
function draftPathOf({ store, account }: Session, { repository, number }: Pull): string {
  const key = `${account.access.site.host}/${repository}#${number}`.toLowerCase();
  const nameWithoutOwner = repository.slice(repository.indexOf('/') + 1);
  return store.pathFor(key, `${nameWithoutOwner}-${number}`);
}

/**
 * Gives a kept draft GitHub's latest text. If the user has edited it, it stays, and they may
 * discard it.
 */
async function bringUpToDate(
  session: Session,
  document: TextDocument,
  home: Home,
  pull: Pull,
): Promise<void> {
  const text = document.getText();
  const base = {
    ...pull,
    title: home.pull?.title ?? pull.title,
    body: baseTextOf(home, pull) ?? text,
  };
  const isUnedited = isDraftOf(text, pull) || (home.pull !== undefined && isDraftOf(text, base));
  if (isUnedited) {
    const isCurrent = isSameText(text, draftTextOf(pull)) || (await takeText(document, pull));
    if (isCurrent) {
      return session.homes.set(document.uri, basedOn(home, pull));
    }
  }

  const title = await takeTitle(document, base, pull);
  await session.homes.set(document.uri, basedOn(home, { ...base, title }));
  offerToDiscard(session, document.uri, pull).catch(showFailure);
}

async function openDraftOf(
  session: Session,
  pull: Pull,
  folder: string | undefined,
): Promise<void> {
  const { store } = session;
  const path = draftPathOf(session, pull);
  const keptText = await store.read(path);
  if (keptText === undefined) {
    await store.create(path, draftTextOf(pull), { folder, pull });
  }

  const { document } = await window.showTextDocument(Uri.file(path), { preview: false });
  const home = await store.home(path);
  await bringUpToDate(session, document, { ...home, folder }, pull);
}

/** `name` is a number or a URL, or empty for the current branch. Without it the user is asked. */
export async function openPullRequest(session: Session, name: unknown): Promise<void> {
  const home = await homeForNumbers(session);
  if (!home) {
    return;
  }
  const { repository } = await statusOf(session, home);
  const typed = typeof name === 'string' ? name : await askForPull(repository);
  if (typed === undefined) {
    return;
  }

  const { github, site } = session.account.access;
  const address =
    typed.trim() === ''
      ? await pullOfBranch(session, home)
      : parsePullName(typed, site.host, repository);
  const pull = await fetchPull(github, address, `${address.repository}#${address.number}`);
  const folder = await checkoutOf(session, pull.repository, home);
  await openDraftOf(session, pull, folder);
}
