/** Suggests commands such as `/kind`, and the labels or people that they take. */
import type { Description } from '../../analysis/analysis';
import { COMMANDS, EXTRA_LABELS, isLabelGroup, type CommandFacts } from '../../profile/commands';
import { labellerOf, namesIn, readsCommand, runs } from '../../profile/profile';
import { spanAt } from '../../text/span';
import { openChoiceAt } from '../form/stops';
import { nameForType } from './from-title';
import type { Completion, Suggestion } from './suggestion';

/** The names that a command such as `/kind` takes. The kind that the title suggests is first. */
export function labelNames({ profile, title }: Description, group: string): string[] {
  if (group === 'label') {
    return EXTRA_LABELS;
  }
  const known = namesIn(profile.labels.known.keys(), group);
  if (group !== 'kind') {
    return known;
  }

  const names = [...profile.kinds, ...known];
  const likeliest = nameForType(title?.text, profile.kinds);
  if (likeliest !== undefined) {
    names.unshift(likeliest);
  }
  return [...new Set(names)];
}

/** A login that Prow accepts. Any other character in a name voids the whole line. */
const LOGIN = /^[\w-]+$/;

/**
 * The owners of the changed files: approvers first for `/assign`, and reviewers first for `/cc`.
 */
function peopleFor({ context, profile }: Description, command: string): Suggestion[] {
  const takesPeople = command === 'assign' || command === 'cc';
  if (!takesPeople || !context.owners || !runs(profile, 'prow-commands')) {
    return [];
  }

  const { approvers, reviewers } = context.owners;
  function roleOf(login: string): string {
    if (!approvers.includes(login)) {
      return 'reviewer';
    }
    return reviewers.includes(login) ? 'approver and reviewer' : 'approver';
  }

  const inOrder =
    command === 'assign' ? [...approvers, ...reviewers] : [...reviewers, ...approvers];
  const logins = [...new Set(inOrder)].filter((login) => LOGIN.test(login));
  return logins.map((login) => ({ label: `@${login}`, kind: 'person', detail: roleOf(login) }));
}

/** Whether a command does anything in this project's descriptions. */
function isUseful(description: Description, name: string, { family }: CommandFacts): boolean {
  const { profile } = description;
  if (!readsCommand(profile, name)) {
    return false;
  }
  if (family === 'label') {
    return profile.labels.source === 'repository' || labelNames(description, name).length > 0;
  }
  return family !== 'inert' && family !== 'other';
}

function suggestCommand(description: Description, name: string, facts: CommandFacts): Suggestion {
  const takesArgument = facts.argument !== undefined || facts.family === 'people';
  const hasChoices =
    facts.family === 'label' || name === 'label' || peopleFor(description, name).length > 0;
  return {
    label: `/${name}`,
    kind: 'command',
    detail: facts.purpose,
    text: takesArgument ? `/${name} ` : `/${name}`,
    next: hasChoices ? 'suggest' : undefined,
  };
}

export function commandSuggestions(description: Description): Suggestion[] {
  const useful = [...COMMANDS].filter(([name, facts]) => isUseful(description, name, facts));
  return useful.map(([name, facts]) => suggestCommand(description, name, facts));
}

function labelSuggestions(description: Description, group: string): Suggestion[] {
  const { known } = description.profile.labels;
  return labelNames(description, group).map((name) => ({
    label: name,
    kind: 'label',
    detail: known.get(`${group}/${name}`),
    next: 'stop',
  }));
}

/**
 * The people or labels for the argument being typed, without those that the line has already.
 * `typed` is the line up to the offset. Anywhere else the result is `undefined`.
 */
export function completeArgument(
  description: Description,
  typed: string,
  offset: number,
): Completion | undefined {
  const [command = '', ...earlierWords] = typed.split(' ');
  const word = earlierWords.pop();
  if (word === undefined || !command.startsWith('/')) {
    return undefined;
  }
  const name = command.slice(1);
  const span = spanAt(offset - word.length, word.length);

  const named = new Set(earlierWords.map((login) => login.toLowerCase().replace(/^@?/, '@')));
  const people = peopleFor(description, name.toLowerCase()).filter(
    ({ label }) => !named.has(label),
  );
  if (people.length > 0) {
    return { span, suggestions: people };
  }

  const takesLabels = isLabelGroup(name) || name === 'label';
  if (!takesLabels || labellerOf(description.profile) === undefined) {
    return undefined;
  }
  const labels = labelSuggestions(description, name).filter(
    ({ label }) => !earlierWords.includes(label),
  );
  // Any label may replace a placeholder such as `TODO`.
  const isOnPlaceholder = word !== '' && openChoiceAt(description, offset)?.group === name;
  return { span, suggestions: labels, isUnfiltered: isOnPlaceholder };
}

/** Whole commands such as `/kind bug`, for the empty line where a label is asked for. */
export function wholeLabelCommands(description: Description, offset: number): Suggestion[] {
  if (description.draft.sections.length === 0) {
    return [];
  }
  const group = openChoiceAt(description, offset)?.group;
  if (group === undefined) {
    return [];
  }
  return labelSuggestions(description, group).map((suggestion) => ({
    ...suggestion,
    label: `/${group} ${suggestion.label}`,
  }));
}
