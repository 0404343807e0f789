import { issueKey, type Context } from '../analysis/context';
import { parseDraft, sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { noteBlock } from '../profile/built-in';
import { commandFacts } from '../profile/commands';
import { addCommand, appendParagraph, appendToSection, fillBlock, removeWithLines } from '../rules/placement';
import { applyEdits, remove, replace, type Edit } from '../text/edits';
import { spanAt, textOf, type Span } from '../text/span';

interface Commit {
  subject: string;
  body: string;
  commands: string[];
  draft: Draft;
}

const TRAILER = /^(?:[\w-]+-by|Change-Id): .*/i;
const ISSUE_LINE = new RegExp(String.raw`^(?:${CLOSING_KEYWORD}|refs?|related(?: to)?|see|part of):? *$`, 'i');
const ISSUE_SLOT = new RegExp(String.raw`(?<=^(?:[-*] )?)${CLOSING_KEYWORD}:? *#(?!\d).{0,20}$`, 'im');

/** Trailers, commands, lines that only name an issue, and a note each have another place in the description. */
function readCommit(message: string, { profile, host }: Context): Commit {
  const draft = parseDraft(message.replace(/\r\n?/g, '\n'), profile, host);
  const { text, lines, references, note } = draft;
  const moved = lines.slice(1).filter((line) => {
    const reference = references.find(({ end }) => end === line.end);
    return (
      TRAILER.test(textOf(draft.prose, line)) || (reference && ISSUE_LINE.test(text.slice(line.start, reference.start)))
    );
  });
  const commands = draft.commands.filter(
    (it) => it.place === 'prose' && it.lead === '' && it.line.start > 0 && commandFacts(it.name),
  );
  const edits = [...moved, ...commands.map(({ line }) => line)].map(({ start, next }) => remove({ start, end: next }));
  const [subject = '', ...rest] = applyEdits(text, note ? [...edits, removeWithLines(draft, note)] : edits).split('\n');
  return {
    subject,
    body: rest
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
    commands: commands.map((command) => textOf(text, command)),
    draft,
  };
}

function describe(commits: readonly Commit[]): string {
  const paragraphs = ({ subject, body }: Commit): string => `${subject}\n\n${body}`.trim();
  if (commits.length < 2) return commits.map(paragraphs).join('');
  const separator = commits.some(({ body }) => body !== '') ? '\n\n' : '\n';
  return commits.map((commit) => `- ${paragraphs(commit).replace(/\n(?=.)/g, '\n  ')}`).join(separator);
}

function issueLines(commits: readonly Commit[], context: Context): string {
  const lines = new Map<string, string>();
  for (const { draft } of commits) {
    for (const reference of draft.references) {
      const key = issueKey(context, reference);
      const name = textOf(draft.text, reference);
      if (reference.keyword) lines.set(key, `Fixes ${name}`);
      else if (!lines.has(key)) lines.set(key, `Related to ${name}`);
    }
  }
  return [...lines.values()].join('\n');
}

/** Below the description's heading and its comment, else below a comment that asks for one, else at the top. */
function addDescription(template: Draft, text: string): Edit {
  const heading = sectionOf(template, 'description')?.heading;
  const isHint = (comment: Span): boolean =>
    heading
      ? comment.start >= heading.end && template.text.slice(heading.end, comment.start).trim() === ''
      : /^<!--\s*descri/i.test(textOf(template.text, comment));
  const anchor = template.comments.find(isHint) ?? heading ?? spanAt(0);
  const emptyBullets = /^\s*?\n((?:[-*] *(?:\n|$))+)/.exec(template.text.slice(anchor.end));
  if (!emptyBullets?.[1]) return appendParagraph(template, anchor, text);
  return replace(
    spanAt(anchor.end + emptyBullets[0].length - emptyBullets[1].length, emptyBullets[1].length),
    `${text}\n`,
  );
}

function addIssues(template: Draft, lines: string): Edit {
  const slot = ISSUE_SLOT.exec(template.prose);
  if (slot) return replace(spanAt(slot.index, slot[0].trimEnd().length), lines);
  const section = sectionOf(template, 'issues');
  return section ? appendParagraph(template, section, lines) : addDescription(template, lines);
}

/** The profile's template, with the text of the branch's commits and the issues that they mention. */
export function fillTemplate(context: Context, messages: readonly string[]): string {
  const commits = messages
    .filter((message) => !/^(?:fixup|squash|amend)! /.test(message))
    .map((message) => readCommit(message, context));
  const note = commits.findLast(({ draft }) => draft.note?.text)?.draft.note?.text ?? '';
  const addNote = (template: Draft, text: string): Edit =>
    template.note
      ? fillBlock(template.note, text)
      : appendToSection(template, 'release-note', noteBlock(context.profile.dialect, text));
  // The description comes last, so that it lands above any issue lines, and nothing in it is taken for a slot.
  const steps = [
    [addNote, note],
    [addCommand, [...new Set(commits.flatMap(({ commands }) => commands))].join('\n')],
    [addIssues, issueLines(commits, context)],
    [addDescription, describe(commits)],
  ] as const;
  return steps.reduce(
    (text, [add, part]) =>
      part === '' ? text : applyEdits(text, [add(parseDraft(text, context.profile, context.host), part)]),
    context.profile.template,
  );
}
