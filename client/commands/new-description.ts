import { Uri, window, workspace } from 'vscode';
import type { BranchDraft, Home } from '../../common/protocol';
import { asidePath, ownDraft } from '../branch-drafts';
import { LANGUAGE } from '../recognise';
import type { Session } from '../session';
import { resumeForm, showForm } from './edit-draft';
import { moveDraft } from './kept-drafts';
import { askAboutOlder } from './own-branch';
import { branchOf, currentHome, pickTemplate, statusOf } from './project';

/** The template, filled in from the commits. Nothing if there are several templates and the user picks none. */
async function freshText(
  session: Session,
  home: Home,
  templates: string[],
  current: BranchDraft,
): Promise<(BranchDraft & { template?: string }) | undefined> {
  if (templates.length < 2) return current;
  const template = await pickTemplate(templates);
  if (template === undefined) return undefined;
  return { ...(await branchOf(session, { ...home, template })), template };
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
  const makeRoom = async (): Promise<void> => inPlace && moveDraft(store, inPlace, asidePath(store, name, inPlace));

  let kept = ownDraft(store, drafts, [name, ...formerNames]);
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
    await homes.set(Uri.file(path), {
      ...kept.home,
      branch,
      folder: kept.home.isFolderChosen ? kept.home.folder : root,
    });
    const document = await workspace.openTextDocument(Uri.file(path));
    await (session.forms.has(document)
      ? window.showTextDocument(document, { preview: false })
      : resumeForm(session, document));
  } else {
    const fresh = await freshText(session, home, templates, current);
    if (!fresh) return;
    await makeRoom();
    await store.create(path, fresh.form.text, { folder: root, template: fresh.template, branch });
    await showForm(session, await workspace.openTextDocument(Uri.file(path)), fresh.form);
  }
}

export async function newDescription(session: Session): Promise<void> {
  const home = await currentHome(session);
  if (home) await openBranchDraft(session, home);
}
