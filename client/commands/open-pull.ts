import { Range, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { parsePullName } from '../../common/github/pull-name';
import type { IssueAddress, Pull } from '../../common/github/types';
import type { Binding } from '../../common/protocol';
import type { Session } from '../session';
import { inform, openFolders, valueOf } from '../ui';
import { branchOf } from './new-description';
import { bindingTo, currentBinding, statusOf } from './pick-home';

/** The editor evens out line ends, which is no edit of the author's. */
export const isSameText = (a: string, b: string): boolean => a.replace(/\r\n?/g, '\n') === b.replace(/\r\n?/g, '\n');

async function pullOfBranch(session: Session, binding: Binding, repository: string | undefined): Promise<IssueAddress> {
  const { head } = await branchOf(session, binding);
  if (repository === undefined || head === undefined) {
    throw new Error('No branch of a GitHub repository is checked out here. Give a number or a URL.');
  }
  const number = valueOf(await session.account.access.github.findPull(repository, head), 'look for the pull request');
  if (number === null) throw new Error(`${repository} has no open pull request from ${head}.`);
  return { repository, number };
}

/** The checkout whose template and config apply, if the window has one of that repository. */
async function checkoutOf(session: Session, repository: string, first: Binding): Promise<string | undefined> {
  for (const binding of [first, ...openFolders().map(bindingTo)]) {
    const status = await statusOf(session, binding);
    if (status.repository?.toLowerCase() === repository.toLowerCase()) return status.root;
  }
  return undefined;
}

/** Brings an earlier draft up to date unless the user has edited it. Gives the description that it now rests on. */
async function refresh(document: TextDocument, base: string | undefined, pull: Pull): Promise<string> {
  const text = document.getText();
  if (isSameText(text, pull.body)) return pull.body;
  if (base !== undefined && isSameText(text, base)) {
    const edit = new WorkspaceEdit();
    edit.replace(document.uri, new Range(0, 0, document.lineCount, 0), pull.body);
    if ((await workspace.applyEdit(edit)) && (await document.save())) return pull.body;
  }
  const meanwhile =
    base === pull.body ? '' : ' The description on GitHub has changed since; "Update Pull Request" shows how.';
  inform(`This draft has edits of yours that are not on GitHub, so it is kept.${meanwhile}`);
  return base ?? text;
}

/** `name` is a number or a URL, or empty for the current branch. Without it the user is asked. */
export async function openPullRequest(session: Session, name: unknown): Promise<void> {
  const { store, account, bindings } = session;
  const binding = await currentBinding(session);
  const question = {
    prompt: 'Which pull request? Leave it empty for the current branch.',
    placeHolder: '123, owner/name#123 or a URL',
  };
  const typed = binding && (typeof name === 'string' ? name : await window.showInputBox(question));
  if (!binding || typed === undefined) return;
  const { github, site } = account.access;
  const { repository } = await statusOf(session, binding);
  const address =
    typed.trim() === ''
      ? await pullOfBranch(session, binding, repository)
      : parsePullName(typed, site.host, repository);
  const pull = valueOf(await github.pull(address), `fetch ${address.repository}#${address.number}`);

  const key = `${site.host}/${pull.repository}#${pull.number}`.toLowerCase();
  const path = store.pathFor(key, `${pull.repository.slice(pull.repository.indexOf('/') + 1)}-${pull.number}`);
  const folder = await checkoutOf(session, pull.repository, binding);
  if ((await store.read(path)) === undefined) await store.create(path, pull.body, { folder, pull });
  const { document } = await window.showTextDocument(Uri.file(path), { preview: false });
  const home = await store.home(path);
  await bindings.set(document.uri, {
    ...home,
    folder,
    pull: { ...pull, body: await refresh(document, home.pull?.body, pull) },
  });
}
