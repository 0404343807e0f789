/** The commands of the review. */
import { commands, window, workspace, type QuickPickItem } from 'vscode';
import {
  GITHUB_FAILED,
  NewDraftRequest,
  SyncRequest,
  type KeptNote,
  type NewDraft,
} from '../../common/review-protocol';
import { singleLine, withoutIcons, withoutLinks } from '../../common/markdown-text';
import { currentHome } from '../commands/project';
import type { Session } from '../session';
import { choose, inform, showFailure, withProgress } from '../ui';
import { findReleases } from './finder';
import type { OpenRelease } from './open-release';
import type { Reviewer } from './reviewer';

const SHOW_VIEW = 'relnote.releaseNotes.focus';

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A command may come before the search that activation starts has ended. */
async function reviewerOf(session: Session): Promise<Reviewer> {
  const reviewer = await session.reviewer();
  if (reviewer.folders.length === 0) await reviewer.offer(await findReleases());
  return reviewer;
}

export async function reviewNotes(session: Session, pull?: unknown): Promise<void> {
  const reviewer = await reviewerOf(session);
  await reviewer.current();
  if (pull === undefined) await commands.executeCommand(SHOW_VIEW, { preserveFocus: true });
  await reviewer.showNote(typeof pull === 'number' ? pull : undefined);
}

export async function previewChangelog(session: Session): Promise<void> {
  await (await reviewerOf(session)).showChangelog();
}

/** Asks which side is right for each kept field, until the user has had enough. */
async function chooseSides(release: OpenRelease, kept: readonly KeptNote[]): Promise<void> {
  for (const [index, note] of kept.entries()) {
    const { pull, field, inDrafts, inMap, reason } = note;
    const side = (
      label: string,
      value: string,
      take: () => Promise<unknown>,
    ): QuickPickItem & { take: typeof take } => ({
      label,
      detail: withoutIcons(singleLine(value.trim().replaceAll('\n', ' ⏎ '))),
      take,
    });
    const picked = await choose(
      `The ${field} of #${pull} (${index + 1}/${kept.length})`,
      `It is kept, because ${reason}`,
      [
        field === 'text'
          ? side("Put the drafts' wording in the map", inDrafts, () => release.decide(pull, inDrafts))
          : side('Leave the drafts as they are', inDrafts, () => Promise.resolve()),
        side('Apply the map', inMap, () => release.ask(SyncRequest, { overwrite: [note] })),
      ],
    );
    if (!picked) return;
    await picked.take();
  }
}

export async function syncRelease(session: Session): Promise<void> {
  const release = await (await reviewerOf(session)).current();
  const { changed, kept, editedByHand, unused } = await release.ask(SyncRequest, {});
  await release.refresh();
  const left = [
    kept.length > 0 &&
      `Kept ${counted(new Set(kept.map(({ pull }) => pull)).size, 'note')} whose drafts may be newer than the map.`,
    editedByHand.length > 0 && `Kept ${counted(editedByHand.length, 'hand edit')} that no map has.`,
    unused.length > 0 && `Found no note for ${counted(unused.length, 'map')}.`,
  ].filter((sentence) => sentence !== false);
  const done = changed.length > 0 ? [`Synced ${counted(changed.length, 'note')}.`] : [];
  const message = [...done, ...left].join(' ') || 'The drafts are in sync with the maps.';
  if (kept.length === 0) inform(message);
  // The review goes on while the message waits.
  else
    void window
      .showWarningMessage(message, 'Choose…')
      .then((picked) => picked && chooseSides(release, kept).catch(showFailure));
}

export async function chooseRelease(session: Session): Promise<void> {
  const reviewer = await reviewerOf(session);
  const items = reviewer.folders.map((folder) => ({ label: workspace.asRelativePath(folder), folder }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Which release?' });
  if (picked) await reviewer.choose(picked.folder);
}

function askForRef(step: number, prompt: string, value: string): Thenable<string | undefined> {
  return window.showInputBox({
    title: `Draft Changelog (${step}/2)`,
    prompt,
    value,
    ignoreFocusOut: true,
    validateInput: (ref) =>
      /^[^\s-]\S*$/.test(ref.trim()) && !ref.includes('..') ? undefined : 'Give one tag, branch or commit.',
  });
}

async function showNotices({ notes, notices }: NewDraft): Promise<void> {
  const drafted = `Drafted ${counted(notes, 'note')}.`;
  if (notices.length === 0) {
    inform(drafted);
    return;
  }
  const message = `${drafted} ${counted(notices.length, 'change')} of the range may need a look.`;
  if ((await window.showWarningMessage(message, 'Show')) === undefined) return;
  await window.showTextDocument(await workspace.openTextDocument({ content: `${notices.join('\n')}\n` }));
}

export async function draftChangelog(session: Session): Promise<void> {
  if (!workspace.isTrusted) throw new Error('Drafting a changelog runs git, so it needs a trusted workspace.');
  const home = await currentHome(session);
  if (!home) return;
  const { folder } = home;
  if (folder === undefined) throw new Error("Open the repository's folder first.");
  const from = (await askForRef(1, 'The previous release: a tag, branch or commit.', ''))?.trim();
  const to = from && (await askForRef(2, 'The new release: a tag, branch or commit.', 'HEAD'))?.trim();
  if (!from || !to) return;

  const server = await session.server();
  const gather = (isOnline: boolean): Thenable<NewDraft> =>
    withProgress(`Gathering the notes of ${from}..${to}`, () =>
      server.sendRequest(NewDraftRequest, { folder, from, to, isOnline }),
    );
  const draft = await gather(session.account.access.refusal === undefined).then(undefined, async (error: unknown) => {
    if (!(error instanceof Error) || (error as { data?: unknown }).data !== GITHUB_FAILED) throw error;
    const offline = { label: 'Use only the commit messages', detail: withoutLinks(error.message) };
    const picked = await choose('GitHub did not send the descriptions', 'Escape writes nothing', [offline]);
    return picked && gather(false);
  });
  if (!draft) return;
  await (await session.reviewer()).choose(draft.folder);
  await commands.executeCommand(SHOW_VIEW);
  void showNotices(draft);
}
