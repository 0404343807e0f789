/** Works out the next section of a project's own changelog, from what was merged. */
import { basename, relative } from 'node:path';
import type { MissingNote } from '../../../common/review-entries';
import { gather, stillListed, type Notice, type Reading } from '../assist/gather';
import { select, type Selection } from '../assist/select';
import { definitionsIn } from '../formats/changelog/definitions';
import { entriesIn, readChangelog, type ChangelogFile, type Marker } from '../formats/changelog/document';
import { listedIn } from '../formats/changelog/entry-parts';
import { learnLook } from '../formats/changelog/learn';
import type { Look } from '../formats/changelog/look';
import { sectionNamed, standalone, updated, withDraftNamed, type Update } from '../formats/changelog/update';
import { mergeOf, reverts, type Merge } from '../notes/merges';
import { countOf, listOf } from '../text/words';
import { otherChangelogIn, readFragments, unreadFragments } from '../workspace/changelog-files';
import { History } from '../workspace/history';
import { traceBackports, tracePulls, type PullSource } from '../workspace/pulls';
import { mergesIn, resolveRange, touching, type Range } from '../workspace/range';
import type { Files } from '../workspace/system';
import { lookFromHistory, type OwnChangelog } from './own-changelog';
import { lastSeries, obstacleIn, openSections, targetOf, type Target, type TargetQuery } from './release-target';
import type { Service } from './service';

export interface SectionQuery extends TargetQuery {
  /** Whether the section is meant for the file, so that what the file has already is left out. */
  isForFile: boolean;
  /** Absent if GitHub is not asked. */
  remote?: PullSource;
}

export interface NextSection {
  /** The section by itself. */
  alone: string;
  /** The file with the section. */
  text: string;
  /** Why the file cannot take it, as a sentence. */
  refusal?: string;
  version?: string;
  summary: string;
  notices: Notice[];
  missing: MissingNote[];
}

const remark = (message: string): Notice => ({ kind: 'note', message });

/** With a merge that has no commit for each pull request that none of them names. */
function withPulls(merges: readonly Merge[], pulls: readonly number[] = []): Merge[] {
  const named = new Set(merges.map(({ pull }) => pull));
  const others = pulls.filter((pull) => !named.has(pull));
  return [...merges, ...others.map((pull) => mergeOf({ id: '', message: `(#${pull})` }))];
}

/** The merges that an earlier run has not dealt with. */
async function sinceMarker(history: History, all: Merge[], range: Range, marker: Marker): Promise<Merge[] | undefined> {
  const commit = await history.commitId(marker.commit);
  if (commit === undefined) return undefined;
  const fresh = new Set((await history.log(range.to, [commit, range.from])).map(({ id }) => id));
  const left = all.filter(({ commit: { id }, pull }) => fresh.has(id) || marker.waiting.includes(pull ?? 0));
  // A rebased pull request, or a backport's original, is named by no commit.
  return withPulls(left, marker.waiting);
}

/** What was drafted as "Unreleased" may hold more than a release that is tagged further back. */
async function isDraftedBeyond(history: History, file: ChangelogFile, end: string): Promise<boolean> {
  const { marker } = sectionNamed(file) ?? {};
  const last = marker && ((await history.commitId(marker.commit)) ?? 'HEAD');
  return last !== undefined && (await history.log(last, [end], '--max-count=1')).length > 0;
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
  const goesByLabels = releaseConfig && releaseConfig.categories.length + releaseConfig.exclude.labels.length > 0;
  const lacking = [
    look.titles && context.profile.note ? 'notes, for which titles stand in' : [],
    (look.opening + look.citation).includes('{author}') && readings.some(lacksAuthor) ? 'some authors' : [],
    goesByLabels ? 'the labels that release.yml goes by' : [],
  ].flat();
  return lacking.length > 0 ? [remark(`GitHub was not asked, so the entries lack ${listOf(lacking)}.`)] : [];
}

function refusalOf(files: Files, { path, root, exists, configured }: OwnChangelog, cause?: string): string | undefined {
  if (cause !== undefined) return `${basename(path)} is left as it is, because ${cause}.`;
  const other = exists || Object.keys(configured ?? {}).length > 0 ? undefined : otherChangelogIn(files, root);
  return other && `${other} is left as it is, because it is not Markdown.`;
}

function summaryOf({ path, root }: OwnChangelog, added: number, missing: number, version = 'Unreleased'): string {
  const entries = added === 1 ? '1 entry' : `${added} entries`;
  const done =
    added > 0 ? `Added ${entries} to ${version} in ${relative(root, path)}.` : `There is no new entry for ${version}.`;
  return missing > 0 ? `${done} It lacks the notes of ${countOf(missing, 'pull request')}.` : done;
}

export async function nextSection(service: Service, own: OwnChangelog, query: SectionQuery): Promise<NextSection> {
  const { system } = service;
  const { context, root, site, releaseConfig } = own;
  const { repository } = context;
  const { commits, remote, isForFile } = query;
  const history = own.project.checkout && new History(system, root);
  const target = await targetOf(own, history, query);
  const { release } = target;
  const range = history && !commits ? await resolveRange(history, target.range) : undefined;
  const [look, all] = await Promise.all([
    history ? lookFromHistory(own, history, target.tags, release?.version) : learnLook(own, release?.version),
    history && range
      ? mergesIn(history, range, { repository, opensBranches: true })
      : (commits ?? []).map((it) => mergeOf(it, repository)),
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
  const outside = fresh.length - inPaths.length;
  if (outside > 0)
    notices.push({ kind: 'left out', message: `${countOf(outside, 'change')} outside ${listOf(look.paths ?? [])}.` });

  const traced = await traceBackports(await tracePulls(inPaths, remote), remote);
  const since = old && left && range ? { ...range, from: old.commit } : range;
  const numbers = traced.merges.flatMap(({ pull }) => pull ?? []);
  const fragments = history && since && (await readFragments(system.files, history, root, since, numbers));
  const readings = gather(withPulls(traced.merges, fragments?.added), context, {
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
  const obstacle = obstacleIn(file, target);
  const text = obstacle === undefined && isForFile && hasNews ? updated(file, update) : file.text;
  return {
    alone: standalone(file, update, isForFile || release !== undefined),
    text,
    refusal: refusalOf(system.files, own, obstacle),
    version: release?.version,
    summary: summaryOf(own, entries.length, missing.length, release?.version),
    notices: [...selection.notices, ...notices, ...(text !== file.text && !section ? remarksOn(file, target) : [])],
    missing,
  };
}
