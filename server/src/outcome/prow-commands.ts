/** Finds the commands and mentions that Prow acts on. */
import { LABEL_GROUPS } from '../profile/commands';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';
import { endOfLine, skipSpace, SLASH_AT_LINE_START, SPACE, trim, trimSpan } from './go-text';
import { withoutComments } from './without-comments';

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

const LABEL_COMMAND = new RegExp(`${SLASH_AT_LINE_START}(${LABEL_GROUPS.join('|')})`, 'g');

export function findLabelCommands(body: string): LabelCommand[] {
  const { text, inBody } = withoutComments(body);
  const commands: LabelCommand[] = [];
  for (let match = LABEL_COMMAND.exec(text); match; match = LABEL_COMMAND.exec(text)) {
    const group = match[1] ?? '';
    LABEL_COMMAND.lastIndex = endOfLine(text, skipSpace(text, LABEL_COMMAND.lastIndex));
    const span = trimSpan(text, { start: match.index, end: LABEL_COMMAND.lastIndex });
    const requests = matchesOf(/ [^ ]*/g, textOf(text, span)).map((piece) => {
      const word = inBody(spanAt(span.start + piece.index + 1, piece[0].length - 1));
      return { label: `${group}/${trim(piece[0])}`.toLowerCase(), ...word };
    });
    commands.push({ group, requests, ...inBody(span) });
  }
  return commands;
}

const TEAM_MENTION =
  /@kubernetes\/sig-([\w-]{0,100})-(misc|test-failures|feature-requests|proposals|pr-reviews|api-reviews|bugs)/g;

const KIND_BY_TEAM: Readonly<Record<string, string>> = {
  bugs: 'kind/bug',
  'feature-requests': 'kind/feature',
  'api-reviews': 'kind/api-change',
  proposals: 'kind/design',
};

/** Mentions of SIG teams that set labels, wherever they stand. */
export function findTeamMentions(body: string, known: ReadonlyMap<string, string>): TeamMention[] {
  return matchesOf(TEAM_MENTION, body).flatMap((match) => {
    const sig = `sig/${match[1] ?? ''}`.toLowerCase();
    const kind = KIND_BY_TEAM[match[2] ?? ''];
    return known.has(sig) ? [{ ...matchSpan(match), labels: kind ? [sig, kind] : [sig] }] : [];
  });
}

/** How Prow names the author, when a command names no one. */
export const AUTHOR = '@me';

export interface PeopleCommand extends Span {
  role: 'assignee' | 'reviewer';
  adds: boolean;
  logins: string[];
}

export interface HoldCommand extends Span {
  holds: boolean;
}

/** The logins that follow a command, or nothing if anything else is on the line. */
function readLogins(rest: string, role: PeopleCommand['role']): string[] | undefined {
  const login = role === 'assignee' ? / @?([\w-]+)/y : / +@?([\w/-]+)/y;
  const logins: string[] = [];
  let done = 0;
  for (let match = login.exec(rest); match; match = login.exec(rest)) {
    logins.push(match[1] ?? '');
    done = login.lastIndex;
  }
  if (skipSpace(rest, done) < rest.length) return undefined;
  return logins.length > 0 ? logins : [AUTHOR];
}

const PEOPLE = new RegExp(`${SLASH_AT_LINE_START}(un)?(assign|cc)`, 'gi');

export function findPeopleCommands(body: string): PeopleCommand[] {
  return matchesOf(PEOPLE, body).flatMap((match) => {
    const end = endOfLine(body, match.index);
    const role = match[2]?.toLowerCase() === 'cc' ? 'reviewer' : 'assignee';
    const logins = readLogins(body.slice(match.index + match[0].length, end), role);
    return logins ? [{ start: match.index, end, role, adds: match[1] === undefined, logins }] : [];
  });
}

/** The last word on each login wins. */
export function peopleIn(commands: readonly PeopleCommand[], role: PeopleCommand['role']): string[] {
  const people = new Set<string>();
  for (const command of commands.filter((candidate) => candidate.role === role)) {
    for (const login of command.logins) {
      if (command.adds) people.add(login);
      else people.delete(login);
    }
  }
  return [...people].sort();
}

const HOLD = new RegExp(`${SLASH_AT_LINE_START}(?:(hold${SPACE}+cancel|unhold|remove-hold)|hold)(?=${SPACE}|$)`, 'gi');

export const findHoldCommands = (body: string): HoldCommand[] =>
  matchesOf(HOLD, body).map((match) => ({ ...matchSpan(match), holds: match[1] === undefined }));
