/** The changelog of a project that uses krel: a draft JSON, the Markdown that is rendered from it, and maps. */
import { dirname, resolve } from 'node:path';
import type { DraftPlan } from '../../../../common/review-protocol';
import { decideForKrel, krelNotices } from '../../assist/release/decide-krel';
import { renderRelease, type KrelFormat } from '../../formats/krel/render';
import type { ReleaseFile } from '../../formats/krel/release';
import type { Commit } from '../../notes/commit-log';
import { splitHistory } from '../../notes/split-history';
import { tracePulls } from '../../workspace/pulls';
import { mapsIn } from '../../workspace/releases';
import { draftForKrel, requireSameRepository } from '../krel-draft';
import type { OwnChangelog } from '../own-changelog';
import { readReleaseFiles, releaseWith, requireLoaded } from '../releases';
import type { OpenRelease, Service } from '../service';
import { commitsOf } from './checkout';
import type { ChangelogFormat, Made, ReleaseQuery } from './format';
import { rangeInWords, rangeOf, UnclearRange } from './range';

export interface KrelOptions {
  format: KrelFormat;
  /** Folders of maps. */
  maps: readonly string[];
}

export const CANNOT_WRITE =
  "--write is for a project's own changelog, and this is one of krel's formats. Redirect the output";

async function openWithMaps(
  service: Service,
  folder: string,
  maps: readonly string[],
  drafts: ReleaseFile[] = [],
): Promise<OpenRelease> {
  const { files } = service.system;
  const absent = maps.find((it) => files.info(it)?.isFile !== false);
  if (absent !== undefined) throw new Error(`--maps needs a folder, and ${absent} is none`);
  const paths = maps.flatMap((it) => mapsIn(files, resolve(it)));
  const open = await releaseWith(service, folder, [...drafts, ...readReleaseFiles(service, folder, paths)]);
  requireLoaded(open, 'there is no changelog');
  return open;
}

/** A draft JSON in either format, with the maps applied. `name` is that of its file. */
export async function renderDraftJson(
  service: Service,
  name: string,
  text: string,
  options: KrelOptions,
): Promise<OpenRelease & Made> {
  const path = resolve(`${name.replace(/\.json$/, '')}.json`);
  const draft = service.releaseFiles.read(dirname(path), path, text);
  const open = await openWithMaps(service, dirname(path), options.maps, [draft]);
  return { ...open, ...renderRelease(open.release, options.format), decisions: [] };
}

async function commitsInRange(service: Service, own: OwnChangelog, query: ReleaseQuery): Promise<Commit[]> {
  if (query.range) return (await commitsOf(service, own, query.range)).commits;
  const range = await rangeOf(service, own, query);
  const { commits } = await commitsOf(service, own, range);
  query.onStart?.(rangeInWords(range, splitHistory(commits, { opensBranches: false }).length));
  return commits;
}

async function print(service: Service, own: OwnChangelog, query: ReleaseQuery, options: KrelOptions): Promise<Made> {
  const { context, release } = await openWithMaps(service, service.system.workingFolder, options.maps);
  if (!query.commits) requireSameRepository(own, context);
  const commits = query.commits ?? (await commitsInRange(service, own, query));
  const changes = splitHistory(commits, { repository: context.repository, opensBranches: false });
  const remote = query.remote && { ...query.remote, repository: context.repository ?? query.remote.repository };
  const { merges, pulls } = await tracePulls(changes, remote);
  const decisions = decideForKrel(merges, { context, pulls });
  const { text, notices } = renderRelease(
    release,
    options.format,
    decisions.toReversed().flatMap(({ notes }) => notes),
  );
  const isEmpty = commits.length === 0 && query.range !== undefined;
  const result = isEmpty ? { message: 'The range has no commits. The older release goes first.' } : undefined;
  return { text, decisions, notices: [...krelNotices(decisions), ...notices], result };
}

async function plan(service: Service, own: OwnChangelog, today: string): Promise<DraftPlan> {
  requireSameRepository(own, (await releaseWith(service, own.root, [])).context);
  try {
    return { range: `${(await rangeOf(service, own, { today })).from ?? ''}..HEAD` };
  } catch (error) {
    if (error instanceof UnclearRange) return { range: `${error.from ?? ''}..HEAD` };
    throw error;
  }
}

export function krelFormat(
  service: Service,
  own: OwnChangelog,
  options: KrelOptions = { format: 'markdown', maps: [] },
): ChangelogFormat {
  return {
    plan: ({ today }) => plan(service, own, today),
    draft: (drafting, watcher) => draftForKrel(service, own, drafting, watcher),
    print: (query) => print(service, own, query, options),
    write: () => Promise.reject(new Error(CANNOT_WRITE)),
  };
}
