import type { LabelCommand, LabelRequest } from '../../outcome/prow-commands';
import { EXTRA_LABELS } from '../../profile/commands';
import { isPlaceholderIn, labellerOf, namesIn, runs, type Labels } from '../../profile/profile';
import { replace } from '../../text/edits';
import { extentOf, findCovering, spanAt, textOf } from '../../text/span';
import { nearest, quote, quotedList } from '../../text/words';
import { commandRule, offer, type Fix, type Problem } from '../rule';
import { argumentFault } from './prow-syntax';

/** The label that was most likely meant, which may be in another group. */
function meant(label: string, group: string, { known, renamed }: Labels): string | undefined {
  if (Object.hasOwn(renamed, label)) return renamed[label];
  const name = label
    .slice(group.length + 1)
    .replace(/["'`<>[\]]/g, '')
    .replace(new RegExp(`^${group}[/-]`), '');
  const names = namesIn(known.keys(), group);
  const similar = (other: string): boolean =>
    name.length >= 3 &&
    (other.startsWith(name.slice(0, Math.max(3, Math.min(name.length - 1, 4)))) || name.startsWith(other));
  const elsewhere = [...known.keys()].find((other) => other.endsWith(`/${name}`));
  // A kind is better mended within its group; any other name that exists elsewhere was put under the wrong command.
  const sibling = nearest(name, names) ?? (elsewhere && group !== 'kind' ? undefined : names.find(similar));
  return sibling === undefined ? elsewhere : `${group}/${sibling}`;
}

/** So many kinds are a template's menu, and not one example. */
const FEWEST_IN_MENU = 3;

/** Where the list of a group is incomplete, only a slip of the fingers, or a kind that is not on the menu, is worth a word. */
function possibleTypo(request: LabelRequest, group: string, labels: Labels, bot: string): Problem | undefined {
  const [name, names] = [request.label.slice(group.length + 1), namesIn(labels.known.keys(), group)];
  const near = name.length > 4 ? nearest(name, names) : undefined;
  if (near === undefined && (group !== 'kind' || names.length < FEWEST_IN_MENU)) return undefined;
  const advice = near === undefined ? `The template offers ${quotedList(names)}.` : `Did you mean \`${near}\`?`;
  return {
    span: request,
    severity: 'info',
    message: `${bot} will reject ${quote(request.label)} if the repository lacks it. ${advice}`,
    fixes: (near === undefined ? names : [near]).map((it) => offer(`Change to ${it}`, replace(request, it))),
  };
}

function rejection(command: LabelCommand, unknown: LabelRequest[], labels: Labels, bot: string): Problem {
  const span = extentOf(unknown);
  const names = quotedList(unknown.map(({ label }) => label));
  const effect =
    labels.source === 'repository'
      ? `${bot} may reject ${names}, which this repository's conventions do not list.`
      : `${bot} will reject ${names} because the repository has no such label.`;
  const typed = `${command.group}/${unknown.map(({ label }) => label.slice(command.group.length + 1)).join('-')}`;
  const label = typed.length < 80 ? meant(typed, command.group, labels) : undefined;
  // Without a kind the merge stays blocked, so every kind is on offer besides the likeliest label.
  const kinds =
    command.group === 'kind' ? namesIn(labels.known.keys(), 'kind').filter((it) => `kind/${it}` !== label) : [];
  const choices = (): Fix[] => kinds.map((kind) => offer(`Change to kind/${kind}`, replace(span, kind)));
  if (label === undefined) {
    const advice =
      command.requests.length > 1 ? 'Each word after the command is read as a label.' : 'Pick one that it has.';
    return { span, message: `${effect} ${advice}`, choices };
  }
  const [group, name] = [label.slice(0, label.indexOf('/')), label.slice(label.indexOf('/') + 1)];
  const canMove = unknown.length === command.requests.length;
  const edit =
    group === command.group ? replace(span, name) : canMove ? replace(command, `/${group} ${name}`) : undefined;
  return {
    span,
    message: `${effect} Did you mean ${quote(label)}?`,
    fixes: edit && [offer(`Change to ${label}`, edit)],
    choices,
  };
}

export const labelUnknown = commandRule({
  id: 'label-unknown',
  severity: 'warning',
  scope: 'labels',
  summary: 'A command names a label that the repository lacks.',
  why: "Prow rejects it with a comment. Offline the list of `area/` labels is incomplete, so an unlisted one is mentioned only if it is close to a listed one. A template's menu of kinds is a sample, so a kind that it lacks is only information. Online, the repository's real labels are used.",
  fix: 'Offered: the nearest label, or its new name.',
  examples: [
    { wrong: '/sig storgae', right: '/sig storage' },
    { wrong: '/kind enhancement', right: '/kind feature' },
  ],
  *check(description) {
    const { trace, draft, profile } = description;
    const { labels } = profile;
    const bot = labellerOf(profile) ?? '';
    if (!trace.runsCommands) return;
    for (const command of trace.labelCommands) {
      const unknown = command.requests.filter(({ label }) => !labels.known.has(label));
      const [first] = unknown;
      if (!first || argumentFault(description, command) || findCovering(draft.codeBlocks, command.start)) continue;
      if (isPlaceholderIn(profile, textOf(draft.text, first))) continue;
      if (labels.completeGroups.includes(command.group)) yield rejection(command, unknown, labels, bot);
      else yield* unknown.flatMap((request) => possibleTypo(request, command.group, labels, bot) ?? []);
    }
    for (const { name, rest, place, end } of runs(profile, 'prow-commands') ? draft.commands : []) {
      const typed = rest.trim();
      const near = name === 'label' && place === 'prose' ? nearest(typed, EXTRA_LABELS) : undefined;
      if (near === undefined || near === typed || labels.known.has(typed)) continue;
      const span = spanAt(end - typed.length, typed.length);
      const message = `Prow will reject ${quote(typed)}. Did you mean \`${near}\`?`;
      yield { span, message, fixes: [offer(`Change to ${near}`, replace(span, near))] };
    }
  },
});
