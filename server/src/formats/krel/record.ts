/** One pull request in krel's draft JSON, and the way from notes to such a record and back. */
import { creditOf, type Change, type DocLink, type Note } from '../../notes/note';
import { sectionOf, type Layout } from '../../notes/sections';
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

export const isPublished = (note: KrelRecord): boolean => !note.do_not_publish || note.is_mapped === true;

export type FieldType = 'integer' | 'text' | 'flag' | 'names' | 'links' | 'mapping';

export const TYPE_NAMES: Readonly<Record<FieldType, string>> = {
  integer: 'a number without quotes',
  text: 'text',
  flag: '`true` or `false`',
  names: 'a list of names',
  links: 'a list of links, each with a `description`, `url` and `type`',
  mapping: 'a mapping of keys to values',
};

/** In the order in which krel writes them. */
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

export function changeOf(record: Omit<KrelRecord, 'markdown'>): Change {
  const { pr_number: number, pr_url: url, author, author_url, kinds = [], sigs = [] } = record;
  return {
    pull: number === 0 ? undefined : { number, url },
    author: author ? { login: author, url: author_url } : undefined,
    labels: [...kinds.map((kind) => `kind/${kind}`), ...sigs.map((sig) => `sig/${sig}`)],
    description: record.pr_body,
  };
}

/**
 * A record as often as krel prints it. Several kinds at the time of gathering outweigh a required action, and kinds
 * that came from a map each print it.
 */
export function notesOf(record: KrelRecord): Note[] {
  const { text, kinds = [], duplicate_kind: hasSeveralKinds } = record;
  if (!isPublished(record)) return [];
  const requiresAction = record.action_required === true && !hasSeveralKinds;
  const lists = requiresAction || hasSeveralKinds || kinds.length === 0 ? [kinds] : kinds.map((kind) => [kind]);
  return lists.map((categories) => ({ text, categories, requiresAction, isWithheld: false, change: changeOf(record) }));
}

export const sectionsOf = (record: KrelRecord, layout: Layout): string[] =>
  notesOf(record).map((note) => sectionOf(note, layout));

/** A record has room for one note, so several of one pull request become its paragraphs. */
export function recordOf(notes: readonly [Note, ...Note[]], runsKrel: boolean): KrelRecord {
  const [{ change, requiresAction, isWithheld }] = notes;
  const text = notes.map((note) => note.text).join('\n\n');
  const kinds = [...new Set(notes.flatMap((note) => note.categories))];
  const sigs = namesIn(change.labels, 'sig');
  return {
    commit: change.commit ?? '',
    text,
    markdown: (runsKrel ? wordsFor(text) : text.replaceAll('\n', '\n  ')) + creditOf(change) + endingFor(sigs),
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
    // Only krel lets a second kind bury an urgent note.
    duplicate_kind: kinds.length > 1 && (runsKrel || !requiresAction),
    action_required: requiresAction,
    do_not_publish: isWithheld,
    pr_body: change.description,
  };
}
