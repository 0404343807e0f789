import type { Description } from '../../analysis/analysis';
import { CLOSING_KEYWORD } from '../../draft/references';
import { commandFacts } from '../../profile/commands';
import { problemsIn, type Topic } from '../../prose/index';
import { replace, type Edit } from '../../text/edits';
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

/** The prose engine's problems in every note, by topic, with offsets from the start of the description. */
export const styleProblems = oncePer((description: Description): ReadonlyMap<string, Problem[]> => {
  const byTopic = new Map<Topic, Problem[]>();
  const { draft, profile } = description;
  for (const note of realNotes(description)) {
    const { text, content } = note;
    // Half a sentence cannot be judged.
    if (profile.note && wrappedNote(draft, profile.note, note)) continue;
    const mayGoOn = lineBelow(draft, content.end) !== undefined;
    const move = (edit: Edit): Edit => replace(shift(edit, content.start), edit.text);
    for (const { topic, span, message, fixes } of problemsIn(text, profile, liveParts(text))) {
      const problems = byTopic.get(topic) ?? [];
      problems.push({
        span: shift(span, content.start),
        message,
        fixes: fixes.map(({ title, edits, auto }) => ({
          title,
          edits: edits.map(move),
          auto: auto && !(mayGoOn && topic === 'period'),
        })),
      });
      byTopic.set(topic, problems);
    }
  }
  return byTopic;
});
