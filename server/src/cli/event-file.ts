/** Reads a pull request from the event file of a GitHub Actions run. Loaded on demand. */
import * as z from 'zod/mini';
import type { Context } from '../analysis/context';
import { causeOf, readText } from '../workspace/read-text';

/** GitHub caps an event's payload at 25 MB. */
const LARGEST_EVENT = 25 * 1024 * 1024;

const REPOSITORY = z.object({ full_name: z.nullish(z.string()), default_branch: z.nullish(z.string()) });
const PULL = z.object({
  number: z.number(),
  title: z.nullish(z.string()),
  body: z.nullish(z.string()),
  merged: z.nullish(z.boolean()),
  user: z.nullish(z.object({ login: z.string() })),
  labels: z.nullish(z.array(z.object({ name: z.string() }))),
  base: z.nullish(z.object({ ref: z.string(), repo: z.nullish(REPOSITORY) })),
});
const EVENT = z.object({
  action: z.nullish(z.string()),
  pull_request: z.nullish(PULL),
  repository: z.nullish(REPOSITORY),
});

function parseEvent(path: string): z.infer<typeof EVENT> {
  try {
    const result = EVENT.safeParse(JSON.parse(readText(path, LARGEST_EVENT, 'it is larger than 25 MiB').text));
    if (result.success) return result.data;
    throw new Error(`"${result.error.issues[0]?.path.join('.') ?? ''}" is not what GitHub sends`);
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : causeOf(error);
    throw new Error(`cannot read the event file ${path}: ${cause}`, { cause: error });
  }
}

/** Nothing if the event is not about a pull request. */
export function readEventFile(path: string): Required<Pick<Context, 'pull' | 'justOpened'>> | undefined {
  const { action, pull_request: pull, repository: eventRepository } = parseEvent(path);
  if (!pull) return undefined;
  const repository = pull.base?.repo?.full_name ?? eventRepository?.full_name ?? process.env.GITHUB_REPOSITORY ?? '';
  const baseBranch = pull.base?.ref ?? '';
  return {
    justOpened: action === 'opened',
    pull: {
      repository,
      number: pull.number,
      title: pull.title ?? '',
      body: pull.body ?? '',
      state: pull.merged ? 'merged' : 'open',
      author: pull.user?.login ?? null,
      labels: pull.labels?.map(({ name }) => name) ?? [],
      baseBranch,
      defaultBranch: pull.base?.repo?.default_branch ?? eventRepository?.default_branch ?? baseBranch,
    },
  };
}
