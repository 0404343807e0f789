/** Finds or starts a branch's own draft, though branches are renamed and their names used again. */
import { dirname } from 'node:path';
import { Uri, workspace, WorkspaceEdit } from 'vscode';
import type { BranchDraft, BranchName, Home, ProjectStatus } from '../../common/protocol';
import { choose } from '../editor/ui';
import { resumeForm, showForm } from '../form/commands';
import type { Session } from '../session';
import { ageOf } from './age';
import { branchOf, currentHome, pickTemplate, statusOf } from './project';
import { LANGUAGE } from './recognise';
import type { DraftStore, KeptDraft } from './store';

/** Deletes a draft through the editor, which then closes its tabs and forgets its text. */
export async function deleteDraft({ path }: KeptDraft): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.deleteFile(Uri.file(dirname(path)), { recursive: true, ignoreIfNotExists: true });
  const isDeleted = await workspace.applyEdit(edit);
  if (!isDeleted) {
    throw new Error(`${path} could not be deleted.`);
  }
}

const isAt = (draft: KeptDraft, uri: Uri): boolean =>
  Uri.file(draft.path).toString() === uri.toString();

async function moveDraft(store: DraftStore, draft: KeptDraft, target: string): Promise<void> {
  // An open draft is saved even if it seems clean, since `isDirty` can lag behind the editor.
  const document = workspace.textDocuments.find(({ uri }) => isAt(draft, uri));
  if (document && !(await document.save())) {
    throw new Error(`Save ${draft.path} first.`);
  }

  await store.copy(draft, target);
  await deleteDraft(draft);
}

/**
 * Which branch a draft was written for: the one that is checked out (`own`), a deleted one that had
 * the same name (`older`), or any other.
 */
export type DraftOwner = { is: 'own' | 'other' } | { is: 'older'; kept: KeptDraft };

export async function ownerOfDraft(
  { store }: Session,
  uri: Uri,
  home: Home,
  current: BranchDraft,
): Promise<DraftOwner> {
  if (home.branch === undefined) {
    return { is: 'own' };
  }
  const drafts = await store.list();
  const kept = drafts.find((draft) => isAt(draft, uri));

  // The branch may have been renamed since, and another may have its old name by now.
  if (kept && store.ownDraft([kept], current.formerNames)) {
    return { is: 'own' };
  }
  if (home.branch !== current.branch || current.key === undefined) {
    return { is: 'other' };
  }
  if (kept && current.since !== undefined && kept.since < current.since) {
    return { is: 'older', kept };
  }
  return { is: 'own' };
}

export async function askAboutOlder(
  branch: string,
  older: KeptDraft,
): Promise<'fresh' | 'older' | undefined> {
  const items = [
    {
      label: '$(new-file) Start a fresh draft',
      detail: 'The older one stays under "Open Draft…".',
      answer: 'fresh',
    },
    {
      label: '$(history) Go on with the older draft',
      detail: `Last edited ${ageOf(older.editedAt)}.`,
      answer: 'older',
    },
  ] as const;
  const title = `The draft for ${branch} is older than this branch`;
  const picked = await choose(title, 'It was for an earlier branch of that name', items);
  return picked?.answer;
}

/** The place in the store that belongs to the checked-out branch's name. */
interface DraftSlot {
  name: BranchName;
  path: string;
  /** The draft that is there now. It may be that of an earlier branch with this name. */
  occupant?: KeptDraft;
  current: BranchDraft;
  status: ProjectStatus;
}

async function moveOccupantAside(store: DraftStore, { name, occupant }: DraftSlot): Promise<void> {
  if (occupant) {
    await moveDraft(store, occupant, store.asidePath(name, occupant));
  }
}

/** With no branch to keep a draft for, it is an unsaved buffer, which VS Code itself restores. */
async function startUnsavedDraft(
  session: Session,
  home: Home,
  { form }: BranchDraft,
): Promise<void> {
  const document = await workspace.openTextDocument({ language: LANGUAGE, content: form.text });
  await session.homes.set(document.uri, home);
  await showForm(session, document, form);
}

async function startKeptDraft(session: Session, home: Home, slot: DraftSlot): Promise<void> {
  const { root, templates } = slot.status;
  let { form } = slot.current;
  let template: string | undefined;
  if (templates.length > 1) {
    template = await pickTemplate(templates);
    if (template === undefined) {
      return;
    }
    const withTemplate = await branchOf(session, { ...home, template });
    form = withTemplate.form;
  }

  await moveOccupantAside(session.store, slot);
  await session.store.create(slot.path, form.text, {
    folder: root,
    template,
    branch: slot.current.branch,
  });
  const document = await workspace.openTextDocument(Uri.file(slot.path));
  await showForm(session, document, form);
}

/**
 * Opens a kept draft. One that was started under a former name of the branch moves to the new name.
 */
async function resumeKeptDraft(session: Session, draft: KeptDraft, slot: DraftSlot): Promise<void> {
  if (draft !== slot.occupant) {
    await moveOccupantAside(session.store, slot);
    await moveDraft(session.store, { ...draft, since: Date.now() }, slot.path);
  }

  // The branch may be checked out in another worktree by now.
  const folder = draft.home.isFolderChosen ? draft.home.folder : slot.status.root;
  const uri = Uri.file(slot.path);
  await session.homes.set(uri, { ...draft.home, branch: slot.current.branch, folder });
  await resumeForm(session, await workspace.openTextDocument(uri));
}

/**
 * Opens the branch's draft, which is started from the template and the commits only if there is
 * none yet. With `wantsFresh`, the draft of an earlier branch of that name is put aside without
 * asking.
 */
export async function openBranchDraft(
  session: Session,
  home: Home,
  wantsFresh = false,
): Promise<void> {
  const { store } = session;
  const current = await branchOf(session, home);
  if (current.key === undefined) {
    return startUnsavedDraft(session, home, current);
  }

  const name = { key: current.key, branch: current.branch ?? 'detached', since: current.since };
  const path = store.pathFor(name.key, name.branch);
  const status = await statusOf(session, home);
  const drafts = await store.list();
  const occupant = drafts.find((draft) => draft.path === path);
  const slot = { name, path, occupant, current, status };

  const own = store.ownDraft(drafts, [name, ...current.formerNames]);
  if (own) {
    return resumeKeptDraft(session, own, slot);
  }
  if (!occupant || wantsFresh) {
    return startKeptDraft(session, home, slot);
  }

  const answer = await askAboutOlder(name.branch, occupant);
  if (answer === 'fresh') {
    await startKeptDraft(session, home, slot);
  } else if (answer === 'older') {
    // A new start time makes the draft this branch's own.
    await store.setHome(path, occupant.home, Date.now());
    await resumeKeptDraft(session, occupant, slot);
  }
}

export async function newDescription(session: Session): Promise<void> {
  const home = await currentHome(session);
  if (home) {
    await openBranchDraft(session, home);
  }
}
