/** Reads one change for its notes, and says why if it gives none. */
import type { Pull } from '../../../../common/github/types';
import { analyse, type Analysis, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import { publishedNotes } from '../../formats/krel/published';
import { nameOfChange } from '../../notes/ledger';
import { isBotName, type Merge } from '../../notes/merges';
import type { MergedChange, Note, NoteFile, NoteText } from '../../notes/note';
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

/** The notes that one merged change gives, or the reason why it gives none. */
export interface Gathered {
  merge: Merge;
  change: MergedChange;
  notes: Note[];
  /** Why it has no note, or not the one that its author meant. */
  notice?: ReleaseNotice;
  /** Whether the change needs no note, but may have one in a description that was not read. */
  isUnread?: boolean;
  /** What the author seems to have meant as the note, where that is lost. */
  lostNote?: Note;
}

export interface NoteSources {
  context: Context;
  /** The pull requests by number. It is absent if GitHub was not asked. */
  pulls?: ReadonlyMap<number, Pull>;
  /**
   * The note files of each change, by its commit's id. Where a project has such files, they are its
   * only notes.
   */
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

function linkToPull(
  number: number | undefined,
  { host, repository }: Context,
): MergedChange['pull'] {
  if (number === undefined) {
    return undefined;
  }
  return { number, url: repository && `https://${host}/${repository}/pull/${number}` };
}

const BOT_SUFFIX = '[bot]';

function linkToAuthor(login: string | undefined, { host }: Context): MergedChange['author'] {
  if (!login) {
    return undefined;
  }
  const page = login.endsWith(BOT_SUFFIX) ? `apps/${login.slice(0, -BOT_SUFFIX.length)}` : login;
  return { login, url: `https://${host}/${page}` };
}

/** Where GitHub was not asked, the description's commands show what the labels would be. */
function labelsFromCommands(description: Description | undefined): string[] {
  if (!description) {
    return [];
  }
  const { labels, noteLabel } = description.outcome;
  return [...labels, noteLabel ?? ''];
}

/** The facts about a change. GitHub's word on them comes before that of the commit. */
function changeOf(
  merge: Merge,
  context: Context,
  pull?: Pull,
  description?: Description,
): MergedChange {
  // GitHub shows a deleted account as "ghost".
  const author = pull ? (pull.author ?? 'ghost') : merge.author;
  const change: MergedChange = {
    commit: merge.commit.id,
    pull: linkToPull(merge.pull, context),
    author: linkToAuthor(author, context),
    labels: pull?.labels ?? labelsFromCommands(description),
    title: pull?.title ?? merge.title,
    isBot: pull ? isBotName(pull.author) : merge.isBot,
    description: description?.draft.text ?? pull?.body ?? merge.body,
    docs: description?.outcome.changelog?.docs,
  };
  change.breaking = breakingOf(merge, change);
  return change;
}

/** Whether a pull request has the label which says that it needs no note. */
function isExcused(profile: Profile, pull?: Pull): boolean {
  const noneLabel = profile.note?.noneLabel ?? 'release-note-none';
  return pull?.labels.includes(noneLabel) ?? false;
}

/** The category that the author wrote, by its proper name, or else those that the labels give. */
function categoriesOf(note: NoteText, { labels }: MergedChange, profile: Profile): string[] {
  const [written] = note.categories;
  if (written !== undefined) {
    return [findCategory(profile.note?.categories, written)?.name ?? written];
  }

  const kinds = namesIn(labels, 'kind');
  if (kinds.length > 0) {
    return kinds;
  }
  return labels.map((label) => DEFAULT_KINDS.get(label)).filter((kind) => kind !== undefined);
}

function noteOf(note: NoteText, change: MergedChange, profile: Profile, pull?: Pull): Note {
  return {
    text: note.text,
    categories: categoriesOf(note, change, profile),
    requiresAction: change.labels.includes('release-note-action-required'),
    isWithheld: isExcused(profile, pull),
    change,
  };
}

/** A change's title in the place of its note. */
export function titleNoteOf(change: MergedChange, profile: Profile, pull?: Pull): Note {
  const note = noteOf(
    { text: titleAsMarkdown(change.title ?? ''), categories: [] },
    change,
    profile,
    pull,
  );
  note.isTitle = true;
  return note;
}

/** A file's name says which pull request its notes are of, whichever commit added it. */
function notesInFile(file: NoteFile, change: MergedChange, context: Context): Note[] {
  let credited = change;
  if (file.pull !== change.pull?.number) {
    credited = { commit: change.commit, pull: linkToPull(file.pull, context), labels: [] };
  }
  return (file.notes ?? []).map((note) => noteOf(note, credited, context.profile));
}

/** Gathers a change in a project that keeps its notes in files. */
function fromNoteFiles(
  merge: Merge,
  files: readonly NoteFile[],
  context: Context,
  pull?: Pull,
): Gathered {
  const change = changeOf(merge, context, pull);
  const notes = files.flatMap((file) => notesInFile(file, change, context));
  const unreadable = files.find((file) => file.notes === undefined);
  if (!unreadable) {
    return { merge, change, notes };
  }

  const name = nameOfChange({ ...merge, pull: unreadable.pull ?? merge.pull });
  const message = `${name} has a file with no release-note block, ${unreadable.path}.`;
  return { merge, change, notes, notice: { kind: 'lost', message } };
}

/** Whether the author says that the change needs no note. */
function saysNone({ draft }: Description): boolean {
  return draft.notes.some((note) => meaningOf(note).startsWith('none'));
}

/** Whether the author has written a real note, whether or not it gets published. */
function meansNote({ draft, outcome }: Description): boolean {
  return (
    draft.notes.some((note) => meaningOf(note) === 'note') ||
    outcome.notes.some((note) => meaningOfText(note.text) === 'note')
  );
}

/** Why a description that was read gives no note, or not the one that its author meant. */
function faultOf(
  merge: Merge,
  analysis: Analysis,
  description: Description,
): ReleaseNotice | undefined {
  const { profile, context } = description;
  if (isExcused(profile, context.pull)) {
    return undefined;
  }

  const error = checkDescriptions(analysis).find(
    ({ group, severity }) => group === 'note' && severity === 'error',
  );
  function notice(kind: 'lost' | 'empty', words: string): ReleaseNotice {
    const rule = error ? ` [${error.rule}]` : '';
    return { kind, message: `${nameOfChange(merge)} ${words}.${rule}` };
  }

  if (publishedNotes(description).length > 0) {
    return error && notice('lost', 'may be published with another text than its note');
  }
  if (meansNote(description)) {
    return notice('lost', 'has a note that the changelog does not get');
  }
  if (saysNone(description) || !profile.note?.required) {
    return undefined;
  }
  return notice('empty', 'has no note, and does not say that it needs none');
}

/** The notice on a change whose description is not at hand. */
function whyNoDescription(merge: Merge, { pulls }: NoteSources): ReleaseNotice {
  const name = nameOfChange(merge);
  if (merge.citesOnly) {
    return { kind: 'no pull request', message: `${name} is cited by a later commit with no note.` };
  }
  if (merge.pull === undefined) {
    return { kind: 'no pull request', message: `${name} names no merged one, and has no note.` };
  }

  const github = pulls ? 'has no such pull request' : 'was not asked';
  const message = `${name} has no description in its commit, and GitHub ${github}.`;
  return { kind: 'unread', message };
}

/** The note that the author meant, as they wrote it. */
function lostNoteOf({ draft, profile }: Description, change: MergedChange): Note | undefined {
  const meant = draft.notes.find((note) => meaningOf(note) === 'note');
  if (!meant) {
    return undefined;
  }
  const text = textOf(draft.text, meant.content).replaceAll('\r', '').trim();
  return noteOf({ text, categories: meant.categories }, change, profile);
}

/**
 * Whether the text that was parsed is the change's description, and not a squash's list of commits.
 */
function isRealDescription(merge: Merge, description: Description, pull?: Pull): boolean {
  return pull !== undefined || merge.isDescription || description.draft.notes.length > 0;
}

/** Gathers a change in a project whose descriptions hold notes or commands. */
function fromDescription(merge: Merge, sources: NoteSources, pull?: Pull): Gathered {
  const { context } = sources;
  const { profile } = context;
  const title = pull?.title ?? merge.title;
  const analysis = analyse(pull?.body ?? merge.body, { ...context, pull, title });
  const [description] = analysis.descriptions;
  const change = changeOf(merge, context, pull, description);
  const mayUseTitle = (sources.titles === true || !profile.note) && title !== '';

  if (!profile.note || !description || !isRealDescription(merge, description, pull)) {
    if (mayUseTitle && !profile.note?.required) {
      return { merge, change, notes: [titleNoteOf(change, profile, pull)] };
    }
    return { merge, change, notes: [], notice: whyNoDescription(merge, sources) };
  }

  const notes = publishedNotes(description).map((note) => noteOf(note, change, profile, pull));
  const fault = faultOf(merge, analysis, description);
  if (fault) {
    return { merge, change, notes, notice: fault, lostNote: lostNoteOf(description, change) };
  }
  if (notes.length > 0) {
    return { merge, change, notes };
  }
  if (mayUseTitle && !saysNone(description)) {
    return { merge, change, notes: [titleNoteOf(change, profile, pull)] };
  }

  const notice = merge.pull === undefined ? whyNoDescription(merge, sources) : undefined;
  return { merge, change, notes, notice };
}

/** The notes of a merged change: from its files, from its description, or else its title. */
export function gather(merge: Merge, sources: NoteSources): Gathered {
  const { context, noteFiles } = sources;
  const { profile } = context;
  const pull = pullOf(merge, sources.pulls);
  if (noteFiles) {
    return fromNoteFiles(merge, noteFiles.get(merge.commit.id) ?? [], context, pull);
  }
  if (profile.note !== undefined || profile.programs.length > 0) {
    return fromDescription(merge, sources, pull);
  }

  // Parsing takes most of a run's time, and without notes or commands it would find nothing.
  const change = changeOf(merge, context, pull);
  if (change.title === '') {
    return { merge, change, notes: [], notice: whyNoDescription(merge, sources) };
  }
  return { merge, change, notes: [titleNoteOf(change, profile, pull)] };
}

/**
 * Drops the notice of a missing note for bots, reverts and a release's own commits, which are not
 * expected to have one. The notice that a note of theirs was lost stays.
 */
export function withoutBlame(gathered: Gathered): Gathered {
  const { notice, change } = gathered;
  if (!notice || notice.kind === 'lost') {
    return gathered;
  }

  const title = change.title ?? '';
  const needsNoNote = change.isBot === true || isRevertTitle(title) || isReleaseTitle(title);
  if (!needsNoNote) {
    return gathered;
  }
  return { ...gathered, notice: undefined, isUnread: notice.kind === 'unread' };
}
