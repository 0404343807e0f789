/** One pull request in krel's draft JSON, and the way from notes to such a record and back. */
import { creditOf, type MergedChange, type DocLink, type Note } from '../../notes/note';
import { sectionOf, type SectionLayout } from '../../notes/sections';
import { namesIn } from '../../profile/profile';
import { endingFor, wordsFor } from './entry-line';

export interface KrelRecord {
  commit: string;
  text: string;
  markdown: string;
  documentation?: readonly DocLink[];
  author: string;
  author_url: string;
  pr_url: string;
  /** 0 for a commit that names no pull request. */
  pr_number: number;
  areas?: string[];
  kinds?: string[];
  sigs?: string[];
  feature?: boolean;
  duplicate?: boolean;
  duplicate_kind?: boolean;
  action_required?: boolean;
  do_not_publish?: boolean;
  is_mapped?: boolean;
  pr_body?: string;
}

/** Whether krel prints a note. It prints every note that has a map, even with `do_not_publish`. */
export const isPublished = (note: KrelRecord): boolean =>
  !note.do_not_publish || note.is_mapped === true;

export type FieldType = 'integer' | 'text' | 'flag' | 'names' | 'links' | 'mapping';

/** What a message calls each type, as in "`pr` must be a number without quotes". */
export const TYPE_NAMES: Readonly<Record<FieldType, string>> = {
  integer: 'a number without quotes',
  text: 'text',
  flag: '`true` or `false`',
  names: 'a list of names',
  links: 'a list of links, each with a `description`, `url` and `type`',
  mapping: 'a mapping of keys to values',
};

/** The type of each field, in the order in which krel writes them. */
export const RECORD_FIELDS: Readonly<Record<keyof KrelRecord, FieldType>> = {
  commit: 'text',
  text: 'text',
  markdown: 'text',
  documentation: 'links',
  author: 'text',
  author_url: 'text',
  pr_url: 'text',
  pr_number: 'integer',
  areas: 'names',
  kinds: 'names',
  sigs: 'names',
  feature: 'flag',
  duplicate: 'flag',
  duplicate_kind: 'flag',
  action_required: 'flag',
  do_not_publish: 'flag',
  is_mapped: 'flag',
  pr_body: 'text',
};

/** The pull request, author and labels that a record tells of. */
export function changeOf(record: Omit<KrelRecord, 'markdown'>): MergedChange {
  const { kinds = [], sigs = [] } = record;
  const kindLabels = kinds.map((kind) => `kind/${kind}`);
  const sigLabels = sigs.map((sig) => `sig/${sig}`);
  const pull = { number: record.pr_number, url: record.pr_url };
  const author = { login: record.author, url: record.author_url };
  return {
    pull: pull.number === 0 ? undefined : pull,
    author: author.login ? author : undefined,
    labels: [...kindLabels, ...sigLabels],
    description: record.pr_body,
  };
}

/** One note for each time that krel prints a record. */
export function notesOf(record: KrelRecord): Note[] {
  if (!isPublished(record)) {
    return [];
  }

  // krel files a note that was gathered with several kinds by kind, even if it requires action.
  const { text, kinds = [], duplicate_kind: wasGatheredWithSeveralKinds } = record;
  const requiresAction = record.action_required === true && !wasGatheredWithSeveralKinds;
  const noteWith = (categories: string[]): Note => ({
    text,
    categories,
    requiresAction,
    isWithheld: false,
    change: changeOf(record),
  });
  if (requiresAction || wasGatheredWithSeveralKinds || kinds.length === 0) {
    return [noteWith(kinds)];
  }

  // Where a map has given the note several kinds, krel prints it under each.
  return kinds.map((kind) => noteWith([kind]));
}

/** The titles of the sections in which krel prints a record. */
export function sectionsOf(record: KrelRecord, layout: SectionLayout): string[] {
  return notesOf(record).map((note) => sectionOf(note, layout));
}

/** The record of one pull request. It has room for one text, so several notes become paragraphs. */
export function recordOf(notes: readonly [Note, ...Note[]], runsKrel: boolean): KrelRecord {
  const { change, requiresAction, isWithheld } = notes[0];
  const text = notes.map((note) => note.text).join('\n\n');
  const words = runsKrel ? wordsFor(text) : text.replaceAll('\n', '\n  ');
  const kinds = [...new Set(notes.flatMap((note) => note.categories))];
  const sigs = namesIn(change.labels, 'sig');

  return {
    commit: change.commit ?? '',
    text,
    markdown: words + creditOf(change) + endingFor(sigs),
    documentation: change.docs,
    author: change.author?.login ?? '',
    author_url: change.author?.url ?? '',
    pr_url: change.pull?.url ?? '',
    pr_number: change.pull?.number ?? 0,
    areas: namesIn(change.labels, 'area'),
    kinds,
    sigs,
    feature: kinds.includes('feature'),
    duplicate: sigs.length > 1,
    // This flag keeps a note out of the urgent section, which only krel's own users expect.
    duplicate_kind: kinds.length > 1 && (runsKrel || !requiresAction),
    action_required: requiresAction,
    do_not_publish: isWithheld,
    pr_body: change.description,
  };
}
