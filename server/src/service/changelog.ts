/** `relnote changelog`: chooses between a project's own changelog and krel's formats, and prints or writes it. */
import { dirname, resolve } from 'node:path';
import type { InRelease } from '../../../common/review-protocol';
import { gather, NOTICE_SEVERITIES, noticesOfAll, type Notice as GatherNotice } from '../assist/gather';
import { isDate } from '../formats/changelog/dates';
import { readChangelog } from '../formats/changelog/document';
import { learnLook } from '../formats/changelog/learn';
import { lookAsYaml } from '../formats/changelog/look';
import { sectionNamed } from '../formats/changelog/update';
import { renderRelease, type KrelFormat } from '../formats/krel/render';
import { commitsInLog, type Commit } from '../notes/commit-log';
import { mergeOf } from '../notes/merges';
import { runs, type Severity } from '../profile/profile';
import { History } from '../workspace/history';
import type { Project } from '../workspace/project';
import { tracePulls, type OnProgress, type PullSource } from '../workspace/pulls';
import { mergesIn, parseRange, resolveRange, type Range } from '../workspace/range';
import { releaseTagsOf } from '../workspace/release-tags';
import { mapsIn } from '../workspace/releases';
import { writeFiles } from '../workspace/write';
import { nextSection, type NextSection } from './next-section';
import { lookFromHistory, openChangelog, type OwnChangelog } from './own-changelog';
import { noticesOf, requireConventions, type Notice } from './projects';
import { targetOf } from './release-target';
import { readReleaseFiles, releaseWith, requireLoaded } from './releases';
import type { Service } from './service';

export { GitHubFailure } from '../workspace/pulls';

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

export function remoteOf({ system }: Service, project: Project, onProgress?: OnProgress): PullSource | undefined {
  const { query, base } = project;
  return base && { github: query.github, repository: base.repository, system, onProgress };
}

/** With `--online`, a repository must be known. */
function requireRemote(service: Service, project: Project, onProgress?: OnProgress): PullSource | undefined {
  if (!project.query.isOnline) return undefined;
  if (!project.base) throw new Error('no repository is known, so nothing can be fetched. Use --repo');
  return remoteOf(service, project, onProgress);
}

function reported(project: Project, text: string, notices: GatherNotice[], more: Notice[] = []): Changelog {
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
  const mapPaths = maps.flatMap((it) => mapsIn(files, resolve(it)));
  const draft = json === undefined ? [] : [service.releaseFiles.read(folder, json, text)];
  const open = await releaseWith(service, folder, [...draft, ...readReleaseFiles(service, folder, mapPaths)]);
  requireLoaded(open, 'there is no changelog');
  const { project, context, release } = open;
  if (!own) {
    const rendered = renderRelease(release, format);
    return reported(project, rendered.text, rendered.notices);
  }

  const { range, commits } = sourceOf(query);
  const { repository } = context;
  let all = commits?.map((commit) => mergeOf(commit, repository));
  if (!all) {
    const history = new History(service.system, requireCheckout(project));
    const resolved = await resolveRange(history, range ?? (await targetOf(own, history, query)).range);
    all = await mergesIn(history, resolved, { repository });
  }
  const { merges, pulls } = await tracePulls(all, requireRemote(service, project, onProgress));
  const readings = gather(merges, context, { pulls });
  const notes = readings.flatMap((reading) => reading.notes);
  const rendered = renderRelease(release, format, notes);
  const isEmpty =
    all.length === 0 && range ? [{ message: `${source} has no commits. The older release goes first.` }] : [];
  return reported(project, rendered.text, [...noticesOfAll(readings), ...rendered.notices], isEmpty);
}

/** As the file would have it, where it has part of it already. */
function printed(own: OwnChangelog, { text, refusal, version, alone }: NextSection): string {
  if (refusal !== undefined || !sectionNamed(own.file, version)?.marker) return alone;
  const section = sectionNamed(readChangelog(text), version);
  if (!section?.marker) return alone;
  const { heading, marker, end } = section;
  return `${text.slice(heading.start, marker.start).trimEnd()}${text.slice(marker.end, end)}\n`;
}

export async function makeChangelog(service: Service, query: ChangelogQuery): Promise<Changelog> {
  const { source, text = '', maps, format, write = false, date, onProgress } = query;
  if (date !== undefined && !isDate(date)) throw new Error(`--date must be a day such as 2025-01-31, not "${date}"`);
  if (/^\s*[{[]/.test(text)) return krelChangelog(service, query);
  const own = await openChangelog(service, service.system.workingFolder);
  const { project, path, root, exists, file } = own;
  const usesKrel = runs(project.profile, 'krel') && (project.checkout !== undefined || source !== undefined);
  if (usesKrel || format === 'json' || maps.length > 0) return krelChangelog(service, query, own);

  const { range, commits } = sourceOf(query);
  if (!commits) requireCheckout(project);
  if (write) requireConventions(project);
  const isForFile = write || source === undefined;
  const remote = requireRemote(service, project, onProgress);
  const next = await nextSection(service, own, { ...query, range, commits, isForFile, remote });
  const { alone, refusal, summary, notices } = next;
  if (!write) {
    const section = isForFile ? printed(own, next) : alone;
    return reported(project, section, notices, section === '' ? [{ message: summary }] : []);
  }
  if (refusal !== undefined) return reported(project, alone, notices, [{ message: refusal, isFailure: true }]);
  if (next.text !== file.text)
    await writeFiles(service.system.files, root, [{ path, before: exists ? file.text : undefined, after: next.text }]);
  return reported(project, '', notices, [{ message: summary }]);
}

/** All that was learnt and configured, as the `changelog` key of a config file. Git is run only if it is `trusted`. */
export async function describeLook(service: Service, { folder, trusted }: InRelease): Promise<string> {
  const own = await openChangelog(service, folder);
  if (!trusted || !own.project.checkout) return lookAsYaml(learnLook(own));
  const history = new History(service.system, own.root);
  return lookAsYaml(await lookFromHistory(own, history, await releaseTagsOf(history, own.file)));
}
