/** Finds where a checkout keeps its notes. The tools' code is loaded only where there is a sign of one. */
import { join } from 'node:path';
import { CHANGELOG_NAMES } from '../../../common/changelog-files';
import { SIGNS, type Sign } from '../../../common/note-files';
import { ConfigError, hasLine } from '../note-files/config';
import type { NoteStore, NoteTool } from '../note-files/store';
import { foldersAbove, pathIn, resolvePath, type Tree } from '../note-files/tree';
import type { Profile } from '../profile/profile';
import { quote } from '../text/words';
import { checkoutTree, pathInTree } from './checkout-tree';
import type { Config } from './conventions/config-schema';
import { changelogOfAction } from './note-checks';
import type { Files } from './system';
import { stepsOf, type Workflow } from './workflows/workflow';

/** A tool, or an arrangement of the project's own, in one folder. Paths are from the root. */
export interface Installation {
  /** The folder that it is set up in. */
  base: string;
  name: string;
  configFile: string;
  /** What writes the changelog, if Relnote does not. */
  releaseCommand?: string;
  /** Absent if the tool's notes are not read, or its config does not load. */
  store?: NoteStore;
  failure?: ConfigError;
}

/** The name for a folder of notes that `.relnote.yaml` declares. */
export const OWN_ARRANGEMENT = 'the project';

export const configFailure = (root: string, { file, line, message }: ConfigError): string =>
  `${join(root, file)}:${line}: this config does not load, because ${message}`;

/** What says how a repository keeps its notes, besides the tools' own configs. */
export interface Conventions {
  config: Config;
  /** Of `.relnote.yaml`, from the root. */
  configFile?: string;
  profile: Profile;
  workflows: readonly Workflow[];
  /** The pull request template's path, if `profile` has its text. */
  template?: string;
}

type ToolId = keyof typeof SIGNS;

/** Each brings its own parsers, so it is loaded only where it has a sign. */
const TOOLS: Record<ToolId, () => Promise<NoteTool>> = {
  changesets: async () => (await import('../note-files/tools/changesets')).changesets,
  towncrier: async () => (await import('../note-files/tools/towncrier')).towncrier,
  changie: async () => (await import('../note-files/tools/changie')).changie,
  reno: async () => (await import('../note-files/tools/reno')).reno,
  chloggen: async () => (await import('../note-files/tools/chloggen')).chloggen,
  goChangelog: async () => (await import('../note-files/tools/go-changelog')).goChangelog,
  scriv: async () => (await import('../note-files/tools/scriv')).scriv,
};

function toolsWithSign(tree: Tree, folder: string): ToolId[] {
  const names = tree.namesIn(folder);
  const isShown = ({ name, mention }: Sign): boolean =>
    names.includes(name) && (!mention || hasLine(tree, pathIn(folder, name), mention));
  return (Object.keys(SIGNS) as ToolId[]).filter((id) => SIGNS[id].some(isShown));
}

export const hasSign = (tree: Tree, folder: string): boolean =>
  toolsWithSign(tree, folder).length > 0;

/** A folder and those above it, nearest first. */
const withFoldersAbove = (folder: string): string[] => [folder, ...foldersAbove(folder)];

async function recognisedIn(
  tree: Tree,
  folders: readonly string[],
): Promise<(Installation & { tool: NoteTool })[]> {
  const found: (Installation & { tool: NoteTool })[] = [];
  for (const base of folders) {
    for (const id of toolsWithSign(tree, base)) {
      const tool = await TOOLS[id]();
      const configFile = tool.recognise(tree, base);
      if (configFile !== undefined) {
        found.push({
          base,
          tool,
          configFile,
          name: tool.name,
          releaseCommand: tool.releaseCommand,
        });
      }
    }
  }
  return found;
}

/** The tools that are set up in the folders, in the same order. */
export async function toolsIn(tree: Tree, folders: readonly string[]): Promise<Installation[]> {
  return (await recognisedIn(tree, folders)).map(({ tool, ...found }) => {
    try {
      return { ...found, store: tool.open?.(tree, found.base, found.configFile) };
    } catch (error) {
      if (!(error instanceof ConfigError)) {
        throw error;
      }
      return { ...found, failure: error };
    }
  });
}

/** The tool that writes the changelog of `folder`: the nearest one, from there up to the root. */
export async function findChangelogTool(
  files: Files,
  root: string,
  folder = root,
): Promise<{ name: string; releaseCommand: string; configFile: string } | undefined> {
  const folders = withFoldersAbove(resolvePath('', pathInTree(root, folder)) ?? '');
  const found = await recognisedIn(checkoutTree(files, root), folders);
  return found.flatMap(({ name, releaseCommand, configFile }) =>
    releaseCommand ? { name, releaseCommand, configFile } : [],
  )[0];
}

const ASKS =
  /\b(?:add|updat|includ|writ|entr(?:y|ies)\b|line\b|mention|record|document|chang(?:ed?|es) to|describ)/i;
const FORBIDS =
  /\b(?:not|never|don.t|no need to) (?:\w+ ){0,2}(?:edit|updat|modif|chang|touch|add)|automatic|generat/i;
const NAMES_CHANGELOG = /\bchange ?log\b/i;

/** The changelog that a template asks for a line in, as with "- [ ] I have updated `CHANGELOG.md`". */
function changelogAskedFor(tree: Tree, template: string): string | undefined {
  const names = tree.namesIn('');
  const name = CHANGELOG_NAMES.find((it) => names.includes(it));
  if (name === undefined) {
    return undefined;
  }
  const lines = template
    .split('\n')
    .filter((line) => line.includes(name) || NAMES_CHANGELOG.test(line));
  if (lines.some((line) => FORBIDS.test(line))) {
    return undefined;
  }
  const requests = lines.filter((line) => ASKS.test(line) && !line.startsWith('#'));
  // "A changelog entry" may as well be one in the description, unless the file or its section is named or waits for it.
  const namesFile = requests.some(
    (line) => line.includes(name) || /\bCHANGELOG\b|\bunreleased\b/.test(line),
  );
  const waits = (): boolean => hasLine(tree, name, /^#{1,3} \W{0,3}unreleased\b/im);
  return namesFile || (requests.length > 0 && waits()) ? name : undefined;
}

async function lineInstallation(
  path: string,
  configFile: string,
  { profile, config }: Conventions,
): Promise<Installation> {
  const { unreleasedStore } = await import('../note-files/tools/unreleased');
  const store = unreleasedStore({ path, profile, configured: config.changelog });
  return { base: '', name: 'the changelog', configFile, store };
}

async function declared(tree: Tree, conventions: Conventions): Promise<Installation | undefined> {
  const { config, configFile = '' } = conventions;
  const { folder, changelog, name = '{slug}.md', categories = [] } = config.noteFiles ?? {};
  const written = folder ?? changelog;
  if (written === undefined) {
    return undefined;
  }
  const found = { base: '', name: OWN_ARRANGEMENT, configFile };
  const path = resolvePath('', written);
  if (!path) {
    return {
      ...found,
      failure: new ConfigError(configFile, 1, `${quote(written)} is not a place in the repository`),
    };
  }
  if (folder === undefined) {
    return lineInstallation(path, configFile, conventions);
  }
  const { declaredStore } = await import('../note-files/tools/declared');
  const list = categories.map((it) => (typeof it === 'string' ? { name: it } : it));
  return { ...found, store: declaredStore(tree, { folder: path, name, categories: list }) };
}

/** Where a check demands a line. Without a check, a template's word counts only if nothing else takes the note. */
async function linesDemanded(
  tree: Tree,
  conventions: Conventions,
  hasTool: boolean,
): Promise<Installation[]> {
  const { workflows, profile, template } = conventions;
  const checked = new Map(
    stepsOf(workflows).flatMap((step) => {
      const path = resolvePath('', changelogOfAction(step) ?? '');
      return path ? [[path, step.file] as const] : [];
    }),
  );
  if (checked.size === 0 && !hasTool && !profile.note && template !== undefined) {
    const path = changelogAskedFor(tree, profile.template);
    if (path !== undefined) {
      checked.set(path, template);
    }
  }
  return Promise.all([...checked].map(([path, file]) => lineInstallation(path, file, conventions)));
}

/** All that applies in `folder`, with what `.relnote.yaml` declares first and then the nearest. */
export async function installationsFor(
  tree: Tree,
  folder: string,
  conventions: Conventions,
): Promise<Installation[]> {
  const own = await declared(tree, conventions);
  const tools = await toolsIn(tree, withFoldersAbove(folder));
  if (own) {
    return [own, ...tools];
  }
  return [...tools, ...(await linesDemanded(tree, conventions, tools.length > 0))];
}
