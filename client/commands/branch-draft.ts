/** Finds or starts a branch's own draft, though branches are renamed and their names used again. */
import { dirname } from 'node:path';
import { Uri, workspace, WorkspaceEdit } from 'vscode';
import type { BranchDraft, Home } from '../../common/protocol';
import { ageOf } from '../age';
import type { DraftStore, KeptDraft } from '../draft-store';
import { branchOf, currentHome, pickTemplate, statusOf } from '../project';
import { LANGUAGE } from '../recognise';
import type { Session } from '../session';
import { choose } from '../ui';
import { resumeForm, showForm } from './edit-draft';

/** Through the editor, which then closes the draft's tabs and forgets its text. */
export async function deleteDraft({ path }: KeptDraft): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.deleteFile(Uri.file(dirname(path)), { recursive: true, ignoreIfNotExists: true });
  if (!(await workspace.applyEdit(edit))) throw new Error(`${path} could not be deleted.`);
}

/** The draft may be open, and have unsaved changes. */
async function moveDraft(store: DraftStore, draft: KeptDraft, target: string): Promise<void> {
  const open = workspace.textDocuments.find(({ uri }) => uri.toString() === Uri.file(draft.path).toString());
  // Whatever `isDirty` says, which is the editor's word of a moment ago.
  if (open && !(await open.save())) throw new Error(`Save ${draft.path} first.`);
  await store.copy(draft, target);
  await deleteDraft(draft);
}

/** Whether a draft is that of the checked-out branch, of a deleted branch that had its name, or of another. */
export type Standing = { is: 'own' | 'other' } | { is: 'older'; kept: KeptDraft };

export async function standingOf({ store }: Session, uri: Uri, home: Home, current: BranchDraft): Promise<Standing> {
  const { key, branch, since, formerNames } = current;
  if (home.branch === undefined) return { is: 'own' };
  const kept = (await store.list()).find(({ path }) => Uri.file(path).toString() === uri.toString());
  // The branch may have been renamed since, and another may have its old name by now.
  if (kept && store.ownDraft([kept], formerNames)) return { is: 'own' };
  if (home.branch !== branch || key === undefined) return { is: 'other' };
  return kept && since !== undefined && kept.since < since ? { is: 'older', kept } : { is: 'own' };
}

export async function askAboutOlder(branch: string, { editedAt }: KeptDraft): Promise<'fresh' | 'older' | undefined> {
  const picked = await choose(
    `The draft for ${branch} is older than this branch`,
    'It was for an earlier branch of that name',
    [
      { label: '$(new-file) Start a fresh draft', detail: 'The older one stays under "Open Draft…".', answer: 'fresh' },
      { label: '$(history) Go on with the older draft', detail: `Last edited ${ageOf(editedAt)}.`, answer: 'older' },
    ] as const,
  );
  return picked?.answer;
}

/** Opens the branch's draft, which is started from the template and the commits only if there is none yet. */
export async function openBranchDraft(session: Session, home: Home, wantsFresh = false): Promise<void> {
  const { store, homes } = session;
  const current = await branchOf(session, home);
  const { key, branch, since, formerNames } = current;
  if (key === undefined) {
    // With no branch to keep it for, it is an unsaved buffer, which VS Code itself restores.
    const document = await workspace.openTextDocument({ language: LANGUAGE, content: current.form.text });
    await homes.set(document.uri, home);
    await showForm(session, document, current.form);
    return;
  }
  const name = { key, branch: branch ?? 'detached', since };
  const path = store.pathFor(key, name.branch);
  const { root, templates } = await statusOf(session, home);
  const drafts = await store.list();
  const inPlace = drafts.find((draft) => draft.path === path);
  const makeRoom = async (): Promise<void> => inPlace && moveDraft(store, inPlace, store.asidePath(name, inPlace));

  let kept = store.ownDraft(drafts, [name, ...formerNames]);
  if (!kept && inPlace) {
    const answer = wantsFresh ? 'fresh' : await askAboutOlder(name.branch, inPlace);
    if (answer === undefined) return;
    if (answer === 'older') await store.setHome(path, (kept = inPlace).home, Date.now());
  }
  if (kept) {
    if (kept !== inPlace) {
      await makeRoom();
      await moveDraft(store, { ...kept, since: Date.now() }, path);
    }
    // The branch may be checked out in another worktree by now.
    const folder = kept.home.isFolderChosen ? kept.home.folder : root;
    await homes.set(Uri.file(path), { ...kept.home, branch, folder });
    const document = await workspace.openTextDocument(Uri.file(path));
    await resumeForm(session, document);
  } else {
    const template = templates.length > 1 ? await pickTemplate(templates) : undefined;
    if (templates.length > 1 && template === undefined) return;
    const { form } = template === undefined ? current : await branchOf(session, { ...home, template });
    await makeRoom();
    await store.create(path, form.text, { folder: root, template, branch });
    await showForm(session, await workspace.openTextDocument(Uri.file(path)), form);
  }
}

export async function newDescription(session: Session): Promise<void> {
  const home = await currentHome(session);
  if (home) await openBranchDraft(session, home);
}
