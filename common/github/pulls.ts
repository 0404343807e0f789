import { issuePath, pullPath, repositoryPath } from './addresses';
import type { Call } from './cache';
import { failed, isSignedIn, type Caller, type Failed } from './caller';
import { readRepository } from './repositories';
import { pullListShape, pullShape, pullsShape, userShape } from './shapes';
import type { FailureKind, IssueAddress, Pull, PullText, Reply } from './types';

/** After these, GitHub may have acted on the request all the same. */
const INCONCLUSIVE: FailureKind[] = ['offline', 'bad-reply'];

export function readPull({ caller, connection }: Call, address: IssueAddress): Promise<Reply<Pull>> {
  return connection.fetch(caller, { method: 'GET', url: connection.url(pullPath(address)) }, pullShape);
}

export function readRecentPulls({ caller, connection, cache }: Call, repository: string): Promise<Reply<Pull[]>> {
  const query = { state: 'open', sort: 'updated', direction: 'desc', per_page: '100' };
  return cache.read(caller, { url: connection.url(`${repositoryPath(repository)}/pulls`, query), shape: pullsShape });
}

export async function findPull(
  { caller, connection }: Call,
  repository: string,
  head: string,
): Promise<Reply<number | null>> {
  if (!/^[\w-]+:[^\s:]+$/.test(head)) return failed(caller, 'not-sent', 'The branch is not of the form owner:branch.');
  const url = connection.url(`${repositoryPath(repository)}/pulls`, { state: 'open', head });
  const reply = await connection.fetch(caller, { method: 'GET', url }, pullListShape);
  if (!reply.ok) return reply;
  // The answer decides which description gets edited, so the server's filter is not taken on trust.
  const pull = reply.value.find((candidate) => candidate.head.label?.toLowerCase() === head.toLowerCase());
  return { ok: true, value: pull?.number ?? null };
}

export async function canEdit(call: Call, pull: Pull): Promise<Reply<boolean>> {
  const { caller, connection, cache } = call;
  if (!isSignedIn(caller)) return needsToken(caller);
  const user = await cache.read(caller, { url: connection.url('/user'), shape: userShape });
  // An app's token belongs to no user, yet may be allowed to push.
  if (!user.ok && user.failure.kind !== 'forbidden') return user;
  if (user.ok && user.value.login === pull.author) return { ok: true, value: true };
  const repository = await readRepository(call, pull.repository);
  return repository.ok ? { ok: true, value: repository.value.permissions?.push ?? false } : repository;
}

/** GitHub has no conditional update, so an edit between the fetch and the write goes unnoticed. */
export async function updatePull(
  call: Call,
  address: IssueAddress,
  expected: PullText,
  wanted: PullText,
): Promise<Reply<Pull>> {
  const { caller, connection, cache } = call;
  if (!isSignedIn(caller)) return needsToken(caller);
  const current = await readPull(call, address);
  if (!current.ok) return current;
  // A retry after an unknown outcome may find its own text, which is no conflict.
  const parts = (['title', 'body'] as const).filter((it) => ![expected[it], current.value[it]].includes(wanted[it]));
  if (parts.length === 0) return current;
  const changed = parts.find((it) => current.value[it] !== expected[it]);
  if (changed) {
    const name = changed === 'body' ? 'description' : changed;
    return failed(caller, 'conflict', `The ${name} has changed on GitHub since it was fetched. Nothing was written.`);
  }
  const url = connection.url(pullPath(address));
  const body = Object.fromEntries(parts.map((it) => [it, wanted[it]]));
  const updated = await connection.fetch(caller, { method: 'PATCH', url, body }, pullShape);
  cache.forget(caller, connection.url(issuePath(address)));
  if (updated.ok || !INCONCLUSIVE.includes(updated.failure.kind)) return updated;
  const { kind, message } = updated.failure;
  return failed(caller, kind, `${message} The update may or may not have been made; check the pull request.`);
}

function needsToken(caller: Caller): Failed {
  return failed(caller, 'unauthorized', 'Editing a pull request needs a GitHub token.');
}
