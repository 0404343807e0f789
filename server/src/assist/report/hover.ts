/** What a command, label, heading or note block does, and what the bots will make of this one. */
import { codeSpan, escapeMarkdown } from '../../../../common/markdown-text';
import { closedIssues, type Description } from '../../analysis/analysis';
import type { Category, NoteForm } from '../../dialects/dialect';
import type { CommandLine } from '../../draft/command-lines';
import type { DescriptionSection } from '../../draft/sections';
import { commandFacts, type CommandFacts } from '../../profile/commands';
import { categoryLists, findCategory, shortName } from '../../profile/note-form';
import { knowsGroupOf, labellerOf, readsCommand } from '../../profile/profile';
import { ROLES } from '../../profile/roles';
import { isRun } from '../../rules/command/prow-syntax';
import { SCOPES } from '../../rules/rule';
import { wordsOfComment } from '../../template/questions';
import { lineAt } from '../../text/lines';
import { findCovering, textOf, touches, type Span } from '../../text/span';
import { countOf, listOf } from '../../text/words';
import { foldedGuidance, guidanceAsMarkdown } from '../form/hints';
import { changelogOf } from './changelog-entry';
import { personOf } from './report';

/** What a hover says, and the text that it is about. */
export interface HoverText {
  span: Span;
  /** Markdown paragraphs. */
  paragraphs: string[];
}

const MOST_LISTED = 12;
const LONGEST_ENTRY = 2000;

function codeList(items: readonly string[]): string {
  return listOf(items.slice(0, MOST_LISTED).map(codeSpan));
}

/** A hover's first paragraph: a name in bold, and the project's plain text on what it is for. */
function nameAndUse(name: string, use = ''): string {
  return `**${codeSpan(name)}** ${escapeMarkdown(use)}`;
}

function effectOfLabel({ outcome, profile }: Description, label: string): string {
  const bot = labellerOf(profile) ?? '';
  if (outcome.labels.includes(label)) {
    return `${bot} will set ${codeSpan(label)}.`;
  }
  if (knowsGroupOf(profile, label)) {
    return `${bot} will reject ${codeSpan(label)}: the repository has no such label.`;
  }
  return `${bot} will set ${codeSpan(label)} if the repository has it.`;
}

/** What a command like `/assign` does, or `undefined` for a command that names no people. */
function effectOnPeople({ trace }: Description, command: CommandLine): string | undefined {
  const people = findCovering(trace.peopleCommands, command.start);
  if (!people) {
    return undefined;
  }
  const verb = people.adds ? 'add' : 'remove';
  const names = codeList(people.logins.map(personOf));
  const role = people.logins.length > 1 ? `${people.role}s` : people.role;
  return `Prow will ${verb} ${names} as ${role}.`;
}

/** What a command like `/kind` does, or `undefined` for a command that sets no labels. */
function effectOnLabels(description: Description, command: CommandLine): string | undefined {
  const requests = findCovering(description.trace.labelCommands, command.start)?.requests;
  if (!requests) {
    return undefined;
  }
  if (requests.length === 0) {
    return 'It names no label, so it sets nothing.';
  }
  const effects = requests
    .slice(0, MOST_LISTED)
    .map(({ label }) => effectOfLabel(description, label));
  return effects.join(' ');
}

function effectOfCommand(
  description: Description,
  command: CommandLine,
  { family }: CommandFacts,
): string {
  const { trace, outcome, profile } = description;
  if (family === 'inert') {
    return 'It has no effect in a description.';
  }
  if (family === 'other') {
    return '';
  }
  if (!trace.runsCommands) {
    return 'The pull request is open, so this does not run again. Post changes as a comment.';
  }
  if (!isRun(description, command)) {
    return `${labellerOf(profile) ?? ''} will ignore this line.`;
  }
  if (family === 'hold') {
    return `The pull request will ${outcome.hold ? '' : 'not '}be on hold.`;
  }
  return (
    effectOnPeople(description, command) ??
    effectOnLabels(description, command) ??
    'It will run when the pull request is opened.'
  );
}

/** Explains the label or the command's name that an offset is on. */
function explainCommand(description: Description, offset: number): HoverText | undefined {
  const { draft, trace, profile } = description;
  const command = draft.commands.find((candidate) => touches(candidate, offset));
  const facts = command && commandFacts(command.name);
  if (!command || !facts || !readsCommand(profile, command.name)) {
    return undefined;
  }

  const requests = findCovering(trace.labelCommands, command.start)?.requests;
  const request = requests?.find((candidate) => touches(candidate, offset));
  if (request && trace.runsCommands) {
    const title = nameAndUse(request.label, profile.labels.known.get(request.label));
    return { span: request, paragraphs: [title, effectOfLabel(description, request.label)] };
  }

  if (!touches(command.head, offset)) {
    return undefined;
  }
  const title = `**${codeSpan(`/${command.name}`)}** ${facts.purpose}`;
  return { span: command.head, paragraphs: [title, effectOfCommand(description, command, facts)] };
}

/**
 * Shows the start of a changelog's entry in a code block, which no fence in the entry can close.
 */
export function entryAsCode(entry: string, longest: number): string {
  const fence = '````';
  const shown = entry.replace(/`{4,}/g, '```').slice(0, longest);
  return `${fence}text\n${shown}\n${fence}`;
}

/** The label that the note earns, and the changelog's entry that it becomes. */
function effectOfNote(description: Description): string[] {
  const { noteLabel } = description.outcome;
  const label = noteLabel ? `Prow will set ${codeSpan(noteLabel)}.` : '';
  const changelog = changelogOf(description);
  if (!changelog) {
    return [label, ''];
  }
  if ('absent' in changelog) {
    return [label, `Changelog: ${changelog.absent}`];
  }

  const lead = changelog.section
    ? `It will be published under **${escapeMarkdown(changelog.section)}**:`
    : 'It is read as:';
  return [`${label} ${lead}`, entryAsCode(changelog.entry, LONGEST_ENTRY)];
}

function effectOfSection(description: Description, { role }: DescriptionSection): string[] {
  const { outcome, profile } = description;
  if (role === 'kind' && labellerOf(profile) !== undefined) {
    const kinds = outcome.labels.filter((label) => label.startsWith('kind/'));
    return [
      kinds.length > 0 ? `The pull request gets ${codeList(kinds)}.` : 'No kind will be set.',
    ];
  }
  if (role === 'issues') {
    return [`Merging will close ${codeList(closedIssues(description)) || 'nothing'}.`];
  }
  if (role === 'docs' && outcome.changelog) {
    return [`The changelog will carry ${countOf(outcome.changelog.docs.length, 'link')}.`];
  }
  if (role === 'release-note') {
    return effectOfNote(description);
  }
  return ['No bot reads this section.'];
}

function explainSection(description: Description, offset: number): HoverText | undefined {
  const { draft, profile } = description;
  const section = draft.sections.find(({ heading }) => touches(heading, offset));
  if (!section?.role || !SCOPES.template.includes(profile)) {
    return undefined;
  }

  const isRequired = profile.sections.some(({ id, required }) => id === section.id && required);
  const need = isRequired ? 'Expected' : 'Optional';
  const purpose = `**${need} section.** ${ROLES[section.role].purpose}`;
  return { span: section.heading, paragraphs: [purpose, ...effectOfSection(description, section)] };
}

/** The choices for a note's category at `index`. All the items of a list are from the same ones. */
function choicesAt(form: NoteForm, index: number): readonly Category[] | undefined {
  return categoryLists(form)[form.categoriesIn === 'list' ? 0 : index];
}

function explainCategory({ draft, profile }: Description, offset: number): HoverText | undefined {
  const marks = draft.notes.find((note) => touches(note.marks, offset))?.marks.list ?? [];
  const mark = marks.find((candidate) => touches(candidate, offset));
  if (!mark || !profile.note) {
    return undefined;
  }

  const choices = choicesAt(profile.note, marks.indexOf(mark));
  const category = findCategory(choices, mark.name);
  if (!choices || !category) {
    return undefined;
  }

  const others = choices.filter((choice) => choice !== category).map(({ name }) => shortName(name));
  const alternatives = others.length > 0 ? `The others: ${codeList(others)}.` : '';
  return {
    span: mark,
    paragraphs: [nameAndUse(shortName(category.name), category.use), alternatives],
  };
}

function explainNote(description: Description, offset: number): HoverText | undefined {
  const { notes } = description.draft;
  const words = notes.find((note) => touches(note.content, offset))?.content;
  const span = words ?? notes.find((note) => touches(note.holder, offset))?.holder.opening;
  if (!span || !description.profile.note) {
    return undefined;
  }
  return {
    span,
    paragraphs: ['**Release note.** Tells users what changed.', ...effectOfNote(description)],
  };
}

/** A template's comment is folded away, so a hover on its first line shows all of it. */
function explainGuidance(description: Description, offset: number): HoverText | undefined {
  const { text, lines } = description.draft;
  const comment = foldedGuidance(description).find(({ start }) =>
    touches(lineAt(lines, start), offset),
  );
  if (!comment) {
    return undefined;
  }

  const guidance = wordsOfComment(textOf(text, comment));
  return { span: lineAt(lines, comment.start), paragraphs: [guidanceAsMarkdown(guidance)] };
}

/** The hover at an offset of a description, if there is anything to say there. */
export function explainAt(description: Description, offset: number): HoverText | undefined {
  return (
    explainGuidance(description, offset) ??
    explainCommand(description, offset) ??
    explainCategory(description, offset) ??
    explainSection(description, offset) ??
    explainNote(description, offset)
  );
}
