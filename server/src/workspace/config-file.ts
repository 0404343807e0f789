/** `.relnote.yaml`: as it applies to a repository's drafts, and as a document of its own. */
import { basename, dirname, join } from 'node:path';
import { CONFIG_NAMES } from '../../../common/draft-files';
import type { ConfigFile } from '../rules/configs';
import { RULES } from '../rules/index';
import { NOTE_FILE_RULES } from '../rules/note-files/faults';
import { RELEASE_RULES } from '../rules/releases';
import type { ParsedConfig } from './conventions/config-parser';
import type { Config } from './conventions/config-schema';
import { LARGEST_REPOSITORY_FILE, readOrReport, type FileProblem } from './repository-files';
import type { Files } from './system';

async function parse(text: string): Promise<ParsedConfig> {
  const ruleIds = [...RULES, ...NOTE_FILE_RULES, ...RELEASE_RULES].map(({ id }) => id);
  const { parseConfig } = await import('./conventions/config-parser');
  return parseConfig(text, ruleIds);
}

export function isConfigPath(path: string): boolean {
  return CONFIG_NAMES.includes(basename(path));
}

/** The settings that apply from a config on disk. Its mistakes are added to `problems`. */
export async function loadConfig(
  files: Files,
  root: string,
  file: string,
  problems: FileProblem[],
): Promise<Config> {
  const text = readOrReport(files, root, file, problems);
  if (text === undefined) {
    return {};
  }
  const { config, mistakes } = await parse(text);
  problems.push(...mistakes.map((mistake) => ({ ...mistake, file, isIgnored: true })));
  return config;
}

/** Why a config file would have no effect, as a clause. */
function whyIgnored(files: Files, path: string, text: string): string | undefined {
  const ownName = basename(path);
  const winner = CONFIG_NAMES.find(
    (name) => name === ownName || files.info(join(dirname(path), name))?.isFile,
  );
  if (winner !== ownName) {
    return `${winner ?? ''} is beside it`;
  }

  const size = new TextEncoder().encode(text).length;
  if (size > LARGEST_REPOSITORY_FILE) {
    return `it is larger than ${LARGEST_REPOSITORY_FILE / 1024} KiB`;
  }
  return undefined;
}

/** A config that is being checked as a document, with its mistakes. */
export async function readConfigFile(
  files: Files,
  path: string,
  text: string,
): Promise<ConfigFile> {
  const cause = whyIgnored(files, path, text);
  if (cause !== undefined) {
    return { text, mistakes: [{ line: 1, message: `This file is ignored because ${cause}.` }] };
  }
  const { mistakes } = await parse(text);
  return { text, mistakes };
}
