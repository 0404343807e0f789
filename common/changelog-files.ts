/** Recognises a project's own changelog. */

/** In the order in which they are looked for. Lower-case `changes.md` is as likely someone's draft. */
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

/** What starts the comment in a section that was drafted. */
export const MARKER_START = '<!-- relnote: gathered up to ';

export const isChangelogPath = (path: string): boolean => CHANGELOG_NAMES.includes(path.split(/[\\/]/).at(-1) ?? '');
