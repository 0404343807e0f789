import { chooseRelease, previewChangelog, reviewNotes, syncRelease } from '../review/commands';
import { draftChangelog } from '../review/draft-changelog';
import type { Session } from '../session';
import { changeBase } from './change-base';
import { changeRepository } from './change-repository';
import { copyForGitHub, createPullRequest } from './create-pull';
import { insertReleaseNote, insertSnippet, nextUnanswered } from './edit-draft';
import { fixAll, polish, previewPolish } from './fix';
import type { CommandName } from './names';
import { newDescription } from './new-description';
import { openDraft } from './open-draft';
import { openPullRequest } from './open-pull';
import { showPreview } from './show-preview';
import { showStatus } from './show-status';
import { stopTreatingAsDraft, treatAsDraft } from './treat-as-draft';
import { updatePullRequest } from './update-pull';

export const COMMANDS: Record<CommandName, (session: Session, ...args: unknown[]) => Promise<void>> = {
  newDescription,
  openDraft,
  treatAsDraft,
  stopTreatingAsDraft,
  nextUnanswered,
  insertReleaseNote,
  insertSnippet,
  fixAll,
  polish,
  previewPolish,
  showPreview,
  showStatus,
  changeRepository,
  changeBase,
  signIn: (session) => session.account.signIn(),
  copyForGitHub,
  createPullRequest,
  openPullRequest,
  updatePullRequest,
  reviewNotes,
  syncRelease,
  previewChangelog,
  chooseRelease,
  draftChangelog,
};
