import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { URI } from 'vscode-uri';

/** The bundle lies in `dist`, beside `docs`. */
const REFERENCE_PATH = join(__dirname, '..', 'docs', 'rules.md');
const RULE_HEADING = '### ';

function readRuleLinks(): Map<string, string> {
  const links = new Map<string, string>();
  if (!existsSync(REFERENCE_PATH)) {
    return links;
  }

  const uri = URI.file(REFERENCE_PATH).toString();
  const lines = readFileSync(REFERENCE_PATH, 'utf8').split('\n');
  for (const [index, line] of lines.entries()) {
    if (line.startsWith(RULE_HEADING)) {
      const rule = line.slice(RULE_HEADING.length).trim();
      // Editors follow a line number in a link to a file, but not a heading's anchor.
      links.set(rule, `${uri}#L${index + 1}`);
    }
  }
  return links;
}

/** A link to each rule's entry in the reference that ships with Relnote, by the rule's id. */
export const RULE_LINKS: ReadonlyMap<string, string> = readRuleLinks();
