import { Uri, window, workspace } from 'vscode';
import { parsePullName } from '../../common/github/addresses';
import type { GitHub, IssueAddress, Pull } from '../../common/github/types';
import type { Home } from '../../common/protocol';
import { findDraft } from '../focus';
import { branchOf, currentHome, statusOf } from '../project';
import type { Session } from '../session';
import { openFolders, showFailure, valueOf, withProgress } from '../ui';
import { baseTextOf, draftTextOf, isDraftOf, isSameText, restingOn, takeText, takeTitle } from './pull-text';

async function pullOfBranch(session: Session, named: Home): Promise<IssueAddress> {
  const home = named.folder === undefined ? ((await currentHome(session)) ?? named) : named;
  const { repository } = await statusOf(session, home);
  const { head, pullNumber } = await branchOf(session, home);
  if (repository === undefined || head === undefined) {
    throw new Error('No branch of a GitHub repository is checked out here. Give a number or a URL.');
  }
  if (pullNumber !== undefined) return { repository, number: pullNumber };
  const number = valueOf(await session.account.access.github.findPull(repository, head), 'look for the pull request');
  if (number === null) throw new Error(`${repository} has no open pull request from ${head}.`);
  return { repository, number };
}

/** The checkout whose template and config apply, if the window has one of that repository. */
async function checkoutOf(session: Session, repository: string, first: Home): Promise<string | undefined> {
  for (const home of [first, ...openFolders().map((folder) => ({ folder }))]) {
    const status = await statusOf(session, home);
    if (status.repository?.toLowerCase() === repository.toLowerCase()) return status.root;
  }
  return undefined;
}

const fetchPull = async (github: GitHub, address: IssueAddress, name: string): Promise<Pull> =>
  valueOf(await withProgress(`Fetching ${name}…`, () => github.pull(address)), `fetch ${name}`);

/** The message may stay for long, so GitHub's text is fetched when the button is pressed. */
async function offerToDiscard({ account, homes }: Session, uri: Uri, address: IssueAddress): Promise<void> {
  const name = `#${address.number}`;
  const message = `This draft has edits of yours that are not in ${name}, so it is kept.`;
  if (!(await window.showInformationMessage(message, 'Discard My Edits'))) return;
  const pull = await fetchPull(account.access.github, address, name);
  if (await takeText(await workspace.openTextDocument(uri), pull))
    await homes.set(uri, restingOn(await homes.of(uri), pull));
}

/** A bare number means the repository of the draft in focus, which may be one that the user named. */
async function homeForNumbers(session: Session): Promise<Home | undefined> {
  const draft = findDraft()?.document.uri;
  const { folder, pull, repository = pull?.repository } = draft ? await session.homes.of(draft) : {};
  return repository === undefined ? currentHome(session) : { folder, repository };
}

/** `name` is a number or a URL, or empty for the current branch. Without it the user is asked. */
export async function openPullRequest(session: Session, name: unknown): Promise<void> {
  const { store, account, homes } = session;
  const home = await homeForNumbers(session);
  if (!home) return;
  const { repository } = await statusOf(session, home);
  const question = {
    prompt: `Which pull request${repository === undefined ? '' : ` of ${repository}`}? Leave it empty for the current branch.`,
    placeHolder: '123, owner/name#123 or a URL',
  };
  const typed = typeof name === 'string' ? name : await window.showInputBox(question);
  if (typed === undefined) return;
  const { github, site } = account.access;
  const address = typed.trim() === '' ? await pullOfBranch(session, home) : parsePullName(typed, site.host, repository);
  const pull = await fetchPull(github, address, `${address.repository}#${address.number}`);

  const key = `${site.host}/${pull.repository}#${pull.number}`.toLowerCase();
  const path = store.pathFor(key, `${pull.repository.slice(pull.repository.indexOf('/') + 1)}-${pull.number}`);
  const folder = await checkoutOf(session, pull.repository, home);
  if ((await store.read(path)) === undefined) await store.create(path, draftTextOf(pull), { folder, pull });
  const { document } = await window.showTextDocument(Uri.file(path), { preview: false });
  const kept = await store.home(path);
  // An earlier draft is brought up to date, unless the user has edited it.
  const base = { ...pull, title: kept.pull?.title ?? pull.title, body: baseTextOf(kept, pull) ?? document.getText() };
  const text = document.getText();
  const isUnedited = isDraftOf(text, pull) || (kept.pull !== undefined && isDraftOf(text, base));
  const isCurrent = isUnedited && (isSameText(text, draftTextOf(pull)) || (await takeText(document, pull)));
  const resting = isCurrent ? pull : { ...base, title: await takeTitle(document, base, pull) };
  await homes.set(document.uri, restingOn({ ...kept, folder }, resting));
  if (!isCurrent) offerToDiscard(session, document.uri, pull).catch(showFailure);
}
