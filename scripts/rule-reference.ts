import { MOST_FINDINGS, TOO_MANY_FINDINGS } from '../server/src/rules/finding';
import { SCOPES, type Example, type Rule } from '../server/src/rules/rule';

/** What the reference shows of a rule on any subject. */
type Entry = Omit<Rule, 'check' | 'supersedes'>;

const MOST_LINES = 20;

function sample(label: string, text: string): string {
  const lines = text.replaceAll('\r', '␍').split('\n');
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, 2), `… (${text.length} characters)`] : lines;
  return `${label}:\n\n~~~text\n${shown.join('\n')}\n~~~`;
}

function example({ file, rightFile, wrong, right, given }: Example): string {
  const label = `Wrong${file ? ` in \`${file}\`` : ''}${given ? `, given ${given.text}` : ''}`;
  return [
    sample(label, file ? wrong.trimEnd() : wrong),
    sample(rightFile ? `Right in \`${rightFile}\`` : 'Right', file ? right.trimEnd() : right),
  ].join('\n\n');
}

function entry({ id, severity, scope, summary, why, source, fix, examples }: Entry, heading = id): string {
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
  rules: readonly Entry[],
  noteFileRules: readonly Entry[],
  releaseRules: readonly Entry[],
  config: Entry,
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

${releaseRules.map((rule) => entry(rule, rules.some(({ id }) => id === rule.id) ? `${rule.id} in a release` : rule.id)).join('\n\n')}
`;
