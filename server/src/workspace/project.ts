/** Learns about a document's repository in three steps: from its files, from git, and from GitHub. */
import { dirname, join } from 'node:path';
import { TEMPLATE_FOLDERS } from '../../../common/draft-files';
import type { Failure, GitHubReader, Priority, Pull } from '../../../common/github/types';
import type { HomeAndTrust } from '../../../common/protocol';
import type { Unchecked } from '../../../common/report';
import type { Owners } from '../analysis/context';
import { isModelledNoteStep } from '../note-files/check-commands';
import type { Profile } from '../profile/profile';
import {
  baseRemotes,
  branchFromHistory,
  branchFromSettings,
  type Branch,
  type BranchQuery,
} from './git/branch';
import {
  branchNames,
  currentBranch,
  findCheckout,
  readGitFile,
  remoteHead,
  type Checkout,
} from './git/checkout';
import { loadConfig } from './config-file';
import { chooseConventions } from './conventions/choose';
import type { Config } from './conventions/config-schema';
import type { Evidence } from './conventions/detect-dialect';
import { parseConfigFile, type GitSettings } from './git/git-settings';
import { History } from './git/history';
import { unique } from './lists';
import type { ProjectNotes } from './note-files/project-notes';
import {
  chooseBase,
  isSameRepository,
  listRemotes,
  unknownSshHosts,
  type BaseRepository,
  type Remote,
} from './git/remotes';
import {
  configCandidates,
  findTemplates,
  ownersFilesAbove,
  readOrReport,
  type FileProblem,
} from './repository-files';
import { GitError, type Files, type System } from './system';
import { readWorkflows } from './workflows/read';
import { findTitleCheck, type TitleCheck } from './workflows/title-action';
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
interface RepositoryIdentity {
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
  /** Why the dialect was chosen, as a clause such as "the repository has an OWNERS file". */
  dialectReason: string;
  templates: string[];
  /** The template in use, by its path from the root. */
  template?: string;
  /** The repository on GitHub that the template was fetched from, if it is not on disk. */
  templateRepository?: string;
  configFile?: string;
  config: Config;
  problems: FileProblem[];
  /** The workflows that run on pull requests. */
  workflows: Workflow[];
  /** The repository's checks that have no model. */
  unchecked: Unchecked[];
  /** The files and folders whose change would change the project. */
  sources: string[];
}

/** What the workspace has read about one repository. */
export interface Project extends RepositoryIdentity, RepositorySetup {
  query: ProjectQuery;
  /** Absent without a checkout. For an open pull request, it may be some other branch. */
  branch?: Branch;
  owners?: Owners;
  /** Mistakes in the OWNERS files that were read. */
  ownersProblems?: FileProblem[];
  /** Absent unless the project keeps notes in files, or under "Unreleased". */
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

/** The mistakes in all of the repository's files that were read. */
export function problemsOf(project: Project): FileProblem[] {
  const { problems, ownersProblems = [], notes } = project;
  return [...problems, ...ownersProblems, ...(notes?.problems ?? [])];
}

/** A checkout is of a pull request's repository if it has a remote for that or for its fork, or none to tell by. */
function isCheckoutOf(pull: Pull, settings: GitSettings, remotes: Remote[]): boolean {
  if (remotes.length === 0) {
    return true;
  }

  const [forkOwner = ''] = (pull.head ?? '').split(':');
  const [, name = ''] = pull.repository.split('/');
  const fork = `${forkOwner}/${name}`;
  const onDisk = [
    chooseBase(settings, remotes)?.repository,
    ...remotes.map((remote) => remote.repository),
  ];
  return onDisk.some(
    (repository) =>
      isSameRepository(repository, pull.repository) || isSameRepository(repository, fork),
  );
}

function identify(
  query: ProjectQuery,
  gitSettings: GitSettings,
  remotes: Remote[],
  checkout?: Checkout,
): RepositoryIdentity {
  const { pull, repository, folder } = query.home;
  if (pull) {
    const base = { repository: pull.repository, reason: 'the pull request is there' };
    if (!isCheckoutOf(pull, gitSettings, remotes)) {
      return { gitSettings, remotes, base, pull };
    }
    return { checkout, folder, gitSettings, remotes, base, pull };
  }

  const chosen = repository ? { repository, reason: 'you chose it' } : undefined;
  const base = chosen ?? query.named ?? chooseBase(gitSettings, remotes);
  return { checkout, folder, gitSettings, remotes, base };
}

/** The files and folders to watch. `supplied` are the templates and workflows, by their paths from the root. */
function sourcesOf(identity: RepositoryIdentity, supplied: string[]): string[] {
  const { checkout, folder, remotes } = identity;
  // A folder may yet become a checkout.
  if (!checkout) {
    return folder === undefined ? [] : [join(folder, '.git')];
  }

  const inTree = unique([...TEMPLATE_FOLDERS, WORKFLOWS, ...supplied, ...supplied.map(dirname)]);
  const remoteRefs = remotes.map((remote) => join('refs', 'remotes', remote.name));
  const sharedByWorktrees = ['config', 'packed-refs', 'reftable', ...remoteRefs];
  return [
    ...inTree.map((path) => join(checkout.root, path)),
    ...sharedByWorktrees.map((path) => join(checkout.commonFolder, path)),
    join(checkout.gitFolder, 'HEAD'),
    join(checkout.gitFolder, 'logs', 'HEAD'),
  ];
}

/** Whether the document is said to belong to a repository that is not on disk. */
export function isElsewhere(query: ProjectQuery, identity: RepositoryIdentity): boolean {
  const isRepositoryNamed = identity.pull !== undefined || query.home.repository !== undefined;
  return isRepositoryNamed && !identity.checkout;
}

/** The nearest `.relnote.yaml`, with all the paths at which one would count. */
async function readConfig(
  files: Files,
  identity: RepositoryIdentity,
  problems: FileProblem[],
): Promise<{ config: Config; configFile?: string; candidates: string[] }> {
  const candidates = configCandidates(identity.folder, identity.checkout);
  const configFile = candidates.find((file) => files.info(file)?.isFile);
  if (configFile === undefined) {
    return { config: {}, candidates };
  }

  const root = identity.checkout?.root ?? dirname(configFile);
  const config = await loadConfig(files, root, configFile, problems);
  return { config, configFile, candidates };
}

/** A checkout's templates, and the one in use: the one that the user chose, or else GitHub's default. */
function readTemplate(
  files: Files,
  root: string | undefined,
  chosen: string | undefined,
  problems: FileProblem[],
): { templates: string[]; path?: string; text?: string } {
  if (root === undefined) {
    return { templates: [] };
  }
  const templates = findTemplates(files, root);
  const path = templates.find((candidate) => candidate === chosen) ?? templates[0];
  if (path === undefined) {
    return { templates };
  }
  return { templates, path, text: readOrReport(files, root, join(root, path), problems) };
}

/** What shows the conventions, apart from the config and the template's text. */
function circumstancesOf(
  files: Files,
  query: ProjectQuery,
  identity: RepositoryIdentity,
  fetched?: FetchedTemplate,
): Omit<Evidence, 'config' | 'template'> {
  const { checkout, base, pull } = identity;
  const hasFile = (path: string): boolean =>
    checkout !== undefined && files.info(join(checkout.root, path))?.isFile === true;
  const description = pull?.body ?? query.text;
  const needsSample = isElsewhere(query, identity) && !fetched;
  return {
    repository: base?.repository,
    hasCheckout: checkout !== undefined || fetched !== undefined,
    hasOwners: hasFile('OWNERS'),
    hasFile,
    pullLabels: pull?.labels,
    sample: needsSample ? description : undefined,
  };
}

/** The repository's checks whose result is not predicted. */
function uncheckedOf(
  files: Files,
  identity: RepositoryIdentity,
  workflows: Workflow[],
  titleCheck: TitleCheck | undefined,
  profile: Profile,
): Unchecked[] {
  if (!identity.checkout) {
    return unreadWorkflows(identity.base?.repository);
  }

  const steps = stepsOf(workflows).filter(
    (step) => step === titleCheck?.step || isModelledNoteStep(step),
  );
  const modelled = { steps, files: [], programs: profile.programs };
  const unmodelled = findUnchecked(files, identity.checkout.root, workflows, modelled);
  return [...(titleCheck?.unchecked ?? []), ...unmodelled];
}

/** Reads a repository's config, template and workflows. `fetched` is GitHub's template, for one that has none on disk. */
export async function readSetup(
  system: System,
  query: ProjectQuery,
  identity: RepositoryIdentity,
  fetched?: FetchedTemplate,
): Promise<RepositorySetup> {
  const { files } = system;
  const root = identity.checkout?.root;
  const problems: FileProblem[] = [];
  const { config, configFile, candidates } = await readConfig(files, identity, problems);
  const onDisk = readTemplate(files, root, query.home.template, problems);
  const template = onDisk.path === undefined ? fetched : onDisk;
  const workflows = root ? await readWorkflows(files, root) : [];
  const titleCheck = findTitleCheck(system, workflows);

  const circumstances = circumstancesOf(files, query, identity, fetched);
  const evidence = { ...circumstances, config, template: template?.text };
  const { profile, reason, usesTemplate } = chooseConventions(evidence, titleCheck?.form);

  const supplied = [...onDisk.templates, ...workflows.map((workflow) => workflow.file)];
  return {
    profile,
    dialectReason: reason,
    templates: onDisk.templates,
    template: usesTemplate ? template?.path : undefined,
    templateRepository: usesTemplate ? fetched?.repository : undefined,
    configFile,
    config,
    problems,
    workflows,
    unchecked: uncheckedOf(files, identity, workflows, titleCheck, profile),
    sources: [...candidates, ...sourcesOf(identity, supplied)],
  };
}

function branchQuery(
  files: Files,
  query: ProjectQuery,
  checkout: Checkout,
  identity: RepositoryIdentity,
): BranchQuery {
  const { remotes } = identity;
  const repository = identity.base?.repository;
  const remoteHeads = baseRemotes({ remotes, repository }).map((remote) =>
    remoteHead(files, checkout, remote),
  );
  return {
    name: currentBranch(files, checkout),
    host: query.host,
    settings: identity.gitSettings,
    remotes,
    repository,
    chosenBase: query.home.base,
    defaultBranch: remoteHeads.find((head) => head !== undefined),
  };
}

/** A kept draft stays open when another branch is checked out, whose base, commits and files say nothing about it. */
function isOfOtherBranch(files: Files, query: ProjectQuery, checkout: Checkout): boolean {
  const draftsBranch = query.home.branch;
  const current = currentBranch(files, checkout);
  if (draftsBranch === undefined || draftsBranch === current) {
    return false;
  }
  // HEAD is detached, unless git keeps its references in a database, where the branch's name cannot be read.
  if (current === undefined) {
    return !files.info(join(checkout.commonFolder, 'reftable'));
  }

  const wasRenamed = branchNames(files, checkout, current).some(
    ({ branch }) => branch === draftsBranch,
  );
  return !wasRenamed;
}

/** The first step. It runs no program, so it is quick and is safe in any folder. */
export async function projectFromFiles(system: System, query: ProjectQuery): Promise<Project> {
  const { files } = system;
  const { folder } = query.home;
  const found = folder === undefined ? undefined : findCheckout(files, folder);
  const settings = found ? parseConfigFile(readGitFile(files, found.commonFolder, 'config')) : [];
  const identity = identify(query, settings, listRemotes(settings, query.host), found);

  let branch: Branch | undefined;
  if (identity.checkout) {
    branch = branchFromSettings(branchQuery(files, query, identity.checkout, identity));
    if (isOfOtherBranch(files, query, identity.checkout)) {
      delete branch.base;
    }
  }

  const setup = await readSetup(system, query, identity);
  return { ...identity, ...setup, query, branch, failures: [] };
}

/** Prow reads OWNERS from the base branch, so a change to them counts only once it is merged. */
async function withOwners(
  system: System,
  project: Project,
  history: History,
  root: string,
): Promise<Project> {
  const newestBase = project.branch?.baseRefs[0];
  const changed = project.branch?.changedFiles ?? [];
  if (!newestBase || changed.length === 0) {
    return project;
  }

  const paths = ['OWNERS_ALIASES', ...unique(changed.flatMap(ownersFilesAbove))];
  const texts = await history.textsAt(newestBase.id, paths);
  if (texts.size === 0) {
    return project;
  }

  const { ownersOf } = await import('./owners');
  const { owners, problems } = ownersOf(changed, texts, system.now);
  const ownersProblems = [...problems].map(([path, message]) => ({
    file: join(root, path),
    line: 1,
    message,
  }));
  return { ...project, owners, ownersProblems };
}

/** The remotes, with ssh asked about each host that may be an alias of GitHub. */
async function resolveRemotes(
  system: System,
  settings: GitSettings,
  host: string,
): Promise<Remote[]> {
  const lookups = unknownSshHosts(settings, host).map(
    async (alias) => [alias, await system.sshHost(alias)] as const,
  );
  const sshHosts = new Map(await Promise.all(lookups));
  return listRemotes(settings, host, sshHosts);
}

/** Git's full settings may show another repository than its config file did. Then the setup is read again. */
async function withFullSettings(
  system: System,
  first: Project,
  settings: GitSettings,
  found: Checkout,
): Promise<Project> {
  const { query } = first;
  const remotes = await resolveRemotes(system, settings, query.host);
  const identity = identify(query, settings, remotes, found);
  // These two are named, so that they are cleared if the new identity lacks them.
  const { checkout, folder } = identity;
  const project = { ...first, ...identity, checkout, folder };

  const isSame = identity.base?.repository === first.base?.repository && folder === first.folder;
  if (isSame) {
    return project;
  }
  return { ...project, ...(await readSetup(system, query, identity)) };
}

async function requireBaseBranch(
  history: History,
  remotes: readonly Remote[],
  name: string,
): Promise<void> {
  const refs = await history.refs(remotes.map((remote) => remote.name));
  if (!refs.some((ref) => ref.branch === name)) {
    throw new GitError(
      `git knows no base branch "${name}". Give its name without the remote's, or fetch it`,
    );
  }
}

async function withHistory(
  system: System,
  first: Project,
  found: Checkout,
  defaultBranch?: string,
): Promise<Project> {
  const history = new History(system, found.root);
  const [settings, head] = await Promise.all([history.settings(), history.commitId('HEAD')]);
  const project = await withFullSettings(system, first, settings, found);
  const { query, checkout } = project;
  if (!checkout || head === undefined) {
    return project;
  }
  // GitHub has judged an open pull request's commits and files, and shows the result in its labels.
  if (project.pull || isOfOtherBranch(system.files, query, checkout)) {
    return project;
  }

  const asked = branchQuery(system.files, query, checkout, project);
  const branch = await branchFromHistory(history, {
    ...asked,
    defaultBranch: defaultBranch ?? asked.defaultBranch,
  });
  if (query.home.base) {
    await requireBaseBranch(history, project.remotes, query.home.base);
  }
  if (branch.baseRefs.length > 0 && branch.commits?.length) {
    branch.changedFiles = await history.filesChangedSince(branch.baseRefs);
  }

  return withOwners(system, { ...project, branch, owners: undefined }, history, checkout.root);
}

/** The second step: git's full settings, the branch's history, and the OWNERS of its changes. It can take seconds. */
export async function withGit(
  system: System,
  first: Project,
  defaultBranch?: string,
): Promise<Project> {
  const { home, trusted } = first.query;
  if (home.folder === undefined || !trusted) {
    return first;
  }
  const found = findCheckout(system.files, home.folder);
  if (!found) {
    return first;
  }

  try {
    return await withHistory(system, first, found, defaultBranch);
  } catch (error) {
    if (!(error instanceof GitError)) {
      throw error;
    }
    // An open pull request is judged without its branch.
    return first.pull ? first : { ...first, gitFailure: error };
  }
}
