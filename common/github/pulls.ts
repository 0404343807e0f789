/** Reads pull requests, and updates one. */
import { issuePath, objectIdInPath, pullPath, repositoryPath, withQuery } from './addresses';
import type { Call } from './call';
import { failed, type Caller, type Failed } from './caller';
import { readRepository } from './repositories';
import { pullFilesShape, pullListShape, pullShape, pullsShape, userShape } from './shapes';
import {
  PULLS_PER_PAGE,
  type FailureKind,
  type IssueAddress,
  type Pull,
  type PullFile,
  type PullText,
  type Reply,
} from './types';

/** After these failures, GitHub may have acted on the request all the same. */
const INCONCLUSIVE: FailureKind[] = ['offline', 'bad-reply'];
const TEXT_FIELDS = ['title', 'body'] as const;
const LAST_UPDATED_FIRST = { sort: 'updated', direction: 'desc', per_page: String(PULLS_PER_PAGE) };

function listPath(repository: string, query: Record<string, string>): string {
  return withQuery(`${repositoryPath(repository)}/pulls`, query);
}

export function readPull(call: Call, address: IssueAddress): Promise<Reply<Pull>> {
  return call.fetch(pullPath(address), pullShape);
}

const FILES_PER_PAGE = 100;
/** GitHub lists no more than 3,000 files. */
const MOST_FILE_PAGES = 30;

export async function readPullFiles(call: Call, address: IssueAddress): Promise<Reply<PullFile[]>> {
  const files: PullFile[] = [];
  for (let page = 1; page <= MOST_FILE_PAGES; page += 1) {
    const query = { per_page: String(FILES_PER_PAGE), page: String(page) };
    const reply = await call.read(withQuery(`${pullPath(address)}/files`, query), pullFilesShape);
    if (!reply.ok) {
      return reply;
    }
    files.push(...reply.value);
    if (reply.value.length < FILES_PER_PAGE) {
      return { ok: true, value: files };
    }
  }
  return failed(call.caller, 'bad-reply', 'The pull request changes more files than GitHub lists.');
}

export function readRecentPulls(call: Call, repository: string): Promise<Reply<Pull[]>> {
  return call.read(listPath(repository, { state: 'open', ...LAST_UPDATED_FIRST }), pullsShape);
}

export function readClosedPulls(
  call: Call,
  repository: string,
  page: number,
): Promise<Reply<Pull[]>> {
  const query = { state: 'closed', ...LAST_UPDATED_FIRST, page: String(page) };
  return call.fetch(listPath(repository, query), pullsShape);
}

export function readPullsOfCommit(
  call: Call,
  repository: string,
  commit: string,
): Promise<Reply<Pull[]>> {
  const path = `${repositoryPath(repository)}/commits/${objectIdInPath(commit)}/pulls`;
  return call.fetch(path, pullsShape);
}

export async function findPull(
  call: Call,
  repository: string,
  head: string,
): Promise<Reply<number | null>> {
  if (!/^[\w-]+:[^\s:]+$/.test(head)) {
    return failed(call.caller, 'not-sent', 'The branch is not of the form owner:branch.');
  }
  const reply = await call.fetch(listPath(repository, { state: 'open', head }), pullListShape);
  if (!reply.ok) {
    return reply;
  }
  // The answer decides which description gets edited, so the server's filter is not taken on trust.
  const pull = reply.value.find(
    (candidate) => candidate.head.label?.toLowerCase() === head.toLowerCase(),
  );
  return { ok: true, value: pull?.number ?? null };
}

export async function canEdit(call: Call, pull: Pull): Promise<Reply<boolean>> {
  if (!call.caller.isSignedIn) {
    return needsToken(call.caller);
  }
  const user = await call.read('/user', userShape);
  // An app's token belongs to no user, yet may be allowed to push.
  if (!user.ok && user.failure.kind !== 'forbidden') {
    return user;
  }
  if (user.ok && user.value.login === pull.author) {
    return { ok: true, value: true };
  }

  const repository = await readRepository(call, pull.repository);
  if (!repository.ok) {
    return repository;
  }
  return { ok: true, value: repository.value.permissions?.push ?? false };
}

/** GitHub has no conditional update, so an edit between the fetch and the write goes unnoticed. */
export async function updatePull(
  call: Call,
  address: IssueAddress,
  expected: PullText,
  wanted: PullText,
): Promise<Reply<Pull>> {
  const { caller } = call;
  if (!caller.isSignedIn) {
    return needsToken(caller);
  }
  const current = await readPull(call, address);
  if (!current.ok) {
    return current;
  }

  // A retry after an unknown outcome may find its own text, which is no conflict.
  const onGitHub = current.value;
  const fields = TEXT_FIELDS.filter(
    (field) => wanted[field] !== expected[field] && wanted[field] !== onGitHub[field],
  );
  if (fields.length === 0) {
    return current;
  }

  const conflicting = fields.find((field) => onGitHub[field] !== expected[field]);
  if (conflicting) {
    const name = conflicting === 'body' ? 'description' : conflicting;
    return failed(
      caller,
      'conflict',
      `The ${name} has changed on GitHub since it was fetched. Nothing was written.`,
    );
  }

  const patch = Object.fromEntries(fields.map((field) => [field, wanted[field]]));
  return writePull(call, address, patch);
}

async function writePull(
  call: Call,
  address: IssueAddress,
  patch: Partial<PullText>,
): Promise<Reply<Pull>> {
  const { caller, connection, cache } = call;
  const updated = await call.fetch(pullPath(address), pullShape, patch);
  cache.forget(caller, connection.apiUrl + issuePath(address));
  if (updated.ok || !INCONCLUSIVE.includes(updated.failure.kind)) {
    return updated;
  }

  const { kind, message } = updated.failure;
  return failed(
    caller,
    kind,
    `${message} The update may or may not have been made; check the pull request.`,
  );
}

function needsToken(caller: Caller): Failed {
  return failed(caller, 'unauthorized', 'Editing a pull request needs a GitHub token.');
}
