/** What Tab makes of the words that were typed at a stop. It goes by the text, so a list need not have opened yet. */
import type { Description } from '../../analysis/analysis';
import { isPlaceholderIn } from '../../profile/profile';
import { replace, type Edit } from '../../text/edits';
import { lineAt, linesWithin } from '../../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../../text/span';
import { complete, labelNames } from '../completion';
import { answerIssue, issueQueryAt } from '../issue-completion';
import { expand } from '../snippet-syntax';
import type { Suggestion } from '../suggestion';
import type { Stop } from './stop';

export interface Finish {
  edits: Edit[];
  /** Set if the answer is only begun: what to select in the first edit's text. */
  stayAt?: Span;
}

export interface Typing {
  cursor: number;
  /** Whether Escape has closed the list, so that nothing is taken from it. */
  isDismissed: boolean;
  /** What the first row writes, if a list has been shown for this very text. */
  listed?: string;
}

const NOTHING: Finish = { edits: [] };

function hasInOrder(name: string, letters: string): boolean {
  let rest = letters;
  for (const letter of name) if (rest.startsWith(letter)) rest = rest.slice(1);
  return rest === '' && name.startsWith(letters.charAt(0));
}

/** Scattered letters count only where no other label can be meant. */
function labelFor(description: Description, group: string, typed: string): string | undefined {
  const names = labelNames(description, group);
  const word = typed.toLowerCase();
  const isListComplete = description.profile.labels.completeGroups.includes(group);
  return (
    names.find((name) => name === word) ??
    names.find((name) => name.startsWith(word)) ??
    names.find((name) => name.includes(`-${word}`) || name.includes(`/${word}`)) ??
    names.find((name) => isListComplete && hasInOrder(name, word))
  );
}

/** A command, perhaps typed again after the one that was there or as a label's name, and the word after it. */
const LABEL_LINE =
  /^\/(?<given>\w+) +(?:\/(?<retyped>\w+) +|(?:kind|sig|area) +|(?<prefix>kind|sig|area)\/)?(?<word>\w[\w./-]*)$/;

function finishLabel(description: Description, part: Span, isDismissed: boolean): Edit[] {
  const { draft, profile } = description;
  const line = { start: lineAt(draft.lines, part.end).start, end: part.end };
  const { given, retyped, prefix, word } = LABEL_LINE.exec(textOf(draft.text, line))?.groups ?? {};
  const group = retyped ?? prefix ?? given;
  if (group === undefined || word === undefined || isPlaceholderIn(profile, word)) return [];
  const label = isDismissed ? word : labelFor(description, group, word);
  return [replace(line, `/${group} ${label ?? word}`)];
}

function finishIssues(description: Description, stop: Stop, { isDismissed, listed }: Typing): Finish {
  const { text, lines } = description.draft;
  const parts = linesWithin(lines, stop.whole ?? stop).map((part) => trimmed(text, part));
  const answers = parts.map((part, index) => {
    // The list was only for the last line.
    const isAsTyped = isDismissed || index < parts.length - 1;
    return answerIssue(description, part, isAsTyped, listed);
  });
  const last = answers.at(-1);
  if (last?.isBegun) return { edits: [last.edit], stayAt: spanAt(last.edit.text.length) };
  return { edits: answers.flatMap((answer) => answer?.edit ?? []) };
}

function take({ kind, label, text = label, also, next }: Suggestion, typed: Span): Finish {
  const isSnippet = kind === 'snippet' || kind === 'tag';
  const { text: plain, stops } = isSnippet ? expand(text) : { text, stops: [] };
  const edits = also ? [replace(typed, plain), also] : [replace(typed, plain)];
  if (next === 'stop') return { edits };
  return { edits, stayAt: stops[0] ?? spanAt(plain.length) };
}

/** The row that starts with what was typed, and that text. */
function rowFor(
  description: Description,
  { cursor, isDismissed }: Typing,
): { row: Suggestion; typed: Span } | undefined {
  const { span, suggestions, isUnfiltered } = complete(description, cursor);
  const typed = textOf(description.draft.text, span).toLowerCase();
  if (typed === '' || isDismissed || isUnfiltered) return undefined;
  const row = suggestions.find(({ label, kind }) => kind === 'heading' || label.toLowerCase().startsWith(typed));
  if (!row) return undefined;
  const isWrittenInFull = row.next !== 'stop' && (row.text ?? row.label).toLowerCase() === typed;
  return isWrittenInFull ? undefined : { row, typed: span };
}

function finishNote(description: Description, stop: Stop, typing: Typing): Finish {
  const found = typing.cursor >= stop.end ? rowFor(description, typing) : undefined;
  return found ? take(found.row, found.typed) : NOTHING;
}

/** In prose Tab completes what it would in any editor, such as `/ki` or `Fixes #evict`, and stays there. */
function completeInProse(description: Description, typing: Typing): Finish {
  const { cursor, listed, isDismissed } = typing;
  if (cursor < lineAt(description.draft.lines, cursor).end || isDismissed) return NOTHING;
  const query = issueQueryAt(description, cursor);
  const issue = /#\d+$/.exec(listed ?? '')?.[0];
  if (query?.isAnswer && /^\p{L}/u.test(query.query) && issue !== undefined)
    return { edits: [replace(query, issue)], stayAt: spanAt(issue.length) };

  const found = rowFor(description, typing);
  // A word such as "docs" may be a whole answer, so a snippet or a heading is taken only when it has been shown.
  const isUnseen = listed === undefined && (found?.row.kind === 'snippet' || found?.row.kind === 'heading');
  return found && !isUnseen ? take({ ...found.row, next: undefined }, found.typed) : NOTHING;
}

/** Its edits count from the start of the description. */
export function finishAnswer(description: Description, stop: Stop | undefined, typing: Typing): Finish {
  const { text, lines } = description.draft;
  switch (stop?.asks) {
    case 'title':
      return NOTHING;
    case 'box':
      return { edits: [replace(stop, textOf(text, stop).trim().charAt(0) || ' ')] };
    case 'label':
      return { edits: linesWithin(lines, stop).flatMap((part) => finishLabel(description, part, typing.isDismissed)) };
    case 'issue':
      return finishIssues(description, stop, typing);
    case 'category':
    case 'note':
      return finishNote(description, stop, typing);
    default:
      return completeInProse(description, typing);
  }
}
