/** Takes a branch's commit messages apart for a new description. */
import type { Context } from '../../analysis/context';
import type { CommandLine } from '../../draft/command-lines';
import { isGiven } from '../../draft/command-lines';
import { parseDraft, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import type { Commit } from '../../notes/commit-log';
import { conventionalOf } from '../../notes/conventional';
import { commandFacts } from '../../profile/commands';
import { holdersOf } from '../../rules/note/meaning';
import { removeWithLines } from '../../rules/placement';
import type { Edit } from '../../text/edits';
import { applyEdits, remove } from '../../text/edits';
import type { Line } from '../../text/lines';
import { covers, textOf } from '../../text/span';

/** One commit's message, in the parts that go to different places of a description. */
export interface CommitText {
  subject: string;
  /**
   * The rest of the message, without trailers, commands, notes and lines that only name an issue.
   */
  body: string;
  /** Lines such as `/kind bug`. */
  commands: string[];
  /** The whole message, read as a description. */
  draft: Draft;
}

/** `Signed-off-by: …`, `Change-Id: …`. */
const TRAILER = /^(?:[\w-]+-by|Change-Id): .*/i;
/** The words before the reference in `Fixes #1` or `See: #1`. */
const BEFORE_ISSUE = new RegExp(
  `^(?:${CLOSING_KEYWORD}|refs?|related(?: to)?|see|part of):? *$`,
  'i',
);
/** The subject of a commit that a rebase will fold into another. */
const IS_TEMPORARY = /^(?:fixup|squash|amend)! /;

function onlyNamesIssue(draft: Draft, line: Line): boolean {
  const reference = draft.references.find(({ end }) => end === line.end);
  if (!reference) {
    return false;
  }
  return BEFORE_ISSUE.test(draft.text.slice(line.start, reference.start));
}

/** The known commands below a message's subject. */
function commandsInBody(draft: Draft): CommandLine[] {
  return draft.commands.filter(
    (command) => isGiven(command) && command.line.start > 0 && commandFacts(command.name),
  );
}

/** Removes from a message what is no part of its prose: trailers, commands and notes. */
function removeAllButProse(draft: Draft, commands: readonly CommandLine[]): Edit[] {
  // A subject that looks like a note's prefix is still the subject.
  const holders = holdersOf(draft).filter((holder) => holder.start > 0);
  const trailers = draft.lines
    .slice(1)
    .filter((line) => onlyNamesIssue(draft, line) || TRAILER.test(textOf(draft.prose, line)));

  const lines = [...trailers, ...commands.map((command) => command.line)];
  const outsideNotes = lines.filter(
    (line) => !holders.some((holder) => covers(holder, line.start)),
  );
  return [
    ...outsideNotes.map((line) => remove({ start: line.start, end: line.next })),
    ...holders.map((holder) => removeWithLines(draft, holder)),
  ];
}

function readCommit(message: string, { profile, host }: Context): CommitText {
  const draft = parseDraft(message.replace(/\r\n?/g, '\n'), profile, host);
  const commands = commandsInBody(draft);
  const prose = applyEdits(draft.text, removeAllButProse(draft, commands));

  const [subject = '', ...rest] = prose.split('\n');
  const body = rest.join('\n').replace(/\n{3,}/g, '\n\n');
  return {
    subject,
    body: body.trim(),
    commands: commands.map((command) => textOf(draft.text, command)),
    draft,
  };
}

/** Takes each message apart. Those of `fixup!` commits and the like are left out. */
export function readCommits(messages: readonly string[], context: Context): CommitText[] {
  const lasting = messages.filter((message) => !IS_TEMPORARY.test(message));
  return lasting.map((message) => readCommit(message, context));
}

function asParagraphs(commit: CommitText): string {
  return `${commit.subject}\n\n${commit.body}`.trim();
}

function asListItem(commit: CommitText): string {
  const indented = asParagraphs(commit).replace(/\n(?=.)/g, '\n  ');
  return `- ${indented}`;
}

/** Writes one commit as paragraphs, or several as a list. */
export function describeCommits(commits: readonly CommitText[]): string {
  const [first] = commits;
  if (first && commits.length === 1) {
    // A sole commit's Conventional subject is the title, and no sentence for the description.
    return conventionalOf(first.subject) ? first.body : asParagraphs(first);
  }
  const hasBodies = commits.some((commit) => commit.body !== '');
  return commits.map(asListItem).join(hasBodies ? '\n\n' : '\n');
}

/** The messages of a branch's commits, without those of merges. */
export function commitMessagesOf(commits: readonly Commit[] = []): string[] {
  const own = commits.filter((commit) => !commit.isMerge && commit.message !== '');
  return own.map((commit) => commit.message);
}
