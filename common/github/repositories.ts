import type * as z from 'zod/mini';
import { TEMPLATE_FOLDERS, TEMPLATE_NAME } from '../draft-files';
import { repositoryPath } from './addresses';
import type { Call } from './call';
import { failed } from './caller';
import { fileShape, folderShape, labelListShape, repositoryShape } from './shapes';
import type { Label, Reply, Template } from './types';

const SELDOM_CHANGES = 600_000;
const MOST_LABEL_PAGES = 30;

export function readRepository(call: Call, repository: string): Promise<Reply<z.infer<typeof repositoryShape>>> {
  return call.read(repositoryPath(repository), repositoryShape);
}

export async function readDefaultBranch(call: Call, repository: string): Promise<Reply<string>> {
  const reply = await readRepository(call, repository);
  return reply.ok ? { ok: true, value: reply.value.default_branch } : reply;
}

const textOfFile = ({ content }: { content: string }): string =>
  new TextDecoder().decode(Buffer.from(content, 'base64'));

export async function readBlobText(call: Call, repository: string, blob: string): Promise<Reply<string>> {
  const path = `${repositoryPath(repository)}/git/blobs/${blob.replace(/[^\da-f]/g, '')}`;
  const reply = await call.read(path, fileShape, SELDOM_CHANGES);
  return reply.ok ? { ok: true, value: textOfFile(reply.value) } : reply;
}

/** Folders are listed because the name may be in any case. */
export async function readTemplate(call: Call, repository: string): Promise<Reply<Template | null>> {
  const contents = `${repositoryPath(repository)}/contents`;
  const root = await call.read(contents, folderShape, SELDOM_CHANGES);
  if (!root.ok) return root.failure.kind === 'not-found' ? { ok: true, value: null } : root;
  for (const folder of TEMPLATE_FOLDERS) {
    if (folder !== '' && !root.value.some(({ name, type }) => name === folder && type === 'dir')) continue;
    const listing = folder === '' ? root : await call.read(`${contents}/${folder}`, folderShape, SELDOM_CHANGES);
    if (!listing.ok) return listing;
    const name = listing.value.find((entry) => entry.type === 'file' && TEMPLATE_NAME.test(entry.name))?.name;
    if (name === undefined) continue;
    const path = folder === '' ? name : `${folder}/${name}`;
    const file = await call.read(`${contents}/${path}`, fileShape, SELDOM_CHANGES);
    if (!file.ok) return file;
    return { ok: true, value: { path, text: textOfFile(file.value) } };
  }
  return { ok: true, value: null };
}

/** All of them or a failure, since a partial list would make real labels look unknown. */
export async function readLabels({ caller, connection, cache }: Call, repository: string): Promise<Reply<Label[]>> {
  const labels: Label[] = [];
  let url = `${connection.apiUrl}${repositoryPath(repository)}/labels?per_page=100`;
  for (let pages = 0; pages < MOST_LABEL_PAGES; pages += 1) {
    const page = await cache.read(caller, { url, shape: labelListShape, freshFor: SELDOM_CHANGES });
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
