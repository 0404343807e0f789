import type { Tree } from './tree';

export interface RecognisedTool {
  name: string;
  /** What turns the pending notes into a release's section of the changelog. */
  releaseCommand: string;
  configFile: string;
}

const SCRIV_TABLE = /^\[(?:tool\.)?scriv[\].]/m;
const TOWNCRIER_TABLE = /^\[+tool\.towncrier[\].]/m;

const TOOLS: { name: string; releaseCommand: string; configs: string[]; table?: RegExp }[] = [
  { name: 'changesets', releaseCommand: 'changeset version', configs: ['.changeset/config.json'] },
  {
    name: 'towncrier',
    releaseCommand: 'towncrier build',
    configs: ['towncrier.toml', 'pyproject.toml'],
    table: TOWNCRIER_TABLE,
  },
  { name: 'changie', releaseCommand: 'changie batch', configs: ['.changie.yaml', '.changie.yml'] },
  { name: 'reno', releaseCommand: 'reno report', configs: ['releasenotes/config.yaml', 'reno.yaml'] },
  { name: 'chloggen', releaseCommand: 'chloggen update', configs: ['.chloggen/TEMPLATE.yaml'] },
  {
    name: 'scriv',
    releaseCommand: 'scriv collect',
    configs: ['changelog.d/scriv.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'],
    table: SCRIV_TABLE,
  },
];

/** The tool that is set up in this very folder. */
export function toolIn(tree: Tree, folder: string): RecognisedTool | undefined {
  for (const { name, releaseCommand, configs, table } of TOOLS) {
    const paths = configs.map((config) => (folder === '' ? config : `${folder}/${config}`));
    const configFile = paths.find((path) => tree.isFile(path) && (table?.test(tree.read(path) ?? '') ?? true));
    if (configFile !== undefined) return { name, releaseCommand, configFile };
  }
  return undefined;
}
