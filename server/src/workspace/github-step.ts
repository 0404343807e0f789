/** The third step in learning a project: what only GitHub knows. It is never taken while offline. */
import type { Failure, Pull, Reply } from '../../../common/github/types';
import { splitAndTrim } from './lists';
import { isElsewhere, readSetup, withGit, type FetchedTemplate, type Project } from './project';
import { ownerOf } from './git/remotes';
import type { System } from './system';

/** Waits for a reply and gives its value. Where there is none, it records the failure. */
type Unwrap = <T>(asked: Promise<Reply<T>>) => Promise<T | undefined>;

function linesOf(text: string): string[] {
  return splitAndTrim(text, /[\r\n]+/);
}

/** The repositories to ask for a template. One without its own uses that of its owner's `.github` repository. */
function templateSources(project: Project): string[] {
  if (!project.base) {
    return [];
  }
  const { repository } = project.base;
  const shared = `${ownerOf(repository)}/.github`;
  if (project.checkout) {
    return project.templates.length > 0 ? [] : [shared];
  }
  return isElsewhere(project.query, project) ? [repository, shared] : [];
}

async function fetchTemplate(
  project: Project,
  unwrap: Unwrap,
): Promise<FetchedTemplate | undefined> {
  const { github, priority } = project.query;
  for (const repository of templateSources(project)) {
    const template = await unwrap(github.template(repository, priority));
    // After a failure it is not known whether this repository has a template, so the next is not tried.
    if (template === undefined) {
      return undefined;
    }
    if (template !== null) {
      return { ...template, repository };
    }
  }
  return undefined;
}

async function fetchPullOfBranch(
  project: Project,
  repository: string,
  unwrap: Unwrap,
): Promise<Pull | undefined> {
  const { branch } = project;
  const { github } = project.query;
  let number: number | null | undefined = branch?.pullNumber;
  if (branch?.head) {
    number ??= await unwrap(github.findPull(repository, branch.head.name));
  }
  if (!number) {
    return undefined;
  }
  return unwrap(github.pull({ repository, number }));
}

/** The lines of a description that are not the template's. */
function writtenLines(description: string, template: string): string[] {
  const templateLines = new Set(linesOf(template));
  return linesOf(description).filter((line) => !templateLines.has(line));
}

/** Whether a text has more than half of the lines that were written in a pull request's description. */
function keepsMostOf(text: string, pull: Pull, template: string): boolean {
  const lines = new Set(linesOf(text));
  const written = writtenLines(pull.body, template);
  const kept = written.filter((line) => lines.has(line));
  return kept.length > written.length / 2;
}

/**
 * Finds the pull request that `gh pr edit` has opened in the editor. gh's buffers for creating and for editing look
 * alike, but one for editing starts as the pull request's description.
 */
async function findEditedPull(project: Project, unwrap: Unwrap): Promise<Pull | undefined> {
  const { github, priority, text = '', isGhBuffer } = project.query;
  if (!isGhBuffer || !project.base) {
    return undefined;
  }
  const { repository } = project.base;
  const { template } = project.profile;
  const normalisedText = linesOf(text).join('\n');
  const hasSameText = (pull: Pull): boolean => linesOf(pull.body).join('\n') === normalisedText;

  const pullOfBranch = await fetchPullOfBranch(project, repository, unwrap);
  if (pullOfBranch && hasSameText(pullOfBranch)) {
    return pullOfBranch;
  }

  // `gh pr edit N` may mean any recent pull request. An untouched template tells nothing, since many have it.
  if (writtenLines(text, template).length > 0) {
    const recent = await unwrap(github.recentPulls(repository, priority));
    const matching = recent?.filter(hasSameText) ?? [];
    if (matching.length === 1) {
      return matching[0];
    }
  }

  // The user may have begun to edit the text.
  if (pullOfBranch && keepsMostOf(text, pullOfBranch, template)) {
    return pullOfBranch;
  }
  return undefined;
}

/** The default branch's name, if it has only been assumed so far. */
async function fetchDefaultBranch(project: Project, unwrap: Unwrap): Promise<string | undefined> {
  const { query, base, branch, pull } = project;
  if (!base || pull || !branch?.base || branch.knowsDefault) {
    return undefined;
  }
  return unwrap(query.github.defaultBranch(base.repository, query.priority));
}

async function withSetupReread(
  system: System,
  project: Project,
  template?: FetchedTemplate,
): Promise<Project> {
  const setup = await readSetup(system, project.query, project, template);
  return { ...project, ...setup };
}

export async function withGitHub(system: System, known: Project): Promise<Project> {
  if (!known.query.isOnline || !known.base) {
    return known;
  }

  const failures: Failure[] = [];
  const unwrap: Unwrap = async (asked) => {
    const reply = await asked;
    if (reply.ok) {
      return reply.value;
    }
    failures.push(reply.failure);
    return undefined;
  };

  let project = known;
  const [template, defaultBranch] = await Promise.all([
    fetchTemplate(known, unwrap),
    fetchDefaultBranch(known, unwrap),
  ]);
  if (template) {
    project = await withSetupReread(system, project, template);
  }

  const pull = known.pull ? undefined : await findEditedPull(project, unwrap);
  if (pull) {
    project = await withSetupReread(system, { ...project, pull }, template);
  } else if (defaultBranch !== undefined) {
    project = await withGit(system, project, defaultBranch);
  }

  return failures.length > 0 ? { ...project, failures } : project;
}
