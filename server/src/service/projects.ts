/** What is known of the repository that a document belongs to. */
import { dirname } from 'node:path';
import { isGhTempPath } from '../../../common/draft-files';
import type { Failure } from '../../../common/github/types';
import type { Home, ProjectStatus, TemplateFit } from '../../../common/protocol';
import type { Context } from '../analysis/context';
import { guideFor } from '../assist/guide';
import type { Severities } from '../profile/profile';
import type { Branch } from '../workspace/branch';
import { withBranchNotes, withNoteStores } from '../workspace/branch-notes';
import { readsAsDescription } from '../workspace/conventions/recognise';
import { withGitHub } from '../workspace/github-step';
import { withFacts, type LiveFacts } from '../workspace/live-facts';
import { problemsOf, projectFromFiles, withGit, type Project, type ProjectQuery } from '../workspace/project';
import { bestTemplate } from '../workspace/template-fit';
import type { Service } from './service';

export { problemsOf } from '../workspace/project';
export { parseRepository } from '../workspace/remotes';

/** What bears on one document and not on its whole repository. */
export interface Particulars extends Pick<Context, 'title' | 'justOpened'> {
  /** The user's own, which win over the repository's. */
  severities?: Severities;
  facts?: LiveFacts;
}

function factsOf({ base, commits = [], changedFiles }: Branch): Context['branch'] {
  return { base: base?.name, isBaseDefault: base?.isDefault, commits, changedFiles };
}

export function contextOf(project: Project, { title, justOpened, severities, facts }: Particulars = {}): Context {
  const { profile, base, pull, branch, owners, query } = project;
  const context: Context = {
    profile: severities ? { ...profile, severities: { ...profile.severities, ...severities } } : profile,
    host: query.host,
    repository: base?.repository,
    title,
    pull,
    justOpened,
    branch: branch && !pull ? factsOf(branch) : undefined,
    owners: pull ? undefined : owners,
    unchecked: [...project.unchecked, ...(project.notes?.unchecked ?? [])],
    keptNotes: project.notes?.kept,
    hasGitFailed: project.gitFailure !== undefined,
  };
  return facts ? withFacts(context, facts) : context;
}

export const isGhBuffer = ({ system }: Service, path: string): boolean => isGhTempPath(path, system.tempFolder);

/** Where a file belongs unless the user says otherwise. gh starts the editor in the repository's folder. */
export const homeOf = (service: Service, path: string): Home => ({
  folder: isGhBuffer(service, path) ? service.system.workingFolder : dirname(path),
});

/** From the repository's files alone, so that a comment costs neither git nor the network. */
export const isDescription = async ({ system }: Service, text: string, query: ProjectQuery): Promise<boolean> =>
  readsAsDescription(text, (await projectFromFiles(system, query)).profile);

export function templateFitOf({ system }: Service, { folder }: Home, text: string): TemplateFit | null {
  if (folder === undefined) return null;
  return bestTemplate(system.files, folder, text) ?? null;
}

/** From files alone, so that neither git nor GitHub is waited for. */
export async function projectOnDisk(service: Service, home: Home): Promise<{ project: Project; context: Context }> {
  const { query, severities } = await service.queryFor(home);
  const project = await withNoteStores(service, await projectFromFiles(service.system, query));
  return { project, context: contextOf(project, { severities }) };
}

/** Ever fuller knowledge of a project. The first waits for neither git nor the network. */
export async function* learnProject(service: Service, query: ProjectQuery): AsyncGenerator<Project> {
  const { system } = service;
  const fromFiles = await withNoteStores(service, await projectFromFiles(system, query));
  yield fromFiles;
  const fromGit = await withBranchNotes(service, await withGit(system, fromFiles));
  if (fromGit !== fromFiles) yield fromGit;
  const fromGitHub = await withGitHub(system, fromGit);
  if (fromGitHub !== fromGit) yield await withBranchNotes(service, fromGitHub);
}

/** All that can be learnt of a project. */
export async function loadProject(service: Service, query: ProjectQuery): Promise<Project> {
  const { system } = service;
  const fromFiles = await withNoteStores(service, await projectFromFiles(system, query));
  return withBranchNotes(service, await withGitHub(system, await withGit(system, fromFiles)));
}

/** Something that the user is told beside a result. */
export interface Notice {
  message: string;
  /** The result is not the one that was asked for. */
  isFailure?: boolean;
  /** Why GitHub did not answer. */
  github?: Failure;
}

export const skippedBecause = (github: Failure): Notice => ({
  message: `some checks were skipped: ${github.message}`,
  github,
});

export function gitNoticeOf({ gitFailure }: Project): Notice | undefined {
  // A checkout without git, as in a small container, is still good for its template and config.
  const isFailure = gitFailure?.code !== 'not installed';
  return gitFailure && { message: `the branch's commits are not known, because ${gitFailure.message}`, isFailure };
}

export const noticesOf = (project: Project): Notice[] => [
  ...problemsOf(project).map(({ file, line, message, isIgnored }) => ({
    message: `${file}:${line}: ${message}`,
    isFailure: isIgnored,
  })),
  ...[gitNoticeOf(project) ?? []].flat(),
  ...project.failures.map(skippedBecause),
];

/** Nothing is written by conventions that are not the ones that the team meant. */
export function requireConventions(project: Project): void {
  const problem = project.problems.find(({ isIgnored }) => isIgnored);
  if (problem) throw new Error(`nothing is written until ${problem.file} is mended`);
}

export const guideOf = (project: Project): string => guideFor(contextOf(project));

export function statusOf(project: Project): ProjectStatus {
  const { checkout, base, pull, template, templateRepository, templates, profile, dialectReason, configFile } = project;
  const { name, base: baseBranch, baseChoices = [], head, commits } = project.branch ?? {};
  return {
    root: checkout?.root,
    repository: base?.repository,
    repositoryReason: base?.reason,
    pull: pull && { number: pull.number, baseBranch: pull.baseBranch },
    branch: checkout && !pull ? { name, base: baseBranch, baseChoices, head, commits: commits?.length } : undefined,
    template,
    templateRepository,
    templates,
    dialect: profile.dialect.name,
    dialectReason,
    configFile,
    problems: noticesOf({ ...project, failures: [] }).map(({ message }) => message),
  };
}
