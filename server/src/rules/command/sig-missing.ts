import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { namesIn } from '../../profile/profile';
import type { Span } from '../../text/span';
import { addCommand, anchorFor } from '../placement';
import { commandRule, offer, type Fix } from '../rule';

/** Whether a label of one of the groups is set, or was tried in a way that another rule reports. */
function namesOwner({ draft, outcome, context }: Description, groups: readonly string[]): boolean {
  const isInGroups = (name: string): boolean => groups.some((group) => name.startsWith(group));
  if (outcome.labels.some(isInGroups)) {
    return true;
  }
  const isAttempted = draft.commands.some(
    ({ name, place }) => place === 'prose' && isInGroups(name),
  );
  return isAttempted && commandsWillRun(context);
}

function messageFor({ blockers, context }: Description, group: string): string {
  const verb = commandsWillRun(context) ? 'add' : 'comment';
  const advice = `${verb} \`/${group}\` and the group's name.`;
  if (blockers.some(({ topic }) => topic === 'label')) {
    return `Prow will block the merge because no \`${group}/\` label will be set, nor does an OWNERS file supply one. To set one, ${advice}`;
  }
  return `The merge will wait for a \`${group}/\` label unless an OWNERS file supplies one. To be sure, ${advice}`;
}

/** One fix for each label of the group. Those that the description mentions come first. */
function labelFixes({ draft, profile, context }: Description, group: string, after?: Span): Fix[] {
  if (!commandsWillRun(context)) {
    return [];
  }
  const words = new Set(draft.prose.toLowerCase().match(/[a-z]+/g));
  const names = namesIn(profile.labels.known.keys(), group);
  const mentioned = names.filter((name) => words.has(name));
  const others = names.filter((name) => !words.has(name));

  return [...mentioned, ...others].map((name) => {
    const command = `/${group} ${name}`;
    return offer(`Add ${command}`, addCommand(draft, command, after));
  });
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
    const { draft, profile, trace } = description;
    const requirement = profile.requiredLabels.find(({ comesFromOwners }) => comesFromOwners);
    const groups = requirement?.groups ?? [];
    const [group] = groups;
    if (group === undefined || draft.isMergeMessage || namesOwner(description, groups)) {
      return;
    }

    const kindCommand = trace.labelCommands.findLast((command) => command.group === 'kind');
    yield {
      span: kindCommand ?? anchorFor(draft, 'kind'),
      message: messageFor(description, group),
      choices: () => labelFixes(description, group, kindCommand),
    };
  },
});
