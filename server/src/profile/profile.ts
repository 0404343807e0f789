import type { BranchRules, LabelRequirement, NoteForm, ProgramId, Role } from '../dialects/dialect';
import type { HouseStyle } from '../prose/style';
import type { Vocabulary } from '../prose/vocabulary';
import type { Checker } from './program';
import type { TitleForm } from '../dialects/title-form';

export type Severity = 'error' | 'warning' | 'info';

/** Changes to rules' severities, by rule id. */
export type Severities = Readonly<Record<string, Severity | 'off'>>;

export interface SectionSpec {
  /** The role where there is one, else the normalised title. */
  id: string;
  role?: Role;
  title: string;
  /** The heading's line, as the template writes it. */
  heading: string;
  /** `config` where `.relnote.yaml` asks for it, which holds in any repository. */
  required: boolean | 'config';
  /** The template says that it may be left out. */
  isOptional?: boolean;
  /** It needs no answer in words, as a checklist or a notice does not. */
  asksNothing?: boolean;
}

export interface Labels {
  /** Label name to a line on when to use it, which may be empty. */
  known: ReadonlyMap<string, string>;
  /** The groups, such as `kind`, in which a label that is not known does not exist. */
  completeGroups: readonly string[];
  /** Old name to new name. */
  renamed: Readonly<Record<string, string>>;
  source: 'built-in' | 'repository' | 'github';
}

/** A repository's conventions, as data. */
export interface Profile {
  /** For showing to people. What differs between dialects is in the other fields. */
  dialect: { id: string; name: string };
  /** Absent if the project has no release notes. */
  note?: NoteForm;
  /** Absent if any title will do. */
  title?: TitleForm;
  /** What asks for the note, for messages where no program is known. */
  requiredBy: string;
  /** The programs that are known to run there. */
  programs: readonly ProgramId[];
  /** The models of those that are the project's own. */
  checkers: readonly Checker[];
  /** The text that a new draft starts from. */
  template: string;
  /** The template's lines that instruct the author, and so are never reported, by `guidanceKey`. */
  guidance: ReadonlySet<string>;
  /** What the template expects the author to replace, such as `<link>`, in lower case. */
  placeholders: readonly string[];
  sections: readonly SectionSpec[];
  labels: Labels;
  /** The kinds to offer, without `kind/`. */
  kinds: readonly string[];
  wantsKind: boolean;
  requiredLabels: readonly LabelRequirement[];
  branchRules: BranchRules;
  /** The groups of labels whose command Prow does not run there. */
  inertGroups: readonly string[];
  /** Issues stay open in these repositories, and after pull requests of these kinds. */
  keepOpen: { repositories: readonly string[]; kinds: readonly string[] };
  style: HouseStyle;
  vocabulary: Vocabulary;
  severities: Severities;
}

export const runs = ({ programs }: Profile, program: ProgramId): boolean => programs.includes(program);

/** The name of the program that turns commands into labels, if any does. */
export const labellerOf = (profile: Profile): string | undefined =>
  runs(profile, 'prow-commands') ? 'Prow' : profile.checkers.find(({ labelGroups }) => labelGroups)?.name;

export const readsCommand = (profile: Profile, name: string): boolean =>
  runs(profile, 'prow-commands') || profile.checkers.some(({ labelGroups }) => labelGroups?.includes(name));

/** Whether every label of this one's group is known, so that an unknown one does not exist. */
export const knowsGroupOf = ({ labels }: Profile, label: string): boolean =>
  labels.completeGroups.includes(label.split('/')[0] ?? '');

export const isPlaceholderIn = ({ placeholders }: Profile, text: string): boolean =>
  placeholders.includes(text.toLowerCase());

/** A line of guidance stays the template's when its check box is ticked. */
export const guidanceKey = (line: string): string =>
  line
    .trim()
    .replaceAll('\u00a0', ' ')
    .replace(/\[[xX]\]/, '[ ]');

/** The names in a group: `bug` for `kind/bug`. */
export const namesIn = (labels: Iterable<string>, group: string): string[] =>
  [...labels].filter((label) => label.startsWith(`${group}/`)).map((label) => label.slice(group.length + 1));
