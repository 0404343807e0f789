/** Finds the repository that a command is about, and asks the server about it. */
import { basename, dirname } from 'node:path';
import { window, workspace, type Uri } from 'vscode';
import {
  BranchRequest,
  StatusRequest,
  type Binding,
  type BranchDraft,
  type ProjectStatus,
} from '../../common/protocol';
import type { Session } from '../session';
import { findDraft, openFolders } from '../ui';

export const bindingTo = (folder: string | undefined): Binding => ({ folder, trusted: workspace.isTrusted });

export async function statusOf(session: Session, binding: Binding, uri?: Uri): Promise<ProjectStatus> {
  return (await session.server()).sendRequest(StatusRequest, { binding, uri: uri?.toString() });
}

export async function branchOf(session: Session, binding: Binding, uri?: Uri): Promise<BranchDraft> {
  return (await session.server()).sendRequest(BranchRequest, { binding, uri: uri?.toString() });
}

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
