/** Finds a release's files on disk, and parses each only when it has changed. */
import { join, relative, sep } from 'node:path';
import {
  DRAFT_JSON,
  DRAFT_MARKDOWN,
  isYamlPath,
  LARGEST_RELEASE_FILE,
  MAPS_FOLDER,
} from '../../../../common/release-files';
import { readReleaseFile, type ReleaseFile } from '../../formats/krel/release';
import { byUtf8 } from '../../notes/sections';
import { spanAt } from '../../text/span';
import { messageOf, type Files } from '../system';

/** Whether a folder's entry is itself a folder, and no link to one. */
function isRealSubfolder(files: Files, folder: string, name: string): boolean {
  const path = join(folder, name);
  return (
    files.info(path)?.isFile === false &&
    files.realPath(path) === join(files.realPath(folder), name)
  );
}

/** The paths of the maps in krel's order: by name within each folder, with a subfolder where its name falls. */
export function mapsIn(files: Files, folder: string): string[] {
  const maps: string[] = [];
  for (const name of files.namesIn(folder, { isNeeded: true }).sort(byUtf8)) {
    const path = join(folder, name);
    if (isYamlPath(name)) {
      maps.push(path);
    } else if (isRealSubfolder(files, folder, name)) {
      maps.push(...mapsIn(files, path));
    }
  }
  return maps;
}

/** The paths of a release's draft JSON and draft Markdown, where they exist, and of its maps. */
export function releasePathsIn(files: Files, folder: string): string[] {
  const drafts = [join(folder, DRAFT_JSON), join(folder, DRAFT_MARKDOWN)];
  const existingDrafts = drafts.filter((path) => files.info(path));
  return [...existingDrafts, ...mapsIn(files, join(folder, MAPS_FOLDER))];
}

function readUndamaged(files: Files, path: string): string {
  const { text, notice } = files.read(path, LARGEST_RELEASE_FILE);
  if (notice !== undefined) {
    throw new Error(notice);
  }
  return text;
}

function unreadableMap(name: string, cause: string): ReleaseFile {
  const faults = [{ span: spanAt(0), cause: `It cannot be read: ${cause}` }];
  return { kind: 'map', name, text: '', maps: [], faults };
}

export class ReleaseFileCache {
  private readonly known = new Map<string, { stamp?: string; file: ReleaseFile }>();

  constructor(private readonly files: Files) {}

  /** `text` stands in for the disk. A map that cannot be read is given with a fault; any other such file throws. */
  read(folder: string, path: string, text?: string): ReleaseFile {
    const key = `${folder}\n${path}`;
    const known = this.known.get(key);
    const stamp = text === undefined ? this.files.info(path)?.stamp : undefined;
    if (known && stamp !== undefined && stamp === known.stamp) {
      return known.file;
    }

    const name = known?.file.name ?? relative(folder, path).replaceAll(sep, '/');
    let content: string;
    try {
      content = text ?? readUndamaged(this.files, path);
    } catch (error) {
      if (isYamlPath(path)) {
        return unreadableMap(name, messageOf(error));
      }
      throw new Error(`cannot read ${path}: ${messageOf(error)}`, { cause: error });
    }

    const file = known?.file.text === content ? known.file : readReleaseFile(name, content);
    this.known.set(key, { stamp, file });
    return file;
  }
}
