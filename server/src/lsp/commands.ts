import { Position, type TextEdit, type WorkspaceEdit } from 'vscode-languageserver/node';
import { SERVER_COMMANDS } from '../../../common/protocol';
import {
  fetchParents,
  fixAllEdits,
  inheritNotes,
  isDraft,
  POLISH_TITLE,
  type CheckedDraft,
} from '../service';
import { toWorkspaceEdit } from './capabilities';
import type { Documents } from './documents';
import type { Editor } from './editor';
import type { Version } from './open-document';

/** Each command answers whether it had anything to change. */
export function provideCommands(editor: Editor, documents: Documents): void {
  async function send(
    edit: WorkspaceEdit | undefined,
    label?: string,
    isPreview = false,
  ): Promise<boolean> {
    if (!edit || !editor.capabilities.workspace?.applyEdit) {
      return false;
    }
    const { applied, failureReason } = await editor.connection.workspace.applyEdit({ label, edit });
    // Turning down a preview is the user's own choice.
    if (!applied && !isPreview) {
      editor.show(
        `The editor did not make the change: ${failureReason ?? 'the text is read-only, or has changed'}.`,
      );
    }
    return true;
  }

  const apply = async (
    document: Version,
    edits: TextEdit[],
    label: string,
    preview = false,
  ): Promise<boolean> =>
    edits.length > 0 &&
    send(
      toWorkspaceEdit(editor, document, [{ edits }], preview ? label : undefined),
      label,
      preview,
    );

  async function inherit(asked: CheckedDraft & Version): Promise<boolean> {
    const parents = await fetchParents(asked);
    if (typeof parents === 'string') {
      editor.show(parents);
    }
    // The author may have typed on while GitHub answered.
    const draft = await documents.draft(asked.uri);
    if (typeof parents === 'string' || !draft) {
      return false;
    }
    const { edits, message } = inheritNotes(draft, parents);
    const changed = await apply(draft, edits, "Bring in the parents' notes");
    if (message !== undefined) {
      editor.show(message);
    }
    return changed;
  }

  editor.connection.onExecuteCommand(async ({ command, arguments: args = [] }) => {
    const [uri, place] = args as unknown[];
    const checked = await documents.checked(String(uri));
    if (!checked) {
      return false;
    }
    switch (command) {
      case SERVER_COMMANDS.inheritNotes:
        return isDraft(checked) && inherit(checked);
      case SERVER_COMMANDS.fixAll:
        return apply(checked, fixAllEdits(checked, 'conventions'), 'Fix all');
      case SERVER_COMMANDS.polish:
      case SERVER_COMMANDS.previewPolish: {
        const edits = fixAllEdits(checked, 'style', Position.is(place) ? place : undefined);
        return apply(checked, edits, POLISH_TITLE, command === SERVER_COMMANDS.previewPolish);
      }
      default:
        return false;
    }
  });
}
