/**
 * Starts krel's draft JSON and Markdown from a range, or adds to them what has been merged since.
 */
import { join } from 'node:path';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import type { Drafting, DraftResult } from '../../../common/review-protocol';
import { decideForKrel, krelNotices } from '../assist/release/decide-krel';
import { noticeAsLine } from '../assist/release/notices';
import type { Context } from '../analysis/context';
import { readJsonDraft } from '../formats/krel/json';
import { recordsIn, withFile, type KrelRelease } from '../formats/krel/release';
import { renderRelease } from '../formats/krel/render';
import { addRecords } from '../formats/krel/sync';
import type { Commit } from '../notes/commit-log';
import type { Merge } from '../notes/merges';
import { splitHistory } from '../notes/split-history';
import { countOf } from '../text/words';
import {
  stopIfCancelled,
  tracePulls,
  type PullSource,
  type Watcher,
} from '../workspace/release/pulls';
import { typedRange, type CommitRange } from '../workspace/git/range';
import { writeFiles } from '../workspace/write';
import { commitsOf, remoteOf } from './changelog/checkout';
import type { OwnChangelog } from './own-changelog';
import { openRelease, releaseWith, requireLoaded, writeRelease } from './releases';
import type { LoadedRelease, Service } from './service';

/**
 * Matches what is unsafe in a folder's name: a leading dot, or a run such as the `/` in
 * `origin/main`.
 */
const UNSAFE_IN_NAME = /^\.|[^\w.-]+/g;

/**
 * Throws if the notes are of another repository than the commits. Kubernetes keeps its release
 * notes in sig-release, whose own pull requests have the same numbers as those in the notes.
 */
export function requireSameRepository(own: OwnChangelog, notesContext: Context): void {
  const ofCommits = own.context.repository;
  const ofNotes = notesContext.repository;
  if (ofCommits === undefined || ofNotes === undefined) {
    return;
  }
  if (ofCommits.toLowerCase() !== ofNotes.toLowerCase()) {
    throw new Error(
      `these notes come from ${ofNotes}, and the commits here are those of ${ofCommits}. ` +
        `Gather them in a checkout of ${ofNotes}`,
    );
  }
}

/**
 * Names a new release's folder after the end of its range, as in `releases/v1.2.0/release-notes`.
 */
function folderFor(root: string, range: CommitRange): string {
  const name = range.to === 'HEAD' ? 'next' : range.to.replace(UNSAFE_IN_NAME, '-');
  return join(root, 'releases', name, 'release-notes');
}

/** Opens the release in a folder, if there is one. Throws if it is incomplete or does not load. */
async function existingRelease(
  service: Service,
  folder: string,
): Promise<LoadedRelease | undefined> {
  const { files } = service.system;
  if (files.info(join(folder, DRAFT_JSON))) {
    const open = await openRelease(service, folder);
    requireLoaded(open, 'nothing was written');
    return open;
  }
  if (files.info(join(folder, DRAFT_MARKDOWN))) {
    throw new Error(`${folder} has a draft without its JSON. Move or delete it first.`);
  }
  return undefined;
}

/**
 * Keeps the changes that came after the newest one in the draft JSON. An older change that is
 * not in it was taken out by the team, and must not come back.
 */
function mergedSince(release: KrelRelease, oldestFirst: readonly Merge[]): Merge[] {
  const records = recordsIn(release);
  const commits = new Set(records.map((record) => record.commit));
  const pulls = new Set<number | undefined>(records.map((record) => record.pr_number));
  const newest = oldestFirst.findLastIndex(
    ({ commit, pull }) => commits.has(commit.id) || pulls.has(pull),
  );
  return oldestFirst.slice(newest + 1);
}

/** Decides on each change among the commits that the release does not have yet. */
async function decideNewChanges(
  { context, release }: LoadedRelease,
  commits: readonly Commit[],
  remote: PullSource | undefined,
): Promise<ReturnType<typeof decideForKrel>> {
  const changes = splitHistory(commits, { repository: context.repository, opensBranches: false });
  const { merges, pulls } = await tracePulls(mergedSince(release, changes), remote);
  // GitHub may have named the pull request of a commit, and shown that the release has it after
  // all.
  return decideForKrel(mergedSince(release, merges), { context, pulls });
}

/** Writes the draft JSON and Markdown of the range, or adds the newer notes to those that exist. */
export async function draftForKrel(
  service: Service,
  own: OwnChangelog,
  drafting: Drafting,
  watcher: Watcher,
): Promise<DraftResult> {
  const range = typedRange(drafting.range ?? '');
  const folder = drafting.into ?? folderFor(own.root, range);
  const existing = await existingRelease(service, folder);
  const open = existing ?? (await releaseWith(service, own.root, []));
  requireSameRepository(own, open.context);

  const { commits } = await commitsOf(service, own, range);
  if (commits.length === 0) {
    throw new Error(
      `${range.from ?? ''}..${range.to} has no commits. The older release goes first.`,
    );
  }
  const remote = drafting.isOnline ? remoteOf(service, own.project, watcher) : undefined;
  const decisions = await decideNewChanges(open, commits, remote);

  const notes = decisions.flatMap((decision) => decision.notes);
  const rendered = renderRelease(open.release, 'json', notes);
  const json = readJsonDraft(DRAFT_JSON, rendered.text);
  stopIfCancelled(watcher);

  if (existing) {
    await writeRelease(service, folder, addRecords(open.release, json));
  } else {
    // The Markdown is rendered from the JSON, so that the two start out alike.
    const markdown = renderRelease(withFile(open.release, json), 'markdown');
    await writeFiles(service.system.files, own.root, [
      { path: join(folder, DRAFT_MARKDOWN), after: markdown.text },
      { path: join(folder, DRAFT_JSON), after: rendered.text },
    ]);
  }

  const notices = [...krelNotices(decisions), ...rendered.notices].map(noticeAsLine);
  return { folder, summary: `Added ${countOf(json.entries.length, 'note')}.`, notices };
}
