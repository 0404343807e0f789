/** Finds the commands and mentions that Prow acts on. */
import { LABEL_GROUPS } from '../profile/commands';
import { matchesOf, matchSpan, textOf, type Span } from '../text/span';
import { endOfLine, skipSpace, SLASH_AT_LINE_START, SPACE, trim, trimSpan } from './go-text';
import { withoutComments, type Uncommented } from './without-comments';

/** A label that the text asks for, and the word that asks. */
export interface LabelRequest extends Span {
  label: string;
}

/** A label command as Prow reads it, which may run on into the next line. */
export interface LabelCommand extends Span {
  group: string;
  requests: LabelRequest[];
}

export interface TeamMention extends Span {
  labels: string[];
}

const LABEL_COMMAND = new RegExp(`${SLASH_AT_LINE_START}(?<group>${LABEL_GROUPS.join('|')})`, 'g');
/** Prow splits a command at every space, so two spaces in a row ask for a label without a name. */
const SPACE_AND_WORD = / [^ ]*/g;

function requestsIn({ text, inBody }: Uncommented, command: Span, group: string): LabelRequest[] {
  return matchesOf(SPACE_AND_WORD, textOf(text, command)).map((match) => {
    const { start, end } = matchSpan(match, command.start);
    const label = `${group}/${trim(match[0])}`.toLowerCase();
    return { label, ...inBody({ start: start + 1, end }) };
  });
}

/** The commands such as `/kind bug` outside the comments of a description. */
export function findLabelCommands(body: string): LabelCommand[] {
  const uncommented = withoutComments(body);
  const { text, inBody } = uncommented;
  const commands: LabelCommand[] = [];
  let readUpTo = 0;
  for (const match of matchesOf(LABEL_COMMAND, text)) {
    if (match.index < readUpTo) {
      continue;
    }
    // Prow skips line ends too on its way to the arguments, so a bare command takes the next line.
    const argumentsStart = skipSpace(text, matchSpan(match).end);
    readUpTo = endOfLine(text, argumentsStart);

    const { group = '' } = match.groups ?? {};
    const span = trimSpan(text, { start: match.index, end: readUpTo });
    commands.push({ group, requests: requestsIn(uncommented, span, group), ...inBody(span) });
  }
  return commands;
}

const TEAM = 'misc|test-failures|feature-requests|proposals|pr-reviews|api-reviews|bugs';
/** `@kubernetes/sig-node-bugs`. */
const TEAM_MENTION = new RegExp(
  String.raw`@kubernetes\/sig-(?<sig>[\w-]{0,100})-(?<team>${TEAM})`,
  'g',
);

const KIND_BY_TEAM: Readonly<Record<string, string>> = {
  bugs: 'kind/bug',
  'feature-requests': 'kind/feature',
  'api-reviews': 'kind/api-change',
  proposals: 'kind/design',
};

/** Mentions of SIG teams that set labels, wherever they stand. */
export function findTeamMentions(body: string, known: ReadonlyMap<string, string>): TeamMention[] {
  const mentions: TeamMention[] = [];
  for (const match of matchesOf(TEAM_MENTION, body)) {
    const { sig = '', team = '' } = match.groups ?? {};
    const sigLabel = `sig/${sig}`.toLowerCase();
    if (!known.has(sigLabel)) {
      continue;
    }

    const kindLabel = KIND_BY_TEAM[team];
    const labels = kindLabel ? [sigLabel, kindLabel] : [sigLabel];
    mentions.push({ ...matchSpan(match), labels });
  }
  return mentions;
}

/** How Prow names the author, when a command names no one. */
export const AUTHOR = '@me';

export interface PeopleCommand extends Span {
  role: 'assignee' | 'reviewer';
  /** It is false for `/unassign` and `/uncc`. */
  adds: boolean;
  logins: string[];
}

export interface HoldCommand extends Span {
  /** It is false for a command that lifts the hold. */
  holds: boolean;
}

/** One argument after the last. Only `/cc` takes teams, and more than one space before a name. */
const NEXT_LOGIN = { assignee: / @?(?<login>[\w-]+)/gy, reviewer: / +@?(?<login>[\w/-]+)/gy };

/** The logins that follow a command. It is undefined if anything else is on the line. */
function readLogins(rest: string, role: PeopleCommand['role']): string[] | undefined {
  const matches = matchesOf(NEXT_LOGIN[role], rest);
  const last = matches.at(-1);
  const readUpTo = last ? matchSpan(last).end : 0;
  if (skipSpace(rest, readUpTo) < rest.length) {
    return undefined;
  }

  if (matches.length === 0) {
    return [AUTHOR];
  }
  return matches.map((match) => match.groups?.login ?? '');
}

const PEOPLE_COMMAND = new RegExp(`${SLASH_AT_LINE_START}(?<undo>un)?(?<name>assign|cc)`, 'gi');

/** The lines with `/assign`, `/unassign`, `/cc` or `/uncc` that Prow acts on. */
export function findPeopleCommands(body: string): PeopleCommand[] {
  const commands: PeopleCommand[] = [];
  for (const match of matchesOf(PEOPLE_COMMAND, body)) {
    const { undo, name = '' } = match.groups ?? {};
    const role = name.toLowerCase() === 'cc' ? 'reviewer' : 'assignee';
    const end = endOfLine(body, match.index);
    const logins = readLogins(body.slice(matchSpan(match).end, end), role);
    if (logins) {
      commands.push({ start: match.index, end, role, adds: undo === undefined, logins });
    }
  }
  return commands;
}

/** The assignees or reviewers that are left after all the commands have run in order. */
export function peopleIn(
  commands: readonly PeopleCommand[],
  role: PeopleCommand['role'],
): string[] {
  const people = new Set<string>();
  for (const command of commands.filter((candidate) => candidate.role === role)) {
    for (const login of command.logins) {
      if (command.adds) {
        people.add(login);
      } else {
        people.delete(login);
      }
    }
  }
  return [...people].sort();
}

const LIFT_HOLD = `hold${SPACE}+cancel|unhold|remove-hold`;
const HOLD_COMMAND = new RegExp(
  `${SLASH_AT_LINE_START}(?:(?<lift>${LIFT_HOLD})|hold)(?=${SPACE}|$)`,
  'gi',
);

/** The commands that put a hold on the pull request, or lift one. */
export function findHoldCommands(body: string): HoldCommand[] {
  return matchesOf(HOLD_COMMAND, body).map((match) => ({
    ...matchSpan(match),
    holds: match.groups?.lift === undefined,
  }));
}
