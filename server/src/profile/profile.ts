import type { BranchRules, LabelRequirement, NoteForm, ProgramId, Role } from '../dialects/dialect';
import type { HouseStyle } from '../prose/style';
import type { Vocabulary } from '../prose/vocabulary';
import type { Checker } from './program';
import type { TitleForm } from '../dialects/title-form';

export type Severity = 'error' | 'warning' | 'info';

/** Changes to rules' severities, by rule id. */
export type Severities = Readonly<Record<string, Severity | 'off'>>;

/** A section of the repository's template. */
export interface SectionSpec {
  /** The role where there is one, else the normalised title. */
  id: string;
  role?: Role;
  title: string;
  /** The heading's line, as the template writes it. */
  heading: string;
  /** It is `config` where `.relnote.yaml` requires the section, and not only the template. */
  required: boolean | 'config';
  /** The template says that it may be left out. */
  isOptional?: boolean;
  /** The section asks for no words, like a checklist or a notice. */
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
  /** The dialect is named only to be shown. Code asks the other fields how a project works. */
  dialect: { id: string; name: string };
  /** Absent if the project has no release notes. */
  note?: NoteForm;
  /** Absent if any title will do. */
  title?: TitleForm;
  /** What asks for the note, for messages where no program is known. */
  requiredBy: string;
  /** The programs that are known to run there. */
  programs: readonly ProgramId[];
  /** The models of those programs that are the project's own, and not Prow's or krel. */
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
  /** The template or a bot asks for a `/kind` command. */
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

/** Whether a program is known to run in the repository. */
export const runs = ({ programs }: Profile, program: ProgramId): boolean =>
  programs.includes(program);

/** The name of the program that turns commands into labels, if any does. */
export function labellerOf(profile: Profile): string | undefined {
  if (runs(profile, 'prow-commands')) {
    return 'Prow';
  }
  return profile.checkers.find(({ labelGroups }) => labelGroups)?.name;
}

/** Whether any of the repository's programs reads a command such as `kind`. */
export const readsCommand = (profile: Profile, name: string): boolean =>
  runs(profile, 'prow-commands') ||
  profile.checkers.some(({ labelGroups }) => labelGroups?.includes(name));

/** Whether every label of this one's group is known, so that an unknown one does not exist. */
export const knowsGroupOf = ({ labels }: Profile, label: string): boolean =>
  labels.completeGroups.includes(label.split('/')[0] ?? '');

export const isPlaceholderIn = ({ placeholders }: Profile, text: string): boolean =>
  placeholders.includes(text.toLowerCase());

/** A line as it is looked up in `Profile.guidance`. A ticked box has the key of an empty one. */
export const guidanceKey = (line: string): string =>
  line
    .trim()
    .replaceAll('\u00a0', ' ')
    .replace(/\[[xX]\]/, '[ ]');

/** The names in a group: `bug` for `kind/bug`. */
export function namesIn(labels: Iterable<string>, group: string): string[] {
  const prefix = `${group}/`;
  return [...labels]
    .filter((label) => label.startsWith(prefix))
    .map((label) => label.slice(prefix.length));
}
