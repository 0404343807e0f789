/** Recognises the files of a release by their paths, which may use either kind of slash. */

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

export const isYamlPath = (path: string): boolean => /\.ya?ml$/.test(path);

/** The pull request that a map's file name speaks of. */
export function pullInName(path: string): number | undefined {
  const number = /(?:^|[\\/])pr-(\d{1,9})(?:-map)?\.ya?ml$/i.exec(path)?.[1];
  return number === undefined ? undefined : Number(number);
}

/** The content must tell for any other YAML file, since folders named `maps` are common. */
function isMap(path: string, text: string): boolean {
  if (/[\\/](?:pr-\d+-map\.ya?ml$|release-notes[\\/]maps[\\/])/.test(`/${path}`)) return true;
  return /^pr:/m.test(text) && /^release[-_]?notes?:/im.test(text);
}

export const isReleaseFile = (path: string, text: string): boolean =>
  [DRAFT_MARKDOWN, DRAFT_JSON].includes(path.split(/[\\/]/).at(-1) ?? '') || (isYamlPath(path) && isMap(path, text));

/** The folder of the release that a file belongs to. A map outside any `maps` folder belongs to none. */
export const releaseFolderOf = (path: string): string | undefined =>
  (isYamlPath(path) ? /^(.*)[\\/]maps[\\/]/ : /^(.*)[\\/]/).exec(path)?.[1];
