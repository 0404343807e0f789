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

/** By tool, in the order in which they count where one folder has several. */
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

/** Both give nothing for what cannot be read. */
interface Disk {
  namesIn(folder: string): readonly string[];
  read(path: string): string;
}

const OWN_CONFIGS = CONFIG_NAMES.map((name): Sign => ({ name, mention: /\bnoteFiles\b/ }));
/** The settings that say where notes are, in TOML or YAML. */
const PLACE_SETTING =
  /\b(?:directory|changesDir|entries_dir|folder|changelog)["']? {0,40}[:=] {0,40}["']?(?:\.\/)?([^\s"',#}]+)/g;
const NAMED_AS_CHANGELOG = /(?:change|news|history|release)[\w-]*\.md$/i;
const ASKS_FOR_LINE = /change ?log|\b(?:changes|news|history|releases)\.md/i;

function namesPlaceOf(path: string, folder: string, sign: Sign, disk: Disk): boolean {
  const config = disk.read(
    join(folder, sign.name === '.chloggen' ? '.chloggen/config.yaml' : sign.name),
  );
  if (sign.mention && !sign.mention.test(config)) {
    return false;
  }
  const way = relative(folder, path).split(sep);
  if (sign.folder !== undefined && way.slice(0, -1).includes(sign.folder)) {
    return true;
  }
  const places = Array.from(config.matchAll(PLACE_SETTING), ([, place = '']) =>
    place.replace(/\/$/, ''),
  );
  return places.some((place) => `${way.join('/')}/`.startsWith(`${place}/`));
}

/** Whether a workflow or the template of the repository at `root` speaks of a changelog. */
function mayAskForLine(root: string, disk: Disk): boolean {
  const pathsIn = (folder: string): string[] =>
    disk.namesIn(join(root, folder)).map((name) => join(root, folder, name));
  const templates = TEMPLATE_FOLDERS.flatMap(pathsIn).filter((path) =>
    TEMPLATE_NAME.test(basename(path)),
  );
  const usesAction = (path: string): boolean => {
    const workflow = disk.read(path).toLowerCase();
    return Object.values(CHANGELOG_ACTIONS).some((action) => workflow.includes(action));
  };
  const asks = (path: string): boolean => ASKS_FOR_LINE.test(disk.read(path));
  const alternatives = templates.flatMap((path) => pathsIn(relative(root, path)));
  return (
    [...templates, ...alternatives].some(asks) || pathsIn('.github/workflows').some(usesAction)
  );
}

/** A quick test that needs no parser, and so may say yes once too often. The path is in full. */
export function mayHoldNotes(path: string, disk: Disk): boolean {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const names = disk.namesIn(folder);
    const signs = [...Object.values(SIGNS).flat(), ...OWN_CONFIGS].filter(({ name }) =>
      names.includes(name),
    );
    if (signs.some((sign) => namesPlaceOf(path, folder, sign, disk))) {
      return true;
    }
    if (names.includes('.git')) {
      return NAMED_AS_CHANGELOG.test(basename(path)) && mayAskForLine(folder, disk);
    }
    if (folder === dirname(folder)) {
      return false;
    }
  }
}

/** What Relnote asks when the branch does not tell it enough to add a note. */
export interface Question {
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
export interface Answers {
  category?: string;
  scopes?: string[];
  issue?: string;
  fields?: Record<string, string>;
}
