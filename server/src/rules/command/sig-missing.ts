import { commandsWillRun } from '../../analysis/context';
import { namesIn } from '../../profile/profile';
import { addCommand, anchorFor } from '../placement';
import { offer, SOURCES, type Rule } from '../rule';

export const sigMissing: Rule = {
  id: 'sig-missing',
  severity: 'info',
  scope: 'kubernetes',
  summary: 'No SIG, working group or committee is named.',
  why: 'The merge needs one of their labels. The OWNERS files above the changed files usually supply it, so this is only a reminder. In a checkout those files are read, and it is shown only if they name no group.',
  source: SOURCES.commandBots,
  fix: 'Offered: each SIG, those that the description mentions first.',
  examples: [{ wrong: '/kind bug', right: '/kind bug\n/sig storage' }],
  *check(description) {
    const { draft, outcome, profile, trace } = description;
    const isOwnerGroup = (name: string): boolean => profile.ownerGroups.some((group) => name.startsWith(group));
    const [group] = profile.ownerGroups;
    if (group === undefined || draft.isMergeMessage || outcome.labels.some(isOwnerGroup)) return;
    // A failed attempt has a finding of its own.
    const isAttempted = draft.commands.some(({ name, place }) => place === 'prose' && isOwnerGroup(name));
    if (isAttempted && commandsWillRun(description.context)) return;
    const kind = trace.labelCommands.findLast((command) => command.group === 'kind');
    const words = new Set(draft.prose.toLowerCase().match(/[a-z]+/g));
    const names = namesIn(profile.labels.known.keys(), group).sort(
      (a, b) => Number(words.has(b)) - Number(words.has(a)),
    );
    yield {
      span: kind ?? anchorFor(draft, 'kind'),
      message: `The merge will wait for a \`${group}/\` label unless an OWNERS file supplies one. To be sure, ${commandsWillRun(description.context) ? 'add' : 'comment'} \`/${group}\` and the group's name.`,
      fixes: (commandsWillRun(description.context) ? names : []).map((name) =>
        offer(`Add /${group} ${name}`, addCommand(draft, `/${group} ${name}`, kind)),
      ),
    };
  },
};
