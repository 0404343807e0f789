/** The shape of a convention. `.relnote.yaml` declares a `NoteForm` and a `HouseStyle` in the same words. */
import type { TitleForm } from './title-form';
import type { HouseStyle } from '../prose/style';
import type { Vocabulary } from '../prose/vocabulary';

export const ROLE_IDS = ['kind', 'description', 'issues', 'reviewer-notes', 'release-note', 'docs', 'ai'] as const;

/** What a section is for, whatever its heading says. */
export type Role = (typeof ROLE_IDS)[number];

export interface Category {
  name: string;
  /** One line on when to use it. */
  use?: string;
  /** Its heading in the changelog, if that is not its name. */
  title?: string;
  aliases?: readonly string[];
  /** What its notes name first, before a colon. */
  scope?: string;
  /** It says that there is no note. */
  none?: boolean;
}

/** What every form has, wherever its notes stand. */
interface BaseForm {
  /** The fence's tag, the line's prefix, or the section's heading, as it is written. */
  marker: string;
  /** In the changelog's order. */
  categories?: readonly Category[];
  /** If there are any, one follows each category. */
  subcategories?: readonly Category[];
  /** What the project calls one of those, such as "audience". */
  subcategoryName?: string;
  /** The categories are only the usual ones. */
  anyCategory?: boolean;
  /** What stands between brackets and the words. */
  separator?: string;
  /** The ways to say "no note", the usual one first. */
  none?: readonly string[];
  /** The label that excuses a pull request from having a note. */
  noneLabel?: string;
  required: boolean;
  /** A description may have more than one block, line or section. */
  several?: boolean;
  /** Of several, only the last is read. */
  lastCounts?: boolean;
  /** Notes are not published as Markdown, so none is added to them. */
  plainText?: boolean;
  /** The name of a check that enforces this form, where no model of it is built in. */
  checkedBy?: string;
}

/** Notes in a fenced block. Categories stand on the fence as `tag:type` or `type audience`, or start each line. */
export interface FenceForm extends BaseForm {
  syntax: 'fence';
  categoriesIn?: 'tag' | 'header' | 'brackets' | 'prefix';
  /** Other tags that are as good. */
  otherMarkers?: readonly string[];
}

/** What the forms with a prefix or a heading share. */
interface BaseMarkedForm extends BaseForm {
  /** No program is known to want it exactly, so any plainly marked note will do, and any word for "no note". */
  loose?: boolean;
  categoryHeading?: string;
  /** What starts each note under the heading, or each of a list below the prefix. */
  bullet?: string;
}

/** A note after a prefix. Categories start it, as `[TYPE]` or `type:`, or are listed under `categoryHeading`. */
export interface LineForm extends BaseMarkedForm {
  syntax: 'line';
  categoriesIn?: 'brackets' | 'prefix' | 'list';
}

/** Notes under a heading. Categories stand as for a line, or are subheadings, or boxes to tick beside the note. */
export interface SectionForm extends BaseMarkedForm {
  syntax: 'section';
  categoriesIn?: 'brackets' | 'prefix' | 'list' | 'subheading' | 'boxes';
  /** The section stands in a code block, and "no note" in one of its own. */
  fenced?: boolean;
}

export type MarkedForm = LineForm | SectionForm;

/** How a project's notes are written. */
export type NoteForm = FenceForm | MarkedForm;

/** The real programs of which `outcome` has a model. */
export type ProgramId =
  'prow-commands' | 'prow-commit-check' | 'prow-release-note' | 'prow-team-mentions' | 'krel' | CheckerId;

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
  /** OWNERS files usually supply it, so the text alone does not show that it is missing. */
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

/** Repositories where a dialect holds, and what differs there. Later places add to earlier ones. */
export interface Place extends Pick<Dialect, 'title' | 'requiredLabels' | 'branchRules' | 'inertGroups'> {
  /** `owner/name`, or `owner/*`, in lower case. */
  repositories: readonly string[];
  /** It holds only where the template, or else the description, shows this dialect's note. */
  ifNoteIsShown?: boolean;
  /** The dialect's programs are one repository's script, and run here only if this file is here too. */
  script?: string;
  /** In place of the dialect's. */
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
  places: readonly Place[];
  /** Any of these in a template, beside a note of this form, shows the form. It does not show that the programs run. */
  signs?: readonly string[];
  note?: NoteForm;
  title?: TitleForm;
  programs: readonly ProgramId[];
  requiredLabels?: readonly LabelRequirement[];
  branchRules?: BranchRules;
  /** The groups of labels, such as `kind`, whose command Prow does not run there. */
  inertGroups?: readonly string[];
  /** What is known of it. A template may add more. */
  style?: HouseStyle;
  vocabulary?: Vocabulary;
  labels?: DeclaredLabels;
  /** The template, for when the repository is not at hand. */
  sections?: readonly { role: Role; title: string; required: boolean; slot?: string }[];
  /** Issues stay open in these repositories, and after pull requests of these kinds. */
  keepOpen?: { repositories: readonly string[]; kinds: readonly string[] };
  /** How far the model is checked: against the real programs' answers, their source, or the project's documents. */
  verified: 'answers' | 'source' | 'documents';
  /** What it rests on, and what is worth knowing. */
  about: string;
  examples: { right: string; wrong: string };
}

/** The block that Kubernetes began. */
export const NOTE_BLOCK: FenceForm = { syntax: 'fence', marker: 'release-note', none: ['NONE'], required: true };

/** How a note is read where nothing says how it is written. */
export const PLAIN_NOTE: SectionForm = {
  syntax: 'section',
  marker: '## Release notes',
  loose: true,
  required: false,
  several: true,
};

export const fenced = (header: string, text: string): string => `\`\`\`${header}\n${text}\n\`\`\``;
