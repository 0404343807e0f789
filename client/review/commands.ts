/** The commands of the review. */
import { commands, window, workspace } from 'vscode';
import { singleLine, withoutIcons } from '../../common/markdown-text';
import { SyncRequest, type KeptNote } from '../../common/review-protocol';
import { choose, inform, showFailure } from '../editor/ui';
import type { Session } from '../session';
import { findReleases } from './finder';
import type { OpenRelease } from './open-release';
import { counted } from './progress';
import type { Reviewer } from './reviewer';

export const SHOW_VIEW = 'relnote.releaseNotes.focus';

/**
 * The reviewer, with the workspace's releases. A command may come before activation has found them.
 */
export async function reviewerOf(session: Session): Promise<Reviewer> {
  const reviewer = await session.reviewer();
  if (reviewer.folders.length === 0) {
    await reviewer.offer(await findReleases());
  }
  return reviewer;
}

export async function reviewNotes(session: Session, pull?: unknown): Promise<void> {
  const reviewer = await reviewerOf(session);
  await reviewer.current();
  if (pull === undefined) {
    await commands.executeCommand(SHOW_VIEW, { preserveFocus: true });
  }
  await reviewer.showNote(typeof pull === 'number' ? String(pull) : undefined);
}

export async function previewChangelog(session: Session): Promise<void> {
  const reviewer = await reviewerOf(session);
  await reviewer.showChangelog();
}

function inOneRow(text: string): string {
  const joined = text.trim().replaceAll('\n', ' ⏎ ');
  return withoutIcons(singleLine(joined));
}

/**
 * For each field that a sync left alone, asks whether krel's drafts or the map is right. Escape
 * stops.
 */
async function chooseSides(release: OpenRelease, kept: readonly KeptNote[]): Promise<void> {
  for (const [index, note] of kept.entries()) {
    const { pull, field, inDrafts, inMap, reason } = note;
    const keepDrafts = {
      label:
        field === 'text' ? "Put the drafts' wording in the map" : 'Leave the drafts as they are',
      detail: inOneRow(inDrafts),
    };
    const applyMap = { label: 'Apply the map', detail: inOneRow(inMap) };
    const title = `The ${field} of #${pull} (${index + 1}/${kept.length})`;

    const picked = await choose(title, `It is kept, because ${reason}`, [keepDrafts, applyMap]);
    if (!picked) {
      return;
    }
    if (picked === applyMap) {
      await release.ask(SyncRequest, { overwrite: [note] });
    } else if (field === 'text') {
      await release.take({ id: String(pull), action: 'accept', text: inDrafts });
    }
  }
}

async function offerToChooseSides(
  release: OpenRelease,
  kept: readonly KeptNote[],
  message: string,
): Promise<void> {
  const wantsToChoose = await window.showWarningMessage(message, 'Choose…');
  if (wantsToChoose) {
    await chooseSides(release, kept);
  }
}

export async function syncRelease(session: Session): Promise<void> {
  const reviewer = await reviewerOf(session);
  const release = await reviewer.current();
  const { changed, kept, editedByHand, unused } = await release.ask(SyncRequest, {});
  await release.refresh();

  const keptPulls = new Set(kept.map(({ pull }) => pull));
  const sentences: string[] = [];
  if (changed.length > 0) {
    sentences.push(`Synced ${counted(changed.length, 'note')}.`);
  }
  if (keptPulls.size > 0) {
    sentences.push(
      `Kept ${counted(keptPulls.size, 'note')} whose drafts may be newer than the map.`,
    );
  }
  if (editedByHand.length > 0) {
    sentences.push(`Kept ${counted(editedByHand.length, 'hand edit')} that no map has.`);
  }
  if (unused.length > 0) {
    sentences.push(`Found no note for ${counted(unused.length, 'map')}.`);
  }
  const message = sentences.join(' ') || 'The drafts are in sync with the maps.';

  if (kept.length === 0) {
    inform(message);
  } else {
    // This is not awaited, so that the review goes on while the message waits.
    offerToChooseSides(release, kept, message).catch(showFailure);
  }
}

export async function chooseRelease(session: Session): Promise<void> {
  const reviewer = await reviewerOf(session);
  const items = reviewer.folders.map((folder) => ({
    label: workspace.asRelativePath(folder),
    folder,
  }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Which release?' });
  if (picked) {
    await reviewer.choose(picked.folder);
  }
}
