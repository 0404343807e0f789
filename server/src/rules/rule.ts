import type { Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import { fenced } from '../dialects/dialect';
import type { Suppression } from '../draft/suppressions';
import type { FileInRelease } from '../formats/krel/release';
import { usesKrel } from '../outcome/changelog';
import { labellerOf, runs, type Profile, type Severities, type Severity } from '../profile/profile';
import type { Blocker } from '../profile/program';
import type { Fix } from '../text/fix';
import type { Span } from '../text/span';

export { auto, offer, type Fix } from '../text/fix';

/** What a rule reports. Offsets count from the start of its subject's text. */
export interface Problem {
  span: Span;
  /** What will happen, then what to do. */
  message: string;
  /** The problem's own severity, where that differs from the rule's. */
  severity?: Severity;
  /** Fixes that are slow to work out are given as a function. */
  fixes?: Fix[] | (() => Fix[]);
  /** Further offered fixes that are many, and so are made only when someone asks for them. */
  choices?: () => Fix[];
  /** In a release, the pull request that it is about. */
  pull?: number;
}

export function fixesOf({ fixes = [] }: Problem): Fix[] {
  return Array.isArray(fixes) ? fixes : fixes();
}

/** The sets of projects that a rule can apply to. `text` names each in the reference. */
export const SCOPES = {
  all: { text: 'every repository', includes: () => true },
  template: {
    text: 'projects with notes or bots',
    includes: ({ note, programs }) => note !== undefined || programs.length > 0,
  },
  note: { text: 'projects with release notes', includes: ({ note }) => note !== undefined },
  fence: {
    text: 'projects whose notes are in a fenced block',
    includes: ({ note }) => note?.syntax === 'fence',
  },
  marked: {
    text: 'projects whose notes follow a prefix or a heading',
    includes: ({ note }) => note !== undefined && note.syntax !== 'fence',
  },
  categories: {
    text: 'projects whose notes have categories',
    includes: ({ note }) => note?.categoriesIn !== undefined,
  },
  labels: {
    text: 'projects where commands set labels',
    includes: (profile) => labellerOf(profile) !== undefined,
  },
  commands: {
    text: 'projects where Prow runs commands',
    includes: (profile) => runs(profile, 'prow-commands'),
  },
  owned: {
    text: 'projects that require a label which OWNERS files supply',
    includes: ({ requiredLabels }) => requiredLabels.some(({ comesFromOwners }) => comesFromOwners),
  },
  noteLabels: {
    text: "projects with Prow's release-note plugin",
    includes: (profile) => runs(profile, 'prow-release-note'),
  },
  commits: {
    text: 'projects where Prow checks titles and commits',
    includes: (profile) => runs(profile, 'prow-commit-check'),
  },
  titles: { text: 'projects with a rule for titles', includes: ({ title }) => title !== undefined },
  generator: {
    text: "projects with Kubernetes' changelog generator",
    includes: usesKrel,
  },
} satisfies Record<string, { text: string; includes: (profile: Profile) => boolean }>;

type Group =
  'note' | 'command' | 'issue' | 'structure' | 'style' | 'note-file' | 'release' | 'config';

/** A text that a rule reports, and the same text put right. */
export interface Example {
  /** The name of the file that is checked, unless it is a description. */
  file?: string;
  /** The right file's name, where the name is the mistake. */
  rightFile?: string;
  wrong: string;
  right: string;
  /**
   * What the example assumes, and how the reference says so. The default is a new Kubernetes pull
   * request.
   */
  given?: {
    text: string;
    context?: Partial<Context>;
    /** The repository whose conventions apply. */
    repository?: string;
    /** The other files of a release or a repository, by name. */
    files?: Record<string, string>;
  };
  /** What the right text assumes in place of `given`, where the mistake lies outside the text. */
  givenWhenRight?: Example['given'];
}

/**
 * A rule is one declaration. Its examples run as tests, and its entry in the reference is generated
 * from it.
 */
export interface Rule<Subject = Description> {
  id: string;
  /** Fixes of the `style` group reword prose, so they never run on save. */
  group: Group;
  severity: Severity;
  scope: keyof typeof SCOPES;
  /** What it reports, as one sentence. */
  summary: string;
  why: string;
  /** Whose behaviour or guidance it rests on: one of `SOURCES`. */
  source: string;
  /** What its fixes do, if it has any. */
  fix?: string;
  /** The rules whose errors follow from an error of this one, and are hidden while it has one. */
  supersedes?: readonly Rule<Subject>[];
  /** While this rule reports, other rules show only the problems that its first fix would leave. */
  causesOthers?: boolean;
  /** The topic of the merge blockers for which this rule's errors are shown. */
  explains?: Blocker['topic'];
  examples: readonly [Example, ...Example[]];
  check(subject: Subject): Iterable<Problem>;
}

/**
 * What the runner, the trial and the fix loop need to know about one kind of subject, such as
 * descriptions or maps.
 */
export interface SubjectKind<Subject> {
  rulesFor(subject: Subject): readonly Rule<Subject>[];
  textOf(subject: Subject): string;
  severitiesOf(subject: Subject): Severities;
  suppressionsIn(subject: Subject): readonly Suppression[];
  /** The same subject with another text. */
  withText(subject: Subject, text: string): Subject;
  /** Whether automatic fixes that turned `before` into `after` kept all that they must. */
  isHarmless(before: Subject, after: Subject, change: TriedChange): boolean;
}

/** The automatic fixes that are applied together in one trial. */
export interface TriedChange {
  fixes: readonly Fix[];
  /** Style fixes change a note's words on purpose. They are never tried together with others. */
  isStyle: boolean;
}

/** The links with which the reference says what a rule rests on. */
export const SOURCES = {
  noteBot:
    "[Prow's release-note plugin](https://github.com/kubernetes-sigs/prow/tree/main/pkg/plugins/releasenote)",
  commandBots: "[Prow's plugins](https://github.com/kubernetes-sigs/prow/tree/main/pkg/plugins)",
  generator:
    "[Kubernetes' changelog generator](https://github.com/kubernetes/release/tree/master/pkg/notes)",
  guide:
    "[Kubernetes' guide to release notes](https://git.k8s.io/community/contributors/guide/release-notes.md)",
  releaseTeam:
    "[the Kubernetes release team's edits](https://github.com/kubernetes/sig-release/tree/master/releases)",
  conventions: '[the conventions](conventions.md)',
  template: "the repository's pull request template",
  closingKeywords:
    "[GitHub's closing keywords](https://docs.github.com/en/issues/tracking-your-work-with-issues/using-issues/linking-a-pull-request-to-an-issue)",
  markdown: '[GitHub Flavored Markdown](https://github.github.com/gfm/)',
  maps: "[krel's reading of maps](https://github.com/kubernetes/release/blob/master/pkg/notes/notes_map.go)",
  api: "the error messages of GitHub's API",
};

/** A rule as it is written in its file, before its group's defaults are filled in. */
export type Declaration<Subject = Description> = Omit<Rule<Subject>, 'group' | 'scope' | 'source'> &
  Partial<Pick<Rule, 'scope' | 'source'>>;

/**
 * Declares the rules of one group. Each has the group's usual scope and source, unless it names its
 * own.
 */
function rulesOf<Subject = Description>(usual: Pick<Rule, 'group' | 'scope' | 'source'>) {
  return (declaration: Declaration<Subject>): Rule<Subject> => ({ ...usual, ...declaration });
}

export const noteRule = rulesOf({ group: 'note', scope: 'note', source: SOURCES.noteBot });
export const commandRule = rulesOf({
  group: 'command',
  scope: 'commands',
  source: SOURCES.commandBots,
});
export const issueRule = rulesOf({ group: 'issue', scope: 'all', source: SOURCES.closingKeywords });
export const structureRule = rulesOf({
  group: 'structure',
  scope: 'all',
  source: SOURCES.template,
});
export const releaseRule = rulesOf<FileInRelease>({
  group: 'release',
  scope: 'all',
  source: SOURCES.maps,
});

/** The line of gh's `--editor` buffer that shows the first line to be the title, for examples. */
export const SCISSORS = `${'-'.repeat(24)} >8 ${'-'.repeat(24)}`;

/** A note in its block, for examples. */
export const inBlock = (note: string): string => fenced('release-note', note);
