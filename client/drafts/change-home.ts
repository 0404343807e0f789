/** Changes the repository or the base branch that a draft is meant for. */
import { basename } from 'node:path';
import { window, type QuickPickItem, type TextDocument } from 'vscode';
import { isRepository } from '../../common/github/addresses';
import type { BranchStatus, Home } from '../../common/protocol';
import { editDocument } from '../editor/documents';
import { rebasedEdits } from '../editor/text-edits';
import { askFor, inform, openFolders } from '../editor/ui';
import { resumeForm, showForm } from '../form/commands';
import type { Session } from '../session';
import { ownerOfDraft } from './branch-draft';
import { activeDraft } from './focus';
import { branchOf, statusOf } from './project';

const inFolder = (folder: string): Home => ({ folder, isFolderChosen: true });

async function browseForFolder(): Promise<Home | undefined> {
  const options = {
    canSelectFiles: false,
    canSelectFolders: true,
    openLabel: 'Use This Repository',
  };
  const picked = await window.showOpenDialog(options);
  const folder = picked?.[0];
  return folder && inFolder(folder.fsPath);
}

/** `kept` is what the draft keeps of its old home. */
async function askRepository(kept: Home): Promise<Home | undefined> {
  const box = { prompt: 'The repository that the pull request goes to', placeHolder: 'owner/name' };
  const repository = await askFor(box, isRepository, 'Write it as owner/name.');
  return repository === undefined ? undefined : { ...kept, repository };
}

interface HomeItem extends QuickPickItem {
  /** Gives the new home, which may take another question. */
  findHome: () => Promise<Home | undefined>;
}

async function folderItem(session: Session, folder: string): Promise<HomeItem> {
  const { repository = basename(folder) } = await statusOf(session, { folder });
  return {
    label: `$(repo) ${repository}`,
    description: folder,
    findHome: () => Promise.resolve(inFolder(folder)),
  };
}

export async function changeRepository(session: Session): Promise<void> {
  const { uri } = activeDraft().document;
  const home = await session.homes.of(uri);
  const { pull, branch, base, template } = home;
  if (pull) {
    throw new Error(
      `This is the description of ${pull.repository}#${pull.number}, so its repository is settled.`,
    );
  }

  // A folder that was only assumed has nothing to do with a repository that the user names.
  const keptIfNamed = session.homes.isAssumed(uri) ? {} : home;
  const folderItems = await Promise.all(openFolders().map((folder) => folderItem(session, folder)));
  const items: HomeItem[] = [
    ...folderItems,
    { label: '$(folder-opened) Another folder…', findHome: browseForFolder },
    { label: '$(edit) A repository by name…', findHome: () => askRepository(keptIfNamed) },
  ];
  const item = await window.showQuickPick(items, {
    placeHolder: 'Which repository does this draft belong to?',
  });
  const picked = await item?.findHome();
  if (picked) {
    await session.homes.set(uri, { branch, base, template, ...picked });
  }
}

/** Matches what git allows in no branch name: "..", a blank, or any of `~^:?*[\`. */
const FORBIDDEN_IN_BRANCH_NAME = /\.\.|[\s~^:?*[\\]/;

const isBranchName = (name: string): boolean => name !== '' && !FORBIDDEN_IN_BRANCH_NAME.test(name);

/** Without a base, git works it out. */
type BaseChoice = Pick<Home, 'base'>;

async function askToTypeBase(): Promise<BaseChoice | undefined> {
  const prompt = 'The branch that the pull request is aimed at';
  const base = await askFor({ prompt }, isBranchName, 'That is not a branch name.');
  return base === undefined ? undefined : { base };
}

async function askForBase(branch: BranchStatus, home: Home): Promise<BaseChoice | undefined> {
  const fromGit = branch.base && `${branch.base.name}, because ${branch.base.reason}`;
  const branchItems = branch.baseChoices.map((base) => ({
    label: `$(git-branch) ${base}`,
    description: base === home.base ? 'your choice so far' : undefined,
    choice: { base },
  }));
  const items = [
    { label: '$(sparkle) Work it out from git', description: fromGit, choice: { base: undefined } },
    ...branchItems,
    { label: '$(edit) Another branch…', alwaysShow: true, choice: undefined },
  ];

  const picked = await window.showQuickPick(items, {
    placeHolder: 'Which branch is the pull request aimed at?',
  });
  if (!picked) {
    return undefined;
  }
  return picked.choice ?? askToTypeBase();
}

/**
 * Updates the title and the text that came from the commits for a new base. What the author has
 * written stays.
 */
async function refill(
  session: Session,
  document: TextDocument,
  oldHome: Home,
  home: Home,
): Promise<void> {
  const { uri } = document;
  const [before, after] = await Promise.all([
    branchOf(session, oldHome, uri),
    branchOf(session, home, uri),
  ]);
  if (before.form.text === after.form.text) {
    return;
  }
  const owner = await ownerOfDraft(session, uri, home, after);
  if (owner.is !== 'own') {
    return;
  }

  await session.forms.settled(document);
  const text = document.getText();
  const { edits, isWhole } = rebasedEdits(text, before.form.text, after.form.text);
  if (edits.length > 0 && (await editDocument(document, edits))) {
    const wasUntouched = text === before.form.text;
    if (wasUntouched) {
      await showForm(session, document, after.form);
    } else {
      await resumeForm(session, document);
    }
  }
  if (!isWhole) {
    inform(
      'This base gives the branch other commits. The lines that you have edited are kept, so check them.',
    );
  }
}

export async function changeBase(session: Session, clicked: unknown): Promise<void> {
  const { document } = activeDraft(clicked);
  const home = await session.homes.of(document.uri);
  // The user's choice is left out, so that the list can show what git would work out.
  const { pull, branch } = await statusOf(session, { ...home, base: undefined }, document.uri);
  if (pull) {
    throw new Error(
      `#${pull.number} is open against ${pull.baseBranch}. Its base is changed on GitHub.`,
    );
  }
  if (!branch) {
    throw new Error('This draft is not in a git repository, so it has no base branch.');
  }

  const choice = await askForBase(branch, home);
  if (!choice) {
    return;
  }
  const newHome = { ...home, ...choice };
  await session.homes.set(document.uri, newHome);
  // Only a branch's draft was filled in from the commits.
  if (home.branch !== undefined) {
    await refill(session, document, home, newHome);
  }
}
