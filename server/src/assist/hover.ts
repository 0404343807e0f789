/** What a command, label, heading or note block does, and what the bots will make of this one. */
import { codeSpan, escapeMarkdown } from '../../../common/markdown-text';
import { closedIssues, type Description } from '../analysis/analysis';
import type { CommandLine } from '../draft/command-lines';
import type { Section } from '../draft/sections';
import { commandFacts, type CommandFacts } from '../profile/commands';
import { categoryLists, findCategory, shortName } from '../profile/note-form';
import { knowsGroupOf, labellerOf, readsCommand } from '../profile/profile';
import { ROLES } from '../profile/roles';
import { isRun } from '../rules/command/prow-syntax';
import { SCOPES } from '../rules/rule';
import { wordsOfComment } from '../template/questions';
import { lineAt } from '../text/lines';
import { findCovering, textOf, touches, type Span } from '../text/span';
import { countOf, listOf } from '../text/words';
import { foldedGuidance, guidanceAsMarkdown } from './form/hints';
import { changelogOf } from './note-fate';
import { personOf } from './report';

export interface Explanation {
  span: Span;
  /** Markdown paragraphs. */
  paragraphs: string[];
}

const codeList = (items: readonly string[]): string => listOf(items.slice(0, 12).map(codeSpan));

function labelFate({ outcome, profile }: Description, label: string): string {
  const bot = labellerOf(profile) ?? '';
  if (outcome.labels.includes(label)) return `${bot} will set ${codeSpan(label)}.`;
  return knowsGroupOf(profile, label)
    ? `${bot} will reject ${codeSpan(label)}: the repository has no such label.`
    : `${bot} will set ${codeSpan(label)} if the repository has it.`;
}

function commandFate(description: Description, command: CommandLine, { family }: CommandFacts): string {
  const { trace, outcome, profile } = description;
  if (family === 'inert') return 'It has no effect in a description.';
  if (family === 'other') return '';
  if (!trace.runsCommands) return 'The pull request is open, so this does not run again. Post changes as a comment.';
  if (!isRun(description, command)) return `${labellerOf(profile) ?? ''} will ignore this line.`;
  if (family === 'hold') return `The pull request will ${outcome.hold ? '' : 'not '}be on hold.`;
  const people = findCovering(trace.peopleCommands, command.start);
  if (people) {
    const names = codeList(people.logins.map(personOf));
    return `Prow will ${people.adds ? 'add' : 'remove'} ${names} as ${people.role}${people.logins.length > 1 ? 's' : ''}.`;
  }
  const requests = findCovering(trace.labelCommands, command.start)?.requests;
  if (!requests) return 'It will run when the pull request is opened.';
  const fates = requests.slice(0, 12).map(({ label }) => labelFate(description, label));
  return fates.length > 0 ? fates.join(' ') : 'It names no label, so it sets nothing.';
}

function explainCommand(description: Description, offset: number): Explanation | undefined {
  const { draft, trace, profile } = description;
  const command = draft.commands.find((candidate) => touches(candidate, offset));
  const facts = command && commandFacts(command.name);
  if (!command || !facts || !readsCommand(profile, command.name)) return undefined;
  const request = findCovering(trace.labelCommands, command.start)?.requests.find((it) => touches(it, offset));
  if (request && trace.runsCommands) {
    const use = escapeMarkdown(profile.labels.known.get(request.label) ?? '');
    const title = `**${codeSpan(request.label)}** ${use}`;
    return { span: request, paragraphs: [title, labelFate(description, request.label)] };
  }
  if (!touches(command.head, offset)) return undefined;
  const title = `**${codeSpan(`/${command.name}`)}** ${facts.purpose}`;
  return { span: command.head, paragraphs: [title, commandFate(description, command, facts)] };
}

function noteFate(description: Description): string[] {
  const { noteLabel } = description.outcome;
  const changelog = changelogOf(description);
  const label = noteLabel ? `Prow will set ${codeSpan(noteLabel)}.` : '';
  if (!changelog || 'absent' in changelog) return [label, changelog ? `Changelog: ${changelog.absent}` : ''];
  const lead = changelog.section
    ? `It will be published under **${escapeMarkdown(changelog.section)}**:`
    : 'It is read as:';
  return [`${label} ${lead}`, `\`\`\`\`text\n${changelog.entry.replace(/`{4,}/g, '```').slice(0, 2000)}\n\`\`\`\``];
}

function sectionFate(description: Description, { role }: Section): string[] {
  const { outcome, profile } = description;
  const kinds = outcome.labels.filter((label) => label.startsWith('kind/'));
  if (role === 'kind' && labellerOf(profile) !== undefined)
    return [kinds.length > 0 ? `The pull request gets ${codeList(kinds)}.` : 'No kind will be set.'];
  if (role === 'issues') return [`Merging will close ${codeList(closedIssues(description)) || 'nothing'}.`];
  if (role === 'docs' && outcome.changelog)
    return [`The changelog will carry ${countOf(outcome.changelog.docs.length, 'link')}.`];
  return role === 'release-note' ? noteFate(description) : ['No bot reads this section.'];
}

function explainSection(description: Description, offset: number): Explanation | undefined {
  const section = description.draft.sections.find(({ heading }) => touches(heading, offset));
  if (!section?.role || !SCOPES.template.includes(description.profile)) return undefined;
  const isRequired = description.profile.sections.some(({ id, required }) => id === section.id && required);
  const purpose = `**${isRequired ? 'Expected' : 'Optional'} section.** ${ROLES[section.role].purpose}`;
  return { span: section.heading, paragraphs: [purpose, ...sectionFate(description, section)] };
}

function explainCategory({ draft, profile: { note: form } }: Description, offset: number): Explanation | undefined {
  const marks = draft.notes.find((note) => touches(note.marks, offset))?.marks.list ?? [];
  const index = marks.findIndex((mark) => touches(mark, offset));
  const [mark, list] = [marks[index], form && categoryLists(form)[form.categoriesIn === 'list' ? 0 : index]];
  const category = mark && findCategory(list, mark.name);
  if (!mark || !list || !category) return undefined;
  const others = list.filter((it) => it !== category).map(({ name }) => shortName(name));
  const title = `**${codeSpan(shortName(category.name))}** ${escapeMarkdown(category.use ?? '')}`;
  return { span: mark, paragraphs: [title, others.length > 0 ? `The others: ${codeList(others)}.` : ''] };
}

function explainNote(description: Description, offset: number): Explanation | undefined {
  const { notes } = description.draft;
  const note =
    notes.find(({ content }) => touches(content, offset)) ?? notes.find(({ holder }) => touches(holder, offset));
  if (!note || !description.profile.note) return undefined;
  const span = touches(note.content, offset) ? note.content : note.holder.opening;
  return { span, paragraphs: ['**Release note.** Tells users what changed.', ...noteFate(description)] };
}

/** A template's comment is folded away, so its first line shows all of it. */
function explainGuidance(description: Description, offset: number): Explanation | undefined {
  const { text, lines } = description.draft;
  const comment = foldedGuidance(description).find(({ start }) => touches(lineAt(lines, start), offset));
  if (!comment) return undefined;
  return {
    span: lineAt(lines, comment.start),
    paragraphs: [guidanceAsMarkdown(wordsOfComment(textOf(text, comment)))],
  };
}

export const explainAt = (description: Description, offset: number): Explanation | undefined =>
  explainGuidance(description, offset) ??
  explainCommand(description, offset) ??
  explainCategory(description, offset) ??
  explainSection(description, offset) ??
  explainNote(description, offset);
