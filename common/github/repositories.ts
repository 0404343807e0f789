import type * as z from 'zod/mini';
import { repositoryPath } from './addresses';
import type { Call } from './call';
import { failed } from './caller';
import { labelListShape, repositoryShape } from './shapes';
import type { Label, Reply } from './types';

const LABELS_FRESH_FOR = 600_000;
const MOST_LABEL_PAGES = 30;

export function readRepository(
  { caller, connection, cache }: Call,
  repository: string,
): Promise<Reply<z.infer<typeof repositoryShape>>> {
  return cache.read(caller, { url: connection.url(repositoryPath(repository)), shape: repositoryShape });
}

/** All of them or a failure, since a partial list would make real labels look unknown. */
export async function readLabels({ caller, connection, cache }: Call, repository: string): Promise<Reply<Label[]>> {
  const labels: Label[] = [];
  let url = connection.url(`${repositoryPath(repository)}/labels`, { per_page: '100' });
  for (let pages = 0; pages < MOST_LABEL_PAGES; pages += 1) {
    const page = await cache.readPage(caller, { url, shape: labelListShape, freshFor: LABELS_FRESH_FOR });
    if (!page.ok) return page;
    labels.push(...page.value.content);
    if (page.value.next === undefined) return { ok: true, value: labels };
    const next = connection.follow(page.value.next, url);
    if (next === undefined)
      return failed(caller, 'bad-reply', 'A page link that leads outside the API was not followed.');
    url = next;
  }
  return failed(caller, 'bad-reply', `The list of labels did not end after ${MOST_LABEL_PAGES} pages.`);
}
