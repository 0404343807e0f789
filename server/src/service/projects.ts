/** What is known of the repository that a document belongs to. */
import { dirname } from 'node:path';
import { isGhTempPath } from '../../../common/draft-files';
import type { Home, ProjectStatus, TemplateFit } from '../../../common/protocol';
import type { Context } from '../analysis/context';
import { guideFor } from '../assist/guide/guide';
import type { Severities } from '../profile/profile';
import { withBranchNotes, withNoteStores } from '../workspace/note-files/branch-notes';
import { readsAsDescription } from '../workspace/conventions/recognise';
import { withGitHub } from '../workspace/github-step';
import { withFacts, type LiveFacts } from '../workspace/live-facts';
import { projectFromFiles, withGit, type Project, type ProjectQuery } from '../workspace/project';
import { bestTemplate } from '../workspace/template-fit';
import { localNoticesOf } from './notices';
import type { Service } from './service';

export { problemsOf } from '../workspace/project';
export { parseRepository } from '../workspace/git/remotes';

/** What a context takes from one document and its user, and not from the repository. */
export interface ContextOptions extends Pick<Context, 'title' | 'justOpened'> {
  /** The user's own severities, which win over the repository's. */
  severities?: Severities;
  /** What GitHub has said of the issues and labels that the document names. */
  facts?: LiveFacts;
}

/**
 * What a document itself tells about its project, such as the template that it was written from.
 */
export type ProjectClues = Pick<ProjectQuery, 'text' | 'isGhBuffer'>;

function profileWith({ profile }: Project, severities: Severities | undefined): Context['profile'] {
  if (!severities) {
    return profile;
  }
  return { ...profile, severities: { ...profile.severities, ...severities } };
}

function branchInContext({ branch, pull }: Project): Context['branch'] {
  // The branch that is checked out says nothing about a pull request that was fetched.
  if (!branch || pull) {
    return undefined;
  }
  const { base, commits = [], changedFiles } = branch;
  return { base: base?.name, isBaseDefault: base?.isDefault, commits, changedFiles };
}

/** Gives the plain data of a project that the rules need. */
export function contextOf(project: Project, options: ContextOptions = {}): Context {
  const { pull, notes } = project;
  const context: Context = {
    profile: profileWith(project, options.severities),
    host: project.query.host,
    repository: project.base?.repository,
    title: options.title,
    pull,
    justOpened: options.justOpened,
    branch: branchInContext(project),
    owners: pull ? undefined : project.owners,
    unchecked: [...project.unchecked, ...(notes?.unchecked ?? [])],
    keptNotes: notes?.kept,
    hasGitFailed: project.gitFailure !== undefined,
  };
  return options.facts ? withFacts(context, options.facts) : context;
}

/** Tells whether a file is the temporary one in which `gh` has a description edited. */
export function isGhBuffer(service: Service, path: string): boolean {
  return isGhTempPath(path, service.system.tempFolder);
}

/** Says where a file belongs unless the user says otherwise. */
export function homeOf(service: Service, path: string): Home {
  // gh starts the editor in the repository's folder.
  if (isGhBuffer(service, path)) {
    return { folder: service.system.workingFolder };
  }
  return { folder: dirname(path) };
}

/**
 * Tells a description from another text that gh has edited, such as a comment. Only the
 * repository's files are read, so that a comment costs neither git nor the network.
 */
export async function isDescription(
  service: Service,
  text: string,
  query: ProjectQuery,
): Promise<boolean> {
  const { profile } = await projectFromFiles(service.system, query);
  return readsAsDescription(text, profile);
}

/** Finds which of the repository's templates a text fits best. */
export function templateFitOf(
  service: Service,
  { folder }: Home,
  text: string,
): TemplateFit | null {
  if (folder === undefined) {
    return null;
  }
  return bestTemplate(service.system.files, folder, text) ?? null;
}

async function readProjectFiles(service: Service, query: ProjectQuery): Promise<Project> {
  const project = await projectFromFiles(service.system, query);
  return withNoteStores(service, project);
}

/** Loads a project from its files alone, so that neither git nor GitHub is waited for. */
export async function projectOnDisk(
  service: Service,
  home: Home,
): Promise<{ project: Project; context: Context }> {
  const { query, severities } = await service.queryFor(home);
  const project = await readProjectFiles(service, query);
  return { project, context: contextOf(project, { severities }) };
}

/**
 * Yields a project as its files tell it, and again whenever git and then GitHub have added to it.
 */
export async function* learnProject(
  service: Service,
  query: ProjectQuery,
): AsyncGenerator<Project> {
  const fromFiles = await readProjectFiles(service, query);
  yield fromFiles;

  const withBranch = await withGit(service.system, fromFiles);
  const fromGit = await withBranchNotes(service, withBranch);
  if (fromGit !== fromFiles) {
    yield fromGit;
  }

  const fromGitHub = await withGitHub(service.system, fromGit);
  if (fromGitHub !== fromGit) {
    yield await withBranchNotes(service, fromGitHub);
  }
}

/** Loads all that files, git and GitHub can tell of a project. */
export async function loadProject(service: Service, query: ProjectQuery): Promise<Project> {
  const fromFiles = await readProjectFiles(service, query);
  const fromGit = await withGit(service.system, fromFiles);
  const fromGitHub = await withGitHub(service.system, fromGit);
  return withBranchNotes(service, fromGitHub);
}

/**
 * Throws if a config file had to be ignored. Call it before writing, so that nothing is written
 * by other conventions than the team meant.
 */
export function requireConventions(project: Project): void {
  const problem = project.problems.find(({ isIgnored }) => isIgnored);
  if (problem) {
    throw new Error(`nothing is written until ${problem.file} is mended`);
  }
}

/** Says, in Markdown, how to write a title and a description in the project. */
export function guideOf(project: Project): string {
  return guideFor(contextOf(project));
}

function branchStatusOf({ checkout, pull, branch }: Project): ProjectStatus['branch'] {
  if (!checkout || pull) {
    return undefined;
  }
  const { name, base, baseChoices = [], head, commits } = branch ?? {};
  return { name, base, baseChoices, head, commits: commits?.length };
}

/** Sums up what was worked out about a project, and why, for the editor to show. */
export function statusOf(project: Project): ProjectStatus {
  const { base, pull } = project;
  return {
    root: project.checkout?.root,
    repository: base?.repository,
    repositoryReason: base?.reason,
    pull: pull && { number: pull.number, baseBranch: pull.baseBranch },
    branch: branchStatusOf(project),
    template: project.template,
    templateRepository: project.templateRepository,
    templates: project.templates,
    dialect: project.profile.dialect.name,
    dialectReason: project.dialectReason,
    configFile: project.configFile,
    problems: localNoticesOf(project).map(({ message }) => message),
  };
}
