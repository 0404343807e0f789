/** Opens a release's files, with the conventions of the repository that its notes come from. */
import { dirname, join, resolve } from 'node:path';
import { DRAFT_JSON, releaseFolderOf } from '../../../common/release-files';
import { loadFaults, releaseOf, textAfter, withFile, type ReleaseFile } from '../formats/krel/release';
import { originOf } from '../notes/note';
import type { FileEdits } from '../text/fix';
import { projectFromFiles } from '../workspace/project';
import { releasePathsIn } from '../workspace/releases';
import { writeFiles } from '../workspace/write';
import { contextOf } from './projects';
import type { OpenRelease, Service } from './service';

/** Kubernetes keeps the files in another repository than the pull requests. */
const NOTES_COME_FROM: Readonly<Record<string, string>> = { 'kubernetes/sig-release': 'kubernetes/kubernetes' };

/** From files alone, so that neither git nor GitHub is waited for. */
export async function releaseWith(service: Service, folder: string, files: ReleaseFile[]): Promise<OpenRelease> {
  async function open(repository?: string): Promise<OpenRelease> {
    const { query, severities } = await service.queryFor({ folder, repository });
    const project = await projectFromFiles(service.system.files, query);
    const context = contextOf(project, { severities });
    return { folder, project, context, release: releaseOf(files, context.profile) };
  }
  const linked = files.find((file) => file.kind === 'json')?.entries.find(({ record }) => originOf(record.pr_url));
  const opened = await open(originOf(linked?.record.pr_url)?.repository);
  const source = linked ? undefined : NOTES_COME_FROM[opened.context.repository?.toLowerCase() ?? ''];
  return source === undefined ? opened : open(source);
}

export const readReleaseFiles = (service: Service, folder: string, paths: readonly string[]): ReleaseFile[] =>
  paths.map((path) => service.releaseFiles.read(folder, path, service.openText?.(path)));

/** A release of sig-release keeps its notes one folder down. */
export async function openRelease(service: Service, named: string): Promise<OpenRelease> {
  const { files } = service.system;
  const folder = [resolve(named), resolve(named, 'release-notes')].find((it) => files.info(join(it, DRAFT_JSON)));
  if (folder === undefined)
    throw new Error(`${named} has no ${DRAFT_JSON}. "relnote changelog --format json" makes one`);
  return releaseWith(service, folder, readReleaseFiles(service, folder, releasePathsIn(files, folder)));
}

/** One file, with the rest of its release. */
export async function releaseAround(
  service: Service,
  path: string,
  text: string,
): Promise<OpenRelease & { file: ReleaseFile }> {
  const home = releaseFolderOf(path);
  const folder = home ?? dirname(path);
  const file = service.releaseFiles.read(folder, path, text);
  let open = home === undefined ? undefined : service.releases.get(folder);
  if (!open) {
    const paths = home === undefined ? [] : releasePathsIn(service.system.files, folder);
    const files = paths.flatMap((it) => (it === path ? file : readReleaseFiles(service, folder, [it])));
    open = await releaseWith(service, folder, files);
  }
  open = { ...open, release: withFile(open.release, file) };
  if (home !== undefined && !service.openText) service.releases.set(folder, open);
  return { ...open, file };
}

/** A result from only some of the files would look whole. */
export function requireLoaded({ folder, release }: OpenRelease, consequence: string): void {
  const faults = loadFaults(release).map((fault) => new Error(join(folder, '/') + fault));
  if (faults.length === 0) return;
  throw new AggregateError(
    faults,
    `${consequence}, because ${faults.length > 1 ? 'these files do' : 'this file does'} not load`,
  );
}

export const writeRelease = ({ system }: Service, folder: string, changes: readonly FileEdits[]): Promise<void> =>
  writeFiles(
    system.files,
    folder,
    changes.map((change) => ({ path: join(folder, change.name), before: change.before, after: textAfter(change) })),
  );
