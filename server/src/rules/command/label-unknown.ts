import type { Description } from '../../analysis/analysis';
import type { LabelCommand, LabelRequest } from '../../outcome/prow-commands';
import { EXTRA_LABELS } from '../../profile/commands';
import {
  isPlaceholderIn,
  labellerOf,
  namesIn,
  runs,
  type Labels,
  type Profile,
} from '../../profile/profile';
import { replace } from '../../text/edits';
import { extentOf, findCovering, spanAt, textOf } from '../../text/span';
import { nearest, quote, quotedList } from '../../text/words';
import { commandRule, offer, type Fix, type Problem } from '../rule';
import { argumentFault } from './prow-syntax';

/** A template that names this many kinds offers a menu of them, and not just an example. */
const FEWEST_IN_MENU = 3;
/** A shorter name is one typo away from too many others. */
const SHORTEST_TYPO = 5;
/** Anything this long is a sentence after a command, and no label is suggested for it. */
const SENTENCE_LENGTH = 80;
const QUOTES_AND_BRACKETS = /["'`<>[\]]/g;

/** `bug` for `kind/bug`. */
const nameInGroup = (label: string, group: string): string => label.slice(group.length + 1);

/** Whether two names start alike, as `docs` and `documentation` or `bugfix` and `bug` do. */
function startsAlike(typed: string, known: string): boolean {
  if (typed.length < 3) {
    return false;
  }
  const stem = typed.slice(0, typed.length > 4 ? 4 : 3);
  return known.startsWith(stem) || typed.startsWith(known);
}

/** The label that was most likely meant, which may be in another group. */
function suggestLabel(
  label: string,
  group: string,
  { known, renamed }: Labels,
): string | undefined {
  if (Object.hasOwn(renamed, label)) {
    return renamed[label];
  }

  // People write `/kind "bug"` and `/kind kind/bug`.
  const unquoted = nameInGroup(label, group).replace(QUOTES_AND_BRACKETS, '');
  const name = unquoted.replace(new RegExp(`^${group}[/-]`), '');
  const names = namesIn(known.keys(), group);
  const near = nearest(name, names);
  if (near !== undefined) {
    return `${group}/${near}`;
  }

  // A name from another group was put under the wrong command. But a kind is still needed, so
  // for `/kind` a similar kind comes first.
  const inOtherGroup = [...known.keys()].find((other) => other.endsWith(`/${name}`));
  if (inOtherGroup && group !== 'kind') {
    return inOtherGroup;
  }
  const similar = names.find((other) => startsAlike(name, other));
  return similar === undefined ? inOtherGroup : `${group}/${similar}`;
}

/**
 * Where not all of a group's labels are known, an unknown one may well exist. So only a likely
 * typo is reported, or a kind that is not in the template's menu.
 */
function possibleTypo(profile: Profile, request: LabelRequest, group: string): Problem | undefined {
  const name = nameInGroup(request.label, group);
  const names = namesIn(profile.labels.known.keys(), group);
  const problemWith = (advice: string, offered: readonly string[]): Problem => ({
    span: request,
    severity: 'info',
    message: `${labellerOf(profile) ?? ''} will reject ${quote(request.label)} if the repository lacks it. ${advice}`,
    fixes: offered.map((other) => offer(`Change to ${other}`, replace(request, other))),
  });

  const near = name.length >= SHORTEST_TYPO ? nearest(name, names) : undefined;
  if (near !== undefined) {
    return problemWith(`Did you mean \`${near}\`?`, [near]);
  }
  if (group === 'kind' && names.length >= FEWEST_IN_MENU) {
    return problemWith(`The template offers ${quotedList(names)}.`, names);
  }
  return undefined;
}

function rejectionSentence(profile: Profile, unknown: readonly LabelRequest[]): string {
  const bot = labellerOf(profile) ?? '';
  const names = quotedList(unknown.map(({ label }) => label));
  if (profile.labels.source === 'repository') {
    return `${bot} may reject ${names}, which this repository's conventions do not list.`;
  }
  return `${bot} will reject ${names} because the repository has no such label.`;
}

/** Writes a label in place of the unknown ones. One of another group replaces the whole command. */
function changeToLabel(
  command: LabelCommand,
  unknown: readonly LabelRequest[],
  label: string,
): Fix[] {
  const slash = label.indexOf('/');
  const group = label.slice(0, slash);
  const name = label.slice(slash + 1);
  const title = `Change to ${label}`;
  if (group === command.group) {
    return [offer(title, replace(extentOf(unknown), name))];
  }

  const hasKnownLabels = unknown.length < command.requests.length;
  if (hasKnownLabels) {
    return [];
  }
  return [offer(title, replace(command, `/${group} ${name}`))];
}

/** The problem with unknown labels in a group whose labels are all known. */
function rejection(
  profile: Profile,
  command: LabelCommand,
  unknown: readonly LabelRequest[],
): Problem {
  const { group } = command;
  const span = extentOf(unknown);
  const effect = rejectionSentence(profile, unknown);

  // The words of `/sig api machinery` are tried as one name.
  const words = unknown.map(({ label }) => nameInGroup(label, group));
  const typed = `${group}/${words.join('-')}`;
  const suggestion =
    typed.length < SENTENCE_LENGTH ? suggestLabel(typed, group, profile.labels) : undefined;

  // Without a kind the merge stays blocked, so every other kind is offered too.
  const choices = (): Fix[] => {
    if (group !== 'kind') {
      return [];
    }
    return namesIn(profile.labels.known.keys(), 'kind')
      .filter((kind) => `kind/${kind}` !== suggestion)
      .map((kind) => offer(`Change to kind/${kind}`, replace(span, kind)));
  };

  if (suggestion !== undefined) {
    const fixes = changeToLabel(command, unknown, suggestion);
    return { span, message: `${effect} Did you mean ${quote(suggestion)}?`, fixes, choices };
  }
  const advice =
    command.requests.length > 1
      ? 'Each word after the command is read as a label.'
      : 'Pick one that it has.';
  return { span, message: `${effect} ${advice}`, choices };
}

function* unknownLabelsIn(description: Description, command: LabelCommand): Generator<Problem> {
  const { draft, profile } = description;
  const unknown = command.requests.filter(({ label }) => !profile.labels.known.has(label));
  const [first] = unknown;
  if (!first) {
    return;
  }

  // Other rules report bad separators, commands in code, and the template's placeholders.
  if (argumentFault(description, command) || findCovering(draft.codeBlocks, command.start)) {
    return;
  }
  if (isPlaceholderIn(profile, textOf(draft.text, first))) {
    return;
  }

  if (profile.labels.completeGroups.includes(command.group)) {
    yield rejection(profile, command, unknown);
    return;
  }
  for (const request of unknown) {
    const problem = possibleTypo(profile, request, command.group);
    if (problem) {
      yield problem;
    }
  }
}

/** Typos in the argument of `/label`, as in `/label api-reveiw`. */
function* mistypedExtraLabels({ draft, profile }: Description): Generator<Problem> {
  for (const command of draft.commands) {
    if (command.name !== 'label' || command.place !== 'prose') {
      continue;
    }
    const typed = command.rest.trim();
    const near = nearest(typed, EXTRA_LABELS);
    if (near === undefined || near === typed || profile.labels.known.has(typed)) {
      continue;
    }

    const span = spanAt(command.end - typed.length, typed.length);
    const message = `Prow will reject ${quote(typed)}. Did you mean \`${near}\`?`;
    yield { span, message, fixes: [offer(`Change to ${near}`, replace(span, near))] };
  }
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
    const { trace, profile } = description;
    if (!trace.runsCommands) {
      return;
    }
    for (const command of trace.labelCommands) {
      yield* unknownLabelsIn(description, command);
    }
    if (runs(profile, 'prow-commands')) {
      yield* mistypedExtraLabels(description);
    }
  },
});
