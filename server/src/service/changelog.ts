/** `relnote changelog`: chooses between a project's own changelog and krel's formats, and prints or writes it. */
import { basename, dirname, relative, resolve } from 'node:path';
import { gather, NOTICE_SEVERITIES, noticesOfAll, type Notice as GatherNotice } from '../assist/gather';
import { isDate } from '../formats/changelog/dates';
import { readChangelog } from '../formats/changelog/document';
import { lookAsYaml } from '../formats/changelog/look';
import { sectionNamed } from '../formats/changelog/update';
import type { KrelFormat } from '../formats/krel/render';
import { commitsInLog, type Commit } from '../notes/commit-log';
import { mergeOf } from '../notes/merges';
import { runs, type Severity } from '../profile/profile';
import { countOf } from '../text/words';
import { otherChangelogIn } from '../workspace/changelog-files';
import { History } from '../workspace/history';
import type { Project } from '../workspace/project';
import { mergesIn, parseRange, resolveRange, tracePulls, type Range, type Remote } from '../workspace/range';
import type { OnProgress } from '../workspace/retry';
import { releaseTagsOf } from '../workspace/release-tags';
import { mapsIn } from '../workspace/releases';
import { writeFiles } from '../workspace/write';
import { renderKrel } from './krel-draft';
import { nextSection, type NextSection } from './next-section';
import { lookFromHistory, lookOf, openChangelog, type OwnChangelog } from './own-changelog';
import { noticesOf, requireConventions, type Notice } from './projects';
import { targetOf } from './release-target';
import { readReleaseFiles, releaseWith, requireLoaded } from './releases';
import type { Service } from './service';

export { GitHubFailure } from '../workspace/range';

export interface ChangelogQuery {
  /** A range, or else the name of a file that holds a log or a draft JSON. By default, all since the last release. */
  source?: string;
  /** That file's text. */
  text?: string;
  /** Folders of maps. */
  maps: readonly string[];
  format: KrelFormat;
  write?: boolean;
  release?: string;
  date?: string;
  /** `YYYY-MM-DD`. */
  today: string;
  onProgress?: OnProgress;
}

export interface Changelog {
  /** What is to be printed. */
  text: string;
  notices: Notice[];
  /** Those of the notices about notes. */
  severities: Severity[];
}

export const inWords = ({ kind, message }: GatherNotice): string => `${kind}: ${message}`;

export function requireCheckout({ checkout, query }: Project): string {
  if (!checkout)
    throw new Error(`a range needs a git repository, and ${query.home.folder ?? 'this folder'} is in none`);
  return checkout.root;
}

function sourceOf({ source, text }: ChangelogQuery): { range?: Range; commits?: Commit[] } {
  if (source === undefined) return {};
  if (text !== undefined) {
    const commits = commitsInLog(text);
    if (commits.length > 0) return { commits };
    throw new Error(`${source} is not a draft JSON, the output of git log, or merge messages`);
  }
  const range = parseRange(source);
  if (!range) throw new Error(`"${source}" is not a file, nor a range such as v1.0.0..HEAD`);
  return { range };
}

export const remoteOf = ({ system }: Service, { query, base }: Project, onProgress?: OnProgress): Remote | undefined =>
  base && { github: query.github, repository: base.repository, system, onProgress };

/** With `--online`, a repository must be known. */
function requireRemote(service: Service, project: Project, onProgress?: OnProgress): Remote | undefined {
  if (!project.query.isOnline) return undefined;
  if (!project.base) throw new Error('no repository is known, so nothing can be fetched. Use --repo');
  return remoteOf(service, project, onProgress);
}

function reported(
  project: Project,
  text: string,
  notices: readonly GatherNotice[],
  more: readonly Notice[] = [],
): Changelog {
  const isUnread = !project.query.isOnline && notices.some(({ kind }) => kind === 'unread');
  const messages = [...notices.map(inWords), ...(isUnread ? ['--online fetches the descriptions.'] : [])];
  return {
    text,
    notices: [...noticesOf(project), ...messages.map((message) => ({ message })), ...more],
    severities: notices.map(({ kind }) => NOTICE_SEVERITIES[kind]),
  };
}

async function krelChangelog(service: Service, query: ChangelogQuery, own?: OwnChangelog): Promise<Changelog> {
  const { files, workingFolder } = service.system;
  const { source = '', text = '', maps, format, onProgress } = query;
  if (query.write)
    throw new Error("--write is for a project's own changelog, and this is one of krel's formats. Redirect the output");
  const absent = maps.find((folder) => files.info(folder)?.isFile !== false);
  if (absent !== undefined) throw new Error(`--maps needs a folder, and ${absent} is none`);
  const json = own ? undefined : resolve(`${source.replace(/\.json$/, '')}.json`);
  const folder = json === undefined ? workingFolder : dirname(json);
  const mapFiles = readReleaseFiles(
    service,
    folder,
    maps.flatMap((it) => mapsIn(files, resolve(it))),
  );
  const open = await releaseWith(
    service,
    folder,
    json ? [service.releaseFiles.read(folder, json, text), ...mapFiles] : mapFiles,
  );
  requireLoaded(open, 'there is no changelog');
  const { project, context, release } = open;
  if (!own) {
    const rendered = renderKrel(release, format);
    return reported(project, rendered.text, rendered.notices);
  }

  const { range, commits } = sourceOf(query);
  const owner = context.repository?.split('/')[0];
  let all = commits?.map((commit) => mergeOf(commit, owner));
  if (!all) {
    const history = new History(service.system, requireCheckout(project));
    const resolved = await resolveRange(history, range ?? (await targetOf(own, history, query)).range);
    all = await mergesIn(history, resolved, { owner });
  }
  const { merges, pulls } = await tracePulls(all, requireRemote(service, project, onProgress));
  const readings = gather(merges, context, { pulls });
  const rendered = renderKrel(
    release,
    format,
    readings.flatMap(({ notes }) => notes),
  );
  const isEmpty =
    all.length === 0 && range ? [{ message: `${source} has no commits. The older release goes first.` }] : [];
  return reported(project, rendered.text, [...noticesOfAll(readings), ...rendered.notices], isEmpty);
}

/** Why the file cannot take the section, as a sentence. */
export function refusalOf(
  { system }: Service,
  { path, root, exists, configured }: OwnChangelog,
  { result }: NextSection,
): string | undefined {
  if ('refusal' in result) return `${basename(path)} is left as it is, because ${result.refusal}.`;
  const other = exists || Object.keys(configured ?? {}).length > 0 ? undefined : otherChangelogIn(system.files, root);
  return other && `${other} is left as it is, because it is not Markdown.`;
}

export function summaryOf(
  { path, root }: OwnChangelog,
  { added, missing, version = 'Unreleased' }: NextSection,
): string {
  const entries = added === 1 ? '1 entry' : `${added} entries`;
  const done =
    added > 0 ? `Added ${entries} to ${version} in ${relative(root, path)}.` : `There is no new entry for ${version}.`;
  return missing.length > 0 ? `${done} It lacks the notes of ${countOf(missing.length, 'pull request')}.` : done;
}

/** As the file would have it, where it has part of it already. */
function printed(own: OwnChangelog, { result, version, alone }: NextSection): string {
  if (!('text' in result) || !sectionNamed(own.file, version)?.marker) return alone;
  const section = sectionNamed(readChangelog(result.text), version);
  if (!section?.marker) return alone;
  const { heading, marker, end } = section;
  return `${result.text.slice(heading.start, marker.start).trimEnd()}${result.text.slice(marker.end, end)}\n`;
}

export async function makeChangelog(service: Service, query: ChangelogQuery): Promise<Changelog> {
  const { source, text = '', maps, format, write = false, date, onProgress } = query;
  if (date !== undefined && !isDate(date)) throw new Error(`--date must be a day such as 2025-01-31, not "${date}"`);
  if (/^\s*[{[]/.test(text)) return krelChangelog(service, query);
  const own = await openChangelog(service, service.system.workingFolder);
  const { project, path, root, exists, file } = own;
  if (
    format === 'json' ||
    maps.length > 0 ||
    (runs(project.profile, 'krel') && (project.checkout ?? source !== undefined))
  )
    return krelChangelog(service, query, own);

  const { range, commits } = sourceOf(query);
  if (!commits) requireCheckout(project);
  if (write) requireConventions(project);
  const isForFile = write || source === undefined;
  const next = await nextSection(service, own, {
    ...query,
    range,
    commits,
    isForFile,
    remote: requireRemote(service, project, onProgress),
  });
  const refusal = write ? refusalOf(service, own, next) : undefined;
  if (refusal !== undefined)
    return reported(project, next.alone, next.notices, [{ message: refusal, isFailure: true }]);
  if (!write) {
    const section = isForFile ? printed(own, next) : next.alone;
    return reported(project, section, next.notices, section === '' ? [{ message: summaryOf(own, next) }] : []);
  }
  if ('text' in next.result && next.result.text !== file.text)
    await writeFiles(service.system.files, root, [
      { path, before: exists ? file.text : undefined, after: next.result.text },
    ]);
  return reported(project, '', next.notices, [{ message: summaryOf(own, next) }]);
}

/** All that was learnt and configured, as the `changelog` key of a config file. Git is run only if it is `trusted`. */
export async function describeLook(
  service: Service,
  { folder, trusted }: { folder: string; trusted: boolean },
): Promise<string> {
  const own = await openChangelog(service, folder);
  const history = trusted && own.project.checkout && new History(service.system, own.root);
  return lookAsYaml(
    history ? await lookFromHistory(own, history, await releaseTagsOf(history, own.file)) : lookOf(own),
  );
}
