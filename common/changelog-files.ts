/** Recognises a project's own changelog. */
import { fileNameOf } from './paths';

/** The usual names, in the order in which they are looked for. Lower-case `changes.md` is as likely someone's draft. */
export const CHANGELOG_NAMES = [
  'CHANGELOG.md',
  'Changelog.md',
  'ChangeLog.md',
  'changelog.md',
  'CHANGES.md',
  'HISTORY.md',
  'History.md',
  'NEWS.md',
  'RELEASES.md',
  'RELEASE_NOTES.md',
  'RELEASE-NOTES.md',
];

/** The start of the comment with which the next section records what was gathered. */
export const MARKER_START = '<!-- relnote: gathered up to ';

export function isChangelogPath(path: string): boolean {
  return CHANGELOG_NAMES.includes(fileNameOf(path));
}
