/** Descriptions as the rules' subject. A file may hold many, and its findings count from the file's start. */
import { withBody, type Analysis, type Description } from '../analysis/analysis';
import { applyEdits, difference } from '../text/edits';
import { editInDocument, spanInDocument } from '../text/excerpt';
import { isHarmless } from './description-trial';
import { isFixable, limited, MOST_FINDINGS, type Finding } from './finding';
import { fixAll, type FixScope } from './fix-all';
import { RULES } from './index';
import { SCOPES, type Fix, type SubjectKind } from './rule';
import { findingsIn, type RunOptions } from './runner';

export const DESCRIPTIONS: SubjectKind<Description> = {
  rulesFor: ({ profile }) => RULES.filter(({ scope }) => SCOPES[scope].includes(profile)),
  textOf: ({ draft }) => draft.text,
  severitiesOf: ({ profile }) => profile.severities,
  suppressionsIn: ({ draft }) => draft.suppressions,
  withText: withBody,
  isHarmless,
};

/** Of one rule's several note errors, one is shown: one that Fix All would act on, if any is. */
function withOneNoteError(findings: Finding[]): Finding[] {
  const cause = findings.find(({ group, severity }) => group === 'note' && severity === 'error')?.rule;
  const errors = new Set(findings.filter(({ rule, severity }) => rule === cause && severity === 'error'));
  if (errors.size < 2) return findings;
  const shown = [...errors].find(isFixable) ?? [...errors][0];
  return findings.filter((finding) => finding === shown || !errors.has(finding));
}

/** The fix with its offsets counted from the start of the file. */
export const fixInFile = (fix: Fix, { excerpt }: Description): Fix => ({
  ...fix,
  edits: fix.edits.map((edit) => editInDocument(excerpt, edit)),
});

function findingInFile(finding: Finding, description: Description): Finding {
  const { span, fixes, choices } = finding;
  const moved = (list: () => Fix[]) => (): Fix[] => list().map((fix) => fixInFile(fix, description));
  return {
    ...finding,
    span: spanInDocument(description.excerpt, span),
    fixes: moved(fixes),
    choices: choices && moved(choices),
  };
}

/** Every finding in a file of descriptions, in text order. */
export function checkDescriptions({ descriptions }: Analysis, options: RunOptions<Description> = {}): Finding[] {
  const findings: Finding[] = [];
  let errors = 0;
  for (const description of descriptions) {
    for (const finding of withOneNoteError(findingsIn(DESCRIPTIONS, description, options))) {
      findings.push(findingInFile(finding, description));
      errors += Number(finding.severity === 'error');
    }
    // No later finding would be shown.
    if (errors > MOST_FINDINGS) break;
  }
  return limited(findings);
}

/** The file's text after every automatic fix in the scope. */
export function fixDescriptions(
  { text, descriptions }: Analysis,
  scope: FixScope,
  options?: RunOptions<Description>,
): string {
  const edits = descriptions.map((it) =>
    editInDocument(it.excerpt, difference(it.draft.text, fixAll(DESCRIPTIONS, it, scope, options))),
  );
  return applyEdits(text, edits);
}
