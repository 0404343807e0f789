/** `.relnote.yaml`: as it applies to a repository's drafts, and as a document of its own. */
import { basename, dirname, join } from 'node:path';
import { CONFIG_NAMES } from '../../../common/draft-files';
import { RELEASE_RULE_IDS } from '../release/rules/ids';
import type { Finding } from '../rules/finding';
import { RULES } from '../rules/index';
import { splitLines } from '../text/lines';
import { trimmed } from '../text/span';
import type { ParsedConfig } from './conventions/config-parser';
import type { Config } from './conventions/config-schema';
import { LARGEST_REPOSITORY_FILE, readOrReport, type FileProblem } from './repository-files';
import type { Files } from './system';

async function parse(text: string): Promise<ParsedConfig> {
  const ruleIds = [...RULES.map(({ id }) => id), ...RELEASE_RULE_IDS];
  return (await import('./conventions/config-parser')).parseConfig(text, ruleIds);
}

export const isConfigPath = (path: string): boolean => CONFIG_NAMES.includes(basename(path));

export async function loadConfig(files: Files, root: string, file: string, problems: FileProblem[]): Promise<Config> {
  const text = readOrReport(files, root, file, problems);
  if (text === undefined) return {};
  const { config, mistakes } = await parse(text);
  problems.push(...mistakes.map((mistake) => ({ ...mistake, file })));
  return config;
}

function whyIgnored(files: Files, path: string, text: string): string | undefined {
  const first = CONFIG_NAMES.find((name) => name === basename(path) || files.info(join(dirname(path), name))?.isFile);
  if (first !== basename(path)) return `${first ?? ''} is beside it`;
  const isTooLarge = new TextEncoder().encode(text).length > LARGEST_REPOSITORY_FILE;
  return isTooLarge ? `it is larger than ${LARGEST_REPOSITORY_FILE / 1024} KiB` : undefined;
}

export async function checkConfig(files: Files, path: string, text: string): Promise<Finding[]> {
  const cause = whyIgnored(files, path, text);
  const mistakes =
    cause === undefined
      ? (await parse(text)).mistakes
      : [{ line: 1, message: `This file is ignored because ${cause}.` }];
  const lines = splitLines(text);
  return mistakes
    .toSorted((a, b) => a.line - b.line)
    .map(({ line, message }) => ({
      rule: 'config-invalid',
      group: 'structure',
      severity: 'error',
      message,
      span: trimmed(text, lines[line - 1] ?? { start: text.length, end: text.length }),
      fixes: () => [],
    }));
}
