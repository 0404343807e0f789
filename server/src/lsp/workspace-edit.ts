/** Turns changes of files into the richest kind of workspace edit that the editor can apply. */
import type { ResourceOperationKind, TextEdit, WorkspaceEdit } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { FileChange } from '../service';
import type { Editor } from './editor';
import type { DocumentVersion } from './open-document';

/** The edits of one file. Its version is null if it is not open. */
interface VersionedChange {
  uri: string;
  version: number | null;
  isNew?: boolean;
  edits: TextEdit[];
}

function canPerform(editor: Editor, operation: ResourceOperationKind): boolean {
  const support = editor.capabilities.workspace?.workspaceEdit;
  return Boolean(support?.documentChanges && support.resourceOperations?.includes(operation));
}

function withVersion(
  editor: Editor,
  document: DocumentVersion,
  change: FileChange,
): VersionedChange {
  const { path, isNew, edits } = change;
  if (path === undefined) {
    return { uri: document.uri, version: document.version, isNew, edits };
  }
  const open = editor.openTexts.get(path);
  if (open) {
    return { uri: open.uri, version: open.version, isNew, edits };
  }
  return { uri: URI.file(path).toString(), version: null, isNew, edits };
}

/** An edit with versions never lands on a text that has changed since. */
function versionedEdit(files: readonly VersionedChange[], previewLabel?: string): WorkspaceEdit {
  const documentChanges: WorkspaceEdit['documentChanges'] = [];
  for (const { uri, version, isNew, edits } of files) {
    if (isNew) {
      documentChanges.push({ kind: 'create', uri });
    }
    const annotated = edits.map((edit) => ({ ...edit, annotationId: 'preview' }));
    documentChanges.push({
      textDocument: { uri, version },
      edits: previewLabel ? annotated : edits,
    });
  }

  if (!previewLabel) {
    return { documentChanges };
  }
  const preview = { label: previewLabel, needsConfirmation: true };
  return { documentChanges, changeAnnotations: { preview } };
}

/**
 * Gives nothing if a file must be created or renamed and the editor cannot do that. With a
 * `previewLabel`, an editor that can do so shows the edit under that label, and asks first.
 */
export function toWorkspaceEdit(
  editor: Editor,
  document: DocumentVersion,
  changes: readonly FileChange[],
  previewLabel?: string,
): WorkspaceEdit | undefined {
  const newPath = changes.find(({ renameTo }) => renameTo !== undefined)?.renameTo;
  if (newPath !== undefined) {
    if (!canPerform(editor, 'rename')) {
      return undefined;
    }
    const newUri = URI.file(newPath).toString();
    return { documentChanges: [{ kind: 'rename', oldUri: document.uri, newUri }] };
  }

  const files = changes.map((change) => withVersion(editor, document, change));
  if (files.some(({ isNew }) => isNew) && !canPerform(editor, 'create')) {
    return undefined;
  }

  const support = editor.capabilities.workspace?.workspaceEdit;
  if (!support?.documentChanges) {
    return { changes: Object.fromEntries(files.map(({ uri, edits }) => [uri, edits])) };
  }
  return versionedEdit(files, support.changeAnnotationSupport ? previewLabel : undefined);
}
