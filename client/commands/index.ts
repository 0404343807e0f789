/**
 * Every command, by its name. Those that only hand on to a part of the session are written here.
 */
import { commands, Selection, window } from 'vscode';
import { Position } from 'vscode-languageserver-protocol';
import { isTemplatePath } from '../../common/draft-files';
import { activeDraft } from '../drafts/focus';
import { inform } from '../editor/ui';
import type { Session } from '../session';

export { chooseRelease, previewChangelog, reviewNotes, syncRelease } from '../review/commands';
export { draftChangelog } from '../review/draft-changelog';
export { addReleaseNote } from '../notes/add-note';
export { newDescription } from '../drafts/branch-draft';
export { changeBase, changeRepository } from '../drafts/change-home';
export { insertReleaseNote, insertSnippet, nextUnanswered } from '../form/commands';
export { fixAll, polish, previewPolish } from '../notes/fix';
export { openDraft } from '../drafts/open-draft';
export { openPullRequest } from '../github/open-pull';
export { showStatus } from '../status/show-status';
export { copyForGitHub, createPullRequest } from '../github/submit';
export { updatePullRequest } from '../github/update-pull';

export const signIn = ({ account }: Session): Promise<void> => account.signIn();

export async function treatAsDraft({ recogniser }: Session): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) {
    throw new Error('Open the text that is to be treated as a description first.');
  }
  await recogniser.treat(document, true);
  if (isTemplatePath(document.uri.path)) {
    inform("This is the repository's template, so it is highlighted but not checked.");
  }
}

export const stopTreatingAsDraft = ({ recogniser }: Session): Promise<void> =>
  recogniser.treat(activeDraft().document, false);

/**
 * The preview shows the message at the cursor, so a lens in a log takes the cursor to its own
 * `position`.
 */
export async function showPreview(
  session: Session,
  clicked: unknown,
  position: unknown,
): Promise<void> {
  const noteEditor = window.visibleTextEditors.find(
    ({ document }) => session.notes.has(document) && document.uri.toString() === clicked,
  );
  const editor = noteEditor ?? activeDraft(clicked);
  if (Position.is(position)) {
    const { line, character } = position;
    editor.selection = new Selection(line, character, line, character);
  }

  // In a note file, the hover shows the changelog's entry.
  if (noteEditor) {
    await commands.executeCommand('editor.action.showHover');
  } else {
    await session.preview.show(editor);
  }
}
