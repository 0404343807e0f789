import { ROLE_IDS, type Role } from '../dialects/dialect';

interface RoleFacts {
  /** How templates word the heading. Both patterns are matched against a title's `plainWords`. */
  wording: RegExp;
  /** Looser headings that serve when the template's own is absent. */
  alias?: RegExp;
  purpose: string;
}

export const ROLES: Readonly<Record<Role, RoleFacts>> = {
  kind: {
    wording: /^what (type|kind) of (pr|pull request|change) is (this|it)/,
    alias: /^((pr )?(kind|type)|type of (change|pr))$/,
    purpose: 'Holds a `/kind` command, on a line of its own.',
  },
  description: {
    wording: /^what (does )?this (pr|pull request) (does|do)\b(?! not| n t)/,
    alias:
      /^((pr |pull request )?(description|summary|motivation|overview)|(proposed )?changes|what|why|problem|what this change does)$/,
    purpose: 'Tells reviewers what changes and why. It is not published.',
  },
  issues: {
    wording: /^which issues? (s )?(does |is )?(this|the) (pr|pull request)\b/,
    alias: /^((related|linked) issues?( s)?|issues?|references)$/,
    purpose: 'Links the issues. `Fixes #123` closes one on merge, a bare `#123` only links it, and `N/A` says none.',
  },
  'reviewer-notes': {
    wording: /^(special notes? (for|to)\b|notes? (for|to) (your |the )?reviewers?\b)/,
    purpose: 'Anything that helps the review: where to start, what was tested, what is left.',
  },
  'release-note': {
    wording: /^(does this (pr|pull request) introduce an? user facing change|release notes?$)/,
    alias: /^(release notes? (for|section)\b|(proposed )?change ?log( entry| entries)?$|user facing changes?$)/,
    purpose: 'Holds the release note, in the form that the project reads.',
  },
  docs: {
    wording: /^additional documentation\b/,
    purpose: 'Holds a `docs` block, with one `- [KEP]: url`, `- [Usage]: url` or `- [Other doc]: url` per line.',
  },
  ai: {
    wording: /^ai (usage|use|assistance) disclosure\b/,
    purpose: 'Says whether AI tools helped with the change, and how.',
  },
};

/** The first word of every `wording`, as a pattern. */
export const WORDING_STARTS = 'what|which|special|note|does|release|additional|ai ';

export const roleByWording = (normalised: string): Role | undefined =>
  ROLE_IDS.find((role) => ROLES[role].wording.test(normalised));

export const roleByAlias = (normalised: string): Role | undefined =>
  ROLE_IDS.find((role) => ROLES[role].alias?.test(normalised));

/** Whether a title names the note before its aside or in it, as "User-facing changes (Release notes)" does. */
export const namesNoteWithAside = (title: string): boolean =>
  /^(?:release notes?|change ?log(?: entry)?) ?\(.*\):?$|\((?:release notes?|change ?log)\):?$/i.test(title);
