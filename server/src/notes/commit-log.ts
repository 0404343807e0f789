/** Finds the commit messages in a saved log: what `git log` prints, or merge messages one after another. */
import { excerptOf, type Excerpt } from '../text/excerpt';
import { splitLines } from '../text/lines';
import { textOf, type Span } from '../text/span';

export interface Commit {
  /** Empty where a log does not give it. */
  id: string;
  message: string;
  authorName?: string;
  authorEmail?: string;
  isMerge?: boolean;
  parents?: readonly string[];
}

interface LogEntry extends Span {
  id: string;
  authorEmail?: string;
  /** Where the submit queue's first line starts. What follows it is the description. */
  preamble?: number;
}

/** Kubernetes' former merge bot began each message with this. */
export const PREAMBLE = 'Automatic merge from submit-queue';
export const MERGE_SUBJECT = /^Merge pull request #(\d{1,9})\b(?: from ([\w-]+)\/(\S*))?/;

/** `--color` puts an escape sequence before the word. */
const COMMIT = String.raw`(?:\x1b\[[\d;]{1,8}m)?commit ([\da-f]{7,64})\b`;
const COMMIT_LINE = new RegExp(`^${COMMIT}`);
/** A commit's headers and the start of its message, perhaps below the shell's line that asked for them. */
const GIT_LOG = new RegExp(
  String.raw`^\s{0,8}(?:.{0,100}\bgit .{1,200}\r?\n)?${COMMIT}.*\r?\n(?:.+\r?\n){1,40}\r?\n {4}`,
);
const HEADER = /^(?:commit [\da-f]{7,}\b|Merge: |Author: |Date: |\s*$)/;
const GIT_MARGIN = '    ';

function gitLogEntries(text: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let header: Pick<LogEntry, 'id' | 'authorEmail'> | undefined;
  let current: LogEntry | undefined;
  for (const line of splitLines(text)) {
    const content = textOf(text, line);
    if (content.startsWith(GIT_MARGIN)) {
      if (header) entries.push((current = { ...header, start: line.start, end: line.next }));
      header = undefined;
      if (current) current.end = line.next;
      if (current && content.startsWith(GIT_MARGIN + PREAMBLE)) current.preamble ??= line.start;
      continue;
    }
    const id = COMMIT_LINE.exec(content)?.[1];
    if (id !== undefined) header = { id };
    else if (header) header.authorEmail ??= /^Author:[^<]*<([^>]*)>/.exec(content)?.[1];
    // Notes, statistics and patches follow the message without its margin.
    if (content.trim() !== '') current = undefined;
  }
  return entries;
}

function mergeMessageEntries(text: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let followsSubject = false;
  for (const line of text.includes(PREAMBLE) || text.includes('Merge pull request #') ? splitLines(text) : []) {
    const content = textOf(text, line);
    const isSubject = MERGE_SUBJECT.test(content);
    const isPreamble = content.startsWith(PREAMBLE);
    if (isSubject || (isPreamble && !followsSubject)) entries.push({ id: '', start: line.start, end: line.next });
    const current = entries.at(-1);
    // A text that merely quotes a merge message is not a log.
    if (!current && !HEADER.test(content)) return [];
    if (current) current.end = line.next;
    if (current && isPreamble) current.preamble = line.start;
    if (content.trim() !== '') followsSubject = isSubject;
  }
  return entries;
}

/** None if the text is no log. */
export function commitsInLog(log: string): Commit[] {
  const text = log.replace(/\r(?!\n)/g, '\n');
  const [entries, margin] = GIT_LOG.test(text) ? [gitLogEntries(text), GIT_MARGIN] : [mergeMessageEntries(text), ''];
  return entries.map((it) => ({ id: it.id, authorEmail: it.authorEmail, message: excerptOf(text, it, margin).text }));
}

/** The parts of a log that are checked as descriptions. Without git's headers, only the submit queue's messages are. */
export function descriptionsInLog(text: string): Excerpt[] {
  if (GIT_LOG.test(text))
    return gitLogEntries(text).map(({ start, end, preamble = start }) =>
      excerptOf(text, { start: preamble, end }, GIT_MARGIN),
    );
  const starts = mergeMessageEntries(text).flatMap(({ preamble }) => preamble ?? []);
  return starts.map((start, index) => excerptOf(text, { start, end: starts[index + 1] ?? text.length }));
}
