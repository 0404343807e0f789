import type { ReleaseRule } from '../server/src/release/rules/rule';
import { SCOPES, type Example, type Rule } from '../server/src/rules/rule';
import { MOST_FINDINGS, TOO_MANY_FINDINGS } from '../server/src/rules/finding';

const MOST_LINES = 20;

function sample(label: string, text: string): string {
  const lines = text.replaceAll('\r', '␍').split('\n');
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, 2), `… (${text.length} characters)`] : lines;
  return `${label}:\n\n~~~text\n${shown.join('\n')}\n~~~`;
}

const example = ({ wrong, right, given }: Example): string =>
  [sample(given ? `Wrong, given ${given.text}` : 'Wrong', wrong), sample('Right', right)].join('\n\n');

function entry({ id, severity, scope, summary, why, source, fix, examples }: Rule): string {
  const facts = [
    `Severity: ${severity}`,
    `Applies to: ${SCOPES[scope].text}`,
    `Fix: ${fix ?? 'None.'}`,
    `Source: ${source}`,
  ];
  return [`### ${id}`, `${summary} ${why}`, facts.map((fact) => `- ${fact}`).join('\n'), ...examples.map(example)].join(
    '\n\n',
  );
}

/** A rule that descriptions have too needs a heading of its own. */
function releaseEntry(
  { id, severity, summary, why, source, fix, examples }: ReleaseRule,
  rules: readonly Rule[],
): string {
  const facts = [`Severity: ${severity}`, `Fix: ${fix ?? 'None.'}`, `Source: ${source}`];
  const shown = examples().flatMap(({ name, wrong, right, given }) => [
    sample(`Wrong in \`${name}\`${given ? `, given ${given.text}` : ''}`, wrong.trimEnd()),
    sample('Right', right.trimEnd()),
  ]);
  const heading = rules.some((rule) => rule.id === id) ? `${id} in a release` : id;
  return [`### ${heading}`, `${summary} ${why}`, facts.map((fact) => `- ${fact}`).join('\n'), ...shown].join('\n\n');
}

export const ruleReference = (rules: readonly Rule[], releaseRules: readonly ReleaseRule[]): string => `# Rules

<!-- Generated from server/src/rules by \`npm run generate\`. -->

- **error:** the merge is blocked, or the changelog gets the wrong text or none. A description has at most one \`note-*\` error.
- **warning:** something happens that you are unlikely to want.
- **info:** convention and style.

An **automatic** fix runs in Fix All and \`--fix\`. It is first tried on the text, and is only offered if it would change a
note's words or categories, lose a label, change what closes, or block the merge. Automatic \`style-*\` fixes run in Polish and \`--fix\`, never on save. An
**offered** fix needs your choice. [Configuration](configuration.md) says how to change or silence a rule.

| rule | severity | reports |
| --- | --- | --- |
${rules.map(({ id, severity, summary }) => `| [${id}](#${id}) | ${severity} | ${summary} |`).join('\n')}

## Entries

${rules.map(entry).join('\n\n')}

### ${TOO_MANY_FINDINGS.rule}

Not a rule, but a notice: a file shows at most ${MOST_FINDINGS} findings, the gravest first. Fixing is not limited.

### config-invalid

Not a rule on a description: an entry of [\`.relnote.yaml\`](configuration.md#relnoteyaml) is wrong, and so is ignored.

## Release files

These judge [a release's maps and drafts](releases.md). The \`style-*\` rules apply to a map's text too.

${releaseRules.map((rule) => releaseEntry(rule, rules)).join('\n\n')}
`;
