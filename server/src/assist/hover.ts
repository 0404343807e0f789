/** What a command, label, heading or note block does, and what the bots will make of this one. */
import { codeSpan, escapeMarkdown } from '../../../common/markdown-text';
import { closedIssues, type Description } from '../analysis/analysis';
import { commandsWillRun } from '../analysis/context';
import type { CommandLine } from '../draft/command-lines';
import type { Section } from '../draft/sections';
import { AUTHOR } from '../outcome/prow-people';
import { commandFacts, type CommandFacts } from '../profile/commands';
import { ROLES } from '../profile/roles';
import { runs } from '../rules/command/reading';
import { findCovering, touches, type Span } from '../text/span';
import { countOf, listOf } from '../text/words';
import { changelogOf } from './report';

export interface Explanation {
  span: Span;
  /** Markdown paragraphs. */
  paragraphs: string[];
}

const codeList = (items: readonly string[]): string => listOf(items.slice(0, 12).map(codeSpan));

function labelFate({ outcome, profile }: Description, label: string): string {
  if (outcome.labels.includes(label)) return `Prow will set ${codeSpan(label)}.`;
  return profile.labels.completeGroups.includes(label.split('/')[0] ?? '')
    ? `Prow will reject ${codeSpan(label)}: the repository has no such label.`
    : `Prow will set ${codeSpan(label)} if the repository has it.`;
}

function commandFate(description: Description, command: CommandLine, { family }: CommandFacts): string {
  const { trace, outcome, context } = description;
  if (family === 'inert') return 'It has no effect in a description.';
  if (family === 'other') return '';
  if (!commandsWillRun(context))
    return 'The pull request is open, so this does not run again. Post changes as a comment.';
  if (!runs(description, command)) return 'Prow will ignore this line.';
  if (family === 'hold') return `The pull request will ${outcome.hold ? '' : 'not '}be on hold.`;
  const people = findCovering(trace.peopleCommands, command.start);
  if (people) {
    const names = codeList(people.logins.map((login) => (login === AUTHOR ? 'you' : `@${login}`)));
    return `Prow will ${people.adds ? 'add' : 'remove'} ${names} as ${people.role}${people.logins.length > 1 ? 's' : ''}.`;
  }
  const requests = findCovering(trace.labelCommands, command.start)?.requests;
  if (!requests) return 'It will run when the pull request is opened.';
  const fates = requests.slice(0, 12).map(({ label }) => labelFate(description, label));
  return fates.length > 0 ? fates.join(' ') : 'It names no label, so it sets nothing.';
}

function explainCommand(description: Description, offset: number): Explanation | undefined {
  const { draft, trace, profile, context } = description;
  const command = draft.commands.find((candidate) => touches(candidate, offset));
  const facts = command && profile.dialect.prow ? commandFacts(command.name) : undefined;
  if (!command || !facts) return undefined;
  const request = findCovering(trace.labelCommands, command.start)?.requests.find((it) => touches(it, offset));
  if (request && commandsWillRun(context)) {
    const use = escapeMarkdown(profile.labels.known.get(request.label) ?? '');
    return {
      span: request,
      paragraphs: [`**${codeSpan(request.label)}** ${use}`, labelFate(description, request.label)],
    };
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
  const { outcome, profile, closing } = description;
  const kinds = outcome.labels.filter((label) => label.startsWith('kind/'));
  if (role === 'kind' && profile.dialect.prow)
    return [kinds.length > 0 ? `The pull request gets ${codeList(kinds)}.` : 'No kind will be set.'];
  if (role === 'issues')
    return [
      closing.length > 0 ? `Merging will close ${codeList(closedIssues(description))}.` : 'Merging will close nothing.',
    ];
  if (role === 'docs' && outcome.changelog)
    return [`The changelog will carry ${countOf(outcome.changelog.docs.length, 'link')}.`];
  return role === 'release-note' ? noteFate(description) : ['No bot reads this section.'];
}

function explainSection(description: Description, offset: number): Explanation | undefined {
  const section = description.draft.sections.find(({ heading }) => touches(heading, offset));
  if (!section?.role || description.profile.dialect.id === 'github') return undefined;
  const isRequired = description.profile.sections.some(({ id, required }) => id === section.id && required);
  const purpose = `**${isRequired ? 'Expected' : 'Optional'} section.** ${ROLES[section.role].purpose}`;
  return { span: section.heading, paragraphs: [purpose, ...sectionFate(description, section)] };
}

function explainNote(description: Description, offset: number): Explanation | undefined {
  const { note } = description.draft;
  if (!note || !touches(note, offset) || !description.profile.wantsNote) return undefined;
  const span = touches(note.content, offset) ? note.content : note.opening;
  return { span, paragraphs: ['**Release note.** Tells users what changed.', ...noteFate(description)] };
}

export const explainAt = (description: Description, offset: number): Explanation | undefined =>
  explainCommand(description, offset) ?? explainSection(description, offset) ?? explainNote(description, offset);
