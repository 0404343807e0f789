/** Starts krel's two drafts from a range, or adds to them what has been merged since. */
import { join } from 'node:path';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import type { Drafting, DraftResult } from '../../../common/review-protocol';
import { decideForKrel, krelNotices } from '../assist/release/decide-krel';
import { inWords } from '../assist/release/notices';
import type { Context } from '../analysis/context';
import { readJsonDraft } from '../formats/krel/json';
import { recordsIn, withFile, type Release } from '../formats/krel/release';
import { renderRelease } from '../formats/krel/render';
import { addRecords } from '../formats/krel/sync';
import type { Merge } from '../notes/merges';
import { splitHistory } from '../notes/split-history';
import { countOf } from '../text/words';
import { stopIfCancelled, tracePulls, type Watcher } from '../workspace/pulls';
import { typedRange, type Range } from '../workspace/range';
import { writeFiles } from '../workspace/write';
import { commitsOf, remoteOf } from './changelog/checkout';
import type { OwnChangelog } from './own-changelog';
import { openRelease, releaseWith, requireLoaded, writeRelease } from './releases';
import type { OpenRelease, Service } from './service';

/** Kubernetes keeps its drafts in sig-release, whose own pull requests have the same numbers as other ones. */
export function requireSameRepository({ context: here }: OwnChangelog, { repository }: Context): void {
  if (here.repository === undefined || repository === undefined) return;
  if (here.repository.toLowerCase() !== repository.toLowerCase())
    throw new Error(
      `these notes come from ${repository}, and the commits here are those of ${here.repository}. Gather them in a checkout of ${repository}`,
    );
}

function folderFor(root: string, { to }: Range): string {
  const name = to === 'HEAD' ? 'next' : to.replace(/^\.|[^\w.-]+/g, '-');
  return join(root, 'releases', name, 'release-notes');
}

async function existingRelease(service: Service, folder: string): Promise<OpenRelease | undefined> {
  const { files } = service.system;
  if (!files.info(join(folder, DRAFT_JSON))) {
    if (!files.info(join(folder, DRAFT_MARKDOWN))) return undefined;
    throw new Error(`${folder} has a draft without its JSON. Move or delete it first.`);
  }
  const open = await openRelease(service, folder);
  requireLoaded(open, 'nothing was written');
  return open;
}

/** A note that is older than the newest of the draft, and is not in it, was taken out by the team. */
function mergedSince(release: Release, oldestFirst: readonly Merge[]): Merge[] {
  const records = recordsIn(release);
  const commits = new Set(records.map(({ commit }) => commit));
  const pulls = new Set<number | undefined>(records.map((record) => record.pr_number));
  const newest = oldestFirst.findLastIndex(({ commit, pull }) => commits.has(commit.id) || pulls.has(pull));
  return oldestFirst.slice(newest + 1);
}

export async function draftForKrel(
  service: Service,
  own: OwnChangelog,
  drafting: Drafting,
  watcher: Watcher,
): Promise<DraftResult> {
  const range = typedRange(drafting.range ?? '');
  const folder = drafting.into ?? folderFor(own.root, range);
  const existing = await existingRelease(service, folder);
  const { context, release } = existing ?? (await releaseWith(service, own.root, []));
  requireSameRepository(own, context);

  const { commits } = await commitsOf(service, own, range);
  if (commits.length === 0)
    throw new Error(`${range.from ?? ''}..${range.to} has no commits. The older release goes first.`);
  const all = splitHistory(commits, { repository: context.repository, opensBranches: false });
  const remote = drafting.isOnline ? remoteOf(service, own.project, watcher) : undefined;
  const { merges, pulls } = await tracePulls(mergedSince(release, all), remote);
  const decisions = decideForKrel(mergedSince(release, merges), { context, pulls });

  const rendered = renderRelease(
    release,
    'json',
    decisions.flatMap(({ notes }) => notes),
  );
  // From the JSON, so that the two drafts start out alike.
  const json = readJsonDraft(DRAFT_JSON, rendered.text);
  stopIfCancelled(watcher);
  if (existing) {
    await writeRelease(service, folder, addRecords(release, json));
  } else {
    await writeFiles(service.system.files, own.root, [
      { path: join(folder, DRAFT_MARKDOWN), after: renderRelease(withFile(release, json), 'markdown').text },
      { path: join(folder, DRAFT_JSON), after: rendered.text },
    ]);
  }
  const notices = [...krelNotices(decisions), ...rendered.notices].map(inWords);
  return { folder, summary: `Added ${countOf(json.entries.length, 'note')}.`, notices };
}
