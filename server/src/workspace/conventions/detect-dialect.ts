/** Decides which dialect holds, and which of its programs there is evidence for. */
import {
  NOTE_BLOCK,
  type Dialect,
  type NoteForm,
  type DialectRepositories,
  type ProgramId,
} from '../../dialects/dialect';
import { DIALECTS, FALLBACKS } from '../../dialects/index';
import { readsNotes } from '../../outcome/checkers/index';
import { sequenceOf } from '../../text/patterns';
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

export interface DetectedDialect {
  /** The dialect, with whatever differs in this repository. */
  dialect: Dialect;
  /** Why it was chosen, as a clause such as "the repository has an OWNERS file". */
  reason: string;
}

const OUTSIDE_REPOSITORY = {
  dialect: FALLBACKS.outsideRepository,
  reason: 'the draft is outside any repository',
};

/** A command such as `/kind`, outside a path or a URL. People write `/cc` and `/assign` where no bot runs, too. */
const PROW_COMMAND = sequenceOf([
  /(?<![\w/.:-])/,
  /\/(?:kind|area|sig|priority|hold|lgtm|approve|release-note-none)/,
  /(?![\w/-])/,
]);

/** The labels that Prow's release-note plugin sets. */
const NOTE_LABELS = new Set([
  'release-note',
  'release-note-none',
  'release-note-action-required',
  'do-not-merge/release-note-label-needed',
]);

function learntForm({ template, sample }: Evidence): NoteForm | undefined {
  if (template !== undefined) {
    return learnForm(template);
  }
  return learnFromSample(sample ?? '');
}

/** With neither a checkout nor a description to look at, the note is assumed to be there. */
function showsNoteOf(dialect: Dialect, evidence: Evidence): boolean {
  const text = evidence.template ?? evidence.sample;
  if (text === undefined) {
    return !evidence.hasCheckout;
  }
  return showsForm(text, dialect.note);
}

/** The dialect's places that name the repository or its owner. */
function placesOf(dialect: Dialect, repository: string, evidence: Evidence): DialectRepositories[] {
  const allOfOwner = repository.replace(/\/.*/, '/*');
  const naming = dialect.places.filter(
    ({ repositories }) => repositories.includes(repository) || repositories.includes(allOfOwner),
  );
  return naming.filter((place) => !place.ifNoteIsShown || showsNoteOf(dialect, evidence));
}

function withOverrides(dialect: Dialect, place: DialectRepositories): Dialect {
  return {
    ...dialect,
    programs: place.programs ?? dialect.programs,
    requiredLabels: place.requiredLabels ?? dialect.requiredLabels,
    branchRules: place.branchRules ?? dialect.branchRules,
    inertGroups: place.inertGroups ?? dialect.inertGroups,
    title: place.title ?? dialect.title,
    note: dialect.note && { ...dialect.note, ...place.note },
  };
}

/** The dialect as it holds in a repository that the places name. */
function adaptDialect(
  dialect: Dialect,
  places: readonly DialectRepositories[],
  evidence: Evidence,
): Dialect {
  const lacksScript = places.every(
    ({ script }) => script !== undefined && evidence.hasFile?.(script) !== true,
  );
  let adapted: Dialect = lacksScript ? { ...dialect, programs: [] } : dialect;
  for (const place of places) {
    adapted = withOverrides(adapted, place);
  }
  if (adapted.programs.some(readsNotes)) {
    return adapted;
  }

  // No program asks for the dialect's note here, so the template has the last word.
  const neverHadProgram = !dialect.programs.some(readsNotes);
  const { template } = evidence;
  if (neverHadProgram && (template === undefined || showsForm(template, adapted.note))) {
    return adapted;
  }
  return { ...adapted, note: learntForm(evidence) };
}

/** Finds the dialect that lists the repository, or its owner. */
function detectByName(evidence: Evidence): DetectedDialect | undefined {
  const { repository = '' } = evidence;
  for (const dialect of DIALECTS) {
    const places = placesOf(dialect, repository.toLowerCase(), evidence);
    if (places.length > 0) {
      return {
        dialect: adaptDialect(dialect, places, evidence),
        reason: `the repository is ${repository}`,
      };
    }
  }
  return undefined;
}

/** Takes `someone/kubernetes` for a fork of a dialect's first repository, if its template has that dialect's note. */
function detectAsFork(evidence: Evidence): DetectedDialect | undefined {
  const { repository = '', template } = evidence;
  if (template === undefined) {
    return undefined;
  }

  const nameWithoutOwner = repository.toLowerCase().split('/')[1];
  for (const dialect of DIALECTS) {
    const original = dialect.places[0]?.repositories[0] ?? '';
    const isFork = original.split('/')[1] === nameWithoutOwner && showsForm(template, dialect.note);
    const places = isFork ? placesOf(dialect, original, evidence) : [];
    if (places.length > 0) {
      const reason = `the repository looks like a fork of ${original}`;
      return { dialect: adaptDialect(dialect, places, evidence), reason };
    }
  }
  return undefined;
}

/** What shows that Prow runs in a repository that is not known by name, as a clause. */
function signOfProw(evidence: Evidence): string | undefined {
  const { pullLabels = [], template = '', hasOwners } = evidence;
  if (pullLabels.some((label) => NOTE_LABELS.has(label) || label.startsWith('do-not-merge/'))) {
    return "the pull request has Prow's labels";
  }
  if (PROW_COMMAND.test(template)) {
    return "the template has Prow's commands";
  }
  return hasOwners ? 'the repository has an OWNERS file' : undefined;
}

/** The text that shows the conventions, and what messages call it. */
function shownText({ template, sample }: Evidence): { text: string; source: string } {
  if (template !== undefined) {
    return { text: template, source: 'the template' };
  }
  return { text: sample ?? '', source: 'the description' };
}

/** Finds a dialect whose wording and note the template has copied. */
function detectBorrowedForm(evidence: Evidence): DetectedDialect | undefined {
  const { text, source } = shownText(evidence);
  const lender = DIALECTS.find(
    ({ signs = [], note }) => signs.some((sign) => text.includes(sign)) && showsForm(text, note),
  );
  if (!lender?.note) {
    return undefined;
  }

  // A borrowed form says nothing of the programs that run here, or of how this project words its notes.
  const programs: ProgramId[] = signOfProw(evidence) ? ['prow-commands'] : [];
  const note = withOwnCategories(lender.note, text);
  return {
    dialect: { ...lender, note, programs, style: {} },
    reason: `${source} has its form of note`,
  };
}

/** Where Prow runs, its release-note plugin shows by its labels, or by a template that demands its plain block. */
function detectProw(evidence: Evidence): DetectedDialect | undefined {
  const reason = signOfProw(evidence);
  if (reason === undefined) {
    return undefined;
  }

  const note = learntForm(evidence);
  const hasNoteLabel = evidence.pullLabels?.some((label) => NOTE_LABELS.has(label)) ?? false;
  const demandsBlock = note?.marker === NOTE_BLOCK.marker && note.required && !note.categoriesIn;
  if (hasNoteLabel || demandsBlock) {
    return { dialect: FALLBACKS.withProw, reason };
  }
  return { dialect: { ...FALLBACKS.withProw, programs: ['prow-commands'], note }, reason };
}

/** The last resort: no bot is known, and the note is what the template shows, if anything. */
function detectFromTemplate(evidence: Evidence): DetectedDialect {
  const { text, source } = shownText(evidence);
  const note = learntForm(evidence);
  if (note) {
    return {
      dialect: { ...FALLBACKS.plain, id: 'template', name: "the template's", note },
      reason: `${source} shows how its note is written, and no bot is known`,
    };
  }

  if (!evidence.hasCheckout && evidence.sample === undefined && !evidence.config.note) {
    return OUTSIDE_REPOSITORY;
  }
  if (text === '') {
    return { dialect: FALLBACKS.plain, reason: 'the repository has no template' };
  }
  return { dialect: FALLBACKS.plain, reason: `${source} has no place for a note` };
}

/** Whether the template asks for `/kind` and has no note, so that Prow is there for the kinds alone. */
function usesProwOnlyForKinds(dialect: Dialect, template: string | undefined): boolean {
  return (
    template !== undefined &&
    !dialect.sections &&
    dialect.programs.includes('prow-release-note') &&
    asksForKind(template) &&
    !showsForm(template, dialect.note)
  );
}

export function detectDialect(evidence: Evidence): DetectedDialect {
  const { config } = evidence;
  const named = DIALECTS.find(({ id }) => id === config.dialect);
  if (named) {
    const reason = '.relnote.yaml says so';
    if (usesProwOnlyForKinds(named, evidence.template)) {
      return { dialect: { ...named, programs: ['prow-commands'], note: undefined }, reason };
    }
    return { dialect: named, reason };
  }

  if (evidence.repository === undefined && !evidence.hasCheckout && !config.note) {
    return OUTSIDE_REPOSITORY;
  }
  return (
    detectByName(evidence) ??
    detectAsFork(evidence) ??
    detectBorrowedForm(evidence) ??
    detectProw(evidence) ??
    detectFromTemplate(evidence)
  );
}
