/** From merged pull requests to their notes, with an account of each that gives none. */
import type { Pull } from '../../../common/github/types';
import { analyse, type Analysis, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import { reverts, type Merge } from '../notes/merges';
import type { Change, Note, NoteText } from '../notes/note';
import { titleAsMarkdown } from '../notes/title';
import { findCategory } from '../profile/note-form';
import { namesIn, runs } from '../profile/profile';
import { checkDescriptions } from '../rules/descriptions';
import { meaningOf, meaningOfText } from '../rules/note/meaning';
import { quote } from '../text/words';

/** Each kind of notice, and whether it means that the changelog is wrong. */
export const NOTICE_FAILS = {
  lost: true,
  empty: true,
  buried: true,
  unread: true,
  'no pull request': false,
  reverted: false,
};

export interface Notice {
  kind: keyof typeof NOTICE_FAILS;
  /** Starts with the pull request's number, or the commit's hash. */
  message: string;
}

export interface Gathered {
  notes: Note[];
  notices: Notice[];
}

/** What git writes for a merge that was made by hand. It tells of no change. */
const LOCAL_MERGE = /^Merge (?:(?:remote-tracking )?branch(?:es)?|tag|commit) '/;

/** The labels that every new repository on GitHub has, as kinds. */
const DEFAULT_KINDS: ReadonlyMap<string, string> = new Map([
  ['bug', 'bug'],
  ['enhancement', 'feature'],
  ['documentation', 'documentation'],
]);

/** What the project's tools publish of a description. */
export function publishedNotes({ outcome, profile }: Description): NoteText[] {
  const { changelog, notes } = outcome;
  if (changelog && notes.length < 2) return [{ text: changelog.text, categories: notes[0]?.categories ?? [] }];
  return runs(profile, 'krel')
    ? []
    : notes.map(({ text, categories }) => ({ text: text.replaceAll('\r', ''), categories }));
}

function changeOf({ commit, pull: number, author }: Merge, { outcome, context, draft }: Description): Change {
  const { pull, host, repository } = context;
  const login = pull ? (pull.author ?? 'ghost') : author;
  return {
    commit: commit.id,
    pull:
      number === undefined ? undefined : { number, url: repository && `https://${host}/${repository}/pull/${number}` },
    author: login ? { login, url: `https://${host}/${login.replace(/^(.*)\[bot\]$/, 'apps/$1')}` } : undefined,
    labels: pull?.labels ?? [...outcome.labels, outcome.noteLabel ?? ''],
    description: draft.text,
    docs: outcome.changelog?.docs,
  };
}

function notesOf(merge: Merge, description: Description): Note[] {
  const { profile, context } = description;
  const change = changeOf(merge, description);
  const kinds = namesIn(change.labels, 'kind');
  const byLabel = kinds.length > 0 ? kinds : change.labels.flatMap((label) => DEFAULT_KINDS.get(label) ?? []);
  // A project without notes is best told by its titles.
  const title = { text: titleAsMarkdown(context.title ?? ''), categories: [] };
  return (profile.note ? publishedNotes(description) : [title]).map(({ text, categories: [written] }) => ({
    text,
    categories: written === undefined ? byLabel : [findCategory(profile.note?.categories, written)?.name ?? written],
    requiresAction: change.labels.includes('release-note-action-required'),
    isWithheld: isExcused(description),
    change,
  }));
}

const isExcused = ({ context, profile }: Description): boolean =>
  context.pull?.labels.includes(profile.note?.noneLabel ?? 'release-note-none') ?? false;

/** Why a description that was read gives no note, or not the one that its author meant. */
function faultOf(analysis: Analysis, description: Description, name: string): Notice | undefined {
  const { profile, draft, outcome } = description;
  if (!profile.note || isExcused(description)) return undefined;
  const isPublished = publishedNotes(description).length > 0;
  const meanings = draft.notes.map(meaningOf);
  const isMeant = meanings.includes('note') || outcome.notes.some(({ text }) => meaningOfText(text) === 'note');
  const error = checkDescriptions(analysis).find(({ group, severity }) => group === 'note' && severity === 'error');
  const rule = error ? ` [${error.rule}]` : '';
  const saysNone = meanings.includes('none') || meanings.includes('none-sentence');
  if (isMeant && !isPublished)
    return { kind: 'lost', message: `${name} has a note that the changelog does not get.${rule}` };
  if (isPublished && error)
    return { kind: 'lost', message: `${name} may be published with another text than its note.${rule}` };
  if (isPublished || saysNone || !profile.note.required) return undefined;
  return { kind: 'empty', message: `${name} has no note, and does not say that it needs none.${rule}` };
}

const nameOf = ({ pull, commit, subject }: Merge): string =>
  pull === undefined ? `${commit.id.slice(0, 10)} ${quote(subject)}`.trim() : `#${pull}`;

/** A commit may end in the number of a pull request that was closed without a merge. It is then a direct commit. */
function asMerged(merge: Merge, pulls?: ReadonlyMap<number, Pull>): Merge {
  const state = pulls?.get(merge.pull ?? 0)?.state ?? 'merged';
  return state === 'merged' ? merge : { ...merge, pull: undefined };
}

/** `pulls` is absent if GitHub was not asked. A revert does not take a note out, since krel does not either. */
export function gather(newestFirst: readonly Merge[], context: Context, pulls?: ReadonlyMap<number, Pull>): Gathered {
  const gathered: Gathered = { notes: [], notices: [] };
  const merges = newestFirst.map((merge) => asMerged(merge, pulls));
  const reverted = reverts(merges);
  const seen = new Set<number | undefined>();
  for (const merge of merges) {
    if (merge.pull !== undefined && seen.has(merge.pull)) continue;
    seen.add(merge.pull);
    const name = nameOf(merge);
    const notice = (kind: Notice['kind'], predicate: string): number =>
      gathered.notices.push({ kind, message: `${name} ${predicate}.` });
    const pull = pulls?.get(merge.pull ?? 0);
    const analysis = analyse(pull?.body ?? merge.body, { ...context, pull, title: pull?.title ?? merge.title });
    const [description] = analysis.descriptions;
    if (!description) continue;
    const isRead = context.profile.note
      ? pull !== undefined || merge.isDescription || description.draft.notes.length > 0
      : merge.title !== '' && !LOCAL_MERGE.test(merge.subject);
    const notes = isRead ? notesOf(merge, description) : [];
    const fault = isRead ? faultOf(analysis, description, name) : undefined;
    const undoing = notes.length > 0 ? reverted.get(merge) : undefined;
    gathered.notes.push(...notes);
    if (merge.pull === undefined && notes.length === 0)
      notice('no pull request', 'names no merged one, and has no note');
    else if (!isRead)
      notice(
        'unread',
        `has no description in its commit, and GitHub ${pulls ? 'has no such pull request' : 'was not asked'}`,
      );
    if (fault) gathered.notices.push(fault);
    if (undoing) notice('reverted', `is still listed, though ${nameOf(undoing)} reverts it`);
  }
  return gathered;
}
