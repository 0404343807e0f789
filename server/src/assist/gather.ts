/** From merged pull requests to their notes, with an account of each that gives none. */
import type { Pull } from '../../../common/github/types';
import { analyse, type Analysis, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import { isBotName, isReleaseTitle, isRevertTitle, LOCAL_MERGE, reverts, type Merge } from '../notes/merges';
import type { Change, Note, NoteText } from '../notes/note';
import { titleAsMarkdown } from '../notes/title';
import { findCategory } from '../profile/note-form';
import { namesIn, runs, type Profile, type Severity } from '../profile/profile';
import { checkDescriptions } from '../rules/descriptions';
import { meaningOf, meaningOfText } from '../rules/note/meaning';
import { textOf } from '../text/span';
import { quote } from '../text/words';

/** Each kind of notice. An error means that the changelog is wrong. */
export const NOTICE_SEVERITIES = {
  lost: 'error',
  empty: 'error',
  buried: 'error',
  unread: 'error',
  'no pull request': 'info',
  reverted: 'info',
  'left out': 'info',
  note: 'info',
} satisfies Record<string, Severity>;

export interface Notice {
  kind: keyof typeof NOTICE_SEVERITIES;
  /** Starts with the pull request's number or the commit's hash, if it is about one. */
  message: string;
}

/** What one merge gives. */
export interface Reading {
  merge: Merge;
  change: Change;
  notes: Note[];
  notice?: Notice;
  /** What the author seems to have meant as the note, where that is lost. */
  written?: string;
  /** The later merge that reverts it. */
  revertedBy?: Merge;
}

export interface Sources {
  /** Absent if GitHub was not asked. */
  pulls?: ReadonlyMap<number, Pull>;
  /** The notes that are kept in files, by pull request. Where a project has such files, they are its only notes. */
  fragments?: ReadonlyMap<number, readonly NoteText[] | undefined>;
  /** Whether the title stands in for an optional note. */
  titles?: boolean;
}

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

function changeOf(merge: Merge, { host, repository }: Context, pull?: Pull, description?: Description): Change {
  const { commit, pull: number, author } = merge;
  const login = pull ? (pull.author ?? 'ghost') : author;
  const outcome = description?.outcome;
  return {
    commit: commit.id,
    pull:
      number === undefined ? undefined : { number, url: repository && `https://${host}/${repository}/pull/${number}` },
    author: login ? { login, url: `https://${host}/${login.replace(/^(.*)\[bot\]$/, 'apps/$1')}` } : undefined,
    labels: pull?.labels ?? (outcome ? [...outcome.labels, outcome.noteLabel ?? ''] : []),
    title: pull?.title ?? merge.title,
    isBot: pull ? isBotName(pull.author) : merge.isBot,
    description: description?.draft.text ?? pull?.body ?? merge.body,
    docs: outcome?.changelog?.docs,
  };
}

const isExcused = (profile: Profile, pull?: Pull): boolean =>
  pull?.labels.includes(profile.note?.noneLabel ?? 'release-note-none') ?? false;

function notesOf(texts: readonly NoteText[], change: Change, profile: Profile, pull?: Pull): Note[] {
  const kinds = namesIn(change.labels, 'kind');
  const byLabel = kinds.length > 0 ? kinds : change.labels.flatMap((label) => DEFAULT_KINDS.get(label) ?? []);
  return texts.map(({ text, categories: [written] }) => ({
    text,
    categories: written === undefined ? byLabel : [findCategory(profile.note?.categories, written)?.name ?? written],
    requiresAction: change.labels.includes('release-note-action-required'),
    isWithheld: isExcused(profile, pull),
    change,
  }));
}

const saysNone = ({ draft }: Description): boolean => draft.notes.some((note) => meaningOf(note).startsWith('none'));

/** Why a description that was read gives no note, or not the one that its author meant. */
function faultOf(analysis: Analysis, description: Description, name: string): Notice | undefined {
  const { profile, draft, outcome, context } = description;
  if (!profile.note || isExcused(profile, context.pull)) return undefined;
  const isPublished = publishedNotes(description).length > 0;
  const isMeant =
    draft.notes.map(meaningOf).includes('note') || outcome.notes.some(({ text }) => meaningOfText(text) === 'note');
  const error = checkDescriptions(analysis).find(({ group, severity }) => group === 'note' && severity === 'error');
  const rule = error ? ` [${error.rule}]` : '';
  if (isMeant && !isPublished)
    return { kind: 'lost', message: `${name} has a note that the changelog does not get.${rule}` };
  if (isPublished && error)
    return { kind: 'lost', message: `${name} may be published with another text than its note.${rule}` };
  if (isPublished || saysNone(description) || !profile.note.required) return undefined;
  return { kind: 'empty', message: `${name} has no note, and does not say that it needs none.${rule}` };
}

export const nameOf = ({ pull, commit, subject }: Merge): string =>
  pull === undefined ? `${commit.id.slice(0, 10)} ${quote(subject)}`.trim() : `#${pull}`;

function absenceOf(merge: Merge, wasAsked: boolean): Notice {
  const name = nameOf(merge);
  const github = wasAsked ? 'has no such pull request' : 'was not asked';
  return merge.pull === undefined
    ? { kind: 'no pull request', message: `${name} names no merged one, and has no note.` }
    : { kind: 'unread', message: `${name} has no description in its commit, and GitHub ${github}.` };
}

function readMerge(merge: Merge, context: Context, { pulls, fragments, titles }: Sources): Reading {
  const { profile } = context;
  const pull = pulls?.get(merge.pull ?? 0);
  // Parsing takes most of the time, and where there are neither notes nor commands it would find nothing.
  const analysis =
    !fragments && (profile.note ?? profile.programs.length > 0)
      ? analyse(pull?.body ?? merge.body, { ...context, pull, title: pull?.title ?? merge.title })
      : undefined;
  const description = analysis?.descriptions[0];
  const change = changeOf(merge, context, pull, description);
  if (fragments) {
    const texts = fragments.has(merge.pull ?? 0) ? fragments.get(merge.pull ?? 0) : [];
    const message = `${nameOf(merge)} has a file in .changelog with no release-note block.`;
    const notice: Notice | undefined = texts ? undefined : { kind: 'lost', message };
    return { merge, change, notes: notesOf(texts ?? [], change, profile), notice };
  }

  const isRead =
    profile.note && description && (pull !== undefined || merge.isDescription || description.draft.notes.length > 0);
  const notes = isRead ? notesOf(publishedNotes(description), change, profile, pull) : [];
  const fault = isRead ? faultOf(analysis, description, nameOf(merge)) : undefined;
  const isBlank = isRead ? notes.length === 0 && !fault && !saysNone(description) : !profile.note?.required;
  if ((!profile.note || (titles && isBlank)) && change.title && !LOCAL_MERGE.test(merge.subject)) {
    const asNotes = notesOf([{ text: titleAsMarkdown(change.title), categories: [] }], change, profile, pull);
    return { merge, change, notes: asNotes.map((note) => ({ ...note, isTitle: true })) };
  }
  const isAbsent = !isRead || (merge.pull === undefined && notes.length === 0);
  const notice = fault ?? (isAbsent ? absenceOf(merge, pulls !== undefined) : undefined);
  if (!notice) return { merge, change, notes };
  const title = change.title ?? '';
  const needsNone = (change.isBot ?? false) || isRevertTitle(title) || isReleaseTitle(title);
  const isBlameless = needsNone && notice.kind !== 'lost' && !runs(profile, 'krel');
  const meant = description?.draft.notes.find((note) => meaningOf(note) === 'note');
  const written = meant && description && textOf(description.draft.text, meant.content).replaceAll('\r', '').trim();
  return { merge, change, notes, notice: isBlameless ? undefined : notice, written };
}

/** A commit may end in the number of a pull request that was closed without a merge. It is then a direct commit. */
function asMerged(merge: Merge, pulls?: ReadonlyMap<number, Pull>): Merge {
  const state = pulls?.get(merge.pull ?? 0)?.state ?? 'merged';
  return state === 'merged' ? merge : { ...merge, pull: undefined };
}

/** One reading for each pull request and each direct commit, newest first. */
export function gather(newestFirst: readonly Merge[], context: Context, sources: Sources = {}): Reading[] {
  const seen = new Set<number>();
  const merges = newestFirst
    .map((merge) => asMerged(merge, sources.pulls))
    .filter(({ pull }) => pull === undefined || (!seen.has(pull) && seen.add(pull)));
  const reverted = reverts(merges);
  return merges.map((merge) => ({ ...readMerge(merge, context, sources), revertedBy: reverted.get(merge) }));
}

export const stillListed = (merge: Merge, revert: Merge): Notice => ({
  kind: 'reverted',
  message: `${nameOf(merge)} is still listed, though ${nameOf(revert)} reverts it.`,
});

/** For krel's formats, where a revert does not take a note out. */
export const noticesOfAll = (readings: readonly Reading[]): Notice[] =>
  readings.flatMap(({ merge, notes, notice, revertedBy }) => [
    ...(notice ? [notice] : []),
    ...(revertedBy && notes.length > 0 ? [stillListed(merge, revertedBy)] : []),
  ]);
