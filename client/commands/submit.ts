/** Takes a draft towards GitHub, by the clipboard or by the page for a new pull request. */
import { env, UIKind, Uri, type TextDocument } from 'vscode';
import type { Pull } from '../../common/github/types';
import { messageAsPlainText } from '../../common/markdown-text';
import { SubmissionRequest, type Submission } from '../../common/protocol';
import { compareUrl } from '../compare-url';
import { revealLine } from '../documents';
import { activeDraft } from '../focus';
import { branchOf, statusOf } from '../project';
import type { Session } from '../session';
import { choose, inform } from '../ui';
import { askAboutOlder, openBranchDraft, standingOf } from './branch-draft';
import { offerToPush } from './push';

export async function submissionOf(
  session: Session,
  document: TextDocument,
  known: { title?: string; pull?: Pull } = {},
): Promise<Submission> {
  await session.forms.settled(document);
  const submission = await session.server.ask(SubmissionRequest, { uri: document.uri.toString(), ...known });
  if (!submission)
    throw new Error('This file is not one description: it is a template, a log of several, or too large.');
  return submission;
}

/** Shows the draft's errors, if it has any, and answers whether to go on. */
export async function acceptErrors(document: TextDocument, { errors }: Submission, goOn: string): Promise<boolean> {
  if (errors.length === 0) return true;
  const items = [
    ...errors.map(({ message, line }) => ({
      label: `$(error) Line ${line + 1}`,
      detail: messageAsPlainText(message),
      line,
    })),
    { label: `$(arrow-right) ${goOn}`, line: undefined },
  ];
  const picked = await choose('This description has errors', 'Pick one to go to it', items);
  if (picked?.line !== undefined) await revealLine(document, picked.line);
  return picked !== undefined && picked.line === undefined;
}

export async function copyForGitHub(session: Session, clicked: unknown): Promise<void> {
  await env.clipboard.writeText((await submissionOf(session, activeDraft(clicked).document)).body);
  inform('The description is on the clipboard.');
}

/** In a remote window, such as one on WSL, nothing tells which system the desktop runs. */
const mayOpenOnWindows = (): boolean =>
  env.uiKind === UIKind.Desktop && (process.platform === 'win32' || env.remoteName !== undefined);

/** Opens GitHub's own page, where the user creates the pull request. Nothing is written from here. */
export async function createPullRequest(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const home = await session.homes.of(document.uri);
  if (home.pull) {
    const { number, state } = home.pull;
    const standing = state === 'merged' || state === 'closed' ? state : 'open already';
    throw new Error(`#${number} is ${standing}. Use "Update Pull Request" to change its text.`);
  }
  const { host } = session.account.access.site;
  const { repository, pull: edited, root, branch: checkedOut } = await statusOf(session, home, document.uri);
  if (edited) throw new Error(`#${edited.number} is open already. Save and close this file, and gh updates it.`);
  if (repository === undefined)
    throw new Error(`No remote of this repository is on ${host}. "Copy for GitHub" still works.`);
  const current = await branchOf(session, home, document.uri);
  const { base, head, title } = current;
  const standing = await standingOf(session, document.uri, home, current);
  const { branch = '' } = home;
  if (standing.is === 'other')
    throw new Error(`This is the draft of the branch ${branch}. Check that branch out first.`);
  if (standing.is === 'older') {
    const answer = await askAboutOlder(branch, standing.kept);
    if (answer === 'fresh') await openBranchDraft(session, { folder: home.folder }, true);
    if (answer !== 'older') return;
    await session.store.setHome(standing.kept.path, home, Date.now());
  }
  if (head === undefined) throw new Error('No branch is checked out, so there is nothing to open a pull request from.');
  const submission = await submissionOf(session, document, { title });
  if (!(await acceptErrors(document, submission, 'Create the pull request anyway'))) return;
  if (root !== undefined && checkedOut?.head && !(await offerToPush(root, checkedOut.head))) return;

  const { body } = submission;
  // The user's choice wins over a cherry-pick's text, and that over the history. GitHub knows its default best.
  const known = base?.source === 'default' ? undefined : base?.name;
  const baseBranch = base?.source === 'user' ? known : (submission.baseBranch ?? known);
  const pull = { host, repository, head, baseBranch, body, title: submission.title ?? title };
  const { url, hasTitle, hasBody } = compareUrl(pull, mayOpenOnWindows());
  if (!hasBody) {
    await env.clipboard.writeText(body);
    const advice =
      'The description is too long for a link, so it is on the clipboard. Paste it over the text on GitHub.';
    inform(hasTitle ? advice : `${advice} The title did not fit either, so copy that from the draft.`);
  }
  // A Uri would decode the query and encode it differently, which garbles "&", "#" and "+". A string passes as it is.
  await env.openExternal(url as unknown as Uri);
}
