/** Decides which dialect holds, and which of its programs there is evidence for. */
import { NOTE_BLOCK, type Dialect, type NoteForm, type Place, type ProgramId } from '../../dialects/dialect';
import { DIALECTS, FALLBACKS } from '../../dialects/index';
import { readsNotes } from '../../outcome/checkers/index';
import type { Config } from './config-schema';
import { learnForm, learnFromSample, withOwnCategories } from './learn-form';
import { asksForKind, showsForm } from './template';

/** All that can show which conventions hold in a repository. */
export interface Evidence {
  /** As `owner/name`. */
  repository?: string;
  /** Whether the repository is on disk. */
  hasCheckout: boolean;
  config: Config;
  /** The text of the pull request template. */
  template?: string;
  /** Whether there is an `OWNERS` file at the root. */
  hasOwners?: boolean;
  /** Whether the checkout has a file, by its path from the root. */
  hasFile?: (path: string) => boolean;
  /** The labels of the open pull request. */
  pullLabels?: readonly string[];
  /** A description from a repository that is not on disk, which stands in for its template. */
  sample?: string;
}

export interface Detected {
  /** As it holds in this repository. */
  dialect: Dialect;
  /** Follows "because". */
  reason: string;
}

const OUTSIDE_REPOSITORY = { dialect: FALLBACKS.outsideRepository, reason: 'the draft is outside any repository' };

/** `/cc` and `/assign` are left out, since people write them where no bot runs. */
const PROW_COMMAND = /(?<![\w/.:-])\/(?:kind|area|sig|priority|hold|lgtm|approve|release-note-none)(?![\w/-])/;
const NOTE_LABEL = /^(?:release-note(?:-none|-action-required)?|do-not-merge\/release-note-label-needed)$/;

const learntForm = ({ template, sample }: Evidence): NoteForm | undefined =>
  template === undefined ? learnFromSample(sample ?? '') : learnForm(template);

/** The dialect's places that name the repository or its owner. */
function placesOf({ places, note }: Dialect, repository: string, evidence: Evidence): Place[] {
  const names = [repository, repository.replace(/\/.*/, '/*')];
  const text = evidence.template ?? evidence.sample;
  const isShown = (): boolean => (text === undefined ? !evidence.hasCheckout : showsForm(text, note));
  return places.filter(
    (it) => it.repositories.some((name) => names.includes(name)) && (!it.ifNoteIsShown || isShown()),
  );
}

/** The dialect with what differs in those places. */
function atPlaces(dialect: Dialect, places: readonly Place[], evidence: Evidence): Dialect {
  const lacksScript = places.every(({ script }) => script !== undefined && evidence.hasFile?.(script) !== true);
  const here = places.reduce(
    (it: Dialect, { programs = it.programs, requiredLabels = it.requiredLabels, note, ...place }): Dialect => ({
      ...it,
      programs,
      requiredLabels,
      branchRules: place.branchRules ?? it.branchRules,
      inertGroups: place.inertGroups ?? it.inertGroups,
      title: place.title ?? it.title,
      note: it.note && { ...it.note, ...note },
    }),
    lacksScript ? { ...dialect, programs: [] } : dialect,
  );
  if (here.programs.some(readsNotes)) return here;
  // With no program to ask for the dialect's note, the template has the last word.
  const isOwnForm =
    !dialect.programs.some(readsNotes) && (evidence.template === undefined || showsForm(evidence.template, here.note));
  return isOwnForm ? here : { ...here, note: learntForm(evidence) };
}

/** By its name, or as a fork with the name and the template of a dialect's first repository. */
function byRepository(evidence: Evidence): Detected | undefined {
  const { repository = '', template } = evidence;
  const at = (dialect: Dialect, name: string, reason: string): Detected | undefined => {
    const places = placesOf(dialect, name, evidence);
    return places.length > 0 ? { dialect: atPlaces(dialect, places, evidence), reason } : undefined;
  };
  const forks = DIALECTS.flatMap((dialect) => {
    const [original = ''] = dialect.places[0]?.repositories ?? [];
    const isFork = template !== undefined && original.split('/')[1] === repository.toLowerCase().split('/')[1];
    return isFork && showsForm(template, dialect.note) ? { dialect, original } : [];
  });
  return [
    ...DIALECTS.map((dialect) => at(dialect, repository.toLowerCase(), `the repository is ${repository}`)),
    ...forks.map(({ dialect, original }) => at(dialect, original, `the repository looks like a fork of ${original}`)),
  ].find((it) => it !== undefined);
}

/** What shows that Prow runs in a repository that is not known by name. */
function signOfProw({ pullLabels = [], template = '', hasOwners }: Evidence): string | undefined {
  if (pullLabels.some((label) => NOTE_LABEL.test(label) || label.startsWith('do-not-merge/')))
    return "the pull request has Prow's labels";
  if (PROW_COMMAND.test(template)) return "the template has Prow's commands";
  return hasOwners ? 'the repository has an OWNERS file' : undefined;
}

/** For a repository that is not known by name: from its template, and from any sign of Prow. */
function byLooks(evidence: Evidence): Detected {
  const { template, sample, hasCheckout, pullLabels = [] } = evidence;
  const [text, source] = template === undefined ? [sample ?? '', 'the description'] : [template, 'the template'];
  const sign = signOfProw(evidence);
  const alike = DIALECTS.find(({ signs = [], note }) => signs.some((it) => text.includes(it)) && showsForm(text, note));
  if (alike?.note) {
    // A borrowed form says nothing of the programs that run here, or of how this project words its notes.
    const programs: ProgramId[] = sign ? ['prow-commands'] : [];
    const dialect = { ...alike, note: withOwnCategories(alike.note, text), programs, style: {} };
    return { dialect, reason: `${source} has its form of note` };
  }

  const { withProw, plain } = FALLBACKS;
  const hasNoteLabel = pullLabels.some((label) => NOTE_LABEL.test(label));
  const learnt = learntForm(evidence);
  if (sign !== undefined) {
    const hasPlugin = hasNoteLabel || (learnt?.marker === NOTE_BLOCK.marker && learnt.required && !learnt.categoriesIn);
    return { dialect: hasPlugin ? withProw : { ...withProw, programs: ['prow-commands'], note: learnt }, reason: sign };
  }
  const reason = `${source} shows how its note is written, and no bot is known`;
  if (learnt) return { dialect: { ...plain, id: 'template', name: "the template's", note: learnt }, reason };
  if (!hasCheckout && sample === undefined && !evidence.config.note) return OUTSIDE_REPOSITORY;
  const lack = text === '' ? 'the repository has no template' : `${source} has no place for a note`;
  return { dialect: plain, reason: lack };
}

export function detectDialect(evidence: Evidence): Detected {
  const { config, template } = evidence;
  const named = DIALECTS.find(({ id }) => id === config.dialect);
  if (evidence.repository === undefined && !evidence.hasCheckout && !named && !config.note) return OUTSIDE_REPOSITORY;
  if (!named) return byRepository(evidence) ?? byLooks(evidence);
  // Prow may be there for the kinds alone.
  const isForKinds =
    template !== undefined &&
    !named.sections &&
    named.programs.includes('prow-release-note') &&
    asksForKind(template) &&
    !showsForm(template, named.note);
  const dialect: Dialect = isForKinds ? { ...named, programs: ['prow-commands'], note: undefined } : named;
  return { dialect, reason: '.relnote.yaml says so' };
}
