import { basename } from 'node:path';
import { window } from 'vscode';
import { isRepository } from '../../common/github/addresses';
import type { Home } from '../../common/protocol';
import { activeDraft } from '../focus';
import type { Session } from '../session';
import { openFolders } from '../ui';
import { statusOf } from './project';

const inFolder = (folder: string): Home => ({ folder, isFolderChosen: true });

async function browse(): Promise<Home | undefined> {
  const options = { canSelectFiles: false, canSelectFolders: true, openLabel: 'Use This Repository' };
  const [picked] = (await window.showOpenDialog(options)) ?? [];
  return picked && inFolder(picked.fsPath);
}

/** `kept` is what the draft keeps of its old home. */
async function askName(kept: Home): Promise<Home | undefined> {
  const repository = await window.showInputBox({
    prompt: 'The repository that the pull request goes to',
    placeHolder: 'owner/name',
    validateInput: (text) => (isRepository(text.trim()) ? undefined : 'Write it as owner/name.'),
  });
  return repository === undefined ? undefined : { ...kept, repository: repository.trim() };
}

export async function changeRepository(session: Session): Promise<void> {
  const { uri } = activeDraft().document;
  const home = await session.homes.of(uri);
  const { pull, branch, base, template } = home;
  if (pull)
    throw new Error(`This is the description of ${pull.repository}#${pull.number}, so its repository is settled.`);
  const folders = openFolders().map(async (folder) => ({
    label: `$(repo) ${(await statusOf(session, { folder })).repository ?? basename(folder)}`,
    description: folder,
    home: () => Promise.resolve(inFolder(folder)),
  }));
  const items = [
    ...(await Promise.all(folders)),
    { label: '$(folder-opened) Another folder…', home: browse },
    { label: '$(edit) A repository by name…', home: () => askName(session.homes.isAssumed(uri) ? {} : home) },
  ];
  const item = await window.showQuickPick(items, { placeHolder: 'Which repository does this draft belong to?' });
  const picked = await item?.home();
  if (picked) await session.homes.set(uri, { branch, base, template, ...picked });
}
