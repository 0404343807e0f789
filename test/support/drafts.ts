import { analyse } from '../../server/src/analysis/analysis';
import { DEFAULT_CONTEXT, type Context } from '../../server/src/analysis/context';
import { fixDescriptions } from '../../server/src/rules/descriptions';
import type { FixScope } from '../../server/src/rules/fix-all';
import { everyFixOf, isFixable } from '../../server/src/rules/finding';
import { checkDescriptions } from '../../server/src/rules/descriptions';
import { applyEdits } from '../../server/src/text/edits';
import { textOf } from '../../server/src/text/span';

export const NOTE = 'Fixed a leak in the gadget cache.';

export const block = (note = NOTE) => `\`\`\`release-note\n${note}\n\`\`\``;

/** With a line of the author's own, so that a template is not reported as untouched. */
export const answered = (template: string) => `Frees idle gadgets, which leaked.\n\n${template}`;

export const crlf = (text: string) => text.replaceAll('\n', '\r\n');

/** A right Kubernetes draft, with any of its parts replaced. */
export const draft = ({
  commands = '/kind bug\n/sig node',
  description = 'Frees gadgets when their owner goes away.',
  issues = 'Fixes #77',
  note = block(),
  after = '',
} = {}) =>
  [
    `#### What type of PR is this?\n\n${commands}`,
    `#### What this PR does / why we need it:\n\n${description}`,
    `#### Which issue(s) this PR is related to:\n\n${issues}`,
    `#### Does this PR introduce a user-facing change?\n\n${note}\n${after}`,
  ].join('\n\n');

export const analysed = (text: string, context: Partial<Context> = {}) =>
  analyse(text, { ...DEFAULT_CONTEXT, ...context });

export function described(text: string, context: Partial<Context> = {}) {
  const [description] = analysed(text, context).descriptions;
  if (!description) throw new Error('every text holds a description');
  return description;
}

/** The findings, each with the text that it marks and the text after each of its fixes. */
export const findings = (text: string, context: Partial<Context> = {}) =>
  checkDescriptions(analysed(text, context)).map((finding) => ({
    ...finding,
    marked: textOf(text, finding.span),
    fixable: isFixable(finding),
    fixes: everyFixOf(finding),
    results: everyFixOf(finding).map(({ edits }) => applyEdits(text, edits)),
  }));

export const findingsOf = (rule: string, text: string, context: Partial<Context> = {}) =>
  findings(text, context).filter((finding) => finding.rule === rule);

export const rulesIn = (text: string, context: Partial<Context> = {}) =>
  findings(text, context).map(({ rule }) => rule);

export const fixed = (text: string, scope: FixScope = 'all', context: Partial<Context> = {}) =>
  fixDescriptions(analysed(text, context), scope);
