/** Makes a rule of each topic that the prose engine checks. */
import type { Description } from '../../analysis/analysis';
import { CLOSING_KEYWORD } from '../../draft/references';
import { commandFacts } from '../../profile/commands';
import { problemsIn, type ProseProblem } from '../../prose/index';
import type { StyleGuide } from '../../prose/style';
import { shiftFix } from '../../text/fix';
import { groupBy } from '../../text/group';
import { memoizeLatest } from '../../text/lazy';
import { matchesOf, matchSpan, shift, type Span } from '../../text/span';
import { realNotes } from '../note/meaning';
import { lineBelow, wrappedNote } from '../note/wrapped-lines';
import { SOURCES, type Problem, type Rule } from '../rule';
import { DECLARATIONS } from './declarations';

/** A line that may be a bot's command: "/kind bug". */
const COMMAND_LINE = String.raw`^/(?<command>[\w-]+)(?!\S).*`;
/** The start of "#12", "owner/repository#12", "GH-12" or a URL. */
const ISSUE_REFERENCE = String.raw`(?:[\w./-]{0,140}#\d|GH-\d|https?:)`;
/** The "Fixes" of "Fixes #12". */
const KEYWORD_BEFORE_ISSUE = String.raw`\b${CLOSING_KEYWORD}(?=:?[ \t]{1,9}${ISSUE_REFERENCE})`;
const COMMAND_OR_KEYWORD = new RegExp(`${COMMAND_LINE}|${KEYWORD_BEFORE_ISSUE}`, 'gim');

/**
 * The commands and closing keywords in a note. An edit there would change what the bots and GitHub
 * do.
 */
function reservedSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (const match of matchesOf(COMMAND_OR_KEYWORD, text)) {
    const command = match.groups?.command;
    const isUnknownCommand = command !== undefined && commandFacts(command) === undefined;
    if (!isUnknownCommand) {
      spans.push(matchSpan(match));
    }
  }
  return spans;
}

/**
 * A checker that remembers its last note. Most keystrokes leave the note as it is, and its check is
 * a sixth of their time.
 */
const checkerFor = memoizeLatest((guide: StyleGuide) =>
  memoizeLatest((text: string) => problemsIn(text, guide, reservedSpans(text))),
);

/**
 * The problems in a note's words, and how they become those of the document that holds the note.
 */
export interface StyledNote {
  problems: readonly ProseProblem[];
  /**
   * Gives the problem with the document's offsets, or undefined if it is not to be reported there.
   */
  place(problem: ProseProblem): Problem | undefined;
}

/** The problem of a note whose text has the span `content`, with the offsets of the description. */
function placeInDescription(
  { draft, profile }: Description,
  content: Span,
  problem: ProseProblem,
): Problem | undefined {
  // Backticks would show as they are in a changelog of plain text.
  if (problem.topic === 'code-span' && profile.note?.plainText) {
    return undefined;
  }

  // The sentence may go on in the line below, so a period is only offered.
  const isSure = problem.topic !== 'period' || lineBelow(draft, content.end) === undefined;
  const fixes = problem.fixes.map(({ title, edits, auto }) =>
    shiftFix({ title, edits, auto: auto && isSure }, content.start),
  );
  return { span: shift(problem.span, content.start), message: problem.message, fixes };
}

function notesToStyle(description: Description): StyledNote[] {
  const { draft, profile } = description;
  const styled: StyledNote[] = [];
  for (const note of realNotes(description)) {
    // Of a note that wraps, the project's tool reads only half a sentence, which cannot be checked.
    if (profile.note && wrappedNote(draft, profile.note, note)) {
      continue;
    }
    styled.push({
      problems: checkerFor(profile)(note.text),
      place: (problem) => placeInDescription(description, note.content, problem),
    });
  }
  return styled;
}

function problemsByTopic(notes: readonly StyledNote[]): ReadonlyMap<string, Problem[]> {
  const placed: (Problem & Pick<ProseProblem, 'topic'>)[] = [];
  for (const note of notes) {
    for (const found of note.problems) {
      const problem = note.place(found);
      if (problem) {
        placed.push({ topic: found.topic, ...problem });
      }
    }
  }
  return groupBy(placed, (problem) => problem.topic);
}

/**
 * The style rules for one kind of subject, such as a description or a changelog. `notesOf` finds
 * the notes in it.
 */
export function styleRules<Subject extends object>(
  notesOf: (subject: Subject) => StyledNote[],
): Rule<Subject>[] {
  // The prose engine runs once for all the rules.
  const problemsOf = memoizeLatest((subject: Subject) => problemsByTopic(notesOf(subject)));
  return Object.entries(DECLARATIONS).map(([topic, declaration]) => ({
    group: 'style',
    severity: 'info',
    scope: 'note',
    source: SOURCES.releaseTeam,
    ...declaration,
    check: (subject) => problemsOf(subject).get(topic) ?? [],
  }));
}

export const STYLE_RULES: readonly Rule[] = styleRules(notesToStyle);
