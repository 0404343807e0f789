/** Learns about a document's repository in three steps: from its files, from git, and from GitHub. */
import { dirname, join } from 'node:path';
import { TEMPLATE_FOLDERS } from '../../../common/draft-files';
import type { Failure, GitHubReader, Priority, Pull } from '../../../common/github/types';
import type { HomeAndTrust } from '../../../common/protocol';
import type { Unchecked } from '../../../common/report';
import type { Owners } from '../analysis/context';
import { isModelledNoteStep } from '../note-files/check-commands';
import type { Profile } from '../profile/profile';
import { baseRemotes, branchFromHistory, branchFromSettings, type Branch, type BranchQuery } from './branch';
import { branchNames, currentBranch, findCheckout, readGitFile, remoteHead, type Checkout } from './checkout';
import { loadConfig } from './config-file';
import { chooseConventions } from './conventions/choose';
import type { Config } from './conventions/config-schema';
import type { Evidence } from './conventions/detect-dialect';
import { parseConfigFile, type GitSettings } from './git-settings';
import { History } from './history';
import type { ProjectNotes } from './project-notes';
import {
  chooseBase,
  isSameRepository,
  listRemotes,
  unknownSshHosts,
  type BaseRepository,
  type Remote,
} from './remotes';
import { configCandidates, findTemplates, ownersFilesAbove, readOrReport, type FileProblem } from './repository-files';
import { GitError, type Files, type System } from './system';
import { readWorkflows } from './workflows/read';
import { findTitleCheck } from './workflows/title-action';
import { findUnchecked, unreadWorkflows } from './workflows/unchecked';
import { stepsOf, WORKFLOWS, type Workflow } from './workflows/workflow';

export interface ProjectQuery extends HomeAndTrust {
  host: string;
  /** The repository that a flag, a variable or a setting names. It wins over the remotes, but not over the home. */
  named?: BaseRepository;
  /** The draft as it was opened. */
  text?: string;
  /** Whether gh wrote that text, so that it may be an open pull request's. */
  isGhBuffer?: boolean;
  github: GitHubReader;
  /** Whether GitHub may be asked. */
  isOnline: boolean;
  priority: Priority;
}

/** Which repository a document belongs to. */
interface Identity {
  /** Absent outside a repository, and in another repository than the pull request's. */
  checkout?: Checkout;
  /** Where the search for a config file starts. */
  folder?: string;
  gitSettings: GitSettings;
  remotes: Remote[];
  base?: BaseRepository;
  /** The open pull request whose description the document is. */
  pull?: Pull;
}

/** What the repository's own files say. */
interface RepositorySetup {
  profile: Profile;
  /** Follows "because". */
  dialectReason: string;
  templates: string[];
  /** The one in use, by its path from the root. */
  template?: string;
  /** The repository on GitHub that it was fetched from, if it is not on disk. */
  templateRepository?: string;
  configFile?: string;
  config: Config;
  problems: FileProblem[];
  /** Those that run on pull requests. */
  workflows: Workflow[];
  /** The repository's checks that have no model. */
  unchecked: Unchecked[];
  /** The files and folders whose change would change the project. */
  sources: string[];
}

/** What the workspace has read about one repository. */
export interface Project extends Identity, RepositorySetup {
  query: ProjectQuery;
  /** Absent without a checkout. For an open pull request, it may be some other branch. */
  branch?: Branch;
  owners?: Owners;
  /** Mistakes in the OWNERS files that were read. */
  ownersProblems?: FileProblem[];
  /** Absent unless it keeps notes in files, or under "Unreleased". */
  notes?: ProjectNotes;
  /** Why git has not told of the branch. */
  gitFailure?: GitError;
  /** What GitHub did not answer. */
  failures: Failure[];
}

export interface FetchedTemplate {
  repository: string;
  path: string;
  text: string;
}

export const problemsOf = ({ problems, ownersProblems = [], notes }: Project): FileProblem[] => [
  ...problems,
  ...ownersProblems,
  ...(notes?.problems ?? []),
];

/** A checkout is of a pull request's repository if it has a remote for that or for its fork, or none to tell by. */
function isCheckoutOf({ repository, head = '' }: Pull, settings: GitSettings, remotes: Remote[]): boolean {
  const own = [chooseBase(settings, remotes), ...remotes].flatMap((it) => it?.repository ?? []);
  const fork = `${head.split(':')[0] ?? ''}/${repository.split('/')[1] ?? ''}`;
  return remotes.length === 0 || own.some((it) => isSameRepository(it, repository) || isSameRepository(it, fork));
}

function identify(query: ProjectQuery, gitSettings: GitSettings, remotes: Remote[], checkout?: Checkout): Identity {
  const { home, named } = query;
  const { pull, repository, folder } = home;
  if (!pull) {
    const base = repository ? { repository, reason: 'you chose it' } : (named ?? chooseBase(gitSettings, remotes));
    return { checkout, folder, gitSettings, remotes, base };
  }
  const base = { repository: pull.repository, reason: 'the pull request is there' };
  const onDisk = isCheckoutOf(pull, gitSettings, remotes) ? { checkout, folder } : {};
  return { ...onDisk, gitSettings, remotes, base, pull };
}

function sourcesIn({ root, gitFolder, commonFolder }: Checkout, paths: string[], remotes: Remote[]): string[] {
  const supplied = new Set([...TEMPLATE_FOLDERS, WORKFLOWS, ...paths, ...paths.map(dirname)]);
  const shared = ['config', 'packed-refs', 'reftable', ...remotes.map(({ name }) => join('refs', 'remotes', name))];
  return [
    ...[...supplied].map((path) => join(root, path)),
    ...shared.map((path) => join(commonFolder, path)),
    ...['HEAD', join('logs', 'HEAD')].map((path) => join(gitFolder, path)),
  ];
}

/** Whether the document is said to belong to a repository that is not on disk. */
export const isElsewhere = ({ home }: ProjectQuery, { checkout, pull }: Identity): boolean =>
  !checkout && (pull ?? home.repository) !== undefined;

export async function readSetup(
  system: System,
  query: ProjectQuery,
  identity: Identity,
  fetched?: FetchedTemplate,
): Promise<RepositorySetup> {
  const { files } = system;
  const { checkout, folder, base, pull, remotes } = identity;
  const root = checkout?.root;
  const problems: FileProblem[] = [];
  const candidates = configCandidates(folder, checkout);
  const configFile = candidates.find((file) => files.info(file)?.isFile);
  const config = configFile ? await loadConfig(files, root ?? dirname(configFile), configFile, problems) : {};

  const templates = root ? findTemplates(files, root) : [];
  const path = templates.find((candidate) => candidate === query.home.template) ?? templates[0];
  const hasFile = (file: string): boolean => root !== undefined && files.info(join(root, file))?.isFile === true;
  const evidence: Evidence = {
    repository: base?.repository,
    hasCheckout: (checkout ?? fetched) !== undefined,
    config,
    template: root && path ? readOrReport(files, root, join(root, path), problems) : fetched?.text,
    hasOwners: hasFile('OWNERS'),
    hasFile,
    pullLabels: pull?.labels,
    sample: isElsewhere(query, identity) && !fetched ? (pull?.body ?? query.text) : undefined,
  };
  const workflows = root ? await readWorkflows(files, root) : [];
  const titleCheck = findTitleCheck(system, workflows);
  const { profile, reason, usesTemplate } = chooseConventions(evidence, titleCheck?.form);
  const steps = stepsOf(workflows).filter((step) => step === titleCheck?.step || isModelledNoteStep(step));
  const modelled = { steps, files: [], programs: profile.programs };
  const unmodelled = root ? findUnchecked(files, root, workflows, modelled) : unreadWorkflows(base?.repository);
  const watched = [...templates, ...workflows.map(({ file }) => file)];
  const awaited = folder === undefined ? [] : [join(folder, '.git')];
  return {
    profile,
    dialectReason: reason,
    templates,
    template: usesTemplate ? (path ?? fetched?.path) : undefined,
    templateRepository: usesTemplate ? fetched?.repository : undefined,
    configFile,
    config,
    problems,
    workflows,
    unchecked: [...(titleCheck?.unchecked ?? []), ...unmodelled],
    sources: [...candidates, ...(checkout ? sourcesIn(checkout, watched, remotes) : awaited)],
  };
}

function branchQuery(files: Files, { home, host }: ProjectQuery, checkout: Checkout, identity: Identity): BranchQuery {
  const { gitSettings: settings, remotes } = identity;
  const repository = identity.base?.repository;
  const [defaultBranch] = baseRemotes({ remotes, repository }).flatMap((it) => remoteHead(files, checkout, it) ?? []);
  const name = currentBranch(files, checkout);
  return { name, host, settings, remotes, repository, chosenBase: home.base, defaultBranch };
}

/** A kept draft stays open when another branch is checked out, whose base, commits and files say nothing about it. */
function isOfOtherBranch(files: Files, { home }: ProjectQuery, checkout: Checkout): boolean {
  const current = currentBranch(files, checkout);
  if (home.branch === undefined || home.branch === current) return false;
  if (current === undefined) return !files.info(join(checkout.commonFolder, 'reftable'));
  return !branchNames(files, checkout, current).some(({ branch }) => branch === home.branch);
}

/** The first step. It runs no program, so it is quick and is safe in any folder. */
export async function projectFromFiles(system: System, query: ProjectQuery): Promise<Project> {
  const { files } = system;
  const found = query.home.folder === undefined ? undefined : findCheckout(files, query.home.folder);
  const settings = found ? parseConfigFile(readGitFile(files, found.commonFolder, 'config')) : [];
  const identity = identify(query, settings, listRemotes(settings, query.host), found);
  const { checkout } = identity;
  const branch = checkout && branchFromSettings(branchQuery(files, query, checkout, identity));
  if (branch && isOfOtherBranch(files, query, checkout)) delete branch.base;
  return { ...identity, ...(await readSetup(system, query, identity)), query, branch, failures: [] };
}

/** Prow reads OWNERS from the base branch, so a change to them counts only once it is merged. */
async function withOwners({ now }: System, project: Project, history: History, root: string): Promise<Project> {
  const { baseRefs = [], changedFiles: changed = [] } = project.branch ?? {};
  const [newest] = baseRefs;
  if (!newest || changed.length === 0) return project;
  const paths = ['OWNERS_ALIASES', ...new Set(changed.flatMap(ownersFilesAbove))];
  const found = await history.texts(paths.map((path) => `${newest.id}:${path}`));
  const texts = new Map([...found].map(([name, text]) => [name.slice(newest.id.length + 1), text]));
  if (texts.size === 0) return project;
  const { owners, problems } = (await import('./owners')).ownersOf(changed, texts, now);
  const ownersProblems = [...problems].map(([path, message]) => ({ file: join(root, path), line: 1, message }));
  return { ...project, owners, ownersProblems };
}

async function withHistory(system: System, first: Project, found: Checkout, defaultBranch?: string): Promise<Project> {
  const { query } = first;
  const history = new History(system, found.root);
  const [settings, head] = await Promise.all([history.settings(), history.commitId('HEAD')]);
  const aliases = unknownSshHosts(settings, query.host).map(async (it) => [it, await system.sshHost(it)] as const);
  const remotes = listRemotes(settings, query.host, new Map(await Promise.all(aliases)));
  const identity = identify(query, settings, remotes, found);
  const { checkout, base, folder } = identity;
  const isAsRead = base?.repository === first.base?.repository && folder === first.folder;
  const setup = isAsRead ? {} : await readSetup(system, query, identity);
  const project = { ...first, ...identity, checkout, folder, ...setup };
  // GitHub has judged an open pull request's commits and files, and shows the result in its labels.
  if (!checkout || head === undefined || project.pull || isOfOtherBranch(system.files, query, checkout)) return project;
  const asked = branchQuery(system.files, query, checkout, identity);
  const branch = await branchFromHistory(history, { ...asked, defaultBranch: defaultBranch ?? asked.defaultBranch });
  const { base: chosen } = query.home;
  if (chosen && !(await history.refs(remotes.map(({ name }) => name))).some((it) => it.branch === chosen))
    throw new GitError(`git knows no base branch "${chosen}". Give its name without the remote's, or fetch it`);
  if (branch.baseRefs.length > 0 && branch.commits?.length)
    branch.changedFiles = await history.filesChangedSince(branch.baseRefs);
  return withOwners(system, { ...project, branch, owners: undefined }, history, checkout.root);
}

/** The second step: git's full settings, the branch's history, and the OWNERS of its changes. It can take seconds. */
export async function withGit(system: System, first: Project, defaultBranch?: string): Promise<Project> {
  const { home, trusted } = first.query;
  const found = home.folder === undefined || !trusted ? undefined : findCheckout(system.files, home.folder);
  try {
    return found ? await withHistory(system, first, found, defaultBranch) : first;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // An open pull request is judged without its branch.
    return first.pull ? first : { ...first, gitFailure: error };
  }
}
