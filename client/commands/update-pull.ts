import { env, window, type TextDocument, type Uri } from 'vscode';
import type { Pull, PullText, Reply } from '../../common/github/types';
import type { Submission } from '../../common/protocol';
import { findTitleLine } from '../../common/title-line';
import { activeDraft } from '../focus';
import type { Session } from '../session';
import { choose, inform, valueOf, withProgress } from '../ui';
import { baseTextOf, draftTextOf, isSameText, restingOn, takeBody, takeTitle } from './pull-text';
import { acceptErrors, submissionOf } from './submit';

/** Which parts of a pull request's text something holds for. */
type Parts = Record<keyof PullText, boolean>;

/** GitHub's side has a title only if the draft has one. */
function compare({ comparisons }: Session, document: TextDocument, pull: Pull, where: string): Promise<void> {
  const theirs = findTitleLine(document.getText(), pull.body) ? draftTextOf(pull) : pull.body;
  return comparisons.show(document.uri, `#${pull.number} ${where} ↔ your draft`, theirs);
}

async function copyComment(comment: string): Promise<void> {
  await env.clipboard.writeText(comment);
  inform('The comment is on the clipboard. Post it on the pull request.');
}

/** For someone who may not edit the description: members can still change the note, by a comment. */
async function offerInstead(
  session: Session,
  problem: string,
  { noteEditComment, body }: Submission,
  canSignIn: boolean,
): Promise<void> {
  const items = [
    canSignIn && { label: '$(account) Sign in to GitHub', act: () => session.account.signIn() },
    noteEditComment !== undefined && {
      label: '$(comment) Copy a /release-note-edit comment',
      detail: 'Posted by a member of the organisation, it replaces the release note with yours.',
      act: () => copyComment(noteEditComment),
    },
    { label: '$(copy) Copy the description', act: () => env.clipboard.writeText(body) },
  ].filter((item) => item !== false);
  const picked = await choose(problem, 'Your draft is kept', items);
  await picked?.act();
}

/** "title", "description", or "title and the description". */
function nameOf({ title, body }: Parts): string {
  if (title && body) return 'title and the description';
  return title ? 'title' : 'description';
}

/** Answers whether the user has taken the other person's changes into the draft. */
async function showConflict(session: Session, document: TextDocument, current: Pull, parts: Parts): Promise<boolean> {
  await compare(session, document, current, 'as someone changed it');
  const merged = {
    label: '$(check) My draft has their changes',
    detail: 'Nothing is sent yet. Run "Update Pull Request" again.',
  };
  const merge = { label: '$(edit) Let me merge their changes first' };
  const problem = `Someone changed the ${nameOf(parts)} on GitHub`;
  return (await choose(problem, 'Nothing was overwritten', [merge, merged])) === merged;
}

/** A merged pull request's note can still be mended, since it is read at the release. */
function questionOn({ repository, number, state }: Pull): string {
  const name = `${repository}#${number}`;
  const isOver = state === 'merged' || state === 'closed';
  return isOver ? `${name} is ${state}. Update it all the same?` : `Update ${name}?`;
}

async function confirm(
  session: Session,
  document: TextDocument,
  current: Pull,
  { addedCommands }: Submission,
  parts: Parts,
): Promise<boolean> {
  await compare(session, document, current, 'on GitHub');
  const detail =
    addedCommands.length > 0 ? `These will not run from the description: ${addedCommands.join(', ')}` : undefined;
  const update = { label: `$(cloud-upload) Update the ${nameOf(parts)}`, detail };
  const picked = await choose(questionOn(current), 'The changes are shown below', [
    update,
    { label: '$(close) Cancel' },
  ]);
  await session.comparisons.close(document.uri);
  return picked === update;
}

/** The text is noted first, since the window may close, or the answer get lost, after GitHub has taken it. */
async function send({ homes, account }: Session, uri: Uri, current: Pull, wanted: PullText): Promise<Reply<Pull>> {
  const { body } = wanted;
  const home = await homes.of(uri);
  await homes.set(uri, { ...home, unconfirmedBodies: [...new Set([...(home.unconfirmedBodies ?? []), body])] });
  return account.access.github.updatePull(current, current, wanted);
}

async function announce({ number }: Pull, { addedCommands }: Submission, parts: Parts): Promise<void> {
  if (addedCommands.length === 0 || !parts.body) {
    inform(`Updated the ${nameOf(parts)} of #${number}.`);
    return;
  }
  const message = `Updated #${number}. Prow runs a description's commands only on opening, so post the new ones as a comment.`;
  if (await window.showWarningMessage(message, 'Copy as Comment')) await copyComment(addedCommands.join('\n'));
}

function nothingToSend({ number, state }: Pull, hasTakenChanges: boolean): string {
  const news = hasTakenChanges
    ? `#${number} has changed on GitHub. You had no edits to send, so the draft now has its new text.`
    : `#${number} has this title and description already.`;
  return state === 'merged' || state === 'closed' ? `${news} It is ${state}.` : news;
}

/** The only write to GitHub. The user's edits are never changed here, so any failure leaves them whole. */
export async function updatePullRequest(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const { homes } = session;
  const home = await homes.of(document.uri);
  const base = home.pull;
  if (!base) throw new Error('This draft is not that of a pull request. Use "Open Pull Request Description" first.');
  const { github } = session.account.access;
  const restOn = async (pull: Pull): Promise<void> =>
    homes.set(document.uri, restingOn(await homes.of(document.uri), pull));

  const fetched = await withProgress(`Fetching #${base.number}…`, async () => {
    // Closing the comparison would otherwise ask about unsaved changes.
    await document.save();
    return github.pull(base);
  });
  const current = valueOf(fetched, `fetch #${base.number}`);
  const opened = document.getText();
  // Each part that only someone else has changed is brought into the draft. One that both have changed conflicts.
  const baseTitle = await takeTitle(document, base, current);
  const baseBody = await takeBody(document, baseTextOf(home, current) ?? base.body, current);
  // The labels and the base branch are GitHub's alone, so the newest always apply.
  await restOn({ ...current, title: baseTitle, body: baseBody });
  const conflicts = { title: baseTitle !== current.title, body: baseBody !== current.body };
  if (conflicts.title || conflicts.body) {
    if (await showConflict(session, document, current, conflicts)) await restOn(current);
    return;
  }
  const text = document.getText();
  const submission = await submissionOf(session, document, { pull: current });
  const { title = current.title, body } = submission;
  // Line ends that the editor has evened out are no edit, and are not sent.
  const edited = { title: title !== current.title, body: !isSameText(body, current.body) };
  const wanted = { title, body: edited.body ? body : current.body };
  if (!edited.title && !edited.body) {
    await restOn(current);
    inform(nothingToSend(current, text !== opened));
    return;
  }
  const permission = await withProgress('Checking your permission…', () => github.canEdit(current));
  const isSignedOut = !permission.ok && !permission.failure.signedIn && permission.failure.kind === 'unauthorized';
  if (isSignedOut || !valueOf(permission, 'check your permission')) {
    const problem = isSignedOut ? `Sign in to update #${base.number}` : `You may not edit #${base.number}`;
    await offerInstead(session, problem, submission, isSignedOut);
    return;
  }
  if (!(await acceptErrors(document, submission, 'Go on anyway'))) return;
  if (!(await confirm(session, document, current, submission, edited))) return;
  // What is sent must be what the comparison showed.
  if (document.getText() !== text)
    throw new Error('The draft changed while you were asked, so nothing was sent. Run the command again.');
  const reply = await withProgress(`Updating #${base.number}…`, () => send(session, document.uri, current, wanted));
  const updated = valueOf(reply, `update #${base.number}`);
  await restOn(updated);
  void announce(updated, submission, edited);
}
