/** Notes that a project keeps in files: what the extension and the server both know of them. */

/** The actions that demand a change of the changelog. */
export const CHANGELOG_ACTIONS = {
  enforcer: 'dangoslen/changelog-enforcer',
  tarides: 'tarides/changelog-check-action',
};
