import { join } from 'node:path';
import { commands, Uri, window, workspace, type QuickPickItem } from 'vscode';
import type { BranchHead, Home, ProjectStatus } from '../../common/protocol';
import { findDraft } from '../focus';
import { branchOf, currentHome, pickTemplate, statusOf } from '../project';
import { showLook } from '../review/draft-changelog';
import type { Session } from '../session';
import { standingOf, type Standing } from './branch-draft';

type Row = QuickPickItem & { act?: () => Thenable<unknown> };

const BRANCH = '$(git-branch) Branch';
const BASE = '$(git-merge) Base branch';

/** Git tells only of the branch that is checked out. */
function absentBranchRows({ branch, base }: Home, { is }: Standing, changeBase: Row['act']): Row[] {
  const why = is === 'older' ? 'This draft is for an earlier branch of that name' : 'It is not checked out';
  return [
    { label: BRANCH, description: branch, detail: `${why}, so its commits are not known.` },
    {
      label: BASE,
      description: base ?? 'unknown',
      detail: base === undefined ? 'It is worked out while the branch is checked out.' : 'Because you chose it.',
      act: changeBase,
    },
  ];
}

function placeOnGitHub(head: BranchHead | undefined): string {
  if (!head) return 'It has no known place on GitHub.';
  const { name, reason, unpushed } = head;
  if (unpushed === undefined) return `Once pushed it is ${name}, because ${reason}.`;
  if (unpushed?.isAbsent) return `It has not been pushed. It would be ${name}, because ${reason}.`;
  const lack = unpushed ? ' Some of its commits are not pushed.' : '';
  return `On GitHub it is ${name}, because ${reason}.${lack}`;
}

function branchRows({ pull, branch }: ProjectStatus, changeBase: Row['act']): Row[] {
  if (pull)
    return [{ label: BASE, description: pull.baseBranch, detail: `Because #${pull.number} is open against it.` }];
  if (!branch) return [];
  const { name = 'a detached HEAD', base, head, commits } = branch;
  const ahead = commits === undefined ? '' : `, ${commits} ${commits === 1 ? 'commit' : 'commits'} of its own`;
  return [
    {
      label: BRANCH,
      description: name + ahead,
      detail: placeOnGitHub(head),
    },
    {
      label: BASE,
      description: base?.name ?? 'unknown',
      detail: base ? `Because ${base.reason}.` : 'Git does not tell, so the default branch is assumed.',
      act: changeBase,
    },
  ];
}

/** Says what is in use and why. Picking a row opens or changes it. */
export async function showStatus(session: Session, clicked: unknown): Promise<void> {
  const draft = findDraft(clicked)?.document.uri;
  const home = await (draft ? session.homes.of(draft) : currentHome(session));
  if (!home) return;
  const [status, standing] = await Promise.all([
    statusOf(session, home, draft),
    draft &&
      home.branch !== undefined &&
      branchOf(session, home, draft).then((it) => standingOf(session, draft, home, it)),
  ]);
  const changeBase = draft && (() => commands.executeCommand('relnote.changeBase', draft));
  const { root = '', template, templateRepository, templates, configFile } = status;
  const open = (path: string) => () => window.showTextDocument(Uri.file(path));
  const isAssumed = draft !== undefined && session.homes.isAssumed(draft);
  const canPick = draft !== undefined && templates.length > 1;
  const changeTemplate = async (): Promise<void> => {
    const picked = await pickTemplate(templates);
    if (draft && picked !== undefined) await session.homes.set(draft, { ...home, template: picked });
  };
  const openTemplate = template === undefined || templateRepository ? undefined : open(join(root, template));
  const foundReason =
    home.template === template ? 'Because you picked it.' : 'Because it is the first that GitHub finds.';
  const templateReason = templateRepository
    ? `From ${templateRepository} on GitHub, because none is on disk.`
    : foundReason;
  const changelogRow = {
    label: '$(history) Changelog',
    detail: 'Pick this to see the look that is learnt from earlier releases.',
    act: () => showLook(session, root),
  };
  const rows: Row[] = [
    {
      label: '$(repo) Repository',
      description: status.repository ?? 'unknown',
      detail: status.repositoryReason
        ? `Because ${status.repositoryReason}.`
        : `No remote is on ${session.account.access.site.host}.`,
      act: draft && (() => commands.executeCommand('relnote.changeRepository')),
    },
    {
      label: '$(folder) Folder',
      description: status.root ?? 'no git repository',
      detail: `${isAssumed ? "Assumed, because the draft's own path does not say." : "The draft's own."}${workspace.isTrusted ? '' : ' Restricted Mode: git is not run.'}`,
    },
    ...(standing && standing.is !== 'own'
      ? absentBranchRows(home, standing, changeBase)
      : branchRows(status, changeBase)),
    {
      label: '$(file) Template',
      description: template ?? 'built-in',
      detail: template === undefined ? 'Because the repository has none that applies.' : templateReason,
      act: canPick ? changeTemplate : openTemplate,
    },
    { label: '$(law) Dialect', description: status.dialect, detail: `Because ${status.dialectReason}.` },
    {
      label: '$(gear) Config',
      description: configFile ?? 'none',
      detail:
        status.problems[0] ?? (configFile === undefined ? 'There is no .relnote.yaml.' : 'The nearest .relnote.yaml.'),
      act: configFile === undefined ? undefined : open(configFile),
    },
    ...(root === '' ? [] : [changelogRow]),
    {
      label: '$(account) Sign-in',
      detail: await session.account.describe(),
      act: () => commands.executeCommand('relnote.signIn'),
    },
  ];
  const options = { title: 'Relnote Status', placeHolder: 'Pick a row to open or change it' };
  const picked = await window.showQuickPick(rows, options);
  await picked?.act?.();
}
