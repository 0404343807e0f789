/** The files of a pull request, as changes of the default branch's. */
import { createHash } from 'node:crypto';
import { createPatch } from 'diff';
import { isPull, type StoredPull, type StoredRepository } from './store';

const idOf = (text: string): string => createHash('sha1').update(text).digest('hex');

export function pullFilePayloads(api: string, repository: StoredRepository, { files = {} }: StoredPull): object[] {
  return Object.entries(files).map(([filename, text]) => {
    const before = repository.files[filename];
    const patch = createPatch(filename, before ?? '', text);
    const url = `${api}/repos/${repository.name}/contents/${filename}`;
    return {
      sha: idOf(text),
      filename,
      status: before === undefined ? 'added' : 'modified',
      additions: 1,
      deletions: 0,
      changes: 1,
      blob_url: url,
      raw_url: url,
      contents_url: url,
      // GitHub gives the hunks alone, without a final line end.
      patch: patch.slice(patch.indexOf('@@')).replace(/\n$/, ''),
    };
  });
}

export function blobPayload(api: string, repository: StoredRepository, id: string): object | undefined {
  const texts = [...repository.issues.values()].filter(isPull).flatMap(({ files = {} }) => Object.values(files));
  const text = texts.find((it) => idOf(it) === id);
  if (text === undefined) return undefined;
  const content = Buffer.from(text).toString('base64').replace(/.{60}/g, '$&\n');
  const url = `${api}/repos/${repository.name}/git/blobs/${id}`;
  return { sha: id, node_id: id, size: Buffer.byteLength(text), url, content, encoding: 'base64' };
}
