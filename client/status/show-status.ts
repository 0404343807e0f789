/** "Show Status" says what is in use and why. Picking a row opens or changes it. */
import { join } from 'node:path';
import { commands, Uri, window, workspace } from 'vscode';
import type { BranchHead, BranchStatus, Home, ProjectStatus } from '../../common/protocol';
import { ownerOfDraft, type DraftOwner } from '../drafts/branch-draft';
import { findDraft } from '../drafts/focus';
import { branchOf, currentHome, pickTemplate, statusOf } from '../drafts/project';
import type { ActionItem } from '../editor/ui';
import { showLook } from '../review/draft-changelog';
import type { Session } from '../session';

/** What the rows are made from. */
interface StatusFacts {
  session: Session;
  /** Absent if the command was run without a draft. */
  draft?: Uri;
  home: Home;
  status: ProjectStatus;
  owner: DraftOwner;
}

const BRANCH = '$(git-branch) Branch';
const BASE = '$(git-merge) Base branch';

const openFile = (path: string): Thenable<unknown> => window.showTextDocument(Uri.file(path));

function repositoryRow({ session, draft, status }: StatusFacts): ActionItem {
  const { repository = 'unknown', repositoryReason } = status;
  const { host } = session.account.access.site;
  return {
    label: '$(repo) Repository',
    description: repository,
    detail: repositoryReason ? `Because ${repositoryReason}.` : `No remote is on ${host}.`,
    run: draft && (() => commands.executeCommand('relnote.changeRepository')),
  };
}

function folderRow({ session, draft, status }: StatusFacts): ActionItem {
  const isAssumed = draft !== undefined && session.homes.isAssumed(draft);
  let detail = isAssumed
    ? "Assumed, because the draft's own path does not say."
    : "The draft's own.";
  if (!workspace.isTrusted) {
    detail += ' Restricted Mode: git is not run.';
  }
  return { label: '$(folder) Folder', description: status.root ?? 'no git repository', detail };
}

function baseRow(draft: Uri | undefined, base: string | undefined, detail: string): ActionItem {
  const run = draft && (() => commands.executeCommand('relnote.changeBase', draft));
  return { label: BASE, description: base ?? 'unknown', detail, run };
}

/** The rows for a draft whose branch is not checked out, so that git tells nothing of it. */
function absentBranchRows({ draft, home, owner }: StatusFacts): ActionItem[] {
  const why =
    owner.is === 'older'
      ? 'This draft is for an earlier branch of that name'
      : 'It is not checked out';
  const baseReason =
    home.base === undefined
      ? 'It is worked out while the branch is checked out.'
      : 'Because you chose it.';
  return [
    { label: BRANCH, description: home.branch, detail: `${why}, so its commits are not known.` },
    baseRow(draft, home.base, baseReason),
  ];
}

function placeOnGitHub(head: BranchHead | undefined): string {
  if (!head) {
    return 'It has no known place on GitHub.';
  }
  const { name, reason, unpushed } = head;
  if (unpushed === undefined) {
    return `Once pushed it is ${name}, because ${reason}.`;
  }
  if (unpushed === null) {
    return `On GitHub it is ${name}, because ${reason}.`;
  }
  if (unpushed.isAbsent) {
    return `It has not been pushed. It would be ${name}, because ${reason}.`;
  }
  return `On GitHub it is ${name}, because ${reason}. Some of its commits are not pushed.`;
}

function nameAndCommits({ name = 'a detached HEAD', commits }: BranchStatus): string {
  if (commits === undefined) {
    return name;
  }
  return `${name}, ${commits} ${commits === 1 ? 'commit' : 'commits'} of its own`;
}

function branchRows(facts: StatusFacts): ActionItem[] {
  if (facts.owner.is !== 'own') {
    return absentBranchRows(facts);
  }
  const { pull, branch } = facts.status;
  if (pull) {
    return [
      {
        label: BASE,
        description: pull.baseBranch,
        detail: `Because #${pull.number} is open against it.`,
      },
    ];
  }
  if (!branch) {
    return [];
  }

  const { base, head } = branch;
  const baseReason = base
    ? `Because ${base.reason}.`
    : 'Git does not tell, so the default branch is assumed.';
  return [
    { label: BRANCH, description: nameAndCommits(branch), detail: placeOnGitHub(head) },
    baseRow(facts.draft, base?.name, baseReason),
  ];
}

function templateReason({ home, status }: StatusFacts): string {
  if (status.template === undefined) {
    return 'Because the repository has none that applies.';
  }
  if (status.templateRepository) {
    return `From ${status.templateRepository} on GitHub, because none is on disk.`;
  }
  if (home.template === status.template) {
    return 'Because you picked it.';
  }
  return 'Because it is the first that GitHub finds.';
}

/**
 * The row changes the template where there are several, and otherwise opens one that is on disk.
 */
function templateRow(facts: StatusFacts): ActionItem {
  const { session, draft, home, status } = facts;
  const { root = '', template, templateRepository, templates } = status;
  const row: ActionItem = {
    label: '$(file) Template',
    description: template ?? 'built-in',
    detail: templateReason(facts),
  };

  if (draft && templates.length > 1) {
    row.run = async () => {
      const picked = await pickTemplate(templates);
      if (picked !== undefined) {
        await session.homes.set(draft, { ...home, template: picked });
      }
    };
  } else if (template !== undefined && !templateRepository) {
    row.run = () => openFile(join(root, template));
  }
  return row;
}

function dialectRow({ status }: StatusFacts): ActionItem {
  return {
    label: '$(law) Dialect',
    description: status.dialect,
    detail: `Because ${status.dialectReason}.`,
  };
}

function configRow({ status }: StatusFacts): ActionItem {
  const { configFile, problems } = status;
  const label = '$(gear) Config';
  if (configFile === undefined) {
    return { label, description: 'none', detail: problems[0] ?? 'There is no .relnote.yaml.' };
  }
  return {
    label,
    description: configFile,
    detail: problems[0] ?? 'The nearest .relnote.yaml.',
    run: () => openFile(configFile),
  };
}

/** There is no such row outside a git repository. */
function changelogRows({ session, status }: StatusFacts): ActionItem[] {
  const { root } = status;
  if (!root) {
    return [];
  }
  const detail = 'Pick this to see the look that is learnt from earlier releases.';
  return [{ label: '$(history) Changelog', detail, run: () => showLook(session, root) }];
}

async function signInRow({ session }: StatusFacts): Promise<ActionItem> {
  return {
    label: '$(account) Sign-in',
    detail: await session.account.describe(),
    run: () => commands.executeCommand('relnote.signIn'),
  };
}

async function findOwner(
  session: Session,
  home: Home,
  draft: Uri | undefined,
): Promise<DraftOwner> {
  if (!draft || home.branch === undefined) {
    return { is: 'own' };
  }
  const current = await branchOf(session, home, draft);
  return ownerOfDraft(session, draft, home, current);
}

export async function showStatus(session: Session, clicked: unknown): Promise<void> {
  const draft = findDraft(clicked)?.document.uri;
  const home = draft ? await session.homes.of(draft) : await currentHome(session);
  if (!home) {
    return;
  }

  const [status, owner] = await Promise.all([
    statusOf(session, home, draft),
    findOwner(session, home, draft),
  ]);
  const facts = { session, draft, home, status, owner };
  const rows = [
    repositoryRow(facts),
    folderRow(facts),
    ...branchRows(facts),
    templateRow(facts),
    dialectRow(facts),
    configRow(facts),
    ...changelogRows(facts),
    await signInRow(facts),
  ];

  const options = { title: 'Relnote Status', placeHolder: 'Pick a row to open or change it' };
  const picked = await window.showQuickPick(rows, options);
  await picked?.run?.();
}
