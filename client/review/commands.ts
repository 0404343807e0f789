/** The commands of the review. */
import { commands, window, workspace } from 'vscode';
import { singleLine, withoutIcons } from '../../common/markdown-text';
import { SyncRequest, type KeptNote } from '../../common/review-protocol';
import type { Session } from '../session';
import { choose, inform, showFailure } from '../ui';
import { findReleases } from './finder';
import type { OpenRelease } from './open-release';
import { counted } from './progress';
import type { Reviewer } from './reviewer';

export const SHOW_VIEW = 'relnote.releaseNotes.focus';

/** A command may come before the search that activation starts has ended. */
export async function reviewerOf(session: Session): Promise<Reviewer> {
  const reviewer = await session.reviewer();
  if (reviewer.folders.length === 0) await reviewer.offer(await findReleases());
  return reviewer;
}

export async function reviewNotes(session: Session, pull?: unknown): Promise<void> {
  const reviewer = await reviewerOf(session);
  await reviewer.current();
  if (pull === undefined) await commands.executeCommand(SHOW_VIEW, { preserveFocus: true });
  await reviewer.showNote(typeof pull === 'number' ? String(pull) : undefined);
}

export async function previewChangelog(session: Session): Promise<void> {
  await (await reviewerOf(session)).showChangelog();
}

const inOneRow = (text: string): string => withoutIcons(singleLine(text.trim().replaceAll('\n', ' ⏎ ')));

/** Asks which side is right for each kept field, until the user has had enough. */
async function chooseSides(release: OpenRelease, kept: readonly KeptNote[]): Promise<void> {
  for (const [index, note] of kept.entries()) {
    const { pull, field, inDrafts, inMap, reason } = note;
    const ofDrafts = field === 'text' ? "Put the drafts' wording in the map" : 'Leave the drafts as they are';
    const takeMap = { label: 'Apply the map', detail: inOneRow(inMap) };
    const sides = [{ label: ofDrafts, detail: inOneRow(inDrafts) }, takeMap];
    const title = `The ${field} of #${pull} (${index + 1}/${kept.length})`;
    const picked = await choose(title, `It is kept, because ${reason}`, sides);
    if (!picked) return;
    if (picked === takeMap) await release.ask(SyncRequest, { overwrite: [note] });
    else if (field === 'text') await release.take({ id: String(pull), action: 'accept', text: inDrafts });
  }
}

export async function syncRelease(session: Session): Promise<void> {
  const release = await (await reviewerOf(session)).current();
  const { changed, kept, editedByHand, unused } = await release.ask(SyncRequest, {});
  await release.refresh();
  const sentences = [
    changed.length > 0 && `Synced ${counted(changed.length, 'note')}.`,
    kept.length > 0 &&
      `Kept ${counted(new Set(kept.map(({ pull }) => pull)).size, 'note')} whose drafts may be newer than the map.`,
    editedByHand.length > 0 && `Kept ${counted(editedByHand.length, 'hand edit')} that no map has.`,
    unused.length > 0 && `Found no note for ${counted(unused.length, 'map')}.`,
  ].filter((sentence) => sentence !== false);
  const message = sentences.join(' ') || 'The drafts are in sync with the maps.';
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
