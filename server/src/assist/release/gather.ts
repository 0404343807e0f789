/** Reads one change for its notes, and says why if it gives none. */
import type { Pull } from '../../../../common/github/types';
import { analyse, type Analysis, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import { publishedNotes } from '../../formats/krel/published';
import { nameOf } from '../../notes/ledger';
import { isBotName, type Merge } from '../../notes/merges';
import type { Change, Note, NoteFile, NoteText } from '../../notes/note';
import { pullOf } from '../../notes/pull-numbers';
import { isRevertTitle } from '../../notes/reverts';
import { isReleaseTitle } from '../../notes/subjects';
import { titleAsMarkdown } from '../../notes/title';
import { findCategory } from '../../profile/note-form';
import { namesIn, type Profile } from '../../profile/profile';
import { checkDescriptions } from '../../rules/descriptions';
import { meaningOf, meaningOfText } from '../../rules/note/meaning';
import { textOf } from '../../text/span';
import { breakingOf } from './breaking';
import type { ReleaseNotice } from './notices';

/** What one change gives. */
export interface Gathered {
  merge: Merge;
  change: Change;
  notes: Note[];
  /** Why it has no note, or not the one that its author meant. */
  notice?: ReleaseNotice;
  /** It needs no note, but may have one in a description that was not read. */
  isUnread?: boolean;
  /** What the author seems to have meant as the note, where that is lost. */
  lostNote?: Note;
}

export interface NoteSources {
  context: Context;
  /** Absent if GitHub was not asked. */
  pulls?: ReadonlyMap<number, Pull>;
  /** The note files of each change, by its commit's id. Where a project has such files, they are its only notes. */
  noteFiles?: ReadonlyMap<string, readonly NoteFile[]>;
  /** Whether the title stands in for an optional note. */
  titles?: boolean;
}

/** The labels that every new repository on GitHub has, as kinds. */
const DEFAULT_KINDS: ReadonlyMap<string, string> = new Map([
  ['bug', 'bug'],
  ['enhancement', 'feature'],
  ['documentation', 'documentation'],
]);

function linkToPull(number: number | undefined, { host, repository }: Context): Change['pull'] {
  if (number === undefined) return undefined;
  return { number, url: repository && `https://${host}/${repository}/pull/${number}` };
}

function linkToAuthor(login: string | undefined, { host }: Context): Change['author'] {
  if (!login) return undefined;
  return { login, url: `https://${host}/${login.replace(/^(.*)\[bot\]$/, 'apps/$1')}` };
}

/** Where GitHub was not asked, the description's commands show what the labels would be. */
function labelsFromCommands(description: Description | undefined): string[] {
  if (!description) return [];
  const { labels, noteLabel } = description.outcome;
  return [...labels, noteLabel ?? ''];
}

function changeOf(merge: Merge, context: Context, pull?: Pull, description?: Description): Change {
  const change: Change = {
    commit: merge.commit.id,
    pull: linkToPull(merge.pull, context),
    author: linkToAuthor(pull ? (pull.author ?? 'ghost') : merge.author, context),
    labels: pull?.labels ?? labelsFromCommands(description),
    title: pull?.title ?? merge.title,
    isBot: pull ? isBotName(pull.author) : merge.isBot,
    description: description?.draft.text ?? pull?.body ?? merge.body,
    docs: description?.outcome.changelog?.docs,
  };
  change.breaking = breakingOf(merge, change);
  return change;
}

const isExcused = (profile: Profile, pull?: Pull): boolean =>
  pull?.labels.includes(profile.note?.noneLabel ?? 'release-note-none') ?? false;

/** The category that the author wrote, by its proper name, or else those that the labels give. */
function categoriesOf(note: NoteText, { labels }: Change, profile: Profile): string[] {
  const [written] = note.categories;
  if (written !== undefined) return [findCategory(profile.note?.categories, written)?.name ?? written];
  const kinds = namesIn(labels, 'kind');
  return kinds.length > 0 ? kinds : labels.flatMap((label) => DEFAULT_KINDS.get(label) ?? []);
}

function noteOf(note: NoteText, change: Change, profile: Profile, pull?: Pull): Note {
  return {
    text: note.text,
    categories: categoriesOf(note, change, profile),
    requiresAction: change.labels.includes('release-note-action-required'),
    isWithheld: isExcused(profile, pull),
    change,
  };
}

/** A change's title in the place of its note. */
export function titleNoteOf(change: Change, profile: Profile, pull?: Pull): Note {
  const note = noteOf({ text: titleAsMarkdown(change.title ?? ''), categories: [] }, change, profile, pull);
  note.isTitle = true;
  return note;
}

/** A file's name says which pull request its notes are of, whichever commit added it. */
function fromNoteFiles(merge: Merge, files: readonly NoteFile[], context: Context, pull?: Pull): Gathered {
  const change = changeOf(merge, context, pull);
  const notes = files.flatMap((file) => {
    const ofAnother = { commit: change.commit, pull: linkToPull(file.pull, context), labels: [] };
    const credited = file.pull === merge.pull ? change : ofAnother;
    return (file.notes ?? []).map((note) => noteOf(note, credited, context.profile));
  });
  const unreadable = files.find((file) => file.notes === undefined);
  if (!unreadable) return { merge, change, notes };
  const name = nameOf({ ...merge, pull: unreadable.pull ?? merge.pull });
  const message = `${name} has a file with no release-note block, ${unreadable.path}.`;
  return { merge, change, notes, notice: { kind: 'lost', message } };
}

const saysNone = ({ draft }: Description): boolean => draft.notes.some((note) => meaningOf(note).startsWith('none'));

const meansNote = ({ draft, outcome }: Description): boolean =>
  draft.notes.some((note) => meaningOf(note) === 'note') ||
  outcome.notes.some(({ text }) => meaningOfText(text) === 'note');

/** Why a description that was read gives no note, or not the one that its author meant. */
function faultOf(merge: Merge, analysis: Analysis, description: Description): ReleaseNotice | undefined {
  const { profile, context } = description;
  if (isExcused(profile, context.pull)) return undefined;
  const error = checkDescriptions(analysis).find(({ group, severity }) => group === 'note' && severity === 'error');
  const notice = (kind: 'lost' | 'empty', words: string): ReleaseNotice => {
    const rule = error ? ` [${error.rule}]` : '';
    return { kind, message: `${nameOf(merge)} ${words}.${rule}` };
  };
  if (publishedNotes(description).length > 0)
    return error && notice('lost', 'may be published with another text than its note');
  if (meansNote(description)) return notice('lost', 'has a note that the changelog does not get');
  if (saysNone(description) || !profile.note?.required) return undefined;
  return notice('empty', 'has no note, and does not say that it needs none');
}

/** For a change whose description is not at hand. */
function absenceOf(merge: Merge, { pulls }: NoteSources): ReleaseNotice {
  const name = nameOf(merge);
  if (merge.citesOnly) return { kind: 'no pull request', message: `${name} is cited by a later commit with no note.` };
  if (merge.pull === undefined)
    return { kind: 'no pull request', message: `${name} names no merged one, and has no note.` };
  const github = pulls ? 'has no such pull request' : 'was not asked';
  return { kind: 'unread', message: `${name} has no description in its commit, and GitHub ${github}.` };
}

function lostNoteOf({ draft, profile }: Description, change: Change): Note | undefined {
  const meant = draft.notes.find((note) => meaningOf(note) === 'note');
  if (!meant) return undefined;
  const text = textOf(draft.text, meant.content).replaceAll('\r', '').trim();
  return noteOf({ text, categories: meant.categories }, change, profile);
}

/** For a project whose descriptions hold notes. */
function fromDescription(merge: Merge, sources: NoteSources, pull?: Pull): Gathered {
  const { context, titles } = sources;
  const { profile } = context;
  const analysis = analyse(pull?.body ?? merge.body, { ...context, pull, title: pull?.title ?? merge.title });
  const [description] = analysis.descriptions;
  const change = changeOf(merge, context, pull, description);
  const byTitle = (): Gathered => ({ merge, change, notes: [titleNoteOf(change, profile, pull)] });
  const mayUseTitle = (titles === true || !profile.note) && change.title !== '';

  // A squash's message may be a list of commits, so it counts as the description only if it has a note.
  const isAtHand = pull !== undefined || merge.isDescription || (description?.draft.notes.length ?? 0) > 0;
  if (!profile.note || !description || !isAtHand) {
    if (mayUseTitle && !profile.note?.required) return byTitle();
    return { merge, change, notes: [], notice: absenceOf(merge, sources) };
  }

  const notes = publishedNotes(description).map((note) => noteOf(note, change, profile, pull));
  const fault = faultOf(merge, analysis, description);
  if (fault) return { merge, change, notes, notice: fault, lostNote: lostNoteOf(description, change) };
  if (notes.length > 0) return { merge, change, notes };
  if (mayUseTitle && !saysNone(description)) return byTitle();
  return { merge, change, notes, notice: merge.pull === undefined ? absenceOf(merge, sources) : undefined };
}

export function gather(merge: Merge, sources: NoteSources): Gathered {
  const { context, noteFiles } = sources;
  const { profile } = context;
  const pull = pullOf(merge, sources.pulls);
  if (noteFiles) return fromNoteFiles(merge, noteFiles.get(merge.commit.id) ?? [], context, pull);
  if (profile.note ?? profile.programs.length > 0) return fromDescription(merge, sources, pull);

  // Parsing takes most of the time, and where there are neither notes nor commands it would find nothing.
  const change = changeOf(merge, context, pull);
  if (change.title === '') return { merge, change, notes: [], notice: absenceOf(merge, sources) };
  return { merge, change, notes: [titleNoteOf(change, profile, pull)] };
}

/** Bots, reverts and a release's own commits are not expected to have a note. One that they wrote may still be lost. */
export function withoutBlame(gathered: Gathered): Gathered {
  const { notice, change } = gathered;
  if (!notice || notice.kind === 'lost') return gathered;
  const title = change.title ?? '';
  const needsNone = change.isBot === true || isRevertTitle(title) || isReleaseTitle(title);
  return needsNone ? { ...gathered, notice: undefined, isUnread: notice.kind === 'unread' } : gathered;
}
