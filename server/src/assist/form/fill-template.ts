/** Answers a template's questions with what the branch's commits say. */
import { issueKey, type Context } from '../../analysis/context';
import { NOTE_BLOCK, type NoteForm } from '../../dialects/dialect';
import { isGiven } from '../../draft/command-lines';
import { parseDraft, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { writeEntry, writeNote, type NoteToWrite } from '../../profile/note-form';
import { isPlaceholderIn, type Profile } from '../../profile/profile';
import {
  addCommand,
  appendParagraph,
  putNote,
  removeWithLines,
  toLineEnd,
} from '../../rules/placement';
import { answersIn } from '../../template/answers';
import type { Answer, Template } from '../../template/model';
import { slotOf } from '../../template/model';
import { templateOf } from '../../template/template';
import { applyEdits, insert, replace, type Edit } from '../../text/edits';
import { spanAt, textOf } from '../../text/span';
import { nameForType } from '../completion/from-title';
import { removeSpareHolders } from '../snippets/empty-note';
import { describeCommits, readCommits, type CommitText } from './commit-text';
import { addLabelLines } from './label-stops';
import { appendAnswer } from './stop';

/** An issue that a commit's message refers to. */
interface NamedIssue {
  /** The reference as it was written, such as `#12` or `owner/name#12`. */
  name: string;
  closes: boolean;
}

/** Each issue that the commits name, once. If any of them closes it, it counts as closed. */
function issuesOf(commits: readonly CommitText[], context: Context): NamedIssue[] {
  const issues = new Map<string, NamedIssue>();
  for (const { draft } of commits) {
    for (const reference of draft.references) {
      const key = issueKey(context, reference);
      const closes = reference.keyword !== undefined;
      if (closes || !issues.has(key)) {
        issues.set(key, { name: textOf(draft.text, reference), closes });
      }
    }
  }
  return [...issues.values()];
}

/** The `Closes:` of a sample like `Closes: #xxx`. */
const SAMPLE_KEYWORD = new RegExp(`^${CLOSING_KEYWORD}:?`, 'i');

/**
 * Names the issues with the keyword of the template's slot. After a label they all stay on its
 * line, where a project's check may look for them.
 */
function writeIssues(issues: readonly NamedIssue[], answer?: Answer): string {
  const slot = answer && slotOf(answer.question);
  const closingKeyword = SAMPLE_KEYWORD.exec(answer?.question.sample ?? '')?.[0] ?? 'Fixes';
  const linkingKeyword = slot?.lead.includes(':') ? 'ref' : 'Related to';

  const references = issues.map((issue) => {
    const keyword = issue.closes ? closingKeyword : linkingKeyword;
    return `${keyword} ${issue.name}`;
  });
  return references.join(answer?.isInLine ? ', ' : '\n');
}

/** Writes a text in place of the sample or the preset answer, or else where the answer belongs. */
function putAnswer(draft: Draft, answer: Answer, text: string): Edit {
  const { span } = answer;
  if (answer.state !== 'empty') {
    return replace(span, text);
  }
  if (!answer.isInLine) {
    return appendAnswer(draft, span, text);
  }

  const blankAfterLabel = spanAt(span.start, draft.text[span.start] === ' ' ? 1 : 0);
  return replace(blankAfterLabel, ` ${text}`);
}

function addIssues(draft: Draft, template: Template, issues: readonly NamedIssue[]): Edit[] {
  const answers = answersIn(draft, template);
  const main = answers.find(({ question }) => question.role === 'issues');
  if (!main) {
    return [];
  }

  // Any other instruction to link the issue has now been followed too, so it is removed.
  const others = answers.filter(
    (other) => other !== main && other.question.kind === 'issue' && !slotOf(other.question),
  );
  const instructions = others.flatMap((other) => other.leftovers);
  return [
    putAnswer(draft, main, writeIssues(issues, main)),
    ...instructions.map((span) => removeWithLines(draft, span)),
  ];
}

/** Writes the description where the template asks for it, above any text that is there already. */
function addDescription(draft: Draft, template: Template, description: string): Edit[] {
  const answer = answersIn(draft, template).find(({ question }) => question.role === 'description');
  if (!answer) {
    return [];
  }
  if (answer.state === 'answered') {
    return [insert(answer.span.start, `${description}\n\n`)];
  }
  return [putAnswer(draft, answer, description)];
}

/** The release notes in the commits' bodies. Where only one is read, the latest commit's wins. */
function notesOf(commits: readonly CommitText[], form: NoteForm): NoteToWrite[] {
  const written = commits
    .flatMap((commit) => commit.draft.notes)
    .filter((note) => note.text !== '' && note.holder.start > 0);
  const lastHolder = written.at(-1)?.holder;
  const wanted = written.filter((note) => form.several === true || note.holder === lastHolder);
  return wanted.map(({ text, categories }) => ({
    text,
    categories: categories.length > 0 ? categories : undefined,
  }));
}

/**
 * Adds notes after the last: in holders of their own if the form allows that, or else in its
 * holder.
 */
function addFurtherNotes(draft: Draft, form: NoteForm, notes: readonly NoteToWrite[]): Edit {
  const last = draft.notes.at(-1);
  if (!form.several) {
    const entries = notes.map((note) => writeEntry(form, note)).join('\n');
    return insert(last?.end ?? draft.text.length, `\n${entries}`);
  }

  const holders = notes.map((note) => writeNote(form, note)).join('\n\n');
  if (!last) {
    return insert(draft.text.length, `\n${holders}`);
  }
  return appendParagraph(draft, toLineEnd(draft, last.holder), holders);
}

/**
 * The kind that a sole commit's Conventional type stands for, unless the commit names one itself.
 */
function guessKind(commits: readonly CommitText[], profile: Profile): string | undefined {
  const [commit] = commits;
  if (!commit || commits.length > 1 || !profile.wantsKind) {
    return undefined;
  }
  if (commit.commands.some((command) => command.startsWith('/kind'))) {
    return undefined;
  }
  return nameForType(commit.subject, profile.kinds);
}

function addKind(draft: Draft, profile: Profile, kind: string): Edit[] {
  const line = `/kind ${kind}`;
  const existing = draft.commands.find((command) => command.name === 'kind' && isGiven(command));
  if (!existing) {
    return [addLabelLines(draft, 'kind', line)];
  }

  // A template's own kinds are a menu to choose from, or its default, so they stay.
  const word = existing.rest.trim();
  const isOpen = word === '' || isPlaceholderIn(profile, word);
  return isOpen ? [replace(existing, line)] : [];
}

/** The commits' text as a description. Their issues follow, unless the template asks for those. */
export function descriptionFrom(context: Context, messages: readonly string[]): string {
  const commits = readCommits(messages, context);
  const asksForIssues = templateOf(context.profile).questions.some(({ role }) => role === 'issues');
  const issues = asksForIssues ? '' : writeIssues(issuesOf(commits, context));
  return `${describeCommits(commits)}\n\n${issues}`.trim();
}

/**
 * The project's template, with the description, issues, notes and commands of the commits in it.
 */
export function fillTemplate(context: Context, messages: readonly string[]): string {
  const { profile, host } = context;
  const template = templateOf(profile);
  const form = profile.note ?? NOTE_BLOCK;
  const commits = readCommits(messages, context);

  // Each change is worked out on the text that the one before it has left.
  let text = profile.template;
  function change(editsOf: (draft: Draft) => Edit[]): void {
    text = applyEdits(text, editsOf(parseDraft(text, profile, host)));
  }

  const issues = issuesOf(commits, context);
  if (issues.length > 0) {
    change((draft) => addIssues(draft, template, issues));
  }

  const [note, ...furtherNotes] = notesOf(commits, form);
  if (note) {
    change((draft) => [putNote(draft, form, note), ...removeSpareHolders(draft)]);
  }
  if (furtherNotes.length > 0) {
    change((draft) => [addFurtherNotes(draft, form, furtherNotes)]);
  }

  const kind = guessKind(commits, profile);
  if (kind) {
    change((draft) => addKind(draft, profile, kind));
  }

  const commands = new Set(commits.flatMap((commit) => commit.commands));
  if (commands.size > 0) {
    change((draft) => [addCommand(draft, [...commands].join('\n'))]);
  }

  // The description comes last, so that nothing in it is taken for a slot.
  const description = descriptionFrom(context, messages);
  if (description) {
    change((draft) => addDescription(draft, template, description));
  }
  return text;
}
