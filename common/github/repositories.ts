/** Reads a repository's default branch, files, template and labels. */
import type * as z from 'zod/mini';
import { TEMPLATE_FOLDERS, TEMPLATE_NAME } from '../draft-files';
import { objectIdInPath, repositoryPath } from './addresses';
import type { Call } from './call';
import { failed } from './caller';
import { fileShape, folderShape, labelListShape, repositoryShape } from './shapes';
import type { Label, Reply, TemplateFile } from './types';

/** For how many milliseconds files and labels are cached. */
const SELDOM_CHANGES = 600_000;
const MOST_LABEL_PAGES = 30;

export function readRepository(
  call: Call,
  repository: string,
): Promise<Reply<z.infer<typeof repositoryShape>>> {
  return call.read(repositoryPath(repository), repositoryShape);
}

export async function readDefaultBranch(call: Call, repository: string): Promise<Reply<string>> {
  const reply = await readRepository(call, repository);
  if (!reply.ok) {
    return reply;
  }
  return { ok: true, value: reply.value.default_branch };
}

async function readFileText(call: Call, path: string): Promise<Reply<string>> {
  const reply = await call.read(path, fileShape, SELDOM_CHANGES);
  if (!reply.ok) {
    return reply;
  }
  const bytes = Buffer.from(reply.value.content, 'base64');
  return { ok: true, value: new TextDecoder().decode(bytes) };
}

export function readBlobText(call: Call, repository: string, blob: string): Promise<Reply<string>> {
  return readFileText(call, `${repositoryPath(repository)}/git/blobs/${objectIdInPath(blob)}`);
}

/** The path of the template that GitHub fills in. Folders are listed, because its name may be in any case. */
async function findTemplatePath(call: Call, contents: string): Promise<Reply<string | null>> {
  const root = await call.read(contents, folderShape, SELDOM_CHANGES);
  if (!root.ok) {
    return root.failure.kind === 'not-found' ? { ok: true, value: null } : root;
  }

  for (const folder of TEMPLATE_FOLDERS) {
    const isRoot = folder === '';
    const exists = isRoot || root.value.some(({ name, type }) => name === folder && type === 'dir');
    if (!exists) {
      continue;
    }

    const listing = isRoot
      ? root
      : await call.read(`${contents}/${folder}`, folderShape, SELDOM_CHANGES);
    if (!listing.ok) {
      return listing;
    }
    const file = listing.value.find(
      ({ name, type }) => type === 'file' && TEMPLATE_NAME.test(name),
    );
    if (file) {
      return { ok: true, value: isRoot ? file.name : `${folder}/${file.name}` };
    }
  }
  return { ok: true, value: null };
}

export async function readTemplate(
  call: Call,
  repository: string,
): Promise<Reply<TemplateFile | null>> {
  const contents = `${repositoryPath(repository)}/contents`;
  const path = await findTemplatePath(call, contents);
  if (!path.ok) {
    return path;
  }
  if (path.value === null) {
    return { ok: true, value: null };
  }

  const text = await readFileText(call, `${contents}/${path.value}`);
  if (!text.ok) {
    return text;
  }
  return { ok: true, value: { path: path.value, text: text.value } };
}

/** Gives all the labels or a failure, since a partial list would make real labels look unknown. */
export async function readLabels(
  { caller, connection, cache }: Call,
  repository: string,
): Promise<Reply<Label[]>> {
  const labels: Label[] = [];
  let url = `${connection.apiUrl}${repositoryPath(repository)}/labels?per_page=100`;
  for (let pages = 0; pages < MOST_LABEL_PAGES; pages += 1) {
    const page = await cache.read(caller, { url, shape: labelListShape, freshFor: SELDOM_CHANGES });
    if (!page.ok) {
      return page;
    }
    labels.push(...page.value.content);
    if (page.value.next === undefined) {
      return { ok: true, value: labels };
    }

    const next = connection.follow(page.value.next, url);
    if (next === undefined) {
      return failed(
        caller,
        'bad-reply',
        'A page link that leads outside the API was not followed.',
      );
    }
    url = next;
  }
  return failed(
    caller,
    'bad-reply',
    `The list of labels did not end after ${MOST_LABEL_PAGES} pages.`,
  );
}
