import { join } from 'node:path';
import type { WorkspaceEdit } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { releaseFolderOf } from '../../../common/release-files';
import type { Description } from '../analysis/analysis';
import type { FileChange } from '../release/release';
import { fixDescriptions } from '../rules/descriptions';
import type { FixScope } from '../rules/fix-all';
import { difference, type Edit } from '../text/edits';
import { rangeOf, splitLines } from '../text/lines';
import type { Editor } from './editor';
import type { CheckedVersion, JudgedVersion, OpenDocument } from './open-document';

/** Versioned where the editor allows it, so that an edit never lands on a text that has changed since. */
export function toWorkspaceEdit(
  editor: Editor,
  { uri, version, lines }: Pick<CheckedVersion, 'uri' | 'lines'> & { version: number | null },
  edits: readonly Edit[],
  confirmAs?: string,
): WorkspaceEdit {
  const textEdits = edits.map((edit) => ({ range: rangeOf(lines, edit), newText: edit.text }));
  const support = editor.capabilities.workspace?.workspaceEdit;
  if (!support?.documentChanges) return { changes: { [uri]: textEdits } };
  const textDocument = { uri, version };
  if (confirmAs === undefined || !support.changeAnnotationSupport)
    return { documentChanges: [{ textDocument, edits: textEdits }] };
  return {
    documentChanges: [{ textDocument, edits: textEdits.map((edit) => ({ ...edit, annotationId: 'preview' })) }],
    changeAnnotations: { preview: { label: confirmAs, needsConfirmation: true } },
  };
}

/** The one edit that gives a new text, or none if nothing changes. */
export const editsToReach = (checked: CheckedVersion, text: string): Edit[] =>
  text === checked.text ? [] : [difference(checked.text, text)];

/** For a document of another kind than a draft. */
export async function fixOtherEdits(
  { service }: Editor,
  { path, kind }: OpenDocument,
  checked: CheckedVersion,
  scope: FixScope,
): Promise<Edit[]> {
  return kind ? editsToReach(checked, await service.fix({ path, text: checked.text }, kind, scope)) : [];
}

/** A fix's change to another file of the release. Nothing if that must be created, and the editor cannot. */
export function editElsewhere(
  editor: Editor,
  { path }: OpenDocument,
  { name, before, edits }: FileChange,
): WorkspaceEdit | undefined {
  const other = join(releaseFolderOf(path) ?? '', name);
  const open = editor.openTexts.get(other);
  const uri = open?.uri ?? URI.file(other).toString();
  const edit = toWorkspaceEdit(editor, { uri, version: open?.version ?? null, lines: splitLines(before ?? '') }, edits);
  if (before !== undefined) return edit;
  const canCreate = editor.capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create');
  return canCreate && edit.documentChanges
    ? { documentChanges: [{ kind: 'create', uri }, ...edit.documentChanges] }
    : undefined;
}

/** `only` limits them to one message of a log. */
export function fixAllEdits(editor: Editor, judged: JudgedVersion, scope: FixScope, only?: Description): Edit[] {
  const analysis = only ? { ...judged.analysis, descriptions: [only] } : judged.analysis;
  return editsToReach(judged, fixDescriptions(analysis, scope, editor.service.checkOptions));
}
