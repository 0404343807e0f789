import { issueKey, type Context } from '../analysis/context';
import { NOTE_BLOCK, type NoteForm } from '../dialects/dialect';
import { isGiven } from '../draft/command-lines';
import { parseDraft, sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { conventionalOf } from '../notes/conventional';
import { commandFacts } from '../profile/commands';
import { writeEntry, writeNote, type NoteToWrite } from '../profile/note-form';
import { isPlaceholderIn, type Profile } from '../profile/profile';
import { holdersOf } from '../rules/note/meaning';
import { addCommand, appendParagraph, putNote, removeWithLines, toLineEnd } from '../rules/placement';
import { applyEdits, insert, remove, replace, type Edit } from '../text/edits';
import { covers, textOf } from '../text/span';
import { addDescription, addLabelLines, findIssueSlot } from './answer-places';
import { nameForType } from './guesses';
import { removeSpareHolders } from './note-snippet';

interface Commit {
  subject: string;
  body: string;
  commands: string[];
  draft: Draft;
}

const TRAILER = /^(?:[\w-]+-by|Change-Id): .*/i;
const ISSUE_LINE = new RegExp(String.raw`^(?:${CLOSING_KEYWORD}|refs?|related(?: to)?|see|part of):? *$`, 'i');

/** Trailers, commands, lines that only name an issue, and a note each have another place in the description. */
function readCommit(message: string, { profile, host }: Context): Commit {
  const draft = parseDraft(message.replace(/\r\n?/g, '\n'), profile, host);
  const { text, lines, references } = draft;
  // A subject that looks like a note's prefix is still the subject.
  const holders = holdersOf(draft).filter(({ start }) => start > 0);
  const moved = lines.slice(1).filter((line) => {
    const reference = references.find(({ end }) => end === line.end);
    const namesIssue = reference !== undefined && ISSUE_LINE.test(text.slice(line.start, reference.start));
    return namesIssue || TRAILER.test(textOf(draft.prose, line));
  });
  const commands = draft.commands.filter((it) => isGiven(it) && it.line.start > 0 && commandFacts(it.name));
  const edits = [...moved, ...commands.map(({ line }) => line)].map(({ start, next }) => remove({ start, end: next }));
  const [subject = '', ...rest] = applyEdits(text, [
    ...edits.filter((edit) => !holders.some((it) => covers(it, edit.start))),
    ...holders.map((it) => removeWithLines(draft, it)),
  ]).split('\n');
  const body = rest.join('\n').replace(/\n{3,}/g, '\n\n');
  return { subject, body: body.trim(), commands: commands.map((command) => textOf(text, command)), draft };
}

/** A sole commit's Conventional subject is the title, and no sentence for the description. */
function describe(commits: readonly Commit[]): string {
  if (commits.length === 1 && conventionalOf(commits[0]?.subject ?? '')) return commits[0]?.body ?? '';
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

function addIssues(template: Draft, lines: string): Edit {
  const slot = findIssueSlot(template);
  if (slot?.isLabelled)
    return replace(slot, lines.replaceAll('Fixes', 'close').replaceAll('Related to', 'ref').replaceAll('\n', ', '));
  if (slot) return replace(slot, lines);
  const section = sectionOf(template, 'issues');
  return section ? appendParagraph(template, section, lines) : addDescription(template, lines);
}

function notesOf(commits: readonly Commit[], form: NoteForm): NoteToWrite[] {
  const notes = commits
    .flatMap(({ draft }) => draft.notes)
    .filter(({ text, holder }) => text !== '' && holder.start > 0);
  // Where one note is read, the latest commit's is the last word.
  return notes
    .filter(({ holder }) => form.several === true || holder === notes.at(-1)?.holder)
    .map(({ text, categories }) => ({ text, categories: categories.length > 0 ? categories : undefined }));
}

function addFurtherNotes(template: Draft, form: NoteForm, notes: readonly NoteToWrite[]): Edit {
  const last = template.notes.at(-1);
  const text = notes.map((it) => (form.several ? writeNote : writeEntry)(form, it)).join(form.several ? '\n\n' : '\n');
  return form.several && last
    ? appendParagraph(template, toLineEnd(template, last.holder), text)
    : insert(last?.end ?? template.text.length, `\n${text}`);
}

function addKind(template: Draft, profile: Profile, kind: string): Edit[] {
  const slot = template.commands.find((it) => it.name === 'kind' && isGiven(it));
  if (!slot) return [addLabelLines(template, 'kind', `/kind ${kind}`)];
  const word = slot.rest.trim();
  // A template's own kinds are a menu to choose from, or its default.
  return word === '' || isPlaceholderIn(profile, word) ? [replace(slot, `/kind ${kind}`)] : [];
}

/** The profile's template, with the text of the branch's commits and the issues that they mention. */
export function fillTemplate(context: Context, messages: readonly string[]): string {
  const { profile, host } = context;
  const form = profile.note ?? NOTE_BLOCK;
  const commits = messages.filter((it) => !/^(?:fixup|squash|amend)! /.test(it)).map((it) => readCommit(it, context));
  const [note, ...furtherNotes] = notesOf(commits, form);
  const commands = [...new Set(commits.flatMap((it) => it.commands))];
  const needsKind = profile.wantsKind && !commands.some((it) => it.startsWith('/kind'));
  const kind = needsKind && commits.length === 1 ? nameForType(commits[0]?.subject, profile.kinds) : undefined;
  const [issues, description] = [issueLines(commits, context), describe(commits)];

  let text = profile.template;
  function change(editsOf: (template: Draft) => Edit[]): void {
    text = applyEdits(text, editsOf(parseDraft(text, profile, host)));
  }
  if (note) change((it) => [putNote(it, form, note), ...removeSpareHolders(it)]);
  if (furtherNotes.length > 0) change((it) => [addFurtherNotes(it, form, furtherNotes)]);
  if (kind) change((it) => addKind(it, profile, kind));
  if (commands.length > 0) change((it) => [addCommand(it, commands.join('\n'))]);
  if (issues) change((it) => [addIssues(it, issues)]);
  // The description comes last, so that it lands above any issue lines, and nothing in it is taken for a slot.
  if (description) change((it) => [addDescription(it, description)]);
  return text;
}
