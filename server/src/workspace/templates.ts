import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TEMPLATE_NAME } from '../../../common/draft-files';
import { statOf } from './checkout';

/** Where GitHub looks, in its order. */
export const TEMPLATE_FOLDERS = ['.github', '', 'docs'];

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The paths of a repository's templates from its root, with forward slashes. The one GitHub fills in comes first. */
export function findTemplates(root: string): string[] {
  const entries = TEMPLATE_FOLDERS.flatMap((folder) =>
    namesIn(join(root, folder))
      .filter((name) => TEMPLATE_NAME.test(name))
      .map((name) => (folder === '' ? name : `${folder}/${name}`)),
  );
  const isFile = (path: string): boolean => statOf(join(root, path))?.isFile() ?? false;
  const alternatives = entries.flatMap((entry) => namesIn(join(root, entry)).map((name) => `${entry}/${name}`));
  return [
    ...entries.filter(isFile).slice(0, 1),
    ...alternatives.filter((path) => /\.(?:md|txt)$/i.test(path) && isFile(path)),
  ];
}
