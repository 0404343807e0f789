import { issueKey, type Context } from '../analysis/context';
import { parseDraft, sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { appendParagraph, fillBlock, removeWithLines } from '../rules/placement';
import { applyEdits, remove, replace, type Edit } from '../text/edits';
import { spanAt, textOf } from '../text/span';

interface Commit {
  subject: string;
  body: string;
  draft: Draft;
}

const TRAILER = /^(?:[\w-]+-by|Change-Id): .*/i;
const ISSUE_LINE = new RegExp(String.raw`^(?:${CLOSING_KEYWORD}|refs?|related(?: to)?|see|part of):? *$`, 'i');
const ISSUE_SLOT = new RegExp(String.raw`(?<=^(?:[-*] )?)${CLOSING_KEYWORD}:? *#(?!\d).{0,20}$`, 'im');

/** Trailers, lines that only name an issue, and a note each have another place in the description. */
function readCommit(message: string, { profile, host }: Context): Commit {
  const draft = parseDraft(message.replace(/\r\n?/g, '\n'), profile, host);
  const { text, lines, references, note } = draft;
  const moved = lines.slice(1).filter((line) => {
    const reference = references.find(({ end }) => end === line.end);
    return (
      TRAILER.test(textOf(draft.prose, line)) || (reference && ISSUE_LINE.test(text.slice(line.start, reference.start)))
    );
  });
  const edits = moved.map(({ start, next }) => remove({ start, end: next }));
  const [subject = '', ...rest] = applyEdits(text, note ? [...edits, removeWithLines(draft, note)] : edits).split('\n');
  return {
    subject,
    body: rest
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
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

/** The profile's template, with the text of the branch's commits and the issues that they mention. */
export function fillTemplate(context: Context, messages: readonly string[]): string {
  const commits = messages.map((message) => readCommit(message, context));
  const [description, issues] = [describe(commits), issueLines(commits, context)];
  const note = commits.findLast(({ draft }) => draft.note?.text)?.draft.note?.text;
  const steps: ((template: Draft) => Edit | undefined)[] = [
    (template) => {
      if (issues === '') return undefined;
      const slot = ISSUE_SLOT.exec(template.prose);
      if (slot) return replace(spanAt(slot.index, slot[0].trimEnd().length), issues);
      return appendParagraph(
        template,
        sectionOf(template, 'issues') ?? sectionOf(template, 'description') ?? spanAt(0),
        issues,
      );
    },
    ({ note: block }) => (note && block ? fillBlock(block, note) : undefined),
    (template) => {
      const heading = sectionOf(template, 'description')?.heading;
      // Below the heading's own comment, and above any issue lines that were just added.
      const hint = template.comments.find(
        (it) => heading && template.text.slice(heading.end, it.start).trim() === '' && it.start >= heading.end,
      );
      return description === '' ? undefined : appendParagraph(template, hint ?? heading ?? spanAt(0), description);
    },
  ];
  return steps.reduce((text, step) => {
    const edit = step(parseDraft(text, context.profile, context.host));
    return edit ? applyEdits(text, [edit]) : text;
  }, context.profile.template);
}
