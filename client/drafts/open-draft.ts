import { basename } from 'node:path';
import { ThemeIcon, Uri, window, type QuickPickItem } from 'vscode';
import { singleLine } from '../../common/markdown-text';
import type { Home } from '../../common/protocol';
import { inform } from '../editor/ui';
import type { Session } from '../session';
import { ageOf } from './age';
import { deleteDraft } from './branch-draft';
import { statusOf } from './project';
import type { KeptDraft } from './store';

interface DraftItem extends QuickPickItem {
  draft: KeptDraft;
}

/** What the user did in the list. A deletion has no item if they have yet to say which draft. */
type ListChoice = { action: 'open'; item: DraftItem } | { action: 'delete'; item?: DraftItem };

/** The repository of each folder, so that the server is asked once however many drafts it has. */
type RepositoriesByFolder = Map<string, Promise<string>>;

const DELETE_BUTTON = { iconPath: new ThemeIcon('trash'), tooltip: 'Delete Draft' };
const DELETE_ITEM = { label: 'Delete a draft…', iconPath: DELETE_BUTTON.iconPath };

async function repositoryIn(session: Session, folder: string): Promise<string> {
  const { repository } = await statusOf(session, { folder });
  return repository ?? basename(folder);
}

async function repositoryOf(
  session: Session,
  home: Home,
  known: RepositoriesByFolder,
): Promise<string> {
  const named = home.repository ?? home.pull?.repository;
  if (named !== undefined) {
    return named;
  }
  if (home.folder === undefined) {
    return 'unknown repository';
  }

  const repository = known.get(home.folder) ?? repositoryIn(session, home.folder);
  known.set(home.folder, repository);
  return repository;
}

function labelOf({ home, path }: KeptDraft): string {
  if (home.pull) {
    return singleLine(`#${home.pull.number} ${home.pull.title}`);
  }
  return home.branch ?? basename(path, '.pr.md');
}

async function listDrafts(session: Session): Promise<DraftItem[]> {
  const drafts = await session.store.list();
  const repositories: RepositoriesByFolder = new Map();
  const items = drafts.map(async (draft): Promise<DraftItem> => {
    const repository = await repositoryOf(session, draft.home, repositories);
    return {
      label: labelOf(draft),
      iconPath: new ThemeIcon(draft.home.pull ? 'git-pull-request' : 'git-branch'),
      description: `${repository} · edited ${ageOf(draft.editedAt)}`,
      draft,
    };
  });
  return Promise.all(items);
}

/**
 * Each row has a button that deletes it. Those are hard to reach by keyboard, so the last row
 * deletes too.
 */
async function pickDraft(items: DraftItem[]): Promise<ListChoice | undefined> {
  const list = window.createQuickPick<DraftItem | typeof DELETE_ITEM>();
  const withButtons = items.map((item) => ({ ...item, buttons: [DELETE_BUTTON] }));
  list.items = [...withButtons, DELETE_ITEM];
  list.placeholder = 'Which kept draft?';
  list.matchOnDescription = true;

  const choice = await new Promise<ListChoice | undefined>((resolve) => {
    list.onDidAccept(() => {
      const [item] = list.selectedItems;
      if (!item) {
        return;
      }
      if ('draft' in item) {
        resolve({ action: 'open', item });
      } else {
        resolve({ action: 'delete' });
      }
    });
    list.onDidTriggerItemButton(({ item }) =>
      resolve({ action: 'delete', item: item as DraftItem }),
    );
    list.onDidHide(() => resolve(undefined));
    list.show();
  });
  list.dispose();
  return choice;
}

async function deleteIfConfirmed({ label, description = '', draft }: DraftItem): Promise<void> {
  const question = `Delete the draft for ${label}?`;
  const detail = `${description}\nNothing on GitHub or in the repository changes.`;
  const isConfirmed = await window.showWarningMessage(question, { modal: true, detail }, 'Delete');
  if (isConfirmed) {
    await deleteDraft(draft);
  }
}

/** Lists the kept drafts of every repository. After a deletion the list comes back. */
export async function openDraft(session: Session): Promise<void> {
  const items = await listDrafts(session);
  if (items.length === 0) {
    inform('No draft is kept. "New PR Description" starts one.');
    return;
  }

  const choice = await pickDraft(items);
  if (!choice) {
    return;
  }
  if (choice.action === 'open') {
    await window.showTextDocument(Uri.file(choice.item.draft.path), { preview: false });
    return;
  }

  const options = { placeHolder: 'Delete which draft?', matchOnDescription: true };
  const item = choice.item ?? (await window.showQuickPick(items, options));
  if (!item) {
    return;
  }
  await deleteIfConfirmed(item);
  await openDraft(session);
}
