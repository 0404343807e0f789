/**
 * Finds the commit messages in a saved log: what `git log` prints, or merge messages one after
 * another.
 */
import { excerptOf, type Excerpt } from '../text/excerpt';
import { splitLines } from '../text/lines';
import { textOf, type Span } from '../text/span';

export interface Commit {
  /** The commit's hash. It is empty where a saved log does not give it. */
  id: string;
  message: string;
  authorName?: string;
  authorEmail?: string;
  isMerge?: boolean;
  parents?: readonly string[];
}

/** A commit in a saved log. The span is that of its message. */
interface LogEntry extends Span {
  id: string;
  authorEmail?: string;
  /** Where the submit queue's first line starts. What follows it is the description. */
  preamble?: number;
}

/** Kubernetes' former merge bot began each message with this. */
export const PREAMBLE = 'Automatic merge from submit-queue';
/**
 * "Merge pull request #12 from owner/branch". Its groups are the number, the owner and the branch.
 */
export const MERGE_SUBJECT = /^Merge pull request #(\d{1,9})\b(?: from ([\w-]+)\/(\S*))?/;

/** `git log --color` puts this escape sequence before the word "commit". */
const COLOR = String.raw`\x1b\[[\d;]{1,8}m`;
const COMMIT = String.raw`(?:${COLOR})?commit (?<id>[\da-f]{7,64})\b`;
const COMMIT_LINE = new RegExp(`^${COMMIT}`);
/** "Author: Name <address>". */
const AUTHOR_LINE = /^Author:[^<]*<(?<email>[^>]*)>/;
const HEADER_OR_BLANK = /^(?:commit [\da-f]{7,}\b|Merge: |Author: |Date: |\s*$)/;
/** git indents each line of a message by this. */
const GIT_MARGIN = '    ';

/** The shell's line that asked for the log: "$ git log". */
const SHELL_LINE = String.raw`.{0,100}\bgit .{1,200}\r?\n`;
/** A commit's headers, and the blank line below them. */
const HEADERS = String.raw`${COMMIT}.*\r?\n(?:.+\r?\n){1,40}\r?\n`;
/** How the output of `git log` starts. */
const GIT_LOG = new RegExp(String.raw`^\s{0,8}(?:${SHELL_LINE})?${HEADERS}${GIT_MARGIN}`);

/** The commits in the output of `git log`. */
function gitLogEntries(text: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let headers: Pick<LogEntry, 'id' | 'authorEmail'> | undefined;
  let current: LogEntry | undefined;

  for (const line of splitLines(text)) {
    const content = textOf(text, line);
    if (!content.startsWith(GIT_MARGIN)) {
      const id = COMMIT_LINE.exec(content)?.groups?.id;
      if (id !== undefined) {
        headers = { id };
      } else if (headers) {
        headers.authorEmail ??= AUTHOR_LINE.exec(content)?.groups?.email;
      }
      // Notes, statistics and patches follow the message without its margin.
      if (content.trim() !== '') {
        current = undefined;
      }
      continue;
    }

    // The first indented line below the headers starts the message.
    if (headers) {
      current = { ...headers, start: line.start, end: line.next };
      entries.push(current);
      headers = undefined;
    }
    if (!current) {
      continue;
    }
    current.end = line.next;
    if (content.startsWith(GIT_MARGIN + PREAMBLE)) {
      current.preamble ??= line.start;
    }
  }
  return entries;
}

/**
 * The commits in a text of bare merge messages. Each starts at GitHub's subject or at the submit
 * queue's first line.
 */
function mergeMessageEntries(text: string): LogEntry[] {
  if (!text.includes(PREAMBLE) && !text.includes('Merge pull request #')) {
    return [];
  }

  const entries: LogEntry[] = [];
  let followsSubject = false;
  for (const line of splitLines(text)) {
    const content = textOf(text, line);
    const isSubject = MERGE_SUBJECT.test(content);
    const isPreamble = content.startsWith(PREAMBLE);
    if (isSubject || (isPreamble && !followsSubject)) {
      entries.push({ id: '', start: line.start, end: line.next });
    }
    if (content.trim() !== '') {
      followsSubject = isSubject;
    }

    const current = entries.at(-1);
    if (current) {
      current.end = line.next;
      if (isPreamble) {
        current.preamble = line.start;
      }
    } else if (!HEADER_OR_BLANK.test(content)) {
      // A text that merely quotes a merge message is not a log.
      return [];
    }
  }
  return entries;
}

/** The commits in a saved log. There are none if the text is no log. */
export function commitsInLog(log: string): Commit[] {
  const text = log.replace(/\r(?!\n)/g, '\n');
  const isGitLog = GIT_LOG.test(text);
  const entries = isGitLog ? gitLogEntries(text) : mergeMessageEntries(text);
  const margin = isGitLog ? GIT_MARGIN : '';
  return entries.map((entry) => ({
    id: entry.id,
    authorEmail: entry.authorEmail,
    message: excerptOf(text, entry, margin).text,
  }));
}

/**
 * The parts of a log that are checked as descriptions. Without git's headers, only the submit
 * queue's messages are.
 */
export function descriptionsInLog(text: string): Excerpt[] {
  if (GIT_LOG.test(text)) {
    return gitLogEntries(text).map((entry) => {
      const start = entry.preamble ?? entry.start;
      return excerptOf(text, { start, end: entry.end }, GIT_MARGIN);
    });
  }

  const preambles = mergeMessageEntries(text).map((entry) => entry.preamble);
  const starts = preambles.filter((start) => start !== undefined);
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? text.length;
    return excerptOf(text, { start, end });
  });
}
