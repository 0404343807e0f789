import { basename } from 'node:path';
import { ThemeIcon, Uri, window, type QuickPickItem } from 'vscode';
import { singleLine } from '../../common/markdown-text';
import { ageOf } from '../age';
import type { KeptDraft } from '../draft-store';
import { statusOf } from '../project';
import type { Session } from '../session';
import { inform } from '../ui';
import { deleteDraft } from './branch-draft';

interface Row extends QuickPickItem {
  draft: KeptDraft;
}

interface Picked {
  /** Absent if the user has yet to say which to delete. */
  row?: Row;
  toDelete: boolean;
}

const DELETE = { iconPath: new ThemeIcon('trash'), tooltip: 'Delete Draft' };
const DELETE_ROW = { label: 'Delete a draft…', iconPath: DELETE.iconPath };

async function rowsOf(session: Session): Promise<Row[]> {
  const repositories = new Map<string, Promise<string>>();
  const repositoryIn = (folder: string): Promise<string> => {
    const name =
      repositories.get(folder) ?? statusOf(session, { folder }).then((it) => it.repository ?? basename(folder));
    repositories.set(folder, name);
    return name;
  };
  const rows = (await session.store.list()).map(async (draft): Promise<Row> => {
    const { folder, pull, branch, repository = pull?.repository } = draft.home;
    const where = repository ?? (folder === undefined ? 'unknown repository' : await repositoryIn(folder));
    return {
      label: pull ? singleLine(`#${pull.number} ${pull.title}`) : (branch ?? basename(draft.path, '.pr.md')),
      iconPath: new ThemeIcon(pull ? 'git-pull-request' : 'git-branch'),
      description: `${where} · edited ${ageOf(draft.editedAt)}`,
      buttons: [DELETE],
      draft,
    };
  });
  return Promise.all(rows);
}

/** The buttons are hard to reach by keyboard, so the last row leads to deleting too. */
function pick(rows: Row[]): Promise<Picked | undefined> {
  const list = window.createQuickPick<Row | typeof DELETE_ROW>();
  list.items = [...rows, DELETE_ROW];
  list.placeholder = 'Which kept draft?';
  list.matchOnDescription = true;
  return new Promise<Picked | undefined>((resolve) => {
    const settle = (row: Row | typeof DELETE_ROW, toDelete: boolean): void =>
      resolve('draft' in row ? { row, toDelete } : { toDelete: true });
    list.onDidAccept(() => {
      const [row] = list.selectedItems;
      if (row) settle(row, false);
    });
    list.onDidTriggerItemButton(({ item }) => settle(item, true));
    list.onDidHide(() => resolve(undefined));
    list.show();
  }).finally(() => list.dispose());
}

async function deleteIfConfirmed({ label, description, draft }: Row): Promise<void> {
  const detail = `${description ?? ''}\nNothing on GitHub or in the repository changes.`;
  if (await window.showWarningMessage(`Delete the draft for ${label}?`, { modal: true, detail }, 'Delete'))
    await deleteDraft(draft);
}

/** Lists the kept drafts of every repository. After a deletion the list comes back. */
export async function openDraft(session: Session): Promise<void> {
  const rows = await rowsOf(session);
  if (rows.length === 0) {
    inform('No draft is kept. "New PR Description" starts one.');
    return;
  }
  const picked = await pick(rows);
  if (!picked) return;
  if (picked.toDelete) {
    const plainRows = rows.map((row) => ({ ...row, buttons: [] }));
    const row =
      picked.row ??
      (await window.showQuickPick(plainRows, { placeHolder: 'Delete which draft?', matchOnDescription: true }));
    if (!row) return;
    await deleteIfConfirmed(row);
    await openDraft(session);
  } else if (picked.row) {
    await window.showTextDocument(Uri.file(picked.row.draft.path), { preview: false });
  }
}
