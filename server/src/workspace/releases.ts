/** Finds a release's files on disk, and parses each only when it has changed. */
import { join, relative, sep } from 'node:path';
import {
  DRAFT_JSON,
  DRAFT_MARKDOWN,
  isYamlPath,
  LARGEST_RELEASE_FILE,
  MAPS_FOLDER,
} from '../../../common/release-files';
import { readReleaseFile, type ReleaseFile } from '../formats/krel/release';
import { byUtf8 } from '../notes/sections';
import { spanAt } from '../text/span';
import { messageOf, type Files } from './system';

/** As krel walks them: by name within each folder, a subfolder where its name falls, and through no link to a folder. */
export function mapsIn(files: Files, folder: string): string[] {
  return files
    .namesIn(folder, { isNeeded: true })
    .sort(byUtf8)
    .flatMap((name) => {
      const path = join(folder, name);
      if (isYamlPath(name)) return [path];
      const isFolder =
        files.info(path)?.isFile === false && files.realPath(path) === join(files.realPath(folder), name);
      return isFolder ? mapsIn(files, path) : [];
    });
}

export const releasePathsIn = (files: Files, folder: string): string[] => [
  ...[DRAFT_JSON, DRAFT_MARKDOWN].map((name) => join(folder, name)).filter((path) => files.info(path)),
  ...mapsIn(files, join(folder, MAPS_FOLDER)),
];

export class ReleaseFileCache {
  private readonly known = new Map<string, { stamp?: string; file: ReleaseFile }>();

  constructor(private readonly files: Files) {}

  /** `text` stands in for the disk. A map that cannot be read is one that does not load; a draft throws. */
  read(folder: string, path: string, text?: string): ReleaseFile {
    const key = `${folder}\n${path}`;
    const known = this.known.get(key);
    const stamp = text === undefined ? this.files.info(path)?.stamp : undefined;
    if (known && stamp !== undefined && stamp === known.stamp) return known.file;
    const name = known?.file.name ?? relative(folder, path).replaceAll(sep, '/');
    let content: string;
    try {
      const read = text === undefined ? this.files.read(path, LARGEST_RELEASE_FILE) : { text, notice: undefined };
      if (read.notice !== undefined) throw new Error(read.notice);
      content = read.text;
    } catch (error) {
      const cause = messageOf(error);
      if (!isYamlPath(path)) throw new Error(`cannot read ${path}: ${cause}`, { cause: error });
      const faults = [{ span: spanAt(0), cause: `It cannot be read: ${cause}` }];
      return { kind: 'map', name, text: '', maps: [], faults };
    }
    const file = known?.file.text === content ? known.file : readReleaseFile(name, content);
    this.known.set(key, { stamp, file });
    return file;
  }
}
