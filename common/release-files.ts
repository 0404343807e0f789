/** Recognises the files of a release by their paths, which may use either kind of slash. */
import { fileNameOf } from './paths';

export const DRAFT_JSON = 'release-notes-draft.json';
export const DRAFT_MARKDOWN = 'release-notes-draft.md';
export const MAPS_FOLDER = 'maps';

/** A draft JSON holds every description of its release. */
export const LARGEST_RELEASE_FILE = 64 * 1024 * 1024;

/** The editor sends these to the server, which looks closer at a YAML file in a folder named `maps`. */
export const RELEASE_PATTERNS = [
  '**/release-notes-draft.{json,md}',
  '**/pr-*-map.{yaml,yml}',
  `**/${MAPS_FOLDER}/**/*.{yaml,yml}`,
];

/** A path that ends in `pr-123-map.yaml` or `pr-123.yaml`. */
const NAMED_FOR_PULL = /(?:^|[\\/])pr-(?<number>\d{1,9})(?:-map)?\.ya?ml$/i;
/** A path that ends in `pr-123-map.yaml`, or leads through `release-notes/maps`. */
const SURELY_MAP = /(?:^|[\\/])(?:pr-\d+-map\.ya?ml$|release-notes[\\/]maps[\\/])/;
const ABOVE_MAPS = /^(?<folder>.*)[\\/]maps[\\/]/;
const ABOVE_FILE = /^(?<folder>.*)[\\/]/;

export function isYamlPath(path: string): boolean {
  return path.endsWith('.yaml') || path.endsWith('.yml');
}

/** The pull request that a map's file name speaks of. */
export function pullInName(path: string): number | undefined {
  const number = NAMED_FOR_PULL.exec(path)?.groups?.number;
  return number === undefined ? undefined : Number(number);
}

/** Folders named `maps` are common, so where a YAML file's path does not tell, it must have a map's two keys. */
function isMap(path: string, text: string): boolean {
  if (SURELY_MAP.test(path)) {
    return true;
  }
  return /^pr:/m.test(text) && /^release[-_]?notes?:/im.test(text);
}

/** Whether a file is krel's draft JSON, its draft Markdown or a map. */
export function isReleaseFile(path: string, text: string): boolean {
  const name = fileNameOf(path);
  if (name === DRAFT_MARKDOWN || name === DRAFT_JSON) {
    return true;
  }
  return isYamlPath(path) && isMap(path, text);
}

/** The folder of the release that a file belongs to. A map outside any `maps` folder belongs to none. */
export function releaseFolderOf(path: string): string | undefined {
  const pattern = isYamlPath(path) ? ABOVE_MAPS : ABOVE_FILE;
  return pattern.exec(path)?.groups?.folder;
}
