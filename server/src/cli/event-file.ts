/** Reads a pull request from the event file of a GitHub Actions run. Loaded on demand. */
import * as z from 'zod/mini';
import type { IssueState, Pull } from '../../../common/github/types';
import { causeOf, readText } from '../node/read-text';

/** GitHub caps an event's payload at 25 MB. */
const LARGEST_EVENT = 25 * 1024 * 1024;

/** Prow answers a new pull request within seconds, and within this when it is behind. */
const PROW_SETTLES_MS = 5 * 60_000;

const TEXT = z.nullish(z.string());
const FLAG = z.nullish(z.boolean());
const LABEL = z.object({ name: z.string() });
const REPOSITORY = z.nullish(z.object({ full_name: TEXT, default_branch: TEXT }));
const PULL = z.object({
  number: z.number(),
  title: TEXT,
  body: TEXT,
  state: TEXT,
  merged: FLAG,
  draft: FLAG,
  created_at: TEXT,
  updated_at: TEXT,
  head: z.nullish(z.object({ label: TEXT })),
  user: z.nullish(z.object({ login: z.string() })),
  labels: z.nullish(z.array(LABEL)),
  base: z.nullish(z.object({ ref: z.string(), repo: REPOSITORY })),
});
const EVENT = z.object({
  action: TEXT,
  label: z.nullish(LABEL),
  pull_request: z.nullish(PULL),
  repository: REPOSITORY,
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

/** Prow adds labels, reviewers and assignees one by one, and each is an event that shows only part of its work. */
function isJustOpened({ action, label, pull_request: pull }: z.infer<typeof EVENT>): boolean {
  const age = Date.parse(pull?.updated_at ?? '') - Date.parse(pull?.created_at ?? '');
  if (action === 'opened') return true;
  if (action === 'labeled') return !(age > PROW_SETTLES_MS);
  // Any other label that goes was removed by someone, and its command will not bring it back.
  if (action === 'unlabeled') return age <= PROW_SETTLES_MS && label?.name.includes('needs-') === true;
  return age <= PROW_SETTLES_MS && ['assigned', 'review_requested', 'milestoned'].includes(action ?? '');
}

function stateOf({ merged, state, draft }: z.infer<typeof PULL>): IssueState {
  if (merged) return 'merged';
  if (state === 'closed') return 'closed';
  return draft ? 'draft' : 'open';
}

/** Nothing if the event is not about a pull request. */
export function readEventFile(path: string): { pull: Pull; justOpened: boolean } | undefined {
  const event = parseEvent(path);
  const { pull_request: pull, repository: eventRepository } = event;
  if (!pull) return undefined;
  const repository = pull.base?.repo?.full_name ?? eventRepository?.full_name ?? process.env.GITHUB_REPOSITORY ?? '';
  const baseBranch = pull.base?.ref ?? '';
  return {
    justOpened: isJustOpened(event),
    pull: {
      repository,
      number: pull.number,
      title: pull.title ?? '',
      body: pull.body ?? '',
      state: stateOf(pull),
      head: pull.head?.label ?? undefined,
      author: pull.user?.login ?? null,
      labels: pull.labels?.map(({ name }) => name) ?? [],
      baseBranch,
      defaultBranch: pull.base?.repo?.default_branch ?? eventRepository?.default_branch ?? baseBranch,
    },
  };
}
