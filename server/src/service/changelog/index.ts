/** `relnote changelog`. */
import type { InRelease } from '../../../../common/review-protocol';
import { noticeAsLine, NOTICE_SEVERITIES } from '../../assist/release/notices';
import { isDate } from '../../formats/changelog/dates';
import { learnLook } from '../../formats/changelog/learn';
import { lookAsYaml } from '../../formats/changelog/look';
import { commitsInLog } from '../../notes/commit-log';
import { ledgerAsText, ledgerOf } from '../../notes/ledger';
import type { Severity } from '../../profile/profile';
import { pastMerges } from '../../workspace/release/changelog-history';
import type { Project } from '../../workspace/project';
import type { PullSource, Watcher } from '../../workspace/release/pulls';
import { parseRange } from '../../workspace/git/range';
import { noticesOf, type Notice } from '../notices';
import { openChangelog } from '../own-changelog';
import type { Service } from '../service';
import { historyOf, remoteOf } from './checkout';
import { formatOf } from './choose-format';
import type { FormatOutput, ReleaseQuery } from './format';
import { CANNOT_WRITE, renderDraftJson, type KrelOptions } from './krel-format';
import { tagsFor } from './range';

export { GitHubFailure, type Watcher } from '../../workspace/release/pulls';

export interface ChangelogQuery
  extends
    KrelOptions,
    Watcher,
    Pick<ReleaseQuery, 'release' | 'date' | 'today' | 'why' | 'onStart'> {
  /**
   * A range, or else the name of a file that holds a log or a draft JSON. By default, all since the
   * last release.
   */
  source?: string;
  /** The text of the file that `source` names. */
  text?: string;
  write?: boolean;
}

export interface ChangelogOutput {
  /** What is to be printed. */
  text: string;
  notices: Notice[];
  /** The severities of the notices about changes, which `--fail-on` looks at. */
  severities: Severity[];
}

function looksLikeJson(text: string): boolean {
  const start = text.trimStart();
  return start.startsWith('{') || start.startsWith('[');
}

/** Reads the command's argument as the commits of a log, or as a range. */
function parseSource({ source, text }: ChangelogQuery): Pick<ReleaseQuery, 'range' | 'commits'> {
  if (source === undefined) {
    return {};
  }

  if (text !== undefined) {
    const commits = commitsInLog(text);
    if (commits.length === 0) {
      throw new Error(`${source} is not a draft JSON, the output of git log, or merge messages`);
    }
    return { commits };
  }

  const range = parseRange(source);
  if (!range) {
    throw new Error(`"${source}" is not a file, nor a range such as v1.0.0..HEAD`);
  }
  return { range };
}

/** Gives nothing without `--online`. With it, throws if no repository is known. */
function remoteIfOnline(
  service: Service,
  project: Project,
  { onProgress }: Watcher,
): PullSource | undefined {
  if (!project.query.isOnline) {
    return undefined;
  }
  if (!project.base) {
    throw new Error('no repository is known, so nothing can be fetched. Use --repo');
  }
  return remoteOf(service, project, { onProgress });
}

/** Puts a format's notices into words, after those about the project. */
function withAllNotices(project: Project, output: FormatOutput): ChangelogOutput {
  const notices = noticesOf(project);
  for (const notice of output.notices) {
    notices.push({ message: noticeAsLine(notice) });
  }
  const hasUnreadPulls = output.notices.some(({ kind }) => kind === 'unread');
  if (hasUnreadPulls && !project.query.isOnline) {
    notices.push({ message: '--online fetches the descriptions.' });
  }
  if (output.result) {
    notices.push(output.result);
  }

  const severities = output.notices.map(({ kind }) => NOTICE_SEVERITIES[kind]);
  return { text: output.text, notices, severities };
}

async function fromDraftJson(service: Service, query: ChangelogQuery): Promise<ChangelogOutput> {
  if (query.write) {
    throw new Error(CANNOT_WRITE);
  }
  if (query.why) {
    throw new Error('--why accounts for commits, and a draft JSON holds only notes. Give a range');
  }
  const rendered = await renderDraftJson(service, query.source ?? '', query.text ?? '', query);
  return withAllNotices(rendered.project, rendered);
}

export async function makeChangelog(
  service: Service,
  query: ChangelogQuery,
): Promise<ChangelogOutput> {
  const { release, date, today, why, onStart } = query;
  if (date !== undefined && !isDate(date)) {
    throw new Error(`--date must be a day such as 2025-01-31, not "${date}"`);
  }
  if (looksLikeJson(query.text ?? '')) {
    return fromDraftJson(service, query);
  }

  const own = await openChangelog(service, service.system.workingFolder);
  const remote = remoteIfOnline(service, own.project, query);
  const releaseQuery: ReleaseQuery = {
    ...parseSource(query),
    release,
    date,
    today,
    why,
    onStart,
    remote,
  };
  const format = formatOf(service, own, query);
  const output = query.write ? await format.write(releaseQuery) : await format.print(releaseQuery);

  const text = why ? ledgerAsText(ledgerOf(output.decisions)) : output.text;
  return withAllNotices(own.project, { ...output, text });
}

/**
 * Writes the changelog's look, as learnt and configured, as the `changelog` key of a config file.
 * Git is run only if the folder is trusted.
 */
export async function describeLook(
  service: Service,
  { folder, trusted }: InRelease,
): Promise<string> {
  const own = await openChangelog(service, folder);
  if (!trusted || !own.project.checkout) {
    return lookAsYaml(learnLook(own));
  }

  const history = historyOf(service, own);
  const tags = await tagsFor(history, own);
  const merges = await pastMerges(history, {
    file: own.file,
    tags,
    repository: own.context.repository,
    paths: own.configured?.paths,
  });
  return lookAsYaml(learnLook(own, undefined, { tags, merges }));
}
