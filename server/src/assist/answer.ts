/** What Tab makes of the answer at a stop. It goes by the text, so it does not matter whether a list has opened yet. */
import type { Answer, Question } from '../../../common/form';
import { analyse, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import { isPlaceholderIn } from '../profile/profile';
import { applyEdits, remove, replace, type Edit } from '../text/edits';
import { editInDocument } from '../text/excerpt';
import { lineAt, linesWithin } from '../text/lines';
import { shift, spanAt, textOf, trimmed, type Span } from '../text/span';
import { complete, labelNames } from './completion';
import { answerIssue } from './issue-completion';
import { expand } from './snippet-syntax';

const hasInOrder = (name: string, letters: string): boolean =>
  name.startsWith(letters.charAt(0)) &&
  name.split('').reduce((rest, letter) => (rest.startsWith(letter) ? rest.slice(1) : rest), letters) === '';

/** Scattered letters count only where no other label can be meant. */
function labelFor(description: Description, group: string, typed: string): string | undefined {
  const names = labelNames(description, group);
  const word = typed.toLowerCase();
  return (
    names.find((name) => name === word) ??
    names.find((name) => name.startsWith(word)) ??
    names.find((name) => name.includes(`-${word}`) || name.includes(`/${word}`)) ??
    names.find((name) => description.profile.labels.completeGroups.includes(group) && hasInOrder(name, word))
  );
}

/** The last command on a label's line, which may have been typed again or as a label's name, and the word after it. */
const LABEL_LINE = /^(?:\/\w+ +)?(?:\/(\w+) +|(?:kind|sig|area) +|(kind|sig|area)\/)?(\w[\w./-]*)?$/;

function answerLabel(description: Description, span: Span, isDismissed: boolean, asked?: string): Answer {
  const { draft, profile } = description;
  const line = { start: lineAt(draft.lines, span.end).start, end: span.end };
  const written = textOf(draft.text, line);
  const match = LABEL_LINE.exec(written);
  const group = match?.[1] ?? match?.[2] ?? /^\/(\w+) /.exec(written)?.[1] ?? asked;
  if (!match || group === undefined) return {};
  const typed = match[3] ?? '';
  const isPrompt = isPlaceholderIn(profile, typed);
  const label = (isDismissed ? undefined : labelFor(description, group, isPrompt ? '' : typed)) ?? typed;
  if (label === '') return {};
  const lead = `/${group} `;
  if (!draft.text.startsWith(lead, line.start)) return { edit: replace(line, lead + label) };
  return { edit: replace({ start: line.start + lead.length, end: line.end }, label) };
}

/** Several labels or issues may be given, one on each line. Only the last line is completed. */
function answerLines(description: Description, span: Span, { stop, isDismissed, listed }: Question): Answer {
  const { text, lines } = description.draft;
  const parts = span.start === span.end ? [span] : linesWithin(lines, span);
  const answers = parts.map((part, index) => {
    const isAsTyped = isDismissed || index < parts.length - 1;
    if (stop.asks === 'issue') return answerIssue(description, part, isAsTyped, listed);
    // Below the first line, a word alone is not surely a label.
    const group = index === 0 ? stop.group : undefined;
    return answerLabel(description, part, isDismissed || (isAsTyped && part.start === part.end), group);
  });
  const edits = answers.flatMap(({ edit }) => edit ?? []);
  if (!edits[0]) return {};
  const { start } = edits[0];
  const written = applyEdits(text.slice(0, span.end), edits).slice(start);
  return { ...answers.at(-1), edit: replace({ start, end: span.end }, written) };
}

/** The list's first row. */
function answerNote(description: Description, span: Span, { stop, isDismissed }: Question): Answer {
  const { span: typed, suggestions, isUnfiltered } = complete(description, span.end);
  const [first] = suggestions;
  // The list offers alternatives to a reminder such as "TBD", which is the author's to replace.
  if (!first || isDismissed || (isUnfiltered && stop.asks === 'note')) return {};
  const { kind, label, text = label, also, next } = first;
  if (kind !== 'word' && typed.start < span.start) return {};
  const { text: plain, stops } = kind === 'word' ? { text, stops: [] } : expand(text);
  return { edit: replace(typed, plain), also, inner: stops, isBegun: next !== 'stop' };
}

/** Removes the words that lead up to a stop, such as `Notes:` or a bullet, where the author has typed them again. */
function withoutEcho(text: string, { start, end }: Span): Edit | undefined {
  const lead = text.slice(text.lastIndexOf('\n', start - 1) + 1, start).toLowerCase();
  const isEchoed = lead.trim() !== '' && text.slice(start, end).toLowerCase().startsWith(lead);
  return isEchoed ? remove(spanAt(start, lead.length)) : undefined;
}

export function answerTo(question: Question, context: Context): Answer {
  const { text, stop } = question;
  const [description] = analyse(text, context).descriptions;
  const isListed = stop.asks === 'label' || stop.asks === 'issue';
  const echo = isListed ? undefined : withoutEcho(text, stop);
  if (echo) return { edit: echo };
  // Enter is a habit at the end of a field, and leaves a line that nobody wanted.
  const answered = spanAt(stop.start, textOf(text, stop).replace(/(?<!\s)[ \t]*\r?\n\s*$/, '').length);
  const tidy = answered.end < stop.end ? { edit: remove({ start: answered.end, end: stop.end }) } : {};
  if (!description || stop.asks === 'title' || stop.asks === 'text') return tidy;

  const { excerpt, draft } = description;
  const span = shift(answered, -excerpt.start);
  const words = { start: span.start, end: trimmed(draft.text, span).end };
  const { edit, also, ...rest } = isListed
    ? answerLines(description, words, question)
    : answerNote(description, span, question);
  if (!edit) return tidy;
  const { start, end, text: written } = editInDocument(excerpt, edit);
  return {
    ...rest,
    edit: { start, end: Math.max(end, stop.end), text: written },
    also: also && editInDocument(excerpt, also),
  };
}
