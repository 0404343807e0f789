/**
 * The changelog of a project that uses krel: a draft JSON, the Markdown that is rendered from it,
 * and maps.
 */
import { dirname, resolve } from 'node:path';
import type { DraftPlan } from '../../../../common/review-protocol';
import { decideForKrel, krelNotices } from '../../assist/release/decide-krel';
import { renderRelease, type KrelFormat } from '../../formats/krel/render';
import type { ReleaseFile } from '../../formats/krel/release';
import type { Commit } from '../../notes/commit-log';
import { splitHistory } from '../../notes/split-history';
import { tracePulls } from '../../workspace/release/pulls';
import { mapsIn } from '../../workspace/release/releases';
import { draftForKrel, requireSameRepository } from '../krel-draft';
import type { OwnChangelog } from '../own-changelog';
import { readReleaseFile, releaseWith, requireLoaded } from '../releases';
import type { LoadedRelease, Service } from '../service';
import { commitsOf } from './checkout';
import type { ChangelogFormat, FormatOutput, ReleaseQuery } from './format';
import { EMPTY_RANGE, rangeInWords, rangeOf, UnclearRange } from './range';

export interface KrelOptions {
  format: KrelFormat;
  /** The folders whose maps are applied. */
  maps: readonly string[];
}

export const CANNOT_WRITE =
  "--write is for a project's own changelog, and this is one of krel's formats. " +
  'Redirect the output';

/** Makes a release of the maps in some folders, and of a draft JSON if one is given. */
async function openWithMaps(
  service: Service,
  folder: string,
  mapFolders: readonly string[],
  draftJson?: ReleaseFile,
): Promise<LoadedRelease> {
  const { files } = service.system;
  for (const mapFolder of mapFolders) {
    const info = files.info(mapFolder);
    if (!info || info.isFile) {
      throw new Error(`--maps needs a folder, and ${mapFolder} is none`);
    }
  }

  const mapPaths = mapFolders.flatMap((mapFolder) => mapsIn(files, resolve(mapFolder)));
  const releaseFiles = mapPaths.map((path) => readReleaseFile(service, folder, path));
  if (draftJson) {
    releaseFiles.unshift(draftJson);
  }

  const open = await releaseWith(service, folder, releaseFiles);
  requireLoaded(open, 'there is no changelog');
  return open;
}

/** Renders a draft JSON as Markdown or as JSON again, with the maps applied. */
export async function renderDraftJson(
  service: Service,
  fileName: string,
  text: string,
  options: KrelOptions,
): Promise<LoadedRelease & FormatOutput> {
  // A release's files are told apart by their endings, which standard input lacks.
  const path = resolve(fileName.endsWith('.json') ? fileName : `${fileName}.json`);
  const folder = dirname(path);
  const draftJson = service.releaseFiles.read(folder, path, text);
  const open = await openWithMaps(service, folder, options.maps, draftJson);
  return { ...open, ...renderRelease(open.release, options.format), decisions: [] };
}

/** Gives the commits of the range that was given, or else works the range out and announces it. */
async function commitsInRange(
  service: Service,
  own: OwnChangelog,
  query: ReleaseQuery,
): Promise<Commit[]> {
  const range = query.range ?? (await rangeOf(service, own, query));
  const { commits } = await commitsOf(service, own, range);
  if (!query.range) {
    const changes = splitHistory(commits, { opensBranches: false });
    query.onStart?.(rangeInWords(range, changes.length));
  }
  return commits;
}

async function print(
  service: Service,
  own: OwnChangelog,
  query: ReleaseQuery,
  options: KrelOptions,
): Promise<FormatOutput> {
  const { context, release } = await openWithMaps(
    service,
    service.system.workingFolder,
    options.maps,
  );
  if (!query.commits) {
    requireSameRepository(own, context);
  }
  const commits = query.commits ?? (await commitsInRange(service, own, query));

  // The pull requests are fetched from where the notes come from, which may not be this checkout.
  const { repository } = context;
  const remote = query.remote && {
    ...query.remote,
    repository: repository ?? query.remote.repository,
  };
  const changes = splitHistory(commits, { repository, opensBranches: false });
  const { merges, pulls } = await tracePulls(changes, remote);
  const decisions = decideForKrel(merges, { context, pulls });

  const newestFirst = decisions.toReversed().flatMap(({ notes }) => notes);
  const rendered = renderRelease(release, options.format, newestFirst);
  const notices = [...krelNotices(decisions), ...rendered.notices];
  const output: FormatOutput = { text: rendered.text, decisions, notices };
  if (query.range && commits.length === 0) {
    output.result = { message: EMPTY_RANGE };
  }
  return output;
}

/** Proposes the range since the last release, or since the likeliest one if that is unclear. */
async function plan(service: Service, own: OwnChangelog, today: string): Promise<DraftPlan> {
  const { context } = await releaseWith(service, own.root, []);
  requireSameRepository(own, context);

  try {
    const range = await rangeOf(service, own, { today });
    return { range: `${range.from ?? ''}..HEAD` };
  } catch (error) {
    if (error instanceof UnclearRange) {
      return { range: `${error.from ?? ''}..HEAD` };
    }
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
