/** The third step in learning a project: what only GitHub knows. It is never taken while offline. */
import type { Failure, Pull, Reply } from '../../../common/github/types';
import { isElsewhere, readSetup, withGit, type FetchedTemplate, type Project } from './project';
import type { System } from './system';

/** Gives a reply's value, and notes why there is none. */
type Answer = <T>(asked: Promise<Reply<T>>) => Promise<T | undefined>;

const linesOf = (text: string): string[] => text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);

/** A repository without a template uses that of its owner's `.github` repository. */
async function fetchTemplate(project: Project, answer: Answer): Promise<FetchedTemplate | undefined> {
  const { query, base, checkout, templates } = project;
  if (!base || (checkout ? templates.length > 0 : !isElsewhere(query, project))) return undefined;
  const shared = `${base.repository.split('/')[0] ?? ''}/.github`;
  for (const repository of checkout ? [shared] : [base.repository, shared]) {
    const template = await answer(query.github.template(repository, query.priority));
    if (template !== null) return template && { ...template, repository };
  }
  return undefined;
}

/**
 * gh's buffers for creating and for editing look alike, but one for editing starts as the pull request's description.
 * The branch's own pull request is tried first, and allows for edits; `gh pr edit N` may mean any recent one.
 */
async function findEditedPull({ query, base, branch, profile }: Project, answer: Answer): Promise<Pull | undefined> {
  const { github, text = '', isGhBuffer } = query;
  if (!isGhBuffer || !base) return undefined;
  const { repository } = base;
  const [lines, boilerplate] = [linesOf(text), new Set(linesOf(profile.template))];
  const written = (body: string): string[] => linesOf(body).filter((line) => !boilerplate.has(line));
  const isSame = ({ body }: Pull): boolean => linesOf(body).join('\n') === lines.join('\n');

  const number = branch?.pullNumber ?? (branch?.head && (await answer(github.findPull(repository, branch.head.name))));
  const own = number ? await answer(github.pull({ repository, number })) : undefined;
  if (own && isSame(own)) return own;
  // Many pull requests are opened with the template untouched.
  const recent = written(text).length > 0 ? await answer(github.recentPulls(repository, query.priority)) : [];
  const [only, another] = recent?.filter(isSame) ?? [];
  if (only && !another) return only;
  const [kept, theirs] = [new Set(lines), written(own?.body ?? '')];
  return theirs.filter((line) => kept.has(line)).length > theirs.length / 2 ? own : undefined;
}

async function fetchDefaultBranch({ query, base, branch, pull }: Project, answer: Answer): Promise<string | undefined> {
  const isInDoubt = base && !pull && branch?.base && !branch.knowsDefault;
  return isInDoubt ? answer(query.github.defaultBranch(base.repository, query.priority)) : undefined;
}

export async function withGitHub(system: System, known: Project): Promise<Project> {
  if (!known.query.isOnline || !known.base) return known;
  const failures: Failure[] = [];
  const answer: Answer = async (asked) => {
    const reply = await asked;
    if (!reply.ok) failures.push(reply.failure);
    return reply.ok ? reply.value : undefined;
  };
  const [template, trunk] = await Promise.all([fetchTemplate(known, answer), fetchDefaultBranch(known, answer)]);
  const reread = async (project: Project): Promise<Project> => ({
    ...project,
    ...(await readSetup(system, project.query, project, template)),
  });
  let project = template ? await reread(known) : known;
  const pull = known.pull ? undefined : await findEditedPull(project, answer);
  if (pull) project = await reread({ ...project, pull });
  else if (trunk !== undefined) project = await withGit(system, project, trunk);
  return failures.length > 0 ? { ...project, failures } : project;
}
