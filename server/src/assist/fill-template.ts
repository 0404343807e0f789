import { issueKey, type Context } from '../analysis/context';
import { NOTE_BLOCK } from '../dialects/dialect';
import { parseDraft, sectionOf, type Draft } from '../draft/draft';
import { CLOSING_KEYWORD } from '../draft/references';
import { conventionalOf } from '../notes/conventional';
import { commandFacts } from '../profile/commands';
import { writeEntry, writeNote, type NoteToWrite } from '../profile/note-form';
import { addCommand, appendParagraph, putNote, removeWithLines } from '../rules/placement';
import { applyEdits, difference, insert, remove, replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { covers, textOf } from '../text/span';
import { addDescription, addLabelLines, findIssueSlot } from './answer-places';
import { nameForType } from './guesses';
import { removeHolder } from './note-snippet';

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
  const { text, lines, references, notes } = draft;
  // A subject that looks like a note's prefix is still the subject.
  const holders = [...new Set(notes.map(({ holder }) => holder))].filter(({ start }) => start > 0);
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
  const [subject = '', ...rest] = applyEdits(text, [
    ...edits.filter((edit) => !holders.some((it) => covers(it, edit.start))),
    ...holders.map((it) => removeWithLines(draft, it)),
  ]).split('\n');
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

/** The profile's template, with the text of the branch's commits and the issues that they mention. */
export function fillTemplate(context: Context, messages: readonly string[]): string {
  const commits = messages
    .filter((message) => !/^(?:fixup|squash|amend)! /.test(message))
    .map((message) => readCommit(message, context));
  const form = context.profile.note ?? NOTE_BLOCK;
  const written = commits.flatMap(({ draft }) =>
    draft.notes.filter(({ text, holder }) => text !== '' && holder.start > 0),
  );
  const texts = written.map(({ text, marks }): NoteToWrite => ({
    text,
    categories: marks.list.length > 0 ? marks.list.map(({ name }) => name) : undefined,
  }));
  // Where one note is read, the latest commit's is the last word.
  const last = written.at(-1)?.holder;
  const [first, ...others] = form.several ? texts : texts.filter((_, index) => written[index]?.holder === last);
  const addNotes = (template: Draft): Edit => {
    const spare = [...new Set(template.notes.map(({ holder }) => holder))].slice(1);
    const edits = [putNote(template, form, first ?? { text: '' }), ...spare.map((it) => removeHolder(template, it))];
    return difference(template.text, applyEdits(template.text, edits));
  };
  const addOthers = (template: Draft, text: string): Edit => {
    const { holder, end } = template.notes.at(-1) ?? {};
    return form.several && holder
      ? appendParagraph(template, { start: 0, end: lineAt(template.lines, holder.end).end }, text)
      : insert(end ?? template.text.length, `\n${text}`);
  };
  const rest = others
    .map((note) => (form.several ? writeNote : writeEntry)(form, note))
    .join(form.several ? '\n\n' : '\n');
  const { kinds, wantsKind } = context.profile;
  const commands = new Set(commits.flatMap((it) => it.commands));
  const subject = commits.length === 1 ? commits[0]?.subject : undefined;
  const kind =
    wantsKind && ![...commands].some((it) => it.startsWith('/kind')) ? nameForType(subject, kinds) : undefined;
  const addKind = (template: Draft, name: string): Edit => {
    const slot = template.commands.find((it) => it.name === 'kind' && it.place === 'prose' && it.lead === '');
    const word = slot?.rest.trim().toLowerCase() ?? '';
    if (!slot) return addLabelLines(template, 'kind', `/kind ${name}`);
    // A template's own kinds are a menu to choose from, or its default.
    return word === '' || context.profile.placeholders.includes(word) ? replace(slot, `/kind ${name}`) : insert(0, '');
  };
  // The description comes last, so that it lands above any issue lines, and nothing in it is taken for a slot.
  const steps = [
    [addNotes, first?.text ?? ''],
    [addOthers, rest],
    [addKind, kind ?? ''],
    [addCommand, [...commands].join('\n')],
    [addIssues, issueLines(commits, context)],
    [addDescription, describe(commits)],
  ] as const;
  return steps.reduce(
    (text, [add, part]) =>
      part === '' ? text : applyEdits(text, [add(parseDraft(text, context.profile, context.host), part)]),
    context.profile.template,
  );
}
