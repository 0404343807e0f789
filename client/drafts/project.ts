/** Finds the repository that a command or a draft is about, and asks the server about it. */
import { basename, dirname } from 'node:path';
import { window, workspace, type TextDocument, type Uri } from 'vscode';
import { LARGEST_DRAFT } from '../../common/draft-files';
import {
  BranchRequest,
  RecogniseRequest,
  StatusRequest,
  TemplateFitRequest,
  type BranchDraft,
  type Home,
  type HomeAndTrust,
  type ProjectStatus,
} from '../../common/protocol';
import { openFolders } from '../editor/ui';
import type { Session } from '../session';
import { findDraft } from './focus';

/** The parameters that every request about a project starts with. */
function about(home: Home, uri?: Uri): HomeAndTrust & { uri?: string } {
  return { home, trusted: workspace.isTrusted, uri: uri?.toString() };
}

export function statusOf(session: Session, home: Home, uri?: Uri): Promise<ProjectStatus> {
  return session.server.ask(StatusRequest, about(home, uri));
}

export function branchOf(session: Session, home: Home, uri?: Uri): Promise<BranchDraft> {
  return session.server.ask(BranchRequest, about(home, uri));
}

/** A home for each of the window's folders. */
export function workspaceHomes(): Home[] {
  return openFolders().map((folder) => ({ folder }));
}

/** The repository that the user is working in. Undefined if they were asked and did not say. */
export async function currentHome(session: Session): Promise<Home | undefined> {
  const draft = findDraft()?.document.uri;
  const file = window.activeTextEditor?.document.uri;
  if (draft) {
    const { folder } = await session.homes.of(draft);
    if (folder !== undefined) {
      return { folder };
    }
  }

  // The file may lie in a submodule, so its own folder is taken and not the workspace's.
  if (file?.scheme === 'file' && workspace.getWorkspaceFolder(file)) {
    return { folder: dirname(file.fsPath) };
  }

  const folders = openFolders();
  if (folders.length < 2) {
    return { folder: folders[0] };
  }
  const items = folders.map((folder) => ({ label: basename(folder), description: folder }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Which repository?' });
  return picked && { folder: picked.description };
}

export const pickTemplate = (templates: string[]): Thenable<string | undefined> =>
  window.showQuickPick(templates, {
    placeHolder: 'This repository has several templates. Which one applies?',
  });

/** Finds the home whose template a text fits best. Among equals it is the first. */
async function homeByTemplate(
  session: Session,
  homes: readonly Home[],
  text: string,
): Promise<Home | undefined> {
  let bestHome: Home | undefined;
  let bestFit = 0;
  for (const home of homes) {
    const found = await session.server.ask(TemplateFitRequest, { ...about(home), text });
    if (found && found.fit > bestFit) {
      bestHome = { ...home, template: found.template };
      bestFit = found.fit;
    }
  }
  return bestHome;
}

function isChosenByUser(home: Home): boolean {
  return (
    home.isFolderChosen === true || home.repository !== undefined || home.template !== undefined
  );
}

/**
 * Tells whether a buffer that gh opened is a pull request's description. Unless the user has said
 * where the buffer belongs, the folder that it fits best becomes its home.
 */
export async function isGhDescription(session: Session, document: TextDocument): Promise<boolean> {
  const text = document.getText();
  if (text.length > LARGEST_DRAFT) {
    return false;
  }

  const assumed = await session.homes.of(document.uri);
  const candidates = [assumed, ...workspaceHomes()];
  if (!isChosenByUser(assumed)) {
    const bestFitting = await homeByTemplate(session, candidates, text);
    if (bestFitting) {
      candidates.unshift(bestFitting);
    }
  }

  for (const home of candidates) {
    const isDescription = await session.server.ask(RecogniseRequest, { ...about(home), text });
    if (isDescription) {
      if (home !== assumed) {
        await session.homes.set(document.uri, home);
      }
      return true;
    }
  }
  return false;
}
