/** From merged pull requests to their notes, with an account of each that gives none. */
import type { Pull } from '../../../../common/github/types';
import { analyse, type Analysis, type Description } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import { findCategory } from '../../profile/note-form';
import { namesIn, runs } from '../../profile/profile';
import { meaningOf, meaningOfText } from '../../rules/note/meaning';
import { checkDescriptions } from '../../rules/descriptions';
import { quote } from '../../text/words';
import { creditFor, endingFor, wordsFor, type ReleaseNote } from '../note';
import { reverts, type Merge } from './commits';

export interface Notice {
  kind: 'lost' | 'empty' | 'buried' | 'unread' | 'no pull request' | 'reverted';
  /** Starts with the pull request's number, or the commit's hash. */
  message: string;
}

export interface Gathered {
  /** A pull request with several notes is here several times. */
  notes: ReleaseNote[];
  notices: Notice[];
}

/** The labels that every new repository on GitHub has, as kinds. */
const DEFAULT_KINDS: ReadonlyMap<string, string> = new Map([
  ['bug', 'bug'],
  ['enhancement', 'feature'],
  ['documentation', 'documentation'],
]);

/** What the project's tools publish of a description. */
export function publishedNotes({ outcome, profile }: Description): { text: string; categories: readonly string[] }[] {
  const { changelog, notes } = outcome;
  if (changelog && notes.length < 2) return [{ text: changelog.text, categories: notes[0]?.categories ?? [] }];
  return runs(profile, 'krel')
    ? []
    : notes.map(({ text, categories }) => ({ text: text.replaceAll('\r', ''), categories }));
}

function notesOf(merge: Merge, description: Description): ReleaseNote[] {
  const { profile, outcome, context } = description;
  const { pull, host, repository } = context;
  const labels = pull?.labels ?? [...outcome.labels, outcome.noteLabel ?? ''];
  const named = namesIn(labels, 'kind');
  const byLabel = named.length > 0 ? named : labels.flatMap((label) => DEFAULT_KINDS.get(label) ?? []);
  const [author = '', sigs] = [pull ? (pull.author ?? 'ghost') : merge.author, namesIn(labels, 'sig')];
  const isUrgent = labels.includes('release-note-action-required');
  const isKrel = runs(profile, 'krel');
  // A project without notes is best told by its titles.
  const published = profile.note ? publishedNotes(description) : [{ text: pull?.title ?? merge.title, categories: [] }];
  return published.map(({ text, categories: [written] }) => {
    const kinds = written === undefined ? byLabel : [findCategory(profile.note?.categories, written)?.name ?? written];
    const facts = {
      commit: merge.commit.hash,
      text,
      documentation: outcome.changelog?.docs,
      author,
      author_url: author && `https://${host}/${author.replace(/^(.*)\[bot\]$/, 'apps/$1')}`,
      pr_url: repository && merge.pull ? `https://${host}/${repository}/pull/${merge.pull}` : '',
      pr_number: merge.pull ?? 0,
      areas: namesIn(labels, 'area'),
      kinds,
      sigs,
      feature: kinds.includes('feature'),
      duplicate: sigs.length > 1,
      // Only krel lets a second kind bury an urgent note.
      duplicate_kind: kinds.length > 1 && (isKrel || !isUrgent),
      action_required: isUrgent,
      do_not_publish: isExcused(description),
      pr_body: description.draft.text,
    };
    const words = isKrel ? wordsFor(text) : text.replaceAll('\n', '\n  ');
    return { ...facts, markdown: words + creditFor(facts) + endingFor(sigs) };
  });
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
  pull === undefined ? `${commit.hash.slice(0, 10)} ${quote(subject)}`.trim() : `#${pull}`;

/** `pulls` is absent if GitHub was not asked. A revert does not take a note out, since krel does not either. */
export function gather(newestFirst: readonly Merge[], context: Context, pulls?: ReadonlyMap<number, Pull>): Gathered {
  const gathered: Gathered = { notes: [], notices: [] };
  const reverted = reverts(newestFirst);
  const seen = new Set<number | undefined>();
  for (const merge of newestFirst) {
    if (merge.pull !== undefined && seen.has(merge.pull)) continue;
    seen.add(merge.pull);
    const name = nameOf(merge);
    const pull = pulls?.get(merge.pull ?? 0);
    const analysis = analyse(pull?.body ?? merge.body, { ...context, pull, title: pull?.title ?? merge.title });
    const [description] = analysis.descriptions;
    if (!description) continue;
    const holdsNote = description.draft.notes.length > 0;
    const isRead =
      pull !== undefined || merge.isDescription || holdsNote || (!context.profile.note && merge.pull !== undefined);
    const notes = isRead ? notesOf(merge, description) : [];
    const fault = isRead ? faultOf(analysis, description, name) : undefined;
    const undoing = notes.length > 0 ? reverted.get(merge) : undefined;
    gathered.notes.push(...notes);
    if (merge.pull === undefined) gathered.notices.push({ kind: 'no pull request', message: `${name} names none.` });
    else if (!isRead) {
      const remedy = pulls ? 'GitHub has no such pull request' : 'GitHub was not asked';
      gathered.notices.push({ kind: 'unread', message: `${name} has no description in its commit, and ${remedy}.` });
    }
    if (fault) gathered.notices.push(fault);
    if (undoing)
      gathered.notices.push({
        kind: 'reverted',
        message: `${name} is still listed, though ${nameOf(undoing)} reverts it.`,
      });
  }
  return gathered;
}
