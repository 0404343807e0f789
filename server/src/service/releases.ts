/** Opens a release's files, with the conventions of the repository that its notes come from. */
import { dirname, join, resolve } from 'node:path';
import { DRAFT_JSON, releaseFolderOf } from '../../../common/release-files';
import { loadFaults, releaseOf, textAfter, withFile, type ReleaseFile } from '../formats/krel/release';
import { originOf } from '../notes/note';
import type { FileEdits } from '../text/fix';
import { releasePathsIn } from '../workspace/releases';
import { writeFiles } from '../workspace/write';
import { projectOnDisk } from './projects';
import type { OpenRelease, Service } from './service';

/** Kubernetes keeps the files in another repository than the pull requests. */
const NOTES_COME_FROM: Readonly<Record<string, string>> = { 'kubernetes/sig-release': 'kubernetes/kubernetes' };

export async function releaseWith(service: Service, folder: string, files: ReleaseFile[]): Promise<OpenRelease> {
  const linked = files.find((file) => file.kind === 'json')?.entries.find(({ record }) => originOf(record.pr_url));
  const here = await projectOnDisk(service, { folder, repository: originOf(linked?.record.pr_url)?.repository });
  const repository = linked ? undefined : NOTES_COME_FROM[here.context.repository?.toLowerCase() ?? ''];
  const { project, context } = repository === undefined ? here : await projectOnDisk(service, { folder, repository });
  return { folder, project, context, release: releaseOf(files, context.profile) };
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
  const subject = faults.length > 1 ? 'these files do' : 'this file does';
  if (faults.length > 0) throw new AggregateError(faults, `${consequence}, because ${subject} not load`);
}

export function writeRelease({ system }: Service, folder: string, changes: readonly FileEdits[]): Promise<void> {
  const rewrites = changes.map((it) => ({ path: join(folder, it.name), before: it.before, after: textAfter(it) }));
  return writeFiles(system.files, folder, rewrites);
}
