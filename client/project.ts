/** Finds the repository that a command or a draft is about, and asks the server about it. */
import { basename, dirname } from 'node:path';
import { window, workspace, type TextDocument, type Uri } from 'vscode';
import { LARGEST_DRAFT } from '../common/draft-files';
import {
  BranchRequest,
  RecogniseRequest,
  StatusRequest,
  TemplateFitRequest,
  type BranchDraft,
  type Home,
  type HomeAndTrust,
  type ProjectStatus,
} from '../common/protocol';
import { findDraft } from './focus';
import type { Session } from './session';
import { openFolders } from './ui';

const about = (home: Home, uri?: Uri): HomeAndTrust & { uri?: string } => ({
  home,
  trusted: workspace.isTrusted,
  uri: uri?.toString(),
});

export function statusOf(session: Session, home: Home, uri?: Uri): Promise<ProjectStatus> {
  return session.server.ask(StatusRequest, about(home, uri));
}

export function branchOf(session: Session, home: Home, uri?: Uri): Promise<BranchDraft> {
  return session.server.ask(BranchRequest, about(home, uri));
}

/** The repository that the user is working in. Undefined if they were asked and did not say. */
export async function currentHome(session: Session): Promise<Home | undefined> {
  const draft = findDraft()?.document.uri;
  const file = window.activeTextEditor?.document.uri;
  const ofDraft = draft && (await session.homes.of(draft)).folder;
  if (ofDraft !== undefined) return { folder: ofDraft };
  // The file's own folder, since it may lie in a submodule.
  if (file?.scheme === 'file' && workspace.getWorkspaceFolder(file)) return { folder: dirname(file.fsPath) };
  const folders = openFolders();
  if (folders.length < 2) return { folder: folders[0] };
  const items = folders.map((folder) => ({ label: basename(folder), description: folder }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Which repository?' });
  return picked && { folder: picked.description };
}

export const pickTemplate = (templates: string[]): Thenable<string | undefined> =>
  window.showQuickPick(templates, { placeHolder: 'This repository has several templates. Which one applies?' });

/** Of some homes, the one with the template that a text has most of. Among equals it is the first. */
async function homeByTemplate(session: Session, homes: readonly Home[], text: string): Promise<Home | undefined> {
  let best: { home: Home; fit: number } | undefined;
  for (const home of homes) {
    const found = await session.server.ask(TemplateFitRequest, { ...about(home), text });
    if (found && found.fit > (best?.fit ?? 0)) best = { home: { ...home, template: found.template }, fit: found.fit };
  }
  return best?.home;
}

/** Unless the user has said where the buffer belongs, the folder that it fits best becomes its home. */
export async function isGhDescription(session: Session, document: TextDocument): Promise<boolean> {
  const text = document.getText();
  if (text.length > LARGEST_DRAFT) return false;
  const assumed = await session.homes.of(document.uri);
  const isChosen =
    assumed.isFolderChosen === true || assumed.repository !== undefined || assumed.template !== undefined;
  const homes = [assumed, ...openFolders().map((folder) => ({ folder }))];
  const fitting = isChosen ? undefined : await homeByTemplate(session, homes, text);
  for (const home of fitting ? [fitting, ...homes] : homes) {
    if (!(await session.server.ask(RecogniseRequest, { ...about(home), text }))) continue;
    if (home !== assumed) await session.homes.set(document.uri, home);
    return true;
  }
  return false;
}
