/** Recognises files by their paths, which may use either kind of slash. */
import { pathParts } from './paths';

/** Larger drafts are refused. GitHub's own limit is a sixteenth of this. */
export const LARGEST_DRAFT = 1024 * 1024;

export const TOO_LARGE =
  'it is larger than 1 MiB, and a pull request description holds at most 65,536 characters';

/** Where both are in one folder, the first applies. */
export const CONFIG_NAMES = ['.relnote.yaml', '.relnote.yml'];

/** Where GitHub looks for a template, in its order. */
export const TEMPLATE_FOLDERS = ['.github', '', 'docs'];

export const TEMPLATE_NAME = /^pull[-_]request[-_]template(?:\.md|\.txt)?$/i;

/** Whether a file is a template, or lies in a folder of them. That is no draft: its slots are meant to be empty. */
export function isTemplatePath(path: string): boolean {
  const folderAndFile = pathParts(path).slice(-2);
  return folderAndFile.some((name) => TEMPLATE_NAME.test(name));
}

/** A folder named `tmp` or `Temp`, or `T` as on macOS. */
const TEMP_FOLDER = /(?:^|[\\/])(?:te?mp|T)$/i;
const NUMBERED_MARKDOWN = /^(?<folder>.*)[\\/]\d+\.md$/;

/** gh opens `<digits>.md` in the temp folder, which for the editor may differ from the terminal's. */
export function isGhTempPath(path: string, tempFolder: string): boolean {
  const folder = NUMBERED_MARKDOWN.exec(path)?.groups?.folder;
  if (folder === undefined) {
    return false;
  }
  return TEMP_FOLDER.test(folder) || folder.toLowerCase() === tempFolder.toLowerCase();
}
