import type { Description } from '../../analysis/analysis';
import { namesIn } from '../../profile/profile';
import { addCommand, anchorFor } from '../placement';
import { commandRule, offer, type Fix } from '../rule';

/** One fix for each known label of a group. If none is known, one adds the bare command. */
function labelFixes({ draft, profile, trace }: Description, group: string): Fix[] {
  if (!trace.runsCommands) {
    return [];
  }
  const names = namesIn(profile.labels.known.keys(), group);
  if (names.length === 0) {
    return [offer(`Add /${group}`, addCommand(draft, `/${group} `))];
  }
  return names.map((name) => {
    const command = `/${group} ${name}`;
    return offer(`Add ${command.trim()}`, addCommand(draft, command));
  });
}

export const labelMissing = commandRule({
  id: 'label-missing',
  severity: 'error',
  summary: 'The repository requires a label of a group such as `area/`, and none will be set.',
  why: 'Prow does not merge the pull request until it has one. A kind and a SIG have rules of their own.',
  fix: 'Offered: each label of the group that is known, or else the bare command.',
  explains: 'label',
  examples: [
    {
      wrong: 'Frees idle machines.',
      right: 'Frees idle machines.\n\n/area machine',
      given: { text: "Cluster API's conventions", repository: 'kubernetes-sigs/cluster-api' },
    },
  ],
  *check(description) {
    const { draft, outcome, profile, trace } = description;
    if (draft.isMergeMessage) {
      return;
    }

    for (const { groups, comesFromOwners } of profile.requiredLabels) {
      const [group = 'kind'] = groups;
      const hasOwnRule = group === 'kind' || comesFromOwners;
      if (hasOwnRule) {
        continue;
      }
      const isMet = groups.some((accepted) => namesIn(outcome.labels, accepted).length > 0);
      if (isMet) {
        continue;
      }

      const action = trace.runsCommands ? 'Add a line' : 'Post a comment';
      yield {
        span: anchorFor(draft, 'kind'),
        message: `Prow will block the merge because no \`${group}/\` label will be set. ${action} with \`/${group}\` and its name.`,
        choices: () => labelFixes(description, group),
      };
    }
  },
});
