/** Notes that a project keeps in files: what the extension and the server both know of them. */
import { basename, dirname, join, relative, sep } from 'node:path';
import { CONFIG_NAMES, TEMPLATE_FOLDERS, TEMPLATE_NAME } from './draft-files';

/** The actions that demand a change of the changelog. */
export const CHANGELOG_ACTIONS = {
  enforcer: 'dangoslen/changelog-enforcer',
  tarides: 'tarides/changelog-check-action',
};

/** Something in a folder which shows, without any parser, that a tool for notes may be set up there. */
export interface Sign {
  /** The name of a file or a folder. */
  name: string;
  /** What the file must contain. */
  mention?: RegExp;
  /** A folder that holds notes unless the config names another. */
  folder?: string;
}

/** The signs of each tool, in the order in which they count where one folder has several. */
export const SIGNS = {
  changesets: [{ name: '.changeset', folder: '.changeset' }],
  towncrier: [
    { name: 'towncrier.toml', folder: 'newsfragments' },
    { name: 'pyproject.toml', mention: /\btool\.towncrier\b/, folder: 'newsfragments' },
  ],
  changie: [{ name: '.changie.yaml' }, { name: '.changie.yml' }],
  reno: [
    { name: 'releasenotes', folder: 'releasenotes' },
    { name: 'reno.yaml', folder: 'releasenotes' },
  ],
  chloggen: [{ name: '.chloggen', folder: '.chloggen' }],
  goChangelog: [{ name: '.changelog', folder: '.changelog' }],
  scriv: [
    { name: 'changelog.d' },
    ...['pyproject.toml', 'tox.ini', 'setup.cfg'].map((name) => ({ name, mention: /scriv[\].]/ })),
  ],
} satisfies Record<string, Sign[]>;

/** A disk whose methods give an empty result for what cannot be read. */
interface Disk {
  exists(path: string): boolean;
  namesIn(folder: string): readonly string[];
  read(path: string): string;
}

const OWN_CONFIGS = CONFIG_NAMES.map((name): Sign => ({ name, mention: /\bnoteFiles\b/ }));
const ALL_SIGNS: Sign[] = [...Object.values(SIGNS).flat(), ...OWN_CONFIGS];

const PATH_KEY = String.raw`\b(?:directory|changesDir|entries_dir|folder|changelog)["']?`;
const PATH_VALUE = String.raw`["']?(?:\./)?(?<path>[^\s"',#}]+)`;
/** A setting that says where notes are, in TOML or YAML: `directory = "news"` or `changesDir: .changes`. */
const PATH_SETTING = new RegExp(`${PATH_KEY} {0,40}[:=] {0,40}${PATH_VALUE}`, 'g');
const NAMED_AS_CHANGELOG = /(?:change|news|history|release)[\w-]*\.md$/i;
const MENTIONS_CHANGELOG = /change ?log|\b(?:changes|news|history|releases)\.md/i;

/** Whether the tool that has a sign in `folder` may keep its notes where the file is. */
function mayBeNoteOfTool(path: string, folder: string, sign: Sign, disk: Disk): boolean {
  const configFile = sign.name === '.chloggen' ? '.chloggen/config.yaml' : sign.name;
  const config = disk.read(join(folder, configFile));
  if (sign.mention && !sign.mention.test(config)) {
    return false;
  }

  const parts = relative(folder, path).split(sep);
  const foldersOnTheWay = parts.slice(0, -1);
  if (sign.folder !== undefined && foldersOnTheWay.includes(sign.folder)) {
    return true;
  }

  const pathFromFolder = `${parts.join('/')}/`;
  return [...config.matchAll(PATH_SETTING)].some((setting) => {
    const configured = (setting.groups?.path ?? '').replace(/\/$/, '');
    return pathFromFolder.startsWith(`${configured}/`);
  });
}

function pathsIn(folder: string, disk: Disk): string[] {
  return disk.namesIn(folder).map((name) => join(folder, name));
}

function hasTemplateAboutChangelog(root: string, disk: Disk): boolean {
  const candidates = TEMPLATE_FOLDERS.flatMap((folder) => pathsIn(join(root, folder), disk));
  const templates = candidates.filter((path) => TEMPLATE_NAME.test(basename(path)));
  // What is named like a template may be a folder of them.
  const inFolders = templates.flatMap((path) => pathsIn(path, disk));
  return [...templates, ...inFolders].some((path) => MENTIONS_CHANGELOG.test(disk.read(path)));
}

function usesChangelogAction(root: string, disk: Disk): boolean {
  return pathsIn(join(root, '.github/workflows'), disk).some((path) => {
    const workflow = disk.read(path).toLowerCase();
    return Object.values(CHANGELOG_ACTIONS).some((action) => workflow.includes(action));
  });
}

/** Whether a file, by its full path, may hold notes. The test needs no parser, and so may say yes once too often. */
export function mayHoldNotes(path: string, disk: Disk): boolean {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    // The folder is not listed, since that would be done again for each of its thousands of files.
    const signs = ALL_SIGNS.filter((sign) => disk.exists(join(folder, sign.name)));
    if (signs.some((sign) => mayBeNoteOfTool(path, folder, sign, disk))) {
      return true;
    }

    // At the repository's root, what is left is a changelog in which contributors write their own lines.
    if (disk.exists(join(folder, '.git'))) {
      if (!NAMED_AS_CHANGELOG.test(basename(path))) {
        return false;
      }
      return hasTemplateAboutChangelog(folder, disk) || usesChangelogAction(folder, disk);
    }
    if (folder === dirname(folder)) {
      return false;
    }
  }
}

/** What Relnote asks when the branch does not tell it enough to add a note. */
export interface NoteQuestion {
  /** The option of `relnote add` that answers it. */
  option: 'category' | 'scope' | 'issue' | 'field';
  /** The name of a tool's own field. */
  field?: string;
  title: string;
  /** Where there are none, the answer is typed. */
  choices: { name: string; detail?: string }[];
  takesMany?: boolean;
  /** An answer that is none of the choices may be typed too. */
  takesAny?: boolean;
}

/** What the author says of a new note. */
export interface NoteAnswers {
  category?: string;
  scopes?: string[];
  issue?: string;
  fields?: Record<string, string>;
}
