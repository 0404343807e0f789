import { MOST_FINDINGS, TOO_MANY_FINDINGS } from '../server/src/rules/finding';
import { SCOPES, type Example, type Rule } from '../server/src/rules/rule';

/** What the reference shows of a rule on any subject. */
type DocumentedRule = Omit<Rule, 'check' | 'supersedes'>;

const MOST_LINES = 20;

function sample(label: string, text: string): string {
  const lines = text.replaceAll('\r', '␍').split('\n');
  const shown =
    lines.length > MOST_LINES ? [...lines.slice(0, 2), `… (${text.length} characters)`] : lines;
  return `${label}:\n\n~~~text\n${shown.join('\n')}\n~~~`;
}

function example({ file, rightFile, wrong, right, given }: Example): string {
  let wrongLabel = 'Wrong';
  if (file) {
    wrongLabel += ` in \`${file}\``;
  }
  if (given) {
    wrongLabel += `, given ${given.text}`;
  }
  const rightLabel = rightFile ? `Right in \`${rightFile}\`` : 'Right';

  // A file's last line end would show as an empty line.
  const shown = (text: string): string => (file ? text.trimEnd() : text);
  return `${sample(wrongLabel, shown(wrong))}\n\n${sample(rightLabel, shown(right))}`;
}

/** A release's rule may have the id of a description's, and each needs a heading of its own to link to. */
function releaseEntry(rule: DocumentedRule, descriptionRules: readonly DocumentedRule[]): string {
  const sharesId = descriptionRules.some(({ id }) => id === rule.id);
  return entry(rule, sharesId ? `${rule.id} in a release` : rule.id);
}

function entry(
  { id, severity, scope, summary, why, source, fix, examples }: DocumentedRule,
  heading = id,
): string {
  const facts = [
    `Severity: ${severity}`,
    `Applies to: ${SCOPES[scope].text}`,
    `Fix: ${fix ?? 'None.'}`,
    `Source: ${source}`,
  ];
  const list = facts.map((fact) => `- ${fact}`).join('\n');
  return [`### ${heading}`, `${summary} ${why}`, list, ...examples.map(example)].join('\n\n');
}

export const ruleReference = (
  rules: readonly DocumentedRule[],
  noteFileRules: readonly DocumentedRule[],
  releaseRules: readonly DocumentedRule[],
  config: DocumentedRule,
): string => `# Rules

<!-- Generated from server/src/rules by \`npm run generate\`. -->

- **error:** the merge is blocked, or the changelog gets the wrong text or none. A description has at most one \`note-*\` error.
- **warning:** something happens that you are unlikely to want.
- **info:** convention and style.

An **automatic** fix runs in Fix All and \`--fix\`. It is first tried on a copy of the text. If it would change more than it
says, or would be needed again afterwards, it is only offered. Automatic \`style-*\` fixes run in Polish and \`--fix\`, never on save. An
**offered** fix needs your choice. [Configuration](configuration.md) says how to change or silence a rule.

| rule | severity | reports |
| --- | --- | --- |
${rules.map(({ id, severity, summary }) => `| [${id}](#${id}) | ${severity} | ${summary} |`).join('\n')}

## Entries

${rules.map((rule) => entry(rule)).join('\n\n')}

### ${TOO_MANY_FINDINGS.rule}

Not a rule, but a notice: a file shows at most ${MOST_FINDINGS} findings, the gravest first. Fixing is not limited.

${entry(config)}

## Note files

These judge [the notes that a project keeps in files](note-files.md), or under "Unreleased". The \`style-*\` rules apply to them too.

${noteFileRules.map((rule) => entry(rule)).join('\n\n')}

## Release files

These judge [a release's maps and drafts](releases.md). The \`style-*\` rules apply to a map's text too.

${releaseRules.map((rule) => releaseEntry(rule, rules)).join('\n\n')}
`;
