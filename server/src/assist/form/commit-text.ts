/** Takes a branch's commit messages apart for a new description. */
import type { Context } from '../../analysis/context';
import { isGiven } from '../../draft/command-lines';
import { parseDraft, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import type { Commit } from '../../notes/commit-log';
import { conventionalOf } from '../../notes/conventional';
import { commandFacts } from '../../profile/commands';
import { holdersOf } from '../../rules/note/meaning';
import { removeWithLines } from '../../rules/placement';
import { applyEdits, remove } from '../../text/edits';
import type { Line } from '../../text/lines';
import { covers, textOf } from '../../text/span';

export interface CommitText {
  subject: string;
  /** Without trailers, commands, lines that only name an issue, and a note. Each has another place. */
  body: string;
  commands: string[];
  /** The whole message, read as a description. */
  draft: Draft;
}

const TRAILER = /^(?:[\w-]+-by|Change-Id): .*/i;
const BEFORE_ISSUE = new RegExp(String.raw`^(?:${CLOSING_KEYWORD}|refs?|related(?: to)?|see|part of):? *$`, 'i');
/** Commits that a rebase will fold into others. */
const IS_TEMPORARY = /^(?:fixup|squash|amend)! /;

function onlyNamesIssue({ text, references }: Draft, line: Line): boolean {
  const reference = references.find(({ end }) => end === line.end);
  return reference !== undefined && BEFORE_ISSUE.test(text.slice(line.start, reference.start));
}

function readCommit(message: string, { profile, host }: Context): CommitText {
  const draft = parseDraft(message.replace(/\r\n?/g, '\n'), profile, host);
  // A subject that looks like a note's prefix is still the subject.
  const holders = holdersOf(draft).filter(({ start }) => start > 0);
  const commands = draft.commands.filter((it) => isGiven(it) && it.line.start > 0 && commandFacts(it.name));
  const trailers = draft.lines
    .slice(1)
    .filter((line) => onlyNamesIssue(draft, line) || TRAILER.test(textOf(draft.prose, line)));

  const movedLines = [...trailers, ...commands.map(({ line }) => line)];
  const outsideNotes = movedLines.filter(({ start }) => !holders.some((holder) => covers(holder, start)));
  const removals = [
    ...outsideNotes.map(({ start, next }) => remove({ start, end: next })),
    ...holders.map((holder) => removeWithLines(draft, holder)),
  ];
  const [subject = '', ...rest] = applyEdits(draft.text, removals).split('\n');
  const body = rest.join('\n').replace(/\n{3,}/g, '\n\n');
  return { subject, body: body.trim(), commands: commands.map((command) => textOf(draft.text, command)), draft };
}

export function readCommits(messages: readonly string[], context: Context): CommitText[] {
  return messages.filter((message) => !IS_TEMPORARY.test(message)).map((message) => readCommit(message, context));
}

const paragraphsOf = ({ subject, body }: CommitText): string => `${subject}\n\n${body}`.trim();

/** One commit as paragraphs, or several as a list. */
export function describeCommits(commits: readonly CommitText[]): string {
  const [only, another] = commits;
  if (!only) return '';
  // A sole commit's Conventional subject is the title, and no sentence for the description.
  if (!another) return conventionalOf(only.subject) ? only.body : paragraphsOf(only);
  const items = commits.map((commit) => `- ${paragraphsOf(commit).replace(/\n(?=.)/g, '\n  ')}`);
  return items.join(commits.some(({ body }) => body !== '') ? '\n\n' : '\n');
}

/** The messages of a branch's commits, without those of merges. */
export function commitMessagesOf(commits: readonly Commit[] = []): string[] {
  return commits.filter(({ message, isMerge }) => !isMerge && message !== '').map(({ message }) => message);
}
