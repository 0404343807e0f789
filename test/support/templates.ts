/** Templates in the shape of real projects', in our own words. */
const lines = (...parts: string[]) => `${parts.join('\n\n')}\n`;
const block = (text = '', tag = 'release-note') => `\`\`\`${tag}\n${text}\n\`\`\``;

export const TEMPLATES = {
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
