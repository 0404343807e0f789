/** Works out the next section of a project's own changelog, from what was merged. */
import type { MissingNote } from '../../../common/review-entries';
import { gather, stillListed, type Notice, type Reading } from '../assist/gather';
import { select, type Selection } from '../assist/select';
import { definitionsIn } from '../formats/changelog/definitions';
import { entriesIn, readChangelog, type ChangelogFile } from '../formats/changelog/document';
import { listedIn } from '../formats/changelog/entry-parts';
import type { Look } from '../formats/changelog/look';
import type { Marker } from '../formats/changelog/marker';
import { sectionNamed, standalone, updated, withDraftNamed, type Update } from '../formats/changelog/update';
import { mergeOf, reverts, type Merge } from '../notes/merges';
import { countOf, listOf } from '../text/words';
import { readFragments, unreadFragments, type Fragments } from '../workspace/changelog-files';
import { History } from '../workspace/history';
import {
  mergesIn,
  resolveRange,
  touching,
  traceBackports,
  tracePulls,
  type Range,
  type Remote,
} from '../workspace/range';
import { lookFromHistory, lookOf, type OwnChangelog } from './own-changelog';
import { lastSeries, obstacleIn, openSections, targetOf, type Target, type TargetQuery } from './release-target';
import type { Service } from './service';

export interface SectionQuery extends TargetQuery {
  /** Whether the section is meant for the file, so that what the file has already is left out. */
  isForFile: boolean;
  remote?: Remote;
}

export interface NextSection {
  /** The section by itself. */
  alone: string;
  /** The file with the section, or why it cannot take one. */
  result: { text: string } | { refusal: string };
  version?: string;
  added: number;
  notices: Notice[];
  missing: MissingNote[];
}

const remark = (message: string): Notice => ({ kind: 'note', message });

/** The merges that an earlier run has not dealt with. */
async function sinceMarker(
  history: History,
  merges: readonly Merge[],
  range: Range,
  marker: Marker,
): Promise<readonly Merge[] | undefined> {
  const commit = await history.commitId(marker.commit);
  if (commit === undefined) return undefined;
  const revisions = [range.to, `^${commit}`, ...(range.from === undefined ? [] : [`^${range.from}`]), ''];
  const fresh = new Set((await history.log([], revisions.join('\n'))).map(({ id }) => id));
  const left = merges.filter(({ commit: { id }, pull }) => fresh.has(id) || marker.waiting.includes(pull ?? 0));
  // A rebased pull request, or a backport's original, is named by no commit.
  const named = new Set(left.map(({ pull }) => pull));
  return [...left, ...marker.waiting.filter((pull) => !named.has(pull)).map(mergeNaming)];
}

/** What was drafted as "Unreleased" may hold more than a release that is tagged further back. */
async function isDraftedBeyond(history: History, file: ChangelogFile, end: string): Promise<boolean> {
  const { marker } = sectionNamed(file) ?? {};
  const last = marker && ((await history.commitId(marker.commit)) ?? 'HEAD');
  return last !== undefined && (await history.log(['--max-count=1'], `${last}\n^${end}\n`)).length > 0;
}

const mergeNaming = (pull: number): Merge => mergeOf({ id: '', message: `(#${pull})` });

function withFragments(merges: readonly Merge[], fragments?: Fragments): readonly Merge[] {
  const named = new Set(merges.map(({ pull }) => pull));
  return [...merges, ...(fragments?.added ?? []).filter((pull) => !named.has(pull)).map(mergeNaming)];
}

const missingNotes = ({ missing }: Selection): MissingNote[] =>
  missing.map(({ merge: { pull = 0 }, change: { title = '', commit, author, labels }, notice, written }) => ({
    pull,
    title,
    reason: notice?.message ?? '',
    written,
    commit,
    author: author?.login,
    labels,
  }));

function remarksOn(file: ChangelogFile, { release }: Target): Notice[] {
  const unreleased = release && sectionNamed(file);
  const count = unreleased ? entriesIn(unreleased).length : 0;
  const link =
    release && definitionsIn(file).find(({ label, url }) => /^unreleased$/i.test(label) && !url.includes(release.tag));
  return [
    ...(count > 0
      ? [`"Unreleased" keeps its ${count === 1 ? 'entry' : `${count} entries`}. Move what belongs to this release.`]
      : []),
    ...(link ? [`The link of "Unreleased" still starts at the release before ${release.tag}.`] : []),
  ].map(remark);
}

/** What the entries lack for want of GitHub, where no other notice says so. */
function remarksOffline({ releaseConfig, context }: OwnChangelog, look: Look, readings: readonly Reading[]): Notice[] {
  const lacksAuthor = ({ change: { pull, author, isBot } }: Reading): unknown => pull && !author && !isBot;
  const lacking = [
    look.titles && context.profile.note ? 'notes, for which titles stand in' : [],
    (look.opening + look.citation).includes('{author}') && readings.some(lacksAuthor) ? 'some authors' : [],
    releaseConfig?.categories.length || releaseConfig?.exclude.labels.length
      ? 'the labels that release.yml goes by'
      : [],
  ].flat();
  return lacking.length > 0 ? [remark(`GitHub was not asked, so the entries lack ${listOf(lacking)}.`)] : [];
}

export async function nextSection(service: Service, own: OwnChangelog, query: SectionQuery): Promise<NextSection> {
  const { system } = service;
  const { context, root, site, releaseConfig } = own;
  const { commits, remote, isForFile } = query;
  const owner = context.repository?.split('/')[0];
  const history = own.project.checkout && new History(system, root);
  const target = await targetOf(own, history, query);
  const { release } = target;
  const range = history && !commits ? await resolveRange(history, target.range) : undefined;
  const [look, all] = await Promise.all([
    history ? lookFromHistory(own, history, target.tags, release?.version) : lookOf(own, release?.version),
    history && range
      ? mergesIn(history, range, { owner, opensBranches: true })
      : (commits ?? []).map((it) => mergeOf(it, owner)),
  ]);

  const notices = unreadFragments(system.files, root).map(remark);
  if (all.length === 0 && query.range) notices.push(remark('The range has no commits. The older release goes first.'));
  const isAhead = history && range && target.isTagged && (await isDraftedBeyond(history, own.file, range.to));
  const whole = release && !isAhead ? withDraftNamed(own.file, release, look) : own.file;
  const file = isForFile ? whole : readChangelog('');
  const section = sectionNamed(file, release?.version);
  const isPublished = section !== undefined && target.isTagged && !section.marker;
  const open = isPublished ? [] : openSections(file, target).filter(({ version }) => !isAhead || version);
  const old = section?.marker ?? open.find(({ marker }) => marker)?.marker;
  const left = old && history && range ? await sinceMarker(history, all, range, old) : all;
  if (!left)
    notices.push(remark('The commit that was gathered last is gone, so entries that were deleted may be back.'));

  const fresh = left ?? all;
  // One that is waited for has no commit here, and was in the package when it was first gathered.
  const [known, awaited] = [fresh.filter(({ commit }) => commit.id), fresh.filter(({ commit }) => !commit.id)];
  const inPaths = history && range ? [...(await touching(history, known, look.paths)), ...awaited] : fresh;
  if (inPaths.length < fresh.length)
    notices.push({
      kind: 'left out',
      message: `${countOf(fresh.length - inPaths.length, 'change')} outside ${listOf(look.paths ?? [])}.`,
    });

  const traced = await traceBackports(await tracePulls(inPaths, remote), remote);
  const since = old && left && range ? { ...range, from: old.commit } : range;
  const numbers = traced.merges.flatMap(({ pull }) => pull ?? []);
  const fragments = history && since && (await readFragments(system.files, history, root, since, numbers));
  const readings = gather(withFragments(traced.merges, fragments), context, {
    pulls: traced.pulls,
    fragments: fragments?.notes,
    titles: look.titles,
  });
  const [listed, released] = [listedIn(file, open), listedIn(file, lastSeries(file, target))];
  const selection = select(readings, { look, releaseConfig, isOnline: remote !== undefined, listed, released });
  // No entry is taken out of the file, so one whose change was reverted since can only be pointed out.
  for (const [merge, revert] of listed.size > 0 ? reverts(all) : [])
    if (listed.has(`#${merge.pull ?? ''}`)) notices.push(stillListed(merge, revert));
  if (!remote && selection.entries.length > 0) notices.push(...remarksOffline(own, look, readings));

  const { entries } = selection;
  const missing = missingNotes(selection);
  const waiting = missing.map(({ pull }) => pull).sort((a, b) => a - b);
  const update: Update = { release, entries, look, site, marker: range && { commit: range.to, waiting } };
  // Without news the marker stays too, or committing the changelog would give the next run something to write.
  const hasNews = entries.length > 0 || waiting.join() !== (old?.waiting ?? []).join();
  const refusal = obstacleIn(file, target);
  const text = refusal === undefined && isForFile && hasNews ? updated(file, update) : file.text;
  return {
    alone: standalone(file, update, isForFile || release !== undefined),
    result: refusal === undefined ? { text } : { refusal },
    version: release?.version,
    added: entries.length,
    notices: [...selection.notices, ...notices, ...(text !== file.text && !section ? remarksOn(file, target) : [])],
    missing,
  };
}
