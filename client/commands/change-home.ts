/** Changes the repository or the base branch that a draft is meant for. */
import { basename } from 'node:path';
import { window, type TextDocument } from 'vscode';
import { isRepository } from '../../common/github/addresses';
import type { Home } from '../../common/protocol';
import { editDocument } from '../documents';
import { activeDraft } from '../focus';
import { branchOf, statusOf } from '../project';
import type { Session } from '../session';
import { rebasedEdits } from '../text-edits';
import { askFor, inform, openFolders } from '../ui';
import { standingOf } from './branch-draft';
import { resumeForm, showForm } from './edit-draft';

const inFolder = (folder: string): Home => ({ folder, isFolderChosen: true });

async function browse(): Promise<Home | undefined> {
  const options = { canSelectFiles: false, canSelectFolders: true, openLabel: 'Use This Repository' };
  const [picked] = (await window.showOpenDialog(options)) ?? [];
  return picked && inFolder(picked.fsPath);
}

/** `kept` is what the draft keeps of its old home. */
async function askRepository(kept: Home): Promise<Home | undefined> {
  const box = { prompt: 'The repository that the pull request goes to', placeHolder: 'owner/name' };
  const repository = await askFor(box, isRepository, 'Write it as owner/name.');
  return repository === undefined ? undefined : { ...kept, repository };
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
    { label: '$(edit) A repository by name…', home: () => askRepository(session.homes.isAssumed(uri) ? {} : home) },
  ];
  const item = await window.showQuickPick(items, { placeHolder: 'Which repository does this draft belong to?' });
  const picked = await item?.home();
  if (picked) await session.homes.set(uri, { branch, base, template, ...picked });
}

const isBranchName = (name: string): boolean => /^(?!.*\.\.)[^\s~^:?*[\\]+$/.test(name);

async function askBase(): Promise<Pick<Home, 'base'> | undefined> {
  const prompt = 'The branch that the pull request is aimed at';
  const base = await askFor({ prompt }, isBranchName, 'That is not a branch name.');
  return base === undefined ? undefined : { base };
}

/** The title and the text that came from the commits follow the base. What the author has written stays. */
async function refill(session: Session, document: TextDocument, oldHome: Home, home: Home): Promise<void> {
  const { uri } = document;
  const [before, after] = await Promise.all([branchOf(session, oldHome, uri), branchOf(session, home, uri)]);
  if (before.form.text === after.form.text || (await standingOf(session, uri, home, after)).is !== 'own') return;
  await session.forms.settled(document);
  const text = document.getText();
  const { edits, isWhole } = rebasedEdits(text, before.form.text, after.form.text);
  if (edits.length > 0 && (await editDocument(document, edits)))
    await (text === before.form.text ? showForm(session, document, after.form) : resumeForm(session, document));
  if (!isWhole)
    inform('This base gives the branch other commits. The lines that you have edited are kept, so check them.');
}

export async function changeBase(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const { uri } = document;
  const home = await session.homes.of(uri);
  // Without the user's choice, to show what would be worked out.
  const { pull, branch } = await statusOf(session, { ...home, base: undefined }, uri);
  if (pull) throw new Error(`#${pull.number} is open against ${pull.baseBranch}. Its base is changed on GitHub.`);
  if (!branch) throw new Error('This draft is not in a git repository, so it has no base branch.');
  const fromGit = branch.base && `${branch.base.name}, because ${branch.base.reason}`;
  const choices = [
    { label: '$(sparkle) Work it out from git', description: fromGit, choice: { base: undefined } },
    ...branch.baseChoices.map((base) => ({
      label: `$(git-branch) ${base}`,
      description: base === home.base ? 'your choice so far' : undefined,
      choice: { base },
    })),
    { label: '$(edit) Another branch…', alwaysShow: true, choice: undefined },
  ];
  const picked = await window.showQuickPick(choices, { placeHolder: 'Which branch is the pull request aimed at?' });
  const choice = picked && (picked.choice ?? (await askBase()));
  if (!choice) return;
  await session.homes.set(uri, { ...home, ...choice });
  // Any other draft was not filled in from the commits.
  if (home.branch !== undefined) await refill(session, document, home, { ...home, ...choice });
}
