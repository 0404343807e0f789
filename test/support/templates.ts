/** Templates in the shape of real projects', in our own words. */
const lines = (...parts: string[]) => `${parts.join('\n\n')}\n`;
const block = (text = '', tag = 'release-note') => `\`\`\`${tag}\n${text}\n\`\`\``;

const comment = (count: number, words: string) =>
  `<!--\n${Array.from({ length: count - 2 }, (_, index) => `${words}, line ${index + 1}.\n`).join('')}-->`;

/** Its comments take 50 lines, as there. `slot` is what stands under the question on issues. */
export const kubernetesTemplate = (slot = '') =>
  lines(
    comment(9, 'Advice for a first contribution'),
    '#### What type of PR is this?',
    `<!--\nPick a kind:\n${['bug', 'dependency', 'cleanup', 'documentation', 'feature', 'api-change', 'deprecation', 'failing-test', 'flake', 'regression'].map((kind) => `/kind ${kind}\n`).join('')}-->`,
    '#### What this PR does / why we need it:',
    `#### Which issue(s) this PR is related to:\n${comment(10, 'How to link an issue')}${slot && `\n${slot}`}`,
    '#### Special notes for your reviewer:',
    `#### Does this PR introduce a user-facing change?\n${comment(7, 'How to write the note')}\n${block()}`,
    '#### Additional documentation e.g., KEPs (Kubernetes Enhancement Proposals), usage docs, etc.:',
    `${comment(11, 'How to link a document')}\n${block('', 'docs')}`,
  );

export const TEMPLATES = {
  gardener: lines(
    '**How to categorize this PR?**\n<!--\n"/area" identifiers:  backup|control-plane|cost\n"/kind" identifiers:  api-change|bug|cleanup|task\n-->\n/area TODO\n/kind TODO',
    '**What this PR does / why we need it**:',
    '**Which issue(s) this PR fixes**:\nFixes #',
    `**Release note**:\n${block('', 'other operator')}`,
  ),
  knative: lines(
    'Fixes #',
    '## Proposed Changes',
    '<!-- Sort the change with a "/kind" command. Supported kinds are: api-change, bug, cleanup, enhancement, performance -->',
    '**Release Note**',
    '<!-- Write the note below, or "NONE". -->',
    block(),
  ),
  tekton: lines(
    '# Changes',
    '<!-- What does it do? -->',
    '# Submitter Checklist',
    '- [ ] Has tests\n- [ ] Has a kind: comment `/kind <type>`. Valid types are bug, cleanup, design, feature, misc, tep\n- [ ] The note says "action required" if users must act',
    '# Release Notes',
    block('NONE'),
  ),
  kubevirt: lines(
    '### What this PR does\n#### Before this PR:',
    '#### After this PR:',
    '### References\n<!-- optional,\n- Fixes #\n-->',
    '### Special notes for your reviewer',
    '### Release note\n<!-- Write "NONE" if there is none. -->',
    block(),
  ),
  certManager: lines(
    '### Pull Request Motivation',
    '### Kind',
    '<!--\nPick one of:\n\n\t<cleanup | bug | feature | documentation>\n-->',
    '/kind',
    '### Release Note',
    block('NONE'),
  ),
  crio: lines(
    '#### What type of PR is this?',
    '<!--\n/kind bug\n/kind ci\n/kind dependency-change\n/kind feature\n-->',
    '#### What this PR does / why we need it:',
    '#### Which issue(s) this PR fixes:',
    '#### Does this PR introduce a user-facing change?',
    block(),
  ),
  podman: lines(
    '#### Checklist',
    '- [ ] The commit message names its issue, as in Fixes: #00000 or Fixes issue #1 when it applies',
    '#### Does this PR introduce a user-facing change?',
    '<!-- If not, write None. -->',
    block(),
  ),
  prometheus: lines(
    '#### Which issue(s) does the PR fix:\n<!--\nIf it applies.\n-->',
    '#### Release notes for end users (**ALL** commits count).\n*Reviewers check these.*',
    '<!-- Write NONE, or start each line with [FEATURE] [ENHANCEMENT] [PERF] [BUGFIX] [SECURITY] [CHANGE]. -->',
    block('', 'release-notes'),
  ),
  cilium: lines(
    'Before you open this:',
    '- [ ] Each commit has a `Fixes: #XXX` line if it has an issue.',
    '<!-- Describe the change -->',
    'Fixes: #issue-number',
    block('<!-- Write the note here, or remove this release-note section -->'),
  ),
  plain: lines('## Summary', '## Testing', '- [ ] Ran the tests'),
};

/** The shapes that ordinary templates have. */
export const SHAPES = {
  commentsAbove: lines(
    '<!-- Say what was wrong. -->\n#### Description',
    '<!-- Its number, if there is one. -->\n#### Tracking issue\nFixes #',
    '<!-- Explain how you tried it. -->\n#### Testing',
    '<!-- Do not tick this for someone else. -->\n#### Authorship',
    '- [ ] I wrote this myself.',
  ),
  instructions: lines(
    '# Aim',
    '- Describe the aim of this change.\n- Say which users it is for.',
    '## Approach',
    '> Please explain your approach',
    '## Trials',
    '- Did you try it? How?\n- Is anything left to try?',
    '---',
    'By sending this change you agree to the licence.',
  ),
  boldLabels: lines(
    '**Links**\n_Link to the issues that this closes_',
    '**Summary:** <Describe what changes.>',
    '**Tried on**',
    '**Checklist**',
    '- [ ] Ran the formatter.\n- [ ] Ran the tests.',
  ),
  noHeadings: lines(
    '*Replace this paragraph with an account of your change.*',
    '*List the issues that it closes.*',
    'Before you send it, make sure that:',
    '- [ ] I signed the agreement.\n- [ ] The tests pass.',
  ),
  issueInChecklist: lines('- [ ] closes #xxxx (put the number in place of xxxx)\n- [ ] Added tests.'),
  fields: lines('Description:\nRisk level:\nIssue: #', 'Thank you for your work.'),
  table: lines(
    '| Q | A\n| --- | ---\n| Bug fix? | yes/no\n| Issues | Fix #... <!-- if any -->\n| Licence | MIT',
    '<!--\nReplace this comment with a description of the change.\n-->',
  ),
  questions: lines(
    '* **What does it change?** (A fix, a feature)',
    '* **Why is that needed?**',
    '* **Anything else**:',
  ),
};
