/**
 * What Tab makes of the words that were typed at a stop, such as `/kind bug` of `/kind b`. It goes
 * by the text, so the editor's list of suggestions need not have opened yet.
 */
import type { Description } from '../../analysis/analysis';
import { isPlaceholderIn } from '../../profile/profile';
import { replace, type Edit } from '../../text/edits';
import { lineAt, linesWithin } from '../../text/lines';
import { spanAt, textOf, trimmed, type Span } from '../../text/span';
import { labelNames } from '../completion/commands';
import { complete } from '../completion/complete';
import { answerIssue, listedIssue } from './finish-issue';
import { isSearch, issueQueryAt } from '../completion/issues';
import { expand } from '../snippets/syntax';
import type { Suggestion } from '../completion/suggestion';
import type { Stop } from './stop';

/** The edits with which Tab finishes an answer. */
export interface FinishedAnswer {
  edits: Edit[];
  /** What to select in the first edit's text, if the answer is only begun and Tab stays there. */
  stayAt?: Span;
}

/** The state of the editor when Tab is pressed. */
export interface TabState {
  cursor: number;
  /** Whether Escape has closed the list of suggestions, so that nothing is taken from it. */
  isDismissed: boolean;
  /** What the list's first row writes, if a list has been shown for this very text. */
  listed?: string;
}

const UNCHANGED: FinishedAnswer = { edits: [] };

/** Whether `letters` start like `name` and occur in it in order, as `dcs` does in `docs`. */
function abbreviates(letters: string, name: string): boolean {
  let unmatched = letters;
  for (const letter of name) {
    if (unmatched.startsWith(letter)) {
      unmatched = unmatched.slice(1);
    }
  }
  return unmatched === '' && name.startsWith(letters.charAt(0));
}

/** The label of a group that the typed word most likely means. */
function labelFor(description: Description, group: string, typed: string): string | undefined {
  const names = labelNames(description, group);
  const word = typed.toLowerCase();
  // An abbreviation counts only if all labels are known, since it might be another one's full name.
  const knowsAllLabels = description.profile.labels.completeGroups.includes(group);
  return (
    names.find((name) => name === word) ??
    names.find((name) => name.startsWith(word)) ??
    names.find((name) => name.includes(`-${word}`) || name.includes(`/${word}`)) ??
    names.find((name) => knowsAllLabels && abbreviates(word, name))
  );
}

/** What an author may type again after the form's `/kind `: `/sig `, `kind ` or `kind/`. */
const GROUP_AGAIN = String.raw`\/(?<retyped>\w+) +|(?:kind|sig|area) +|(?<prefix>kind|sig|area)\/`;
/** `/kind bug`, `/kind /sig node`, `/kind kind/bug`. */
const LABEL_LINE = new RegExp(
  String.raw`^\/(?<given>\w+) +(?:${GROUP_AGAIN})?(?<word>\w[\w./-]*)$`,
);

/** Rewrites the line that ends at `end` as one command with a label's whole name. */
function finishLabel(description: Description, end: number, isDismissed: boolean): Edit[] {
  const { draft, profile } = description;
  const line = { start: lineAt(draft.lines, end).start, end };
  const { given, retyped, prefix, word } = LABEL_LINE.exec(textOf(draft.text, line))?.groups ?? {};
  const group = retyped ?? prefix ?? given;
  if (group === undefined || word === undefined || isPlaceholderIn(profile, word)) {
    return [];
  }

  const label = isDismissed ? word : labelFor(description, group, word);
  return [replace(line, `/${group} ${label ?? word}`)];
}

function finishLabels(description: Description, stop: Stop, typing: TabState): FinishedAnswer {
  const lines = linesWithin(description.draft.lines, stop);
  const edits = lines.flatMap((line) => finishLabel(description, line.end, typing.isDismissed));
  return { edits };
}

/** Leaves one character between a box's brackets: the first that was typed, or else a blank. */
function finishBox(description: Description, stop: Stop): FinishedAnswer {
  const typed = textOf(description.draft.text, stop).trim();
  return { edits: [replace(stop, typed.charAt(0) || ' ')] };
}

/** Turns each line of the answer into a reference with its keyword, or into `N/A`. */
function finishIssues(description: Description, stop: Stop, typing: TabState): FinishedAnswer {
  const { draft } = description;
  const lines = linesWithin(draft.lines, stop.whole ?? stop);
  const answers = lines.map((line, index) => {
    // The list of suggestions was only for the last line.
    const isAsTyped = typing.isDismissed || index < lines.length - 1;
    return answerIssue(description, trimmed(draft.text, line), isAsTyped, typing.listed);
  });

  const last = answers.at(-1);
  if (last?.isBegun) {
    return { edits: [last.edit], stayAt: spanAt(last.edit.text.length) };
  }
  const changed = answers.filter((answer) => answer !== undefined);
  return { edits: changed.map((answer) => answer.edit) };
}

/** A suggestion, and the typed text that it would replace. */
interface MatchedSuggestion {
  suggestion: Suggestion;
  typed: Span;
}

/** Writes a suggestion, as picking it from the list would. */
function accept({ suggestion, typed }: MatchedSuggestion): FinishedAnswer {
  const source = suggestion.text ?? suggestion.label;
  const isSnippet = suggestion.kind === 'snippet' || suggestion.kind === 'tag';
  const { text, stops } = isSnippet ? expand(source) : { text: source, stops: [] };

  const edits = [replace(typed, text)];
  if (suggestion.also) {
    edits.push(suggestion.also);
  }
  if (suggestion.next === 'stop') {
    return { edits };
  }
  return { edits, stayAt: stops[0] ?? spanAt(text.length) };
}

/** The first suggestion that starts with what was typed, unless it would change nothing. */
function matchSuggestion(
  description: Description,
  typing: TabState,
): MatchedSuggestion | undefined {
  const { span, suggestions, isUnfiltered } = complete(description, typing.cursor);
  const typed = textOf(description.draft.text, span).toLowerCase();
  if (typed === '' || typing.isDismissed || isUnfiltered) {
    return undefined;
  }

  // Headings have been chosen by their words already, and need not start like the typed text.
  const suggestion = suggestions.find(
    ({ label, kind }) => kind === 'heading' || label.toLowerCase().startsWith(typed),
  );
  if (!suggestion) {
    return undefined;
  }

  const text = suggestion.text ?? suggestion.label;
  const isTypedInFull = suggestion.next !== 'stop' && text.toLowerCase() === typed;
  return isTypedInFull ? undefined : { suggestion, typed: span };
}

function finishNote(description: Description, stop: Stop, typing: TabState): FinishedAnswer {
  if (typing.cursor < stop.end) {
    return UNCHANGED;
  }
  const match = matchSuggestion(description, typing);
  return match ? accept(match) : UNCHANGED;
}

/** Replaces the words of `Fixes #evict` with the number of the first issue that was listed. */
function acceptListedIssue(description: Description, typing: TabState): FinishedAnswer | undefined {
  const typed = issueQueryAt(description, typing.cursor);
  const issue = listedIssue(typing.listed);
  if (!typed || !isSearch(typed) || issue === undefined) {
    return undefined;
  }
  return { edits: [replace(typed, issue)], stayAt: spanAt(issue.length) };
}

/** In prose Tab completes what it would in any editor, such as `/ki`, and stays there. */
function completeInProse(description: Description, typing: TabState): FinishedAnswer {
  const isAtLineEnd = typing.cursor >= lineAt(description.draft.lines, typing.cursor).end;
  if (!isAtLineEnd || typing.isDismissed) {
    return UNCHANGED;
  }
  const issue = acceptListedIssue(description, typing);
  if (issue) {
    return issue;
  }

  const match = matchSuggestion(description, typing);
  if (!match) {
    return UNCHANGED;
  }
  // A word such as "docs" may be a whole answer, so a snippet or heading must have been shown.
  const { suggestion, typed } = match;
  const needsShowing = suggestion.kind === 'snippet' || suggestion.kind === 'heading';
  if (needsShowing && typing.listed === undefined) {
    return UNCHANGED;
  }
  return accept({ suggestion: { ...suggestion, next: undefined }, typed });
}

/**
 * Finishes what was typed at a stop, or outside any. Offsets count from the description's start.
 */
export function finishAnswer(
  description: Description,
  stop: Stop | undefined,
  typing: TabState,
): FinishedAnswer {
  switch (stop?.asks) {
    case 'title':
      return UNCHANGED;
    case 'box':
      return finishBox(description, stop);
    case 'label':
      return finishLabels(description, stop, typing);
    case 'issue':
      return finishIssues(description, stop, typing);
    case 'category':
    case 'note':
      return finishNote(description, stop, typing);
    default:
      return completeInProse(description, typing);
  }
}
