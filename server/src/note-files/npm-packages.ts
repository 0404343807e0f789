/** The packages of a JavaScript repository, found as its package manager finds them. */
import { parse as parseWithComments } from 'jsonc-parser';
import { quote } from '../text/words';
import {
  configuredPath,
  itemsOf,
  mistakeAt,
  readConfigText,
  stringOf,
  stringsOf,
  tableOf,
  type Table,
} from './config';
import { globTest, readJson, readYaml } from './config-formats';
import { pathBelow, pathIn, type Tree } from './tree';

export interface Package {
  name: string;
  folder: string;
  isPrivate: boolean;
  hasVersion: boolean;
}

/** A pattern with `**` in a tree whose links form a loop would never end. */
const MOST_FOLDERS = 20_000;

/**
 * The file that lists a workspace's members, and its globs. A repository of one package has none.
 */
function memberGlobs(
  tree: Tree,
  root: string,
  manifest: Table,
): { file: string; globs: string[] } | undefined {
  const pnpm = pathIn(root, 'pnpm-workspace.yaml');
  const pnpmGlobs = readYaml(tree, pnpm).packages;
  if (Array.isArray(pnpmGlobs)) {
    return { file: pnpm, globs: stringsOf(pnpmGlobs) };
  }

  const workspaces = tableOf(manifest.workspaces).packages ?? manifest.workspaces;
  if (Array.isArray(workspaces)) {
    return { file: pathIn(root, 'package.json'), globs: stringsOf(workspaces) };
  }

  const lerna = pathIn(root, 'lerna.json');
  if (tree.isFile(lerna)) {
    const lernaGlobs = readJson(tree, lerna).packages ?? ['packages/*'];
    return { file: lerna, globs: stringsOf(lernaGlobs) };
  }

  const rush = pathIn(root, 'rush.json');
  if (!tree.isFile(rush)) {
    return undefined;
  }
  const { projects } = tableOf(parseWithComments(readConfigText(tree, rush)));
  const folders = itemsOf(projects).map((project) => tableOf(project).projectFolder);
  return { file: rush, globs: stringsOf(folders) };
}

/**
 * The folders that one glob matches. Only those on its way are listed, which keeps a large
 * repository quick.
 */
function foldersMatching(tree: Tree, file: string, root: string, glob: string): string[] {
  let listed = 0;
  const childrenOf = (folder: string): string[] => {
    listed += 1;
    if (listed > MOST_FOLDERS) {
      throw mistakeAt(tree, file, glob, `${quote(glob)} matches too many folders`);
    }
    return tree.namesIn(folder).filter((name) => name !== 'node_modules' && !name.startsWith('.'));
  };
  const withAllBelow = (folders: readonly string[]): string[] => {
    const all = [...folders];
    for (const folder of all) {
      const children = childrenOf(folder).map((name) => pathIn(folder, name));
      all.push(...children.filter((path) => !tree.isFile(path)));
    }
    return all;
  };
  let folders = [''];
  for (const step of configuredPath(tree, file, root, glob).split('/')) {
    if (step === '**') {
      folders = withAllBelow(folders);
    } else if (/[*?[{(]/.test(step)) {
      const matches = globTest(tree, file, [step]);
      folders = folders.flatMap((folder) =>
        childrenOf(folder)
          .filter(matches)
          .map((name) => pathIn(folder, name)),
      );
    } else {
      folders = folders.map((folder) => pathIn(folder, step));
    }
  }
  return folders;
}

function packageOf(folder: string, manifest: Table): Package[] {
  const name = stringOf(manifest.name);
  if (name === undefined) {
    return [];
  }
  return [
    { name, folder, isPrivate: manifest.private === true, hasVersion: Boolean(manifest.version) },
  ];
}

/** The members of the workspace at `root`, or the one package there. */
export function findPackages(tree: Tree, root: string, manifest: Table): Package[] {
  const members = memberGlobs(tree, root, manifest);
  if (!members) {
    return packageOf(root, manifest);
  }
  const { file, globs } = members;
  const excluded = globs
    .filter((glob) => glob.startsWith('!'))
    .map((glob) => glob.replace(/^!(?:\.\/)?|\/$/g, ''));
  const isExcluded = globTest(tree, file, excluded);
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const folders = new Set(included.flatMap((glob) => foldersMatching(tree, file, root, glob)));
  return [...folders]
    .filter((folder) => !isExcluded(pathBelow(root, folder) ?? ''))
    .flatMap((folder) => packageOf(folder, readJson(tree, pathIn(folder, 'package.json'))));
}
