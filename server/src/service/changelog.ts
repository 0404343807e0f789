/** Gathers the notes of many merged changes, and renders them. */
import { dirname, join, resolve } from 'node:path';
import type { GitHubReader } from '../../../common/github/types';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import type { NewDraft } from '../../../common/review-protocol';
import { gather, NOTICE_FAILS, type Gathered, type Notice as GatherNotice } from '../assist/gather';
import { renderChangelog } from '../formats/changelog/render';
import { readJsonDraft } from '../formats/krel/json';
import { withFile } from '../formats/krel/release';
import { renderRelease, type KrelFormat } from '../formats/krel/render';
import { commitsInLog, type Commit } from '../notes/commit-log';
import { mergeOf } from '../notes/merges';
import { runs } from '../profile/profile';
import { quote } from '../text/words';
import { findCheckout } from '../workspace/checkout';
import { History } from '../workspace/history';
import { commitsBetween, fetchPulls, type OnProgress } from '../workspace/range';
import { mapsIn } from '../workspace/releases';
import { writeFiles } from '../workspace/write';
import { noticesOf, requireConventions, type Notice } from './projects';
import { readReleaseFiles, releaseWith, requireLoaded } from './releases';
import type { OpenRelease, Service } from './service';

export { GitHubFailure } from '../workspace/range';

export interface ChangelogQuery {
  /** A range, or else the name of a file that holds a log or a draft JSON. */
  source: string;
  /** That file's text. */
  text?: string;
  /** Folders of maps. */
  maps: readonly string[];
  format: KrelFormat;
  onProgress?: OnProgress;
}

export interface Changelog {
  text: string;
  notices: Notice[];
  /** A note is missing from it, or is in the wrong place. */
  hasErrors: boolean;
}

const inWords = ({ kind, message }: GatherNotice): string => `${kind}: ${message}`;

function rootOf({ system }: Service, folder: string): string {
  const root = findCheckout(system.files, folder)?.root;
  if (root === undefined) throw new Error(`a range needs a git repository, and ${folder} is in none`);
  return root;
}

async function commitsOf(service: Service, { source, text }: ChangelogQuery): Promise<Commit[]> {
  if (text !== undefined) {
    const commits = commitsInLog(text);
    if (commits.length > 0) return commits;
    throw new Error(`${source} is not a draft JSON, the output of git log, or merge messages`);
  }
  const [, from, to = ''] = /^(.+?)\.{2,3}(?![./\\])(.*)$/.exec(source) ?? [];
  if (from === undefined) throw new Error(`"${source}" is not a file, nor a range such as v1.0.0..HEAD`);
  const history = new History(service.system, rootOf(service, service.system.workingFolder));
  return commitsBetween(history, from, to === '' ? 'HEAD' : to);
}

/** Without `github`, only the commits' messages are read. */
async function gatherFrom(
  commits: readonly Commit[],
  { context }: OpenRelease,
  github?: GitHubReader,
  onProgress?: OnProgress,
): Promise<Gathered> {
  const { repository } = context;
  const merges = commits.map((commit) => mergeOf(commit, repository?.split('/')[0]));
  const numbers = merges.flatMap(({ pull }) => pull ?? []);
  return gather(
    merges,
    context,
    github && repository ? await fetchPulls(github, repository, numbers, onProgress) : undefined,
  );
}

/** Without `gathered`, from the release's own JSON. */
function render(
  { release }: OpenRelease,
  format: KrelFormat,
  gathered?: Gathered,
): { text: string; notices: GatherNotice[] } {
  const { notes, notices = [] } = gathered ?? {};
  if (notes && format === 'markdown' && release.files.length === 0 && !runs(release.profile, 'krel'))
    return { text: renderChangelog(notes, release.layout), notices };
  const { text, buried } = renderRelease(release, format, notes);
  const keyless = format === 'json' ? (notes ?? []).filter(({ change }) => !change.pull) : [];
  const leftOut = keyless.map(({ text: words, change: { commit = '' } }): GatherNotice => ({
    kind: 'lost',
    message: `${commit.slice(0, 10)} ${quote(words)} has no pull request, so the JSON has no place for it.`.trim(),
  }));
  return {
    text,
    notices: [...notices, ...leftOut, ...buried.map((message) => ({ kind: 'buried' as const, message }))],
  };
}

export async function makeChangelog(service: Service, query: ChangelogQuery): Promise<Changelog> {
  const { files, workingFolder } = service.system;
  const { source, text = '', maps, format, onProgress } = query;
  const absent = maps.find((folder) => files.info(folder)?.isFile !== false);
  if (absent !== undefined) throw new Error(`--maps needs a folder, and ${absent} is none`);
  const json = /^\s*[{[]/.test(text) ? resolve(`${source.replace(/\.json$/, '')}.json`) : undefined;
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

  const { isOnline, github } = open.project.query;
  const commits = json === undefined ? await commitsOf(service, query) : undefined;
  if (commits && isOnline && open.context.repository === undefined)
    throw new Error('no repository is known, so nothing can be fetched. Use --repo');
  const gathered = commits && (await gatherFrom(commits, open, isOnline ? github : undefined, onProgress));
  const changelog = render(open, format, gathered);
  const messages = [
    ...(commits?.length === 0 ? [`${source} has no commits. The older release goes first.`] : []),
    ...changelog.notices.map(inWords),
    ...(!isOnline && changelog.notices.some(({ kind }) => kind === 'unread')
      ? ['--online fetches the descriptions.']
      : []),
  ];
  return {
    text: changelog.text,
    notices: [...noticesOf(open.project), ...messages.map((message) => ({ message }))],
    hasErrors: changelog.notices.some(({ kind }) => NOTICE_FAILS[kind]),
  };
}

/** Writes both of krel's drafts for a range, into a new folder of the checkout. */
export async function draftRelease(
  service: Service,
  { folder: within, from, to, isOnline }: { folder: string; from: string; to: string; isOnline: boolean },
): Promise<NewDraft> {
  const { system } = service;
  const root = rootOf(service, within);
  const name = to === 'HEAD' ? 'next' : to.replace(/^\.|[^\w.-]+/g, '-');
  const folder = join(root, 'releases', name, 'release-notes');
  const [jsonPath, markdownPath] = [join(folder, DRAFT_JSON), join(folder, DRAFT_MARKDOWN)];
  if (system.files.info(jsonPath) ?? system.files.info(markdownPath))
    throw new Error(`${folder} has a draft already. Move or delete it first.`);

  const commits = await commitsBetween(new History(system, root), from, to);
  if (commits.length === 0) throw new Error(`${from}..${to} has no commits. The older release goes first.`);
  const open = await releaseWith(service, root, []);
  requireConventions(open.project);
  const gathered = await gatherFrom(commits, open, isOnline ? open.project.query.github : undefined);
  const { text, notices } = render(open, 'json', gathered);
  // From the JSON, so that the two drafts start out alike.
  const json = readJsonDraft(DRAFT_JSON, text);
  await writeFiles(system.files, root, [
    { path: markdownPath, after: renderRelease(withFile(open.release, json), 'markdown').text },
    { path: jsonPath, after: text },
  ]);
  return { folder, notes: json.entries.length, notices: notices.map(inWords) };
}
