/**
 * The only write to GitHub. The user's edits are never changed here, so any failure leaves them
 * whole.
 */
import { env, window, type TextDocument, type Uri } from 'vscode';
import type { Pull, PullText, Reply } from '../../common/github/types';
import type { Submission } from '../../common/protocol';
import { findTitleLine } from '../../common/title-line';
import { activeDraft } from '../drafts/focus';
import { choose, inform, valueOf, withProgress, type ActionItem } from '../editor/ui';
import type { Session } from '../session';
import {
  baseTextOf,
  draftTextOf,
  isMergedOrClosed,
  isSameText,
  rebaseHome,
  takeBody,
  takeTitle,
} from './pull-text';
import { acceptErrors, submissionOf } from './submit';

/** Whether the title, the description, or both differ between two versions of a pull request. */
type ChangedParts = Record<keyof PullText, boolean>;

/** An update that has been worked out and not yet sent. */
interface PullUpdate {
  /** The pull request as GitHub has it. */
  current: Pull;
  /** The draft's text when the update was worked out. */
  draftText: string;
  submission: Submission;
  wanted: PullText;
  changed: ChangedParts;
}

const isAnyChanged = ({ title, body }: ChangedParts): boolean => title || body;

/** Gives "title", "description", or "title and the description". */
function nameOf({ title, body }: ChangedParts): string {
  if (title && body) {
    return 'title and the description';
  }
  return title ? 'title' : 'description';
}

/** Shows GitHub's text beside the draft. GitHub's side has a title only if the draft has one. */
function compare(
  session: Session,
  document: TextDocument,
  pull: Pull,
  caption: string,
): Promise<void> {
  const theirs = findTitleLine(document.getText(), pull.body) ? draftTextOf(pull) : pull.body;
  return session.comparisons.show(document.uri, `#${pull.number} ${caption} ↔ your draft`, theirs);
}

async function saveAndFetch(session: Session, document: TextDocument, pull: Pull): Promise<Pull> {
  const reply = await withProgress(`Fetching #${pull.number}…`, async () => {
    // Closing the comparison would otherwise ask about unsaved changes.
    await document.save();
    return session.account.access.github.pull(pull);
  });
  return valueOf(reply, `fetch #${pull.number}`);
}

/**
 * Brings each part that only someone else has changed into the draft, and returns those that both
 * have changed. `baseBody` differs from `base.body` if an update of ours landed without an answer.
 */
async function mergeTheirChanges(
  session: Session,
  document: TextDocument,
  base: Pull,
  baseBody: string,
  current: Pull,
): Promise<ChangedParts> {
  const title = await takeTitle(document, base, current);
  const body = await takeBody(document, baseBody, current);
  // The labels and the base branch are GitHub's alone, so the newest always apply.
  await rebaseHome(session.homes, document.uri, { ...current, title, body });
  return { title: title !== current.title, body: body !== current.body };
}

/**
 * Shows a conflict. Once the user says that the draft has the other changes, it is based on them.
 */
async function resolveConflict(
  session: Session,
  document: TextDocument,
  current: Pull,
  conflicts: ChangedParts,
): Promise<void> {
  await compare(session, document, current, 'as someone changed it');
  const willMerge = { label: '$(edit) Let me merge their changes first' };
  const hasMerged = {
    label: '$(check) My draft has their changes',
    detail: 'Nothing is sent yet. Run "Update Pull Request" again.',
  };
  const problem = `Someone changed the ${nameOf(conflicts)} on GitHub`;
  const picked = await choose(problem, 'Nothing was overwritten', [willMerge, hasMerged]);
  if (picked === hasMerged) {
    await rebaseHome(session.homes, document.uri, current);
  }
}

async function planUpdate(
  session: Session,
  document: TextDocument,
  current: Pull,
): Promise<PullUpdate> {
  const draftText = document.getText();
  const submission = await submissionOf(session, document, { pull: current });
  const { title = current.title, body } = submission;
  // Line ends that the editor has evened out are no edit, and are not sent.
  const changed = { title: title !== current.title, body: !isSameText(body, current.body) };
  const wanted = { title, body: changed.body ? body : current.body };
  return { current, draftText, submission, wanted, changed };
}

function nothingToSend(pull: Pull, hasTakenChanges: boolean): string {
  const news = hasTakenChanges
    ? `#${pull.number} has changed on GitHub. You had no edits to send, so the draft now has its new text.`
    : `#${pull.number} has this title and description already.`;
  return isMergedOrClosed(pull) ? `${news} It is ${pull.state}.` : news;
}

async function copyComment(comment: string): Promise<void> {
  await env.clipboard.writeText(comment);
  inform('The comment is on the clipboard. Post it on the pull request.');
}

/**
 * What someone who may not edit the description can do. Members can still change the note, by a
 * comment.
 */
function waysWithoutPermission({ noteEditComment, body }: Submission): ActionItem[] {
  const items: ActionItem[] = [];
  if (noteEditComment !== undefined) {
    items.push({
      label: '$(comment) Copy a /release-note-edit comment',
      detail: 'Posted by a member of the organisation, it replaces the release note with yours.',
      run: () => copyComment(noteEditComment),
    });
  }
  items.push({ label: '$(copy) Copy the description', run: () => env.clipboard.writeText(body) });
  return items;
}

/** Answers whether the user may edit the pull request, and offers other ways if they may not. */
async function checkPermission(
  { account }: Session,
  { current, submission }: PullUpdate,
): Promise<boolean> {
  const reply = await withProgress('Checking your permission…', () =>
    account.access.github.canEdit(current),
  );
  const isSignedOut = !reply.ok && !reply.failure.signedIn && reply.failure.kind === 'unauthorized';
  if (!isSignedOut && valueOf(reply, 'check your permission')) {
    return true;
  }

  const items = waysWithoutPermission(submission);
  if (isSignedOut) {
    items.unshift({ label: '$(account) Sign in to GitHub', run: () => account.signIn() });
  }
  const problem = isSignedOut
    ? `Sign in to update #${current.number}`
    : `You may not edit #${current.number}`;
  const picked = await choose(problem, 'Your draft is kept', items);
  await picked?.run?.();
  return false;
}

function confirmationTitle(pull: Pull): string {
  const name = `${pull.repository}#${pull.number}`;
  // A merged pull request's note can still be mended, since it is read at the release.
  if (isMergedOrClosed(pull)) {
    return `${name} is ${pull.state}. Update it all the same?`;
  }
  return `Update ${name}?`;
}

/** Shows what would change on GitHub, and answers whether the user wants that. */
async function confirm(
  session: Session,
  document: TextDocument,
  update: PullUpdate,
): Promise<boolean> {
  await compare(session, document, update.current, 'on GitHub');

  const sendItem: ActionItem = { label: `$(cloud-upload) Update the ${nameOf(update.changed)}` };
  const { addedCommands } = update.submission;
  if (addedCommands.length > 0) {
    sendItem.detail = `These will not run from the description: ${addedCommands.join(', ')}`;
  }
  const items = [sendItem, { label: '$(close) Cancel' }];
  const picked = await choose(
    confirmationTitle(update.current),
    'The changes are shown below',
    items,
  );

  await session.comparisons.close(document.uri);
  return picked === sendItem;
}

/**
 * The text is noted first, since the window may close, or the answer get lost, after GitHub has
 * taken it.
 */
async function send(
  { homes, account }: Session,
  uri: Uri,
  { current, wanted }: PullUpdate,
): Promise<Reply<Pull>> {
  const home = await homes.of(uri);
  const unconfirmed = new Set(home.unconfirmedBodies).add(wanted.body);
  await homes.set(uri, { ...home, unconfirmedBodies: [...unconfirmed] });
  return account.access.github.updatePull(current, current, wanted);
}

async function announce({ current, submission, changed }: PullUpdate): Promise<void> {
  const { addedCommands } = submission;
  if (addedCommands.length === 0 || !changed.body) {
    inform(`Updated the ${nameOf(changed)} of #${current.number}.`);
    return;
  }
  const message = `Updated #${current.number}. Prow runs a description's commands only on opening, so post the new ones as a comment.`;
  const wantsComment = await window.showWarningMessage(message, 'Copy as Comment');
  if (wantsComment) {
    await copyComment(addedCommands.join('\n'));
  }
}

async function sendIfConfirmed(
  session: Session,
  document: TextDocument,
  update: PullUpdate,
): Promise<void> {
  if (!(await checkPermission(session, update))) {
    return;
  }
  if (!(await acceptErrors(document, update.submission, 'Go on anyway'))) {
    return;
  }
  if (!(await confirm(session, document, update))) {
    return;
  }
  // What is sent must be what the comparison showed.
  if (document.getText() !== update.draftText) {
    throw new Error(
      'The draft changed while you were asked, so nothing was sent. Run the command again.',
    );
  }

  const name = `#${update.current.number}`;
  const reply = await withProgress(`Updating ${name}…`, () => send(session, document.uri, update));
  await rebaseHome(session.homes, document.uri, valueOf(reply, `update ${name}`));
  void announce(update);
}

export async function updatePullRequest(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const home = await session.homes.of(document.uri);
  if (!home.pull) {
    throw new Error(
      'This draft is not that of a pull request. Use "Open Pull Request Description" first.',
    );
  }

  const current = await saveAndFetch(session, document, home.pull);
  const baseBody = baseTextOf(home, current) ?? home.pull.body;
  const textBeforeMerge = document.getText();
  const conflicts = await mergeTheirChanges(session, document, home.pull, baseBody, current);
  if (isAnyChanged(conflicts)) {
    return resolveConflict(session, document, current, conflicts);
  }

  const update = await planUpdate(session, document, current);
  if (isAnyChanged(update.changed)) {
    return sendIfConfirmed(session, document, update);
  }

  await rebaseHome(session.homes, document.uri, current);
  inform(nothingToSend(current, update.draftText !== textBeforeMerge));
}
