/** Finds where a checkout keeps its notes. The tools' code is loaded only where there is a sign of one. */
import { join } from 'node:path';
import { CHANGELOG_NAMES } from '../../../../common/changelog-files';
import { SIGNS, type Sign } from '../../../../common/note-files';
import { ConfigError, hasLine } from '../../note-files/config';
import type { NoteStore, NoteTool } from '../../note-files/store';
import { foldersAbove, pathIn, resolvePath, type Tree } from '../../note-files/tree';
import type { Profile } from '../../profile/profile';
import { quote } from '../../text/words';
import { checkoutTree, pathInTree } from './checkout-tree';
import type { Config } from '../conventions/config-schema';
import { asCategories } from '../conventions/declared-note';
import { changelogOfAction } from './note-checks';
import { anyOf, sequenceOf } from '../../text/patterns';
import type { Files } from '../system';
import { stepsOf, type Workflow } from '../workflows/workflow';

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

/** The message for a tool's config that does not load, with its file and line. */
export function configFailure(root: string, error: ConfigError): string {
  return `${join(root, error.file)}:${error.line}: this config does not load, because ${error.message}`;
}

/** What says how a repository keeps its notes, besides the tools' own configs. */
export interface NoteConventions {
  config: Config;
  /** The path of `.relnote.yaml` from the root. */
  configFile?: string;
  profile: Profile;
  workflows: readonly Workflow[];
  /** The pull request template's path, if `profile` has its text. */
  template?: string;
}

type ToolId = keyof typeof SIGNS;

/** Each tool brings its own parsers, so it is loaded only where it has a sign. */
const TOOLS: Record<ToolId, () => Promise<NoteTool>> = {
  changesets: async () => (await import('../../note-files/tools/changesets')).changesets,
  towncrier: async () => (await import('../../note-files/tools/towncrier')).towncrier,
  changie: async () => (await import('../../note-files/tools/changie')).changie,
  reno: async () => (await import('../../note-files/tools/reno')).reno,
  chloggen: async () => (await import('../../note-files/tools/chloggen')).chloggen,
  goChangelog: async () => (await import('../../note-files/tools/go-changelog')).goChangelog,
  scriv: async () => (await import('../../note-files/tools/scriv')).scriv,
};

function toolsWithSign(tree: Tree, folder: string): ToolId[] {
  const names = tree.namesIn(folder);
  const isShown = ({ name, mention }: Sign): boolean =>
    names.includes(name) && (!mention || hasLine(tree, pathIn(folder, name), mention));
  return (Object.keys(SIGNS) as ToolId[]).filter((id) => SIGNS[id].some(isShown));
}

/** Whether a folder has a file or a subfolder that suggests a tool for notes. */
export function hasSign(tree: Tree, folder: string): boolean {
  return toolsWithSign(tree, folder).length > 0;
}

/** A folder and those above it, nearest first. */
function withFoldersAbove(folder: string): string[] {
  return [folder, ...foldersAbove(folder)];
}

/** A tool that has found its config in a folder, and has not read it yet. */
interface RecognisedTool {
  tool: NoteTool;
  base: string;
  configFile: string;
}

async function recognisedIn(tree: Tree, folders: readonly string[]): Promise<RecognisedTool[]> {
  const found: RecognisedTool[] = [];
  for (const base of folders) {
    for (const id of toolsWithSign(tree, base)) {
      const tool = await TOOLS[id]();
      const configFile = tool.recognise(tree, base);
      if (configFile !== undefined) {
        found.push({ tool, base, configFile });
      }
    }
  }
  return found;
}

/** Reads a tool's config. If that does not load, the installation has the failure in place of a store. */
function openTool(tree: Tree, recognised: RecognisedTool): Installation {
  const { tool, base, configFile } = recognised;
  const installation = { base, configFile, name: tool.name, releaseCommand: tool.releaseCommand };
  try {
    return { ...installation, store: tool.open?.(tree, base, configFile) };
  } catch (error) {
    if (!(error instanceof ConfigError)) {
      throw error;
    }
    return { ...installation, failure: error };
  }
}

/** The tools that are set up in the folders, in the same order. */
export async function toolsIn(tree: Tree, folders: readonly string[]): Promise<Installation[]> {
  const found = await recognisedIn(tree, folders);
  return found.map((recognised) => openTool(tree, recognised));
}

/** The tool that writes the changelog of `folder`: the nearest one, from there up to the root. */
export async function findChangelogTool(
  files: Files,
  root: string,
  folder = root,
): Promise<{ name: string; releaseCommand: string; configFile: string } | undefined> {
  const folders = withFoldersAbove(resolvePath('', pathInTree(root, folder)) ?? '');
  for (const { tool, configFile } of await recognisedIn(checkoutTree(files, root), folders)) {
    const { name, releaseCommand } = tool;
    if (releaseCommand) {
      return { name, releaseCommand, configFile };
    }
  }
  return undefined;
}

/** Words of a request such as "Add an entry to the changelog". */
const ASKS = anyOf(
  [
    /\b(?:add|updat|includ|writ|mention|record|document|describ)/,
    /\b(?:entry|entries|line)\b/,
    /\bchang(?:ed?|es) to/,
  ],
  'i',
);
const FORBIDS = anyOf(
  [
    // Do not edit CHANGELOG.md.
    sequenceOf([
      /\b(?:not|never|don.t|no need to) (?:\w+ ){0,2}/,
      /edit|updat|modif|chang|touch|add/,
    ]),
    // The changelog is generated.
    /automatic|generat/,
  ],
  'i',
);
const NAMES_CHANGELOG = /\bchange ?log\b/i;
/** These words can only mean the file, in the case that they have here. */
const MEANS_FILE = /\bCHANGELOG\b|\bunreleased\b/;
/** A heading such as `## [Unreleased]`. */
const UNRELEASED_HEADING = /^#{1,3} \W{0,3}unreleased\b/im;

/** The changelog that a template asks for a line in, as with "- [ ] I have updated `CHANGELOG.md`". */
function changelogAskedFor(tree: Tree, template: string): string | undefined {
  const namesAtRoot = tree.namesIn('');
  const name = CHANGELOG_NAMES.find((usualName) => namesAtRoot.includes(usualName));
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
  if (requests.length === 0) {
    return undefined;
  }

  // "A changelog entry" may as well be one in the description, unless the file is named or has a section for it.
  const namesFile = requests.some((line) => line.includes(name) || MEANS_FILE.test(line));
  return namesFile || hasLine(tree, name, UNRELEASED_HEADING) ? name : undefined;
}

/** The arrangement in which a note is a line under "Unreleased". `configFile` is the file that asks for that. */
async function unreleasedInstallation(
  path: string,
  configFile: string,
  conventions: NoteConventions,
): Promise<Installation> {
  const { unreleasedStore } = await import('../../note-files/tools/unreleased');
  const { profile, config } = conventions;
  const store = unreleasedStore({ path, profile, configured: config.changelog });
  return { base: '', name: 'the changelog', configFile, store };
}

/** The arrangement that `noteFiles` in `.relnote.yaml` declares. */
async function declaredInstallation(
  tree: Tree,
  conventions: NoteConventions,
): Promise<Installation | undefined> {
  const { config, configFile = '' } = conventions;
  const { folder, changelog, name = '{slug}.md', categories = [] } = config.noteFiles ?? {};
  const written = folder ?? changelog;
  if (written === undefined) {
    return undefined;
  }

  const installation = { base: '', name: OWN_ARRANGEMENT, configFile };
  const path = resolvePath('', written);
  if (!path) {
    const cause = `${quote(written)} is not a place in the repository`;
    return { ...installation, failure: new ConfigError(configFile, 1, cause) };
  }
  if (folder === undefined) {
    return unreleasedInstallation(path, configFile, conventions);
  }

  const { declaredStore } = await import('../../note-files/tools/declared');
  const store = declaredStore(tree, { folder: path, name, categories: asCategories(categories) });
  return { ...installation, store };
}

/** The changelogs in which a line is demanded, each with the workflow or the template that demands it. */
function changelogsDemanded(
  tree: Tree,
  conventions: NoteConventions,
  hasTool: boolean,
): Map<string, string> {
  const { workflows, profile, template } = conventions;
  const demanded = new Map<string, string>();
  for (const step of stepsOf(workflows)) {
    const path = resolvePath('', changelogOfAction(step) ?? '');
    if (path) {
      demanded.set(path, step.file);
    }
  }

  // A template's word counts only if no check, no tool and no description takes the note.
  if (demanded.size > 0 || hasTool || profile.note || template === undefined) {
    return demanded;
  }
  const askedFor = changelogAskedFor(tree, profile.template);
  if (askedFor !== undefined) {
    demanded.set(askedFor, template);
  }
  return demanded;
}

/** All that applies in `folder`, with what `.relnote.yaml` declares first and then the nearest. */
export async function installationsFor(
  tree: Tree,
  folder: string,
  conventions: NoteConventions,
): Promise<Installation[]> {
  const declared = await declaredInstallation(tree, conventions);
  const installations = await toolsIn(tree, withFoldersAbove(folder));
  if (declared) {
    return [declared, ...installations];
  }

  const hasTool = installations.length > 0;
  for (const [path, demandedBy] of changelogsDemanded(tree, conventions, hasTool)) {
    installations.push(await unreleasedInstallation(path, demandedBy, conventions));
  }
  return installations;
}
