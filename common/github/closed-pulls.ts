import * as z from 'zod/mini';
import { repositoryPath } from './addresses';
import type { Call } from './cache';
import { pullShape } from './shapes';
import { PULLS_PER_PAGE, type Pull, type Reply } from './types';

const pageShape = z.array(pullShape);

export function readClosedPulls(
  { caller, connection }: Call,
  repository: string,
  page: number,
): Promise<Reply<Pull[]>> {
  const query = { state: 'closed', sort: 'updated', direction: 'desc', per_page: String(PULLS_PER_PAGE) };
  const url = connection.url(`${repositoryPath(repository)}/pulls`, { ...query, page: String(page) });
  return connection.fetch(caller, { method: 'GET', url }, pageShape);
}

export function readPullsOfCommit(
  { caller, connection }: Call,
  repository: string,
  commit: string,
): Promise<Reply<Pull[]>> {
  const url = connection.url(`${repositoryPath(repository)}/commits/${commit.replace(/[^\da-f]/g, '')}/pulls`);
  return connection.fetch(caller, { method: 'GET', url }, pageShape);
}
