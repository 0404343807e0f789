/** Finds where a checkout keeps its notes. */
import type { RecognisedTool } from '../note-files/recognise';
import { ancestors, isInside } from './checkout';
import { checkoutTree, pathInTree } from './checkout-tree';
import type { Files } from './system';

/** The tool that writes the changelog of `folder`: the nearest one, from there up to the root. */
export async function findChangelogTool(
  files: Files,
  root: string,
  folder = root,
): Promise<RecognisedTool | undefined> {
  const { toolIn } = await import('../note-files/recognise');
  const tree = checkoutTree(files, root);
  const folders = [...ancestors(folder)].filter((it) => isInside(root, it));
  return folders.map((it) => toolIn(tree, pathInTree(root, it))).find((tool) => tool !== undefined);
}
