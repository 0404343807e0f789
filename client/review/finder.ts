/**
 * Runs in every window, so it only looks for releases. The view's code is loaded once there is one.
 */
import { dirname } from 'node:path';
import { Disposable, languages, workspace, type TextDocument } from 'vscode';
import { MARKER_START } from '../../common/changelog-files';
import { DRAFT_JSON, isReleaseFile } from '../../common/release-files';
import { RELEASE_DOCUMENTS } from '../drafts/recognise';

/** Whether a document is one of krel's files, or a changelog that has Relnote's comment. */
export function isReleaseDocument(document: TextDocument): boolean {
  if (languages.match(RELEASE_DOCUMENTS, document) === 0) {
    return false;
  }
  const text = document.getText();
  return isReleaseFile(document.uri.path, text) || text.includes(MARKER_START);
}

/** The folders that hold a draft JSON, the highest version first. */
export async function findReleases(): Promise<string[]> {
  const files = await workspace.findFiles(`**/${DRAFT_JSON}`, '**/node_modules/**');
  return files
    .filter(({ scheme }) => scheme === 'file')
    .map(({ fsPath }) => dirname(fsPath))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
}

/**
 * Calls back with the releases at once and after each change, but not until the workspace has had
 * one.
 */
export function watchReleases(onChange: (folders: string[]) => void): Disposable {
  let hasHadOne = false;
  const search = async (): Promise<void> => {
    const folders = await findReleases();
    hasHadOne ||= folders.length > 0;
    if (hasHadOne) {
      onChange(folders);
    }
  };

  const ignoresEdits = true;
  const watcher = workspace.createFileSystemWatcher(`**/${DRAFT_JSON}`, false, ignoresEdits);
  void search();
  return Disposable.from(
    watcher,
    watcher.onDidCreate(search),
    watcher.onDidDelete(search),
    workspace.onDidChangeWorkspaceFolders(search),
  );
}
