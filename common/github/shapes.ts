/** The parts of GitHub's replies that are read, and how they become the contract's values. */
import * as z from 'zod/mini';
import { isRepository } from './addresses';
import type { Issue, IssueState, Label, Pull, PullFile } from './types';

const optionalText = z.nullish(z.string());
const repositoryName = z.string().check(z.refine(isRepository));
/** An issue names its repository only by an API URL that ends in `owner/name`. */
const repositoryInUrl = z.string().check(
  z.overwrite((url) => url.split('/').slice(-2).join('/')),
  z.refine(isRepository),
);

export const userShape = z.object({ login: z.string() });
export const repositoryShape = z.object({
  full_name: repositoryName,
  default_branch: z.string(),
  permissions: z.nullish(z.object({ push: z.boolean() })),
});

/** The fields that an issue and a pull request both have. */
const issueOrPull = z.object({
  number: z.int(),
  title: z.string(),
  body: optionalText,
  state: z.enum(['open', 'closed']),
  state_reason: optionalText,
  draft: z.nullish(z.boolean()),
  user: z.nullish(userShape),
  labels: z.nullish(z.array(z.nullable(z.union([z.string(), z.object({ name: optionalText })])))),
});
type IssueOrPull = z.infer<typeof issueOrPull>;

function stateOf(
  { state, state_reason, draft }: IssueOrPull,
  mergedAt: string | null | undefined,
): IssueState {
  if (mergedAt) {
    return 'merged';
  }
  if (state === 'open') {
    return draft ? 'draft' : 'open';
  }
  return state_reason === 'not_planned' ? 'not-planned' : 'closed';
}

/** GitHub gives a label as its name, or as an object that may have one. */
function labelNames(labels: IssueOrPull['labels']): string[] {
  const names = (labels ?? []).map((label) => (typeof label === 'string' ? label : label?.name));
  return names.filter((name) => typeof name === 'string');
}

function sharedFields(
  reply: IssueOrPull,
): Pick<Issue & Pull, 'number' | 'title' | 'body' | 'author' | 'labels'> {
  return {
    number: reply.number,
    title: reply.title,
    body: reply.body ?? '',
    author: reply.user?.login ?? null,
    labels: labelNames(reply.labels),
  };
}

export const issueShape = z.pipe(
  z.extend(issueOrPull, {
    repository_url: repositoryInUrl,
    created_at: z.string(),
    pull_request: z.nullish(z.object({ merged_at: optionalText })),
  }),
  z.transform((reply): Issue => ({
    ...sharedFields(reply),
    repository: reply.repository_url,
    isPull: Boolean(reply.pull_request),
    state: stateOf(reply, reply.pull_request?.merged_at),
    createdAt: reply.created_at,
  })),
);
export const issueListShape = z.array(issueShape);
export const searchShape = z.object({ items: issueListShape });

export const pullShape = z.pipe(
  z.extend(issueOrPull, {
    merged_at: optionalText,
    head: z.nullish(z.object({ label: optionalText })),
    base: z.object({
      ref: z.string(),
      repo: z.object({ full_name: repositoryName, default_branch: z.string() }),
    }),
  }),
  z.transform((reply): Pull => ({
    ...sharedFields(reply),
    repository: reply.base.repo.full_name,
    state: stateOf(reply, reply.merged_at),
    baseBranch: reply.base.ref,
    defaultBranch: reply.base.repo.default_branch,
    head: reply.head?.label ?? undefined,
  })),
);
export const pullsShape = z.array(pullShape);
export const pullListShape = z.array(
  z.object({ number: z.int(), head: z.object({ label: optionalText }) }),
);

export const pullFilesShape = z.pipe(
  z.array(
    z.object({
      filename: z.string(),
      status: z.string(),
      sha: optionalText,
      previous_filename: optionalText,
      patch: optionalText,
    }),
  ),
  z.transform((files): PullFile[] =>
    files.map((file) => ({
      path: file.filename,
      isRemoved: file.status === 'removed',
      formerPath: file.status === 'renamed' ? (file.previous_filename ?? undefined) : undefined,
      blob: file.sha ?? '',
      patch: file.patch ?? undefined,
    })),
  ),
);

export const folderShape = z.array(z.object({ name: z.string(), type: z.string() }));
export const fileShape = z.object({ content: z.string() });

export const labelListShape = z.pipe(
  z.array(z.object({ name: optionalText, description: optionalText })),
  z.transform((listed): Label[] => {
    const labels = listed.map(({ name, description }) => ({
      name: name ?? '',
      description: description ?? '',
    }));
    return labels.filter((label) => label.name !== '');
  }),
);
