/** The types that declare a convention. `.relnote.yaml` uses the same names for the same things. */
import type { TitleForm } from './title-form';
import type { HouseStyle } from '../prose/style';
import type { Vocabulary } from '../prose/vocabulary';

export const ROLE_IDS = [
  'kind',
  'description',
  'issues',
  'reviewer-notes',
  'release-note',
  'docs',
  'ai',
] as const;

/** What a section is for, whatever its heading says. */
export type Role = (typeof ROLE_IDS)[number];

export interface Category {
  name: string;
  /** One line on when to use it. */
  use?: string;
  /** Its heading in the changelog, if that is not its name. */
  title?: string;
  aliases?: readonly string[];
  /** What each of its notes names first, before a colon, such as "service". */
  scope?: string;
  /** Choosing this category says that there is no note. */
  none?: boolean;
}

/** What every form has, wherever its notes stand. */
interface BaseForm {
  /** The fence's tag, the line's prefix, or the section's heading, as it is written. */
  marker: string;
  /** The categories, in the order of the changelog's sections. */
  categories?: readonly Category[];
  /** A second list. Where there is one, each note also names one of these after its category. */
  subcategories?: readonly Category[];
  /** What the project calls a subcategory, such as "audience". */
  subcategoryName?: string;
  /** Any category is allowed, and `categories` lists only the usual ones. */
  anyCategory?: boolean;
  /** What stands between the categories' brackets and the note's words, if not a space. */
  separator?: string;
  /** The ways to say "no note", the usual one first. */
  none?: readonly string[];
  /** The label that excuses a pull request from having a note. */
  noneLabel?: string;
  required: boolean;
  /** A description may have more than one block, line or section. */
  several?: boolean;
  /** If a description has several notes, only the last is read. */
  lastCounts?: boolean;
  /** Notes are not published as Markdown, so none is added to them. */
  plainText?: boolean;
  /** The name of a check that enforces this form, where no model of it is built in. */
  checkedBy?: string;
}

/**
 * Notes in a fenced block. Categories stand on the fence as `tag:type` or `type audience`, or start
 * each line.
 */
export interface FenceForm extends BaseForm {
  syntax: 'fence';
  categoriesIn?: 'tag' | 'header' | 'brackets' | 'prefix';
  /** Other tags that are as good. */
  otherMarkers?: readonly string[];
}

/** What the forms with a prefix or a heading share. */
interface BaseMarkedForm extends BaseForm {
  /** No program wants the form exactly, so any plainly marked note or word for "none" will do. */
  loose?: boolean;
  /** The heading under which the category is listed, where `categoriesIn` is `list`. */
  categoryHeading?: string;
  /** The bullet before each note under the heading, or in a list below the prefix. */
  bullet?: string;
}

/**
 * A note after a prefix. Categories start it, as `[TYPE]` or `type:`, or are listed under
 * `categoryHeading`.
 */
export interface LineForm extends BaseMarkedForm {
  syntax: 'line';
  categoriesIn?: 'brackets' | 'prefix' | 'list';
}

/** Notes under a heading. Categories are as in `LineForm`, or subheadings, or boxes to tick. */
export interface SectionForm extends BaseMarkedForm {
  syntax: 'section';
  categoriesIn?: 'brackets' | 'prefix' | 'list' | 'subheading' | 'boxes';
  /** The section stands in a code block, and "no note" in one of its own. */
  fenced?: boolean;
}

/** A form whose notes follow a prefix or a heading, and are not in a tagged block. */
export type MarkedForm = LineForm | SectionForm;

/** How a project's notes are written. */
export type NoteForm = FenceForm | MarkedForm;

/** The real programs of which `outcome` has a model. */
export type ProgramId =
  | 'prow-commands'
  | 'prow-commit-check'
  | 'prow-release-note'
  | 'prow-team-mentions'
  | 'krel'
  | CheckerId;

/** The programs that belong to single projects. Their models are in `outcome/checkers`. */
export type CheckerId =
  | 'calico-release'
  | 'chewbacca'
  | 'cilium-release'
  | 'clerk'
  | 'clickhouse-check'
  | 'gardener-release-notes'
  | 'go-changelog'
  | 'kind-labeler'
  | 'linked-issue-check'
  | 'presto-check'
  | 'prometheus-check'
  | 'react-native-danger'
  | 'rn2md'
  | 'teleport-bot'
  | 'tidb-format-check';

/** The merge needs a label from one of these groups. */
export interface LabelRequirement {
  groups: readonly string[];
  /** OWNERS files usually supply the label, so the text alone cannot show that it is missing. */
  comesFromOwners?: boolean;
}

/** What Prow wants of the branch itself. */
export interface BranchRules {
  refusesMergeCommits?: boolean;
  /** Files that no pull request may change, or none to the base branches that `base` matches. */
  blockedPaths?: readonly { path: RegExp; base?: RegExp; advice: string }[];
  /** A pull request to one of these branches waits until a maintainer gives the label. */
  approval?: { base: RegExp; label: string; pendingLabel: string };
}

/** Repositories that use a dialect, and what differs there. Later entries add to earlier ones. */
export interface DialectRepositories extends Pick<
  Dialect,
  'title' | 'requiredLabels' | 'branchRules' | 'inertGroups'
> {
  /** `owner/name`, or `owner/*`, in lower case. */
  repositories: readonly string[];
  /** The dialect applies only if the template, or else the description, has a note in its form. */
  ifNoteIsShown?: boolean;
  /** The path of the script that checks notes. The dialect's programs run only where it exists. */
  script?: string;
  /** The programs that run in these repositories, in place of the dialect's. */
  programs?: readonly ProgramId[];
  note?: Partial<BaseForm>;
}

export interface DeclaredLabels {
  names: readonly string[];
  /** The groups, such as `kind`, in which a label that is not named does not exist. */
  completeGroups: readonly string[];
  /** Old name to new name. */
  renamed?: Readonly<Record<string, string>>;
}

/** One convention. Its examples run as tests, and its entry in the manual is generated from it. */
export interface Dialect {
  id: string;
  name: string;
  places: readonly DialectRepositories[];
  /** Texts by which a template shows that it uses this form of note, though not these programs. */
  signs?: readonly string[];
  note?: NoteForm;
  title?: TitleForm;
  programs: readonly ProgramId[];
  requiredLabels?: readonly LabelRequirement[];
  branchRules?: BranchRules;
  /** The groups of labels, such as `kind`, whose command Prow does not run there. */
  inertGroups?: readonly string[];
  /** How the project words its notes, as far as that is known. A template may add to it. */
  style?: HouseStyle;
  vocabulary?: Vocabulary;
  labels?: DeclaredLabels;
  /** The template, for when the repository is not at hand. */
  sections?: readonly { role: Role; title: string; required: boolean; slot?: string }[];
  /** Issues stay open in these repositories, and after pull requests of these kinds. */
  keepOpen?: { repositories: readonly string[]; kinds: readonly string[] };
  /**
   * How far the model is checked: against the real programs' answers, their source, or the
   * project's documents.
   */
  verified: 'answers' | 'source' | 'documents';
  /** The manual's paragraph on the dialect: its sources, and what is worth knowing. */
  about: string;
  examples: { right: string; wrong: string };
}

/** Kubernetes' `release-note` block, which many other projects have adopted. */
export const NOTE_BLOCK: FenceForm = {
  syntax: 'fence',
  marker: 'release-note',
  none: ['NONE'],
  required: true,
};

/** How a note is read where nothing says how it is written. */
export const PLAIN_NOTE: SectionForm = {
  syntax: 'section',
  marker: '## Release notes',
  loose: true,
  required: false,
  several: true,
};

/** A code block with `header` after its opening fence. */
export const fenced = (header: string, text: string): string => `\`\`\`${header}\n${text}\n\`\`\``;
