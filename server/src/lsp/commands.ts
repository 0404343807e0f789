/**
 * The commands that the server runs on a document. Each answers whether it had anything to change.
 */
import { Position, type ExecuteCommandParams, type TextEdit } from 'vscode-languageserver/node';
import { SERVER_COMMANDS } from '../../../common/protocol';
import {
  fetchParents,
  fixAllEdits,
  inheritNotes,
  isDraft,
  POLISH_TITLE,
  type CheckedDraft,
} from '../service';
import type { Documents } from './documents';
import type { Editor } from './editor';
import type { DocumentVersion } from './open-document';
import { toWorkspaceEdit } from './workspace-edit';

interface LabelledEdits {
  /** What the editor calls the change, as in its Undo menu. */
  label: string;
  edits: TextEdit[];
  /** The user sees the edits first, and may turn them down. */
  isPreview?: boolean;
}

/** Asks the editor to make edits. Answers false if there are none, or if it cannot be asked. */
async function sendEdits(
  editor: Editor,
  document: DocumentVersion,
  change: LabelledEdits,
): Promise<boolean> {
  const { label, edits, isPreview } = change;
  if (edits.length === 0 || !editor.capabilities.workspace?.applyEdit) {
    return false;
  }
  const edit = toWorkspaceEdit(editor, document, [{ edits }], isPreview ? label : undefined);
  if (!edit) {
    return false;
  }

  const { applied, failureReason } = await editor.connection.workspace.applyEdit({ label, edit });
  // Turning down a preview is the user's own choice, so it needs no message.
  if (!applied && !isPreview) {
    const reason = failureReason ?? 'the text is read-only, or has changed';
    editor.show(`The editor did not make the change: ${reason}.`);
  }
  return true;
}

/** Copies the notes of the pull requests that a cherry-pick was made from into its description. */
async function bringInParentNotes(
  editor: Editor,
  documents: Documents,
  original: CheckedDraft & DocumentVersion,
): Promise<boolean> {
  const parents = await fetchParents(original);
  if (typeof parents === 'string') {
    editor.show(parents);
    return false;
  }

  // The author may have typed on while GitHub answered.
  const draft = await documents.draft(original.uri);
  if (!draft) {
    return false;
  }

  const { edits, message } = inheritNotes(draft, parents);
  const hasChanged = await sendEdits(editor, draft, {
    label: "Bring in the parents' notes",
    edits,
  });
  if (message !== undefined) {
    editor.show(message);
  }
  return hasChanged;
}

async function executeCommand(
  editor: Editor,
  documents: Documents,
  params: ExecuteCommandParams,
): Promise<boolean> {
  const [uri, position] = (params.arguments ?? []) as unknown[];
  const checked = await documents.checked(String(uri));
  if (!checked) {
    return false;
  }

  switch (params.command) {
    case SERVER_COMMANDS.inheritNotes:
      return isDraft(checked) && bringInParentNotes(editor, documents, checked);
    case SERVER_COMMANDS.fixAll: {
      const edits = fixAllEdits(checked, 'conventions');
      return sendEdits(editor, checked, { label: 'Fix all', edits });
    }
    case SERVER_COMMANDS.polish:
    case SERVER_COMMANDS.previewPolish: {
      const edits = fixAllEdits(checked, 'style', Position.is(position) ? position : undefined);
      const isPreview = params.command === SERVER_COMMANDS.previewPolish;
      return sendEdits(editor, checked, { label: POLISH_TITLE, edits, isPreview });
    }
    default:
      return false;
  }
}

export function provideCommands(editor: Editor, documents: Documents): void {
  editor.connection.onExecuteCommand((params) => executeCommand(editor, documents, params));
}
