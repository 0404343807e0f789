import type { Description } from '../../analysis/analysis';
import { isGiven } from '../../draft/command-lines';
import { labellerOf, namesIn } from '../../profile/profile';
import { replace } from '../../text/edits';
import { addCommand, anchorFor, toLineEnd } from '../placement';
import { commandRule, offer, type Fix } from '../rule';

/** The message's first sentence, which says what follows from having no kind. */
function effectOf({ profile, outcome }: Description, isBlocked: boolean): string {
  if (isBlocked) {
    return `${labellerOf(profile) ?? ''} will block the merge because no kind will be set.`;
  }
  const hasRejectedKind = namesIn(outcome.rejectedLabels, 'kind').length > 0;
  if (hasRejectedKind) {
    return 'This repository asks for a kind, and none that it lists will be set.';
  }
  return 'This repository asks for a kind, and none will be set.';
}

/** One fix for each kind. It completes a bare `/kind` if there is one, and else adds a line. */
function kindFixes({ draft, profile }: Description): Fix[] {
  const bare = draft.commands.find(
    (command) => command.name === 'kind' && isGiven(command) && command.rest === '',
  );
  return profile.kinds.map((kind) => {
    const line = `/kind ${kind}`;
    const edit = bare ? replace(toLineEnd(draft, bare), line) : addCommand(draft, line);
    return offer(`Add ${line}`, edit);
  });
}

export const kindMissing = commandRule({
  id: 'kind-missing',
  severity: 'error',
  scope: 'labels',
  summary: 'No `kind/` label will be set.',
  why: 'Kubernetes and a few others do not merge a pull request without a kind, and the kind decides its changelog section. Elsewhere this is a warning, and only if the template asks for a kind.',
  fix: 'Offered: each kind.',
  explains: 'kind',
  examples: [
    {
      wrong: '#### What type of PR is this?\n\nA bug fix.',
      right: '#### What type of PR is this?\n\n/kind bug',
    },
  ],
  *check(description) {
    const { draft, outcome, profile, blockers, trace } = description;
    const hasKind = namesIn(outcome.labels, 'kind').length > 0;
    if (!profile.wantsKind || draft.isMergeMessage || hasKind) {
      return;
    }

    const isBlocked = blockers.some(({ topic }) => topic === 'kind');
    const severity = isBlocked ? 'error' : 'warning';
    const effect = effectOf(description, isBlocked);
    const example = `\`/kind ${profile.kinds[0] ?? 'bug'}\``;
    const span = anchorFor(draft, 'kind');

    if (trace.runsCommands) {
      const message = `${effect} Add a line such as ${example}.`;
      yield { span, severity, message, choices: () => kindFixes(description) };
    } else {
      yield { span, severity, message: `${effect} Post a comment such as ${example}.` };
    }
  },
});
