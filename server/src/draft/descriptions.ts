import { splitLines } from '../text/lines';
import { textOf, trimmed, type Span } from '../text/span';

/** Where one description lies in a file. */
export interface DescriptionPlace {
  body: Span;
  title?: Span;
  isMergeMessage: boolean;
}

const PREAMBLE = 'Automatic merge from submit-queue';
/** What git prints above a merge commit's message. */
const COMMIT_HEADER = /^(?:commit [\da-f]{7,}\b|Merge: |Author: |Date: |Merge pull request #\d|\s*$)/;
/** gh and hub drop everything from this line on. */
const SCISSORS = /^(?:# )?-{24} >8 -{24}/m;

function mergeMessages(text: string): DescriptionPlace[] {
  if (!text.includes(PREAMBLE)) return [];
  const messages: DescriptionPlace[] = [];
  for (const line of splitLines(text)) {
    const current = messages.at(-1);
    const content = textOf(text, line);
    if (content.startsWith(PREAMBLE)) {
      if (current) current.body.end = line.start;
      messages.push({ body: { start: line.start, end: text.length }, isMergeMessage: true });
    } else if (!current) {
      // A description that merely quotes a preamble is not a log.
      if (!COMMIT_HEADER.test(content)) return [];
    } else if (!current.title && content.trim() !== '') {
      current.title = trimmed(text, line);
    }
  }
  return messages;
}

function editorForm(text: string): DescriptionPlace | undefined {
  const scissors = text.includes(' >8 ') ? SCISSORS.exec(text) : null;
  if (!scissors) return undefined;
  const [first = { start: 0, end: 0, next: 0 }] = splitLines(text.slice(0, scissors.index));
  return { title: trimmed(text, first), body: { start: first.next, end: scissors.index }, isMergeMessage: false };
}

/** A log of merge commits holds several descriptions, gh's `--editor` buffer part of one, any other file one. */
export function findDescriptions(text: string): DescriptionPlace[] {
  const messages = mergeMessages(text);
  if (messages.length > 0) return messages;
  return [editorForm(text) ?? { body: { start: 0, end: text.length }, isMergeMessage: false }];
}
