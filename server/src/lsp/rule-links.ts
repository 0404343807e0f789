import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { URI } from 'vscode-uri';

/** The bundle lies in `dist`, beside `docs`. */
const REFERENCE = join(__dirname, '..', 'docs', 'rules.md');

const lines = existsSync(REFERENCE) ? readFileSync(REFERENCE, 'utf8').split('\n') : [];
const uri = URI.file(REFERENCE).toString();

/** Links to the rules' entries in the shipped reference, by id. Editors follow a line number in a file, but no anchor. */
export const RULE_LINKS: ReadonlyMap<string, string> = new Map(
  lines.flatMap((line, index) => (line.startsWith('### ') ? [[line.slice(4).trim(), `${uri}#L${index + 1}`]] : [])),
);
