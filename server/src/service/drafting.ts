/** The editor's command "Draft Changelog…". */
import type { Drafting, DraftPlan, DraftResult, Planning } from '../../../common/review-protocol';
import type { Watcher } from '../workspace/release/pulls';
import { formatOf } from './changelog/choose-format';
import { openChangelog } from './own-changelog';
import { requireConventions } from './projects';
import type { Service } from './service';

/** Proposes the range and the release, for the user to confirm. */
export async function planDraft(service: Service, planning: Planning): Promise<DraftPlan> {
  const own = await openChangelog(service, planning.folder);
  return formatOf(service, own).plan(planning);
}

/** Gathers the changes, and makes the next section or krel's draft JSON and Markdown from them. */
export async function draftChangelog(
  service: Service,
  drafting: Drafting,
  watcher: Watcher = {},
): Promise<DraftResult> {
  const own = await openChangelog(service, drafting.folder, drafting.text);
  requireConventions(own.project);
  return formatOf(service, own).draft(drafting, watcher);
}
