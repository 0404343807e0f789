/** Works out the next section of a project's own changelog, from what was merged. */
import { basename } from 'node:path';
import type { MissingNote } from '../../../common/review-entries';
import { gather, type Notice, type Reading } from '../assist/gather';
import { select, type Selection } from '../assist/select';
import { definitionsIn } from '../formats/changelog/definitions';
import { entriesIn, readChangelog, type ChangelogFile, type Section } from '../formats/changelog/document';
import { namesOf, namesOfChange, partsOf } from '../formats/changelog/entry-parts';
import type { Marker } from '../formats/changelog/marker';
import { sectionNamed, standalone, updated, withDraftNamed, type Update } from '../formats/changelog/update';
import { compareVersions, splitTag } from '../formats/changelog/versions';
import type { ReleaseName } from '../formats/changelog/write';
import type { Commit } from '../notes/commit-log';
import { mergeOf, type Merge } from '../notes/merges';
import { readFragments, unreadFragments, type Fragments } from '../workspace/changelog-files';
import { History } from '../workspace/history';
import { mergesIn, resolveRange, traceBackports, tracePulls, type Range, type Remote } from '../workspace/range';
import { previousRelease, releaseTagsOf, type ReleaseTags } from '../workspace/release-tags';
import { lookFromHistory, lookOf, type OwnChangelog } from './own-changelog';
import type { Service } from './service';

export interface SectionQuery {
  /** By default, from the last release. */
  range?: Range;
  /** A log's, in place of a range. */
  commits?: readonly Commit[];
  /** Its tag. */
  release?: string;
  date?: string;
  today: string;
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

interface Target {
  tags: ReleaseTags;
  range: Range;
  release?: ReleaseName;
  isTagged: boolean;
}

const remark = (message: string): Notice => ({ kind: 'note', message });

export async function targetOf(
  own: OwnChangelog,
  history: History | undefined,
  query: Omit<SectionQuery, 'isForFile'>,
): Promise<Target> {
  const { sections } = own.file;
  const named = query.release === undefined ? undefined : splitTag(query.release);
  if (query.release !== undefined && (!named || /\s/.test(query.release)))
    throw new Error(`a release is named by its tag, such as v1.2.0, and "${query.release}" has no version`);
  const tags = history ? await releaseTagsOf(history, own.file, named?.prefix) : { prefix: '', tags: [] };
  const tagged = tags.tags.find(({ version }) => version === named?.version);
  const to = query.range?.to ?? tagged?.tag ?? 'HEAD';
  const previous = history && (await previousRelease(history, tags, sections, to, named?.version));
  const hasOlder = sections.some(
    ({ version, marker }) => version && !marker && (!named || compareVersions(version, named.version) < 0),
  );
  if (!previous && hasOlder && !query.range && !query.commits)
    throw new Error(
      `no tag matches a release in ${basename(own.path)}. Run "git fetch --tags", or give a range such as abc1234..HEAD`,
    );
  const release = named && {
    version: named.version,
    tag: tagged?.tag ?? (named.prefix || tags.prefix) + named.version,
    previousTag: previous?.tag,
    date: query.date ?? tagged?.date ?? query.today,
  };
  return { tags, release, range: query.range ?? { from: previous?.tag, to }, isTagged: tagged !== undefined };
}

/** "Unreleased", and the sections that are newer than the last release. */
function openSections({ sections }: ChangelogFile, { release, range }: Target): Section[] {
  const last = splitTag(release?.previousTag ?? range.from ?? '')?.version;
  const isOpen = ({ version, marker }: Section): boolean => {
    if (version === undefined || version === release?.version) return true;
    if (release && compareVersions(version, release.version) > 0) return false;
    return last === undefined ? marker !== undefined : compareVersions(version, last) > 0;
  };
  return sections.filter(isOpen);
}

/** Whether one of the sections cites a change, or has its words and cites no other. */
function listedIn({ text }: ChangelogFile, sections: readonly Section[]): ((reading: Reading) => boolean) | undefined {
  const parts = sections.flatMap(entriesIn).map((entry) => partsOf(text, entry));
  const names = new Set(
    parts.flatMap((it) => namesOf(text, it).slice(0, it.opening + it.tail === '' ? undefined : -1)),
  );
  if (names.size === 0) return undefined;
  return ({ merge, change, notes: [note] }) =>
    namesOfChange(merge.pull, merge.commit.id, (note && !note.isTitle ? note.text : change.title) ?? '').some((name) =>
      names.has(name),
    );
}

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
  // What was drafted as "Unreleased" may hold more than a release that is tagged further back.
  const isLatest = release && (!target.isTagged || range?.to === (await history?.commitId('HEAD')));
  const whole = release && isLatest ? withDraftNamed(own.file, release, look) : own.file;
  const file = isForFile ? whole : readChangelog('');
  const section = sectionNamed(file, release?.version);
  const isPublished = section !== undefined && target.isTagged && !section.marker;
  const open = isPublished ? [] : openSections(file, target).filter((it) => !release || isLatest || it.version);
  const old = section?.marker ?? open.find(({ marker }) => marker)?.marker;
  const left = old && history && range ? await sinceMarker(history, all, range, old) : all;
  if (!left)
    notices.push(remark('The commit that was gathered last is gone, so entries that were deleted may be back.'));

  const traced = await traceBackports(await tracePulls(left ?? all, remote), remote);
  const since = old && left && range ? { ...range, from: old.commit } : range;
  const numbers = traced.merges.flatMap(({ pull }) => pull ?? []);
  const fragments = history && since && (await readFragments(system.files, history, root, since, numbers));
  const readings = gather(withFragments(traced.merges, fragments), context, {
    pulls: traced.pulls,
    fragments: fragments?.notes,
  });
  const selection = select(readings, { look, releaseConfig, isListed: listedIn(file, open) });

  const { entries } = selection;
  const missing = missingNotes(selection);
  const waiting = missing.map(({ pull }) => pull).sort((a, b) => a - b);
  const update: Update = { release, entries, look, site, marker: range && { commit: range.to, waiting } };
  // Without news the marker stays too, or committing the changelog would give the next run something to write.
  const hasNews = entries.length > 0 || waiting.join() !== (old?.waiting ?? []).join();
  const refusal = isPublished ? `${release?.tag ?? ''} is released, and has its section` : file.fault;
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
