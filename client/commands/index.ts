import { SERVER_COMMANDS } from '../../common/protocol';
import type { Session } from '../session';
import { activeDraft } from '../ui';
import { changeRepository } from './change-repository';
import { copyForGitHub, createPullRequest } from './create-pull';
import { insertReleaseNote, insertSnippet, runFix, treatAsDraft } from './edit-draft';
import type { CommandName } from './names';
import { newDescription } from './new-description';
import { openPullRequest } from './open-pull';
import { showStatus } from './show-status';
import { updatePullRequest } from './update-pull';

const NOTHING_TO_POLISH = 'The release note has nothing to polish.';

export const COMMANDS: Record<CommandName, (session: Session, argument: unknown) => Promise<void>> = {
  newDescription,
  treatAsDraft,
  insertReleaseNote,
  insertSnippet,
  fixAll: (session) => runFix(session, SERVER_COMMANDS.fixAll, 'There is nothing that is safe to fix unseen.'),
  polish: (session) => runFix(session, SERVER_COMMANDS.polish, NOTHING_TO_POLISH),
  previewPolish: (session) => runFix(session, SERVER_COMMANDS.previewPolish, NOTHING_TO_POLISH),
  showPreview: (session) => session.preview.show(activeDraft()),
  showStatus,
  changeRepository,
  signIn: (session) => session.account.signIn(),
  copyForGitHub,
  createPullRequest,
  openPullRequest,
  updatePullRequest,
};
