/**
 * Descriptions as the rules' subject. A file may hold many, and its findings count from the file's
 * start.
 */
import { withBody, type Analysis, type Description } from '../analysis/analysis';
import type { Suppression } from '../draft/suppressions';
import type { Blocker } from '../profile/program';
import { applyEdits, difference } from '../text/edits';
import { editInDocument, spanInDocument } from '../text/excerpt';
import { isFixable, limitFindings, MOST_FINDINGS, type Finding } from './finding';
import { fixAll, type FixScope } from './fix-all';
import { isHarmless } from './harm';
import { RULES } from './index';
import { SCOPES, type Fix, type SubjectKind } from './rule';
import { findingsIn, supersedes, type RunOptions } from './runner';

/** The ids of the rules whose errors tell of what blocks the merge. */
function rulesForBlockers(blockers: readonly Blocker[]): string[] {
  const explaining = RULES.filter(({ explains }) =>
    blockers.some(({ topic }) => topic === explains),
  );
  // An error that is shown in place of one of those tells of the same blocker.
  const replacing = RULES.filter(
    (rule) => rule.causesOthers ?? explaining.some((other) => supersedes(rule, other)),
  );
  return [...explaining, ...replacing].map(({ id }) => id);
}

/** The author of an open pull request cannot silence an error that blocks its merge. */
function suppressionsIn({ draft, blockers, context }: Description): readonly Suppression[] {
  const { suppressions } = draft;
  if (!context.pull || blockers.length === 0 || suppressions.length === 0) {
    return suppressions;
  }
  const blockingRules = rulesForBlockers(blockers);
  return suppressions.map((suppression) => ({ ...suppression, blockingRules }));
}

export const DESCRIPTIONS: SubjectKind<Description> = {
  rulesFor: ({ profile }) => RULES.filter(({ scope }) => SCOPES[scope].includes(profile)),
  textOf: ({ draft }) => draft.text,
  severitiesOf: ({ profile }) => profile.severities,
  suppressionsIn,
  withText: withBody,
  isHarmless,
};

/**
 * Keeps only one error of the first note rule that has any. One that Fix All mends is preferred.
 */
function withOneNoteError(findings: Finding[]): Finding[] {
  const first = findings.find(({ group, severity }) => group === 'note' && severity === 'error');
  if (!first) {
    return findings;
  }
  const isOfThatRule = ({ rule, severity }: Finding): boolean =>
    rule === first.rule && severity === 'error';
  const errors = findings.filter(isOfThatRule);
  if (errors.length === 1) {
    return findings;
  }

  const shown = errors.find(isFixable) ?? first;
  return findings.filter((finding) => finding === shown || !isOfThatRule(finding));
}

/** The fix with its offsets counted from the start of the file. */
export const fixInFile = (fix: Fix, { excerpt }: Description): Fix => ({
  ...fix,
  edits: fix.edits.map((edit) => editInDocument(excerpt, edit)),
});

function findingInFile(finding: Finding, description: Description): Finding {
  const { span, fixes, choices } = finding;
  const inFile = (fix: Fix): Fix => fixInFile(fix, description);
  return {
    ...finding,
    span: spanInDocument(description.excerpt, span),
    fixes: () => fixes().map(inFile),
    choices: choices && (() => choices().map(inFile)),
  };
}

/** Every finding in a file of descriptions, in text order. */
export function checkDescriptions(
  { descriptions }: Analysis,
  options: RunOptions<Description> = {},
): Finding[] {
  const findings: Finding[] = [];
  let errors = 0;
  for (const description of descriptions) {
    for (const finding of withOneNoteError(findingsIn(DESCRIPTIONS, description, options))) {
      findings.push(findingInFile(finding, description));
      if (finding.severity === 'error') {
        errors += 1;
      }
    }
    // No later finding would be shown.
    if (errors > MOST_FINDINGS) {
      break;
    }
  }
  return limitFindings(findings);
}

/** The file's text after every automatic fix in the scope. */
export function fixDescriptions(
  { text, descriptions }: Analysis,
  scope: FixScope,
  options?: RunOptions<Description>,
): string {
  const edits = descriptions.map((description) => {
    const fixed = fixAll(DESCRIPTIONS, description, scope, options);
    return editInDocument(description.excerpt, difference(description.draft.text, fixed));
  });
  return applyEdits(text, edits);
}
