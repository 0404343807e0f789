/** scriv is only recognised, so that the changelog which it writes is left alone. */
import { hasLine } from '../config';
import type { NoteTool } from '../store';
import { pathIn } from '../tree';

/** The last that has settings wins, so it comes first. */
const CONFIGS = ['changelog.d/scriv.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const TABLE = /^\[(?:tool\.)?scriv[\].]/m;

export const scriv: NoteTool = {
  name: 'scriv',
  releaseCommand: 'scriv collect',
  recognise: (tree, folder) =>
    CONFIGS.map((path) => pathIn(folder, path)).find((path) => hasLine(tree, path, TABLE)),
};
