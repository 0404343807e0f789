import { isGiven } from '../../draft/command-lines';
import { labellerOf, namesIn } from '../../profile/profile';
import { replace } from '../../text/edits';
import { addCommand, anchorFor, toLineEnd } from '../placement';
import { commandRule, offer, type Fix } from '../rule';

export const kindMissing = commandRule({
  id: 'kind-missing',
  severity: 'error',
  scope: 'labels',
  summary: 'No `kind/` label will be set.',
  why: 'Kubernetes and a few others do not merge a pull request without a kind, and the kind decides its changelog section. Elsewhere this is a warning, and only if the template asks for a kind.',
  fix: 'Offered: each kind.',
  explains: 'kind',
  examples: [
    { wrong: '#### What type of PR is this?\n\nA bug fix.', right: '#### What type of PR is this?\n\n/kind bug' },
  ],
  *check(description) {
    const { draft, outcome, profile, blockers, trace } = description;
    if (!profile.wantsKind || draft.isMergeMessage || namesIn(outcome.labels, 'kind').length > 0) return;
    const isBlocked = blockers.some(({ topic }) => topic === 'kind');
    const severity = isBlocked ? 'error' : 'warning';
    const effect = isBlocked
      ? `${labellerOf(profile) ?? ''} will block the merge because no kind will be set.`
      : `This repository asks for a kind, and none ${namesIn(outcome.rejectedLabels, 'kind').length > 0 ? 'that it lists ' : ''}will be set.`;
    const example = `\`/kind ${profile.kinds[0] ?? 'bug'}\``;
    const span = anchorFor(draft, 'kind');
    if (!trace.runsCommands) {
      yield { span, severity, message: `${effect} Post a comment such as ${example}.` };
      return;
    }
    const bare = draft.commands.find((it) => it.name === 'kind' && isGiven(it) && it.rest === '');
    const adding = (line: string): Fix =>
      offer(`Add ${line}`, bare ? replace(toLineEnd(draft, bare), line) : addCommand(draft, line));
    const choices = (): Fix[] => profile.kinds.map((kind) => adding(`/kind ${kind}`));
    yield { span, severity, message: `${effect} Add a line such as ${example}.`, choices };
  },
});
