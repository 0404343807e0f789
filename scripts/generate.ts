/** Writes the files that are made from the source. With `--check` it only fails if one is stale. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { toJSONSchema } from 'zod/mini';
import { mapSchema } from '../server/src/formats/krel/map/schema';
import { configInvalid } from '../server/src/rules/configs';
import { NOTE_FILE_RULES } from '../server/src/rules/note-files/faults';
import { RELEASE_RULES } from '../server/src/rules/releases';
import { DIALECTS } from '../server/src/dialects/index';
import { RULES } from '../server/src/rules/index';
import { CONFIG } from '../server/src/workspace/conventions/config-schema';
import { conventionsPage } from './conventions-page';
import { ruleReference } from './rule-reference';

const plain = (markdown: string): string => markdown.replaceAll('`', '');

const ruleProperties = Object.fromEntries(
  [...RELEASE_RULES, ...NOTE_FILE_RULES, ...RULES].map(({ id, summary }) => [
    id,
    { enum: ['error', 'warning', 'info', 'off'], description: plain(summary) },
  ]),
);

function configSchema(): string {
  const schema = toJSONSchema(CONFIG, { target: 'draft-07' });
  const rules = {
    description: 'Severities by rule id.',
    type: 'object',
    properties: ruleProperties,
    additionalProperties: false,
  };
  return JSON.stringify({
    title: '.relnote.yaml',
    ...schema,
    properties: { ...schema.properties, rules },
  });
}

async function generate(isCheck: boolean): Promise<void> {
  const files = {
    'docs/conventions.md': conventionsPage(DIALECTS),
    'docs/rules.md': ruleReference(RULES, NOTE_FILE_RULES, RELEASE_RULES, configInvalid),
    'schemas/release-note-map.schema.json': JSON.stringify(mapSchema()),
    'schemas/relnote.schema.json': configSchema(),
  };
  for (const [path, text] of Object.entries(files)) {
    const content = await format(text, {
      ...(await resolveConfig(path)),
      filepath: path,
      embeddedLanguageFormatting: 'off',
    });
    if (existsSync(path) && readFileSync(path, 'utf8') === content) {
      continue;
    }
    if (isCheck) {
      console.error(`${path} is stale. Run: npm run generate`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
}

void generate(process.argv.includes('--check'));
