/** Reads a pull request from the event file of a GitHub Actions run. It is loaded on demand. */
import * as z from 'zod/mini';
import type { IssueState, Pull } from '../../../common/github/types';
import { causeOf, readText } from '../node/read-text';

/** GitHub caps an event's payload at 25 MB. */
const LARGEST_EVENT = 25 * 1024 * 1024;

/** Prow answers a new pull request within seconds, or within this time when it is behind. */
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

type ActionsEvent = z.infer<typeof EVENT>;
type EventPull = z.infer<typeof PULL>;

/** The actions, besides those on labels, that Prow takes on a new pull request. */
const PROW_SETUP_ACTIONS = ['assigned', 'review_requested', 'milestoned'];

function parseEvent(path: string): ActionsEvent {
  try {
    const { text } = readText(path, LARGEST_EVENT, 'it is larger than 25 MiB');
    const result = EVENT.safeParse(JSON.parse(text));
    if (result.success) {
      return result.data;
    }
    const field = result.error.issues[0]?.path.join('.') ?? '';
    throw new Error(`"${field}" is not what GitHub sends`);
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : causeOf(error);
    throw new Error(`cannot read the event file ${path}: ${cause}`, { cause: error });
  }
}

/**
 * Tells whether Prow may still be setting a new pull request up. It adds labels, reviewers and
 * assignees one by one, and each is an event that shows only part of its work.
 */
function isJustOpened(event: ActionsEvent, pull: EventPull): boolean {
  const age = Date.parse(pull.updated_at ?? '') - Date.parse(pull.created_at ?? '');
  const isNew = age <= PROW_SETTLES_MS;
  switch (event.action) {
    case 'opened':
      return true;
    case 'labeled':
      // The age is not a number if the event has no dates.
      return isNew || Number.isNaN(age);
    case 'unlabeled':
      // Prow takes off labels such as `needs-kind`. Any other label was removed by a person.
      return isNew && event.label?.name.includes('needs-') === true;
    default:
      return isNew && PROW_SETUP_ACTIONS.includes(event.action ?? '');
  }
}

function stateOf(pull: EventPull): IssueState {
  if (pull.merged) {
    return 'merged';
  }
  if (pull.state === 'closed') {
    return 'closed';
  }
  return pull.draft ? 'draft' : 'open';
}

function toPull(event: ActionsEvent, pull: EventPull): Pull {
  const baseRepository = pull.base?.repo;
  const repository = baseRepository?.full_name ?? event.repository?.full_name;
  const defaultBranch = baseRepository?.default_branch ?? event.repository?.default_branch;
  const baseBranch = pull.base?.ref ?? '';
  return {
    repository: repository ?? process.env.GITHUB_REPOSITORY ?? '',
    number: pull.number,
    title: pull.title ?? '',
    body: pull.body ?? '',
    state: stateOf(pull),
    head: pull.head?.label ?? undefined,
    author: pull.user?.login ?? null,
    labels: pull.labels?.map(({ name }) => name) ?? [],
    baseBranch,
    defaultBranch: defaultBranch ?? baseBranch,
  };
}

/** Gives nothing if the event is not about a pull request. */
export function readEventFile(path: string): { pull: Pull; justOpened: boolean } | undefined {
  const event = parseEvent(path);
  const pull = event.pull_request;
  if (!pull) {
    return undefined;
  }
  return { pull: toPull(event, pull), justOpened: isJustOpened(event, pull) };
}
