/** Every command, by its name. Those that only hand on to a part of the session are written here. */
import { commands, Selection, window } from 'vscode';
import { Position } from 'vscode-languageserver-protocol';
import { isTemplatePath } from '../../common/draft-files';
import { activeDraft } from '../focus';
import type { Session } from '../session';
import { inform } from '../ui';

export { chooseRelease, previewChangelog, reviewNotes, syncRelease } from '../review/commands';
export { draftChangelog } from '../review/draft-changelog';
export { addReleaseNote } from './add-note';
export { newDescription } from './branch-draft';
export { changeBase, changeRepository } from './change-home';
export { insertReleaseNote, insertSnippet, nextUnanswered } from './edit-draft';
export { fixAll, polish, previewPolish } from './fix';
export { openDraft } from './open-draft';
export { openPullRequest } from './open-pull';
export { showStatus } from './show-status';
export { copyForGitHub, createPullRequest } from './submit';
export { updatePullRequest } from './update-pull';

export const signIn = ({ account }: Session): Promise<void> => account.signIn();

export async function treatAsDraft({ recogniser }: Session): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) throw new Error('Open the text that is to be treated as a description first.');
  await recogniser.treat(document, true);
  if (isTemplatePath(document.uri.path))
    inform("This is the repository's template, so it is highlighted but not checked.");
}

export const stopTreatingAsDraft = ({ recogniser }: Session): Promise<void> =>
  recogniser.treat(activeDraft().document, false);

/** The preview shows the message at the cursor, so a lens in a log takes the cursor to its own `position`. */
export async function showPreview(session: Session, clicked: unknown, position: unknown): Promise<void> {
  const note = window.visibleTextEditors.find(
    ({ document }) => session.notes.has(document) && document.uri.toString() === clicked,
  );
  const editor = note ?? activeDraft(clicked);
  if (Position.is(position)) {
    const { line, character } = position;
    editor.selection = new Selection(line, character, line, character);
  }
  // In a note file, the hover shows the entry.
  await (note ? commands.executeCommand('editor.action.showHover') : session.preview.show(editor));
}
