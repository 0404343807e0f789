import type { Description } from '../../analysis/analysis';
import { CLOSING_KEYWORD } from '../../draft/references';
import { commandFacts } from '../../profile/commands';
import { problemsIn, type ProseProblem } from '../../prose/index';
import type { StyleGuide } from '../../prose/style';
import { replace, type Edit } from '../../text/edits';
import { groupBy } from '../../text/group';
import { oncePer } from '../../text/lazy';
import { matchesOf, matchSpan, shift, type Span } from '../../text/span';
import { realNotes } from '../note/meaning';
import { lineBelow, wrappedNote } from '../note/wrapped-lines';
import type { Problem } from '../rule';

const COMMAND_OR_KEYWORD = new RegExp(
  String.raw`^/([\w-]+)(?!\S).*|\b${CLOSING_KEYWORD}(?=:?[ \t]{1,9}(?:[\w./-]{0,140}#\d|GH-\d|https?:))`,
  'gim',
);

/** The commands and closing keywords in a note. An edit there would change what the bots and GitHub do. */
const liveParts = (text: string): Span[] =>
  matchesOf(COMMAND_OR_KEYWORD, text)
    .filter(([, command]) => command === undefined || commandFacts(command) !== undefined)
    .map((match) => matchSpan(match));

/** Most keystrokes leave the note as it is, and its check is a sixth of their time. */
const problemsUnder = oncePer((guide: StyleGuide) =>
  oncePer((text: string) => problemsIn(text, guide, liveParts(text))),
);

/** The problems in a note's words, and how they become those of the text that holds it. */
export interface StyledNote {
  problems: readonly ProseProblem[];
  /** Nothing for a problem that another rule reports there. */
  place(problem: ProseProblem): Problem | undefined;
}

export const notesToStyle = (description: Description): StyledNote[] =>
  realNotes(description).flatMap((note): StyledNote[] => {
    const [{ draft, profile }, { text, content }] = [description, note];
    // Half a sentence cannot be checked.
    if (profile.note && wrappedNote(draft, profile.note, note)) return [];
    const mayGoOn = lineBelow(draft, content.end) !== undefined;
    const move = (edit: Edit): Edit => replace(shift(edit, content.start), edit.text);
    const place: StyledNote['place'] = ({ topic, span, message, fixes }) => ({
      span: shift(span, content.start),
      message,
      fixes: fixes.map(({ title, edits, auto }) => ({
        title,
        edits: edits.map(move),
        auto: auto && !(mayGoOn && topic === 'period'),
      })),
    });
    const inPlainText: StyledNote['place'] = (problem) => (problem.topic === 'code-span' ? undefined : place(problem));
    return [{ problems: problemsUnder(profile)(text), place: profile.note?.plainText ? inPlainText : place }];
  });

export function problemsByTopic(notes: readonly StyledNote[]): ReadonlyMap<string, Problem[]> {
  const placed = notes.flatMap((note) =>
    note.problems.flatMap((found) => {
      const problem = note.place(found);
      return problem ? { ...problem, topic: found.topic } : [];
    }),
  );
  return groupBy(placed, ({ topic }) => topic);
}
