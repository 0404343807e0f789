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
  return (await import('./conventions/config-parser')).parseConfig(text, ruleIds);
}

export const isConfigPath = (path: string): boolean => CONFIG_NAMES.includes(basename(path));

export async function loadConfig(files: Files, root: string, file: string, problems: FileProblem[]): Promise<Config> {
  const text = readOrReport(files, root, file, problems);
  if (text === undefined) return {};
  const { config, mistakes } = await parse(text);
  problems.push(...mistakes.map((mistake) => ({ ...mistake, file, isIgnored: true })));
  return config;
}

function whyIgnored(files: Files, path: string, text: string): string | undefined {
  const first = CONFIG_NAMES.find((name) => name === basename(path) || files.info(join(dirname(path), name))?.isFile);
  if (first !== basename(path)) return `${first ?? ''} is beside it`;
  const isTooLarge = new TextEncoder().encode(text).length > LARGEST_REPOSITORY_FILE;
  return isTooLarge ? `it is larger than ${LARGEST_REPOSITORY_FILE / 1024} KiB` : undefined;
}

export async function readConfigFile(files: Files, path: string, text: string): Promise<ConfigFile> {
  const cause = whyIgnored(files, path, text);
  const ignored = cause === undefined ? undefined : [{ line: 1, message: `This file is ignored because ${cause}.` }];
  return { text, mistakes: ignored ?? (await parse(text)).mistakes };
}
