import { basename, dirname } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { StatusRequest, type Binding, type ProjectStatus } from '../../common/protocol';
import type { Session } from '../session';
import { findDraft, openFolders } from '../ui';

export const bindingTo = (folder: string | undefined): Binding => ({ folder, trusted: workspace.isTrusted });

/** Settings are those of `folder`, or of the draft at `uri`. */
export async function statusOf(session: Session, binding: Binding, uri?: Uri): Promise<ProjectStatus> {
  return (await session.server()).sendRequest(StatusRequest, { binding, uri: scopeOf(binding, uri) });
}

export const scopeOf = ({ folder }: Binding, uri?: Uri): string | undefined =>
  (uri ?? (folder === undefined ? undefined : Uri.file(folder)))?.toString();

/** The repository that the user is working in. Undefined if they were asked and did not say. */
export async function currentBinding(session: Session): Promise<Binding | undefined> {
  const draft = findDraft()?.document.uri;
  const file = window.activeTextEditor?.document.uri;
  const ofDraft = draft && (await session.bindings.of(draft)).folder;
  if (ofDraft !== undefined) return bindingTo(ofDraft);
  // The file's own folder, since it may lie in a submodule.
  if (file?.scheme === 'file' && workspace.getWorkspaceFolder(file)) return bindingTo(dirname(file.fsPath));
  const folders = openFolders();
  if (folders.length < 2) return bindingTo(folders[0]);
  const items = folders.map((folder) => ({ label: basename(folder), description: folder }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Which repository?' });
  return picked && bindingTo(picked.description);
}

export const pickTemplate = (templates: string[]): Thenable<string | undefined> =>
  window.showQuickPick(templates, { placeHolder: 'This repository has several templates. Which one applies?' });
