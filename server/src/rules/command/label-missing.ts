import { namesIn } from '../../profile/profile';
import { addCommand, anchorFor } from '../placement';
import { commandRule, offer } from '../rule';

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
  *check({ draft, outcome, profile, trace }) {
    for (const { groups, comesFromOwners } of draft.isMergeMessage ? [] : profile.requiredLabels) {
      const [group = 'kind'] = groups;
      if (group === 'kind' || comesFromOwners || groups.some((it) => namesIn(outcome.labels, it).length > 0)) continue;
      const known = namesIn(profile.labels.known.keys(), group);
      const commands = trace.runsCommands ? (known.length > 0 ? known : ['']).map((name) => `/${group} ${name}`) : [];
      yield {
        span: anchorFor(draft, 'kind'),
        message: `Prow will block the merge because no \`${group}/\` label will be set. ${trace.runsCommands ? 'Add a line' : 'Post a comment'} with \`/${group}\` and its name.`,
        choices: () => commands.map((command) => offer(`Add ${command.trim()}`, addCommand(draft, command))),
      };
    }
  },
});
