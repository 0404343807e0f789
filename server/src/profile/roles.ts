import { ROLE_IDS, type Role } from '../dialects/dialect';

interface RoleFacts {
  /** How templates usually word the heading. It is matched against the title's `plainWords`. */
  wording: RegExp;
  /** Looser headings, matched likewise, that serve when the template's own is absent. */
  alias?: RegExp;
  purpose: string;
}

/** A pattern for a title that is exactly one of the choices. */
const oneOf = (...choices: string[]): RegExp => new RegExp(`^(?:${choices.join('|')})$`);

/** A pattern for a title that starts with one of the choices. */
const startsWithOneOf = (...choices: string[]): RegExp => new RegExp(`^(?:${choices.join('|')})`);

/** How the section of each role is recognised by its heading, and what it is for. */
export const ROLES: Readonly<Record<Role, RoleFacts>> = {
  kind: {
    wording: /^what (type|kind) of (pr|pull request|change) is (this|it)/,
    alias: oneOf('(pr )?(kind|type)', 'type of (change|pr)'),
    purpose: 'Holds a `/kind` command, on a line of its own.',
  },
  description: {
    // "What this PR does", but not "What this PR does not do" or "doesn't do".
    wording: /^what (does )?this (pr|pull request) (does|do)\b(?! not| n t)/,
    alias: oneOf(
      '(pr |pull request )?(description|summary|motivation|overview)',
      '(proposed )?changes',
      'what',
      'why',
      'problem',
      'what this change does',
    ),
    purpose: 'Tells reviewers what changes and why. It is not published.',
  },
  issues: {
    // The plain words of "issue(s)" are "issue s".
    wording: /^which issues? (s )?(does |is )?(this|the) (pr|pull request)\b/,
    alias: oneOf('(related|linked) issues?( s)?', 'issues?', 'references'),
    purpose:
      'Links the issues. `Fixes #123` closes one on merge, a bare `#123` only links it, and `N/A` says none.',
  },
  'reviewer-notes': {
    wording: startsWithOneOf(
      String.raw`special notes? (for|to)\b`,
      String.raw`notes? (for|to) (your |the )?reviewers?\b`,
    ),
    purpose: 'Anything that helps the review: where to start, what was tested, what is left.',
  },
  'release-note': {
    wording: startsWithOneOf(
      'does this (pr|pull request) introduce an? user facing change',
      'release notes?$',
    ),
    alias: startsWithOneOf(
      String.raw`release notes? (for|section)\b`,
      '(proposed )?change ?log( entry| entries)?$',
      'user facing changes?$',
    ),
    purpose: 'Holds the release note, in the form that the project reads.',
  },
  docs: {
    wording: /^additional documentation\b/,
    purpose:
      'Holds a `docs` block, with one `- [KEP]: url`, `- [Usage]: url` or `- [Other doc]: url` per line.',
  },
  ai: {
    wording: /^ai (usage|use|assistance) disclosure\b/,
    purpose: 'Says whether AI tools helped with the change, and how.',
  },
};

/** The first word of every `wording`, as a pattern. */
export const WORDING_STARTS = 'what|which|special|note|does|release|additional|ai ';

/** The role whose usual wording a heading has. `normalised` is the title's `plainWords`. */
export const roleByWording = (normalised: string): Role | undefined =>
  ROLE_IDS.find((role) => ROLES[role].wording.test(normalised));

/** The role for which a heading such as "Summary" can serve. */
export const roleByAlias = (normalised: string): Role | undefined =>
  ROLE_IDS.find((role) => ROLES[role].alias?.test(normalised));

/** "Release notes (if any)". */
const NOTE_BEFORE_ASIDE = /^(?:release notes?|change ?log(?: entry)?) ?\(.*\):?$/i;
/** "User-facing changes (Release notes)". */
const NOTE_IN_ASIDE = /\((?:release notes?|change ?log)\):?$/i;

/** Whether a title with words in parentheses names the release note, before them or in them. */
export function namesNoteWithAside(title: string): boolean {
  return NOTE_BEFORE_ASIDE.test(title) || NOTE_IN_ASIDE.test(title);
}
