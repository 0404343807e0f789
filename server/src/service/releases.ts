/** Opens a release's files, with the conventions of the repository that its notes come from. */
import { dirname, join, resolve } from 'node:path';
import { DRAFT_JSON, releaseFolderOf } from '../../../common/release-files';
import {
  loadFaults,
  releaseOf,
  textAfter,
  withFile,
  type ReleaseFile,
} from '../formats/krel/release';
import { repositoryOfPullUrl } from '../notes/note';
import type { FileEdits } from '../text/fix';
import { releasePathsIn } from '../workspace/release/releases';
import { writeFiles } from '../workspace/write';
import { projectOnDisk } from './projects';
import type { LoadedRelease, Service } from './service';

/**
 * The repositories that keep the release notes of another, and whose pull requests those notes are
 * of.
 */
const NOTES_COME_FROM: Readonly<Record<string, string>> = {
  'kubernetes/sig-release': 'kubernetes/kubernetes',
};

/** Gives the repository that the draft JSON's first link to a pull request leads to. */
function linkedRepository(files: readonly ReleaseFile[]): string | undefined {
  const json = files.find((file) => file.kind === 'json');
  for (const { record } of json?.entries ?? []) {
    const origin = repositoryOfPullUrl(record.pr_url);
    if (origin) {
      return origin.repository;
    }
  }
  return undefined;
}

/**
 * Loads the project whose conventions a release follows, which is the one that its notes come from.
 */
async function projectOfRelease(
  service: Service,
  folder: string,
  files: readonly ReleaseFile[],
): ReturnType<typeof projectOnDisk> {
  const linked = linkedRepository(files);
  if (linked !== undefined) {
    return projectOnDisk(service, { folder, repository: linked });
  }

  const here = await projectOnDisk(service, { folder });
  const repository = NOTES_COME_FROM[here.context.repository?.toLowerCase() ?? ''];
  if (repository === undefined) {
    return here;
  }
  return projectOnDisk(service, { folder, repository });
}

/** Makes a release of files that have been read already. */
export async function releaseWith(
  service: Service,
  folder: string,
  files: ReleaseFile[],
): Promise<LoadedRelease> {
  const { project, context } = await projectOfRelease(service, folder, files);
  return { folder, project, context, release: releaseOf(files, context.profile) };
}

/** Reads a file as it stands in the editor, or from disk if it is not open. */
export function readReleaseFile(service: Service, folder: string, path: string): ReleaseFile {
  return service.releaseFiles.read(folder, path, service.openText?.(path));
}

/** Opens the release in a folder, or in its `release-notes`, where sig-release keeps the files. */
export async function openRelease(service: Service, namedFolder: string): Promise<LoadedRelease> {
  const { files } = service.system;
  const candidates = [resolve(namedFolder), resolve(namedFolder, 'release-notes')];
  const folder = candidates.find((candidate) => files.info(join(candidate, DRAFT_JSON)));
  if (folder === undefined) {
    throw new Error(
      `${namedFolder} has no ${DRAFT_JSON}. "relnote changelog --format json" makes one`,
    );
  }

  const releaseFiles = releasePathsIn(files, folder).map((path) =>
    readReleaseFile(service, folder, path),
  );
  return releaseWith(service, folder, releaseFiles);
}

type ReleaseAroundFile = LoadedRelease & { file: ReleaseFile };

function withOwnFile(open: LoadedRelease, file: ReleaseFile): ReleaseAroundFile {
  return { ...open, release: withFile(open.release, file), file };
}

/** Opens the release that a file belongs to, with `text` in place of what the file holds. */
export async function releaseAround(
  service: Service,
  path: string,
  text: string,
): Promise<ReleaseAroundFile> {
  const folder = releaseFolderOf(path);
  // A file outside any release's folder is a release by itself.
  if (folder === undefined) {
    const file = service.releaseFiles.read(dirname(path), path, text);
    return withOwnFile(await releaseWith(service, dirname(path), []), file);
  }

  const file = service.releaseFiles.read(folder, path, text);
  let open = service.releases.get(folder);
  if (!open) {
    const paths = releasePathsIn(service.system.files, folder);
    const files = paths.map((other) =>
      other === path ? file : readReleaseFile(service, folder, other),
    );
    open = await releaseWith(service, folder, files);
  }

  const around = withOwnFile(open, file);
  // A command reads each folder once. In an editor the files change, so there it is read each time.
  if (!service.openText) {
    service.releases.set(folder, around);
  }
  return around;
}

/**
 * Throws if a file of the release does not load, since a result from the others would look whole.
 */
export function requireLoaded({ folder, release }: LoadedRelease, consequence: string): void {
  const faults = loadFaults(release);
  if (faults.length === 0) {
    return;
  }
  // Each fault starts with the name of its file, from the release's folder.
  const errors = faults.map((fault) => new Error(join(folder, '/') + fault));
  const subject = faults.length > 1 ? 'these files do' : 'this file does';
  throw new AggregateError(errors, `${consequence}, because ${subject} not load`);
}

export function writeRelease(
  service: Service,
  folder: string,
  changes: readonly FileEdits[],
): Promise<void> {
  const rewrites = changes.map((change) => ({
    path: join(folder, change.name),
    before: change.before,
    after: textAfter(change),
  }));
  return writeFiles(service.system.files, folder, rewrites);
}
