import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { namesIn } from '../../profile/profile';
import { addCommand, anchorFor } from '../placement';
import { commandRule, offer } from '../rule';

function likeliestFirst({ draft, profile }: Description, group: string): string[] {
  const words = new Set(draft.prose.toLowerCase().match(/[a-z]+/g));
  return namesIn(profile.labels.known.keys(), group).sort((a, b) => Number(words.has(b)) - Number(words.has(a)));
}

export const sigMissing = commandRule({
  id: 'sig-missing',
  severity: 'info',
  scope: 'owned',
  summary: 'No SIG, working group or committee is named.',
  why: 'The merge needs one of their labels. The OWNERS files above the changed files usually supply it, so this is only a reminder. In a checkout those files are read, and it is shown only if they name no group.',
  fix: 'Offered: each SIG, those that the description mentions first.',
  examples: [{ wrong: '/kind bug', right: '/kind bug\n/sig storage' }],
  *check(description) {
    const { draft, outcome, profile, trace, context, blockers } = description;
    const { groups = [] } = profile.requiredLabels.find(({ comesFromOwners }) => comesFromOwners) ?? {};
    const isOwnerGroup = (name: string): boolean => groups.some((group) => name.startsWith(group));
    const [group] = groups;
    if (group === undefined || draft.isMergeMessage || outcome.labels.some(isOwnerGroup)) return;
    // A failed attempt has a finding of its own.
    const isAttempted = draft.commands.some(({ name, place }) => place === 'prose' && isOwnerGroup(name));
    if (isAttempted && commandsWillRun(context)) return;
    const kind = trace.labelCommands.findLast((command) => command.group === 'kind');
    const effect = blockers.some(({ topic }) => topic === 'label')
      ? `Prow will block the merge because no \`${group}/\` label will be set, nor does an OWNERS file supply one. To set one,`
      : `The merge will wait for a \`${group}/\` label unless an OWNERS file supplies one. To be sure,`;
    yield {
      span: kind ?? anchorFor(draft, 'kind'),
      message: `${effect} ${commandsWillRun(context) ? 'add' : 'comment'} \`/${group}\` and the group's name.`,
      choices: () =>
        (commandsWillRun(context) ? likeliestFirst(description, group) : []).map((name) =>
          offer(`Add /${group} ${name}`, addCommand(draft, `/${group} ${name}`, kind)),
        ),
    };
  },
});
