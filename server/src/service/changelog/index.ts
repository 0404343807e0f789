/** `relnote changelog`. */
import type { InRelease } from '../../../../common/review-protocol';
import { inWords, NOTICE_SEVERITIES } from '../../assist/release/notices';
import { isDate } from '../../formats/changelog/dates';
import { learnLook } from '../../formats/changelog/learn';
import { lookAsYaml } from '../../formats/changelog/look';
import { commitsInLog } from '../../notes/commit-log';
import { ledgerAsText, ledgerOf } from '../../notes/ledger';
import type { Severity } from '../../profile/profile';
import { pastMerges } from '../../workspace/changelog-history';
import type { Project } from '../../workspace/project';
import type { PullSource, Watcher } from '../../workspace/pulls';
import { parseRange } from '../../workspace/range';
import { openChangelog } from '../own-changelog';
import { noticesOf, type Notice } from '../projects';
import type { Service } from '../service';
import { historyOf, remoteOf } from './checkout';
import { formatOf } from './choose-format';
import type { Made, ReleaseQuery } from './format';
import { CANNOT_WRITE, renderDraftJson, type KrelOptions } from './krel-format';
import { tagsFor } from './range';

export { GitHubFailure, type Watcher } from '../../workspace/pulls';

export interface ChangelogQuery
  extends KrelOptions, Watcher, Pick<ReleaseQuery, 'release' | 'date' | 'today' | 'why' | 'onStart'> {
  /** A range, or else the name of a file that holds a log or a draft JSON. By default, all since the last release. */
  source?: string;
  /** That file's text. */
  text?: string;
  write?: boolean;
}

export interface Changelog {
  /** What is to be printed. */
  text: string;
  notices: Notice[];
  /** Those of the notices about changes. */
  severities: Severity[];
}

function sourceOf({ source, text }: ChangelogQuery): Pick<ReleaseQuery, 'range' | 'commits'> {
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

/** With `--online`, a repository must be known. */
function requireRemote(service: Service, project: Project, { onProgress }: Watcher): PullSource | undefined {
  if (!project.query.isOnline) return undefined;
  if (!project.base) throw new Error('no repository is known, so nothing can be fetched. Use --repo');
  return remoteOf(service, project, { onProgress });
}

function reported(project: Project, { text, decisions, notices, result }: Made, why = false): Changelog {
  const said = [...noticesOf(project), ...notices.map((notice) => ({ message: inWords(notice) }))];
  if (!project.query.isOnline && notices.some(({ kind }) => kind === 'unread'))
    said.push({ message: '--online fetches the descriptions.' });
  return {
    text: why ? ledgerAsText(ledgerOf(decisions)) : text,
    notices: result ? [...said, result] : said,
    severities: notices.map(({ kind }) => NOTICE_SEVERITIES[kind]),
  };
}

async function fromDraftJson(service: Service, query: ChangelogQuery): Promise<Changelog> {
  if (query.write) throw new Error(CANNOT_WRITE);
  if (query.why) throw new Error('--why accounts for commits, and a draft JSON holds only notes. Give a range');
  const rendered = await renderDraftJson(service, query.source ?? '', query.text ?? '', query);
  return reported(rendered.project, rendered);
}

export async function makeChangelog(service: Service, query: ChangelogQuery): Promise<Changelog> {
  const { text = '', release, date, today, why, onStart } = query;
  if (date !== undefined && !isDate(date)) throw new Error(`--date must be a day such as 2025-01-31, not "${date}"`);
  if (/^\s*[{[]/.test(text)) return fromDraftJson(service, query);

  const own = await openChangelog(service, service.system.workingFolder);
  const remote = requireRemote(service, own.project, query);
  const releaseQuery: ReleaseQuery = { ...sourceOf(query), release, date, today, why, onStart, remote };
  const format = formatOf(service, own, query);
  const made = query.write ? await format.write(releaseQuery) : await format.print(releaseQuery);
  return reported(own.project, made, why);
}

/** All that was learnt and configured, as the `changelog` key of a config file. Git is run only if it is `trusted`. */
export async function describeLook(service: Service, { folder, trusted }: InRelease): Promise<string> {
  const own = await openChangelog(service, folder);
  if (!trusted || !own.project.checkout) return lookAsYaml(learnLook(own));
  const { file, context, configured } = own;
  const history = historyOf(service, own);
  const tags = await tagsFor(history, own);
  const merges = await pastMerges(history, { file, tags, repository: context.repository, paths: configured?.paths });
  return lookAsYaml(learnLook(own, undefined, { tags, merges }));
}
