/** Answers a template's questions with what the branch's commits say. */
import { issueKey, type Context } from '../../analysis/context';
import { NOTE_BLOCK, type NoteForm } from '../../dialects/dialect';
import { isGiven } from '../../draft/command-lines';
import { parseDraft, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { writeEntry, writeNote, type NoteToWrite } from '../../profile/note-form';
import { isPlaceholderIn, type Profile } from '../../profile/profile';
import { addCommand, appendParagraph, putNote, removeWithLines, toLineEnd } from '../../rules/placement';
import { answersIn, type Answer } from '../../template/answers';
import { slotOf } from '../../template/model';
import { templateOf } from '../../template/template';
import { applyEdits, insert, replace, type Edit } from '../../text/edits';
import { spanAt, textOf } from '../../text/span';
import { nameForType } from '../guesses';
import { removeSpareHolders } from '../note-snippet';
import { describeCommits, readCommits, type CommitText } from './commit-text';
import { addLabelLines } from './label-stops';
import { appendAnswer } from './stop';

interface NamedIssue {
  name: string;
  closes: boolean;
}

function issuesOf(commits: readonly CommitText[], context: Context): NamedIssue[] {
  const issues = new Map<string, NamedIssue>();
  for (const { draft } of commits) {
    for (const reference of draft.references) {
      const key = issueKey(context, reference);
      const closes = reference.keyword !== undefined;
      if (closes || !issues.has(key)) issues.set(key, { name: textOf(draft.text, reference), closes });
    }
  }
  return [...issues.values()];
}

const SAMPLE_KEYWORD = new RegExp(`^${CLOSING_KEYWORD}:?`, 'i');

/** In the words of the template's slot. After a label they stay on its line, where a check may look for them. */
function writeIssues(issues: readonly NamedIssue[], answer?: Answer): string {
  const closing = SAMPLE_KEYWORD.exec(answer?.question.sample ?? '')?.[0] ?? 'Fixes';
  const lead = (answer && slotOf(answer.question)?.lead) ?? '';
  const related = lead.includes(':') ? 'ref' : 'Related to';
  const named = issues.map(({ name, closes }) => `${closes ? closing : related} ${name}`);
  return named.join(answer?.isInLine ? ', ' : '\n');
}

/** In place of the sample or the preset answer, or else where the answer belongs. */
function putAnswer(draft: Draft, { state, span, isInLine }: Answer, text: string): Edit {
  if (state !== 'empty') return replace(span, text);
  if (!isInLine) return appendAnswer(draft, span, text);
  return replace(spanAt(span.start, draft.text[span.start] === ' ' ? 1 : 0), ` ${text}`);
}

function addIssues(draft: Draft, answers: readonly Answer[], issues: readonly NamedIssue[]): Edit[] {
  const answer = answers.find(({ question }) => question.role === 'issues');
  if (!answer) return [];
  // An instruction to link the issue has been followed, wherever it stands.
  const others = answers.filter(
    (other) => other !== answer && other.question.kind === 'issue' && !slotOf(other.question),
  );
  const instructions = others.flatMap(({ leftovers }) => leftovers).map((span) => removeWithLines(draft, span));
  return [putAnswer(draft, answer, writeIssues(issues, answer)), ...instructions];
}

function notesOf(commits: readonly CommitText[], form: NoteForm): NoteToWrite[] {
  const notes = commits
    .flatMap(({ draft }) => draft.notes)
    .filter(({ text, holder }) => text !== '' && holder.start > 0);
  // Where one note is read, the latest commit's is the last word.
  return notes
    .filter(({ holder }) => form.several === true || holder === notes.at(-1)?.holder)
    .map(({ text, categories }) => ({ text, categories: categories.length > 0 ? categories : undefined }));
}

function addFurtherNotes(draft: Draft, form: NoteForm, notes: readonly NoteToWrite[]): Edit {
  const last = draft.notes.at(-1);
  const write = form.several ? writeNote : writeEntry;
  const text = notes.map((note) => write(form, note)).join(form.several ? '\n\n' : '\n');
  if (form.several && last) return appendParagraph(draft, toLineEnd(draft, last.holder), text);
  return insert(last?.end ?? draft.text.length, `\n${text}`);
}

/** The kind that a sole commit's Conventional type stands for. */
function guessKind(commits: readonly CommitText[], profile: Profile): string | undefined {
  const [only, another] = commits;
  if (!only || another || !profile.wantsKind) return undefined;
  if (only.commands.some((command) => command.startsWith('/kind'))) return undefined;
  return nameForType(only.subject, profile.kinds);
}

function addKind(draft: Draft, profile: Profile, kind: string): Edit[] {
  const slot = draft.commands.find((command) => command.name === 'kind' && isGiven(command));
  if (!slot) return [addLabelLines(draft, 'kind', `/kind ${kind}`)];
  const word = slot.rest.trim();
  // A template's own kinds are a menu to choose from, or its default.
  return word === '' || isPlaceholderIn(profile, word) ? [replace(slot, `/kind ${kind}`)] : [];
}

/** The commits' text. Where no question asks for their issues, those follow it. */
export function descriptionFrom(context: Context, messages: readonly string[]): string {
  const commits = readCommits(messages, context);
  const asksForIssues = templateOf(context.profile).questions.some(({ role }) => role === 'issues');
  const issues = asksForIssues ? '' : writeIssues(issuesOf(commits, context));
  return `${describeCommits(commits)}\n\n${issues}`.trim();
}

export function fillTemplate(context: Context, messages: readonly string[]): string {
  const { profile, host } = context;
  const template = templateOf(profile);
  const form = profile.note ?? NOTE_BLOCK;
  const commits = readCommits(messages, context);
  const [note, ...furtherNotes] = notesOf(commits, form);
  const commands = [...new Set(commits.flatMap((commit) => commit.commands))];
  const kind = guessKind(commits, profile);
  const issues = issuesOf(commits, context);
  const description = descriptionFrom(context, messages);

  let text = profile.template;
  function change(editsOf: (draft: Draft) => Edit[]): void {
    text = applyEdits(text, editsOf(parseDraft(text, profile, host)));
  }
  function addDescription(draft: Draft): Edit[] {
    const answer = answersIn(draft, template).find(({ question }) => question.role === 'description');
    if (answer?.state === 'answered') return [insert(answer.span.start, `${description}\n\n`)];
    return answer ? [putAnswer(draft, answer, description)] : [];
  }
  if (issues.length > 0) change((draft) => addIssues(draft, answersIn(draft, template), issues));
  if (note) change((draft) => [putNote(draft, form, note), ...removeSpareHolders(draft)]);
  if (furtherNotes.length > 0) change((draft) => [addFurtherNotes(draft, form, furtherNotes)]);
  if (kind) change((draft) => addKind(draft, profile, kind));
  if (commands.length > 0) change((draft) => [addCommand(draft, commands.join('\n'))]);
  // The description comes last, so that nothing in it is taken for a slot.
  if (description) change(addDescription);
  return text;
}
