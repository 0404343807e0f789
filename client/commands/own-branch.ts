import { Uri } from 'vscode';
import type { BranchDraft, Home } from '../../common/protocol';
import { ageOf } from '../age';
import { ownDraft } from '../branch-drafts';
import type { KeptDraft } from '../draft-store';
import type { Session } from '../session';
import { choose } from '../ui';

/** Whether a draft is that of the checked-out branch, of a deleted branch that had its name, or of another. */
export type Standing = { is: 'own' | 'other' } | { is: 'older'; kept: KeptDraft };

export async function standingOf({ store }: Session, uri: Uri, home: Home, current: BranchDraft): Promise<Standing> {
  const { key, branch, since, formerNames } = current;
  if (home.branch === undefined) return { is: 'own' };
  const kept = (await store.list()).find(({ path }) => Uri.file(path).toString() === uri.toString());
  // The branch may have been renamed since, and another may have its old name by now.
  if (kept && ownDraft(store, [kept], formerNames)) return { is: 'own' };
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
