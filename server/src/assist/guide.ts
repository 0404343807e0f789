/** How to write a title and a description in one repository, for people and for coding agents. */
import { codeSpan, messageAsMarkdown } from '../../../common/markdown-text';
import type { Unchecked } from '../../../common/report';
import { uncheckedIn, type Context } from '../analysis/context';
import type { Category, NoteForm } from '../dialects/dialect';
import { categoryLists, holderName, noneOf, writeNote } from '../profile/note-form';
import { labellerOf, namesIn, runs, type Profile } from '../profile/profile';
import { namesOf, type Pattern, type TitleForm } from '../dialects/title-form';
import { titleFault } from '../outcome/title-check';
import type { HouseStyle } from '../prose/style';
import { templateOf } from '../template/template';
import { listOf, quote } from '../text/words';
import { keptNoteAdvice } from './kept-notes-guide';

type GuideContext = Pick<Context, 'profile' | 'repository' | 'unchecked' | 'keptNotes'>;

/** It must fit into an agent's instructions. */
const LONGEST_GUIDE = 3999;

/** A list that is cut to as many items as there is room for. */
function names(items: readonly string[], room: number): string {
  const shown = items.slice(0, room).map(codeSpan);
  return items.length > room ? `${shown.join(', ')} and ${items.length - room} more` : listOf(shown, 'or');
}

function sample(text: string): string {
  const longest = Math.max(3, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}markdown\n${text}\n${fence}`;
}

const bullets = (items: readonly (string | false | undefined)[]): string =>
  items.flatMap((item) => (item ? `- ${item}` : [])).join('\n');

const sourcesOf = (patterns: readonly Pattern[]): string[] => patterns.map(({ source }) => source);

function formAdvice(form: TitleForm): string {
  if (form.header && !form.prefixName) return `The whole title matches ${codeSpan(form.header.pattern.source)}.`;
  const types = namesOf(form.types);
  const [scope = 'scope'] = namesOf(form.scopes);
  const anyType = form.prefixName ? 'server' : 'fix';
  const type = types.includes('fix') ? 'fix' : (types[0] ?? anyType);
  const prefix = form.requireScope ? `${type}(${scope})` : type;
  const shape = `Write \`${form.prefixName ?? 'type(scope)'}: subject\``;
  const subjects = ['close idle connections', 'Close idle connections'];
  const example = subjects.map((subject) => `${prefix}: ${subject}`).find((title) => !titleFault(title, form));
  return example === undefined ? `${shape}.` : `${shape}, as in ${codeSpan(example)}.`;
}

function scopeAdvice({ types, scopes, requireScope, header }: TitleForm, room: number): string | undefined {
  if (!types || header?.groups.includes('scope') === false) return undefined;
  const need = requireScope ? 'required' : 'optional';
  return scopes ? `The scope is ${need}, and is ${names(sourcesOf(scopes), room)}.` : `The scope is ${need}.`;
}

function titleAdvice(profile: Profile, room: number): string {
  const form = profile.title;
  return bullets([
    'Say in one line what changes.',
    form && formAdvice(form),
    form?.types && `The type is ${names(sourcesOf(form.types), room)}.`,
    form && scopeAdvice(form, room),
    form?.disallowedScopes && `The scope is never ${names(sourcesOf(form.disallowedScopes), room)}.`,
    form?.subject && `The subject matches ${codeSpan(form.subject.source)}.`,
    form?.checksSoleCommit &&
      `If the branch has only one commit, its subject ${form.equalsSoleCommit ? 'is the title' : 'has this form too'}.`,
    runs(profile, 'prow-commit-check') && 'Keep `Fixes #123` out of the title and the commit messages.',
  ]);
}

function labelAdvice(profile: Profile, room: number): string[] {
  if (labellerOf(profile) === undefined) return [];
  const { requiredLabels, wantsKind, kinds, labels } = profile;
  const groups = new Set([...(wantsKind ? ['kind'] : []), ...requiredLabels.flatMap((it) => it.groups.slice(0, 1))]);
  return [...groups].map((group) => {
    const choices = group === 'kind' ? kinds : namesIn(labels.known.keys(), group);
    return `Put \`/${group} NAME\` on a line of its own${choices.length > 0 ? `, where the name is ${names(choices, room)}` : ''}.`;
  });
}

/** What the template asks for besides its headings. */
function templateAdvice(profile: Profile): string[] {
  if (profile.template.trim() === '') return [];
  const { questions } = templateOf(profile);
  const advice = ["`relnote new` prints the repository's whole template, filled in from the commits."];
  const instruction = questions.find(({ kind, sample }) => kind === 'text' && /\p{L}/u.test(sample));
  if (instruction)
    advice.push(`Put each answer in place of the template's instruction, such as ${quote(instruction.sample)}.`);
  const slot = questions.find((question) => question.role === 'issues' && question.sample !== '');
  if (slot) advice.push(`Name the issue in place of ${quote(slot.sample)}.`);
  if (questions.some(({ kind }) => kind === 'boxes'))
    advice.push('Keep the check boxes, and tick only those that are true.');
  return advice;
}

function descriptionAdvice(profile: Profile, room: number): string[] {
  const { sections } = profile;
  const headings = sections
    .slice(0, room)
    .map(({ heading, isOptional }) => `${heading}${isOptional ? ' <!-- optional -->' : ''}`);
  const advice = bullets([
    sections.length > 0 ? 'Answer under each heading.' : 'Say what changes and why.',
    ...templateAdvice(profile),
    ...labelAdvice(profile, room),
    '`Fixes #123` closes an issue on merge, and needs the keyword before each number. A bare `#123` only links it.',
    'Write real line ends and backticks, never escaped ones. Give gh the text with `--body-file`.',
  ]);
  return sections.length > 0 ? ['Use these headings, in this order:', sample(headings.join('\n\n')), advice] : [advice];
}

/** A note that the project's form and house style both accept. */
export function exampleNote(form: NoteForm, { tense, capital, period }: HouseStyle): string {
  const chosen = categoryLists(form).map((list): Category => {
    const real = list.filter(({ none }) => !none);
    return real.find(({ name }) => /bug|fix/i.test(name)) ?? real[0] ?? { name: 'Fixed' };
  });
  const verb = tense === 'imperative' ? 'Fix' : 'Fixed';
  const scope = chosen[0]?.scope === undefined ? '' : 'cache: ';
  const text = `${scope}${capital === false ? verb.toLowerCase() : verb} a leak of idle connections${period === false ? '' : '.'}`;
  return writeNote(form, { text, categories: chosen.map(({ name }) => name) });
}

const styleAdvice = ({ tense, capital, period, commitPrefix }: HouseStyle): (string | false | undefined)[] => [
  'Tell users what changed for them, with the names of flags, fields and commands in backticks.',
  tense && `Start with a verb ${tense === 'past' ? 'in the past tense' : 'in the imperative'}.`,
  capital !== undefined && `Start ${capital ? 'with a capital' : 'in lower case'}.`,
  period !== undefined && `End ${period ? 'with' : 'without'} a period.`,
  commitPrefix === false && 'Leave out prefixes such as `fix:`.',
];

function noteAdvice(form: NoteForm, { style }: Profile, room: number): string[] {
  const none = noneOf(form);
  const categories = categoryLists(form).map((list, index) => {
    const what = index === 0 ? 'category' : (form.subcategoryName ?? 'second category');
    const choices = list.map(({ name }) => name);
    return list.length > 0 && `The ${what} is ${form.anyCategory ? 'usually ' : ''}${names(choices, room)}.`;
  });
  return [
    `${form.required ? 'Every description needs one.' : 'Add one if users can notice the change.'} Write it exactly like this:`,
    sample(exampleNote(form, style)),
    bullets([
      ...categories,
      ...styleAdvice(style),
      !form.several && `Use only one such ${holderName(form)}.`,
      form.noneLabel !== undefined && `Without a note, the pull request needs the label ${codeSpan(form.noneLabel)}.`,
    ]),
    ...(none && form.required
      ? ['If users cannot notice the change, write this instead:', sample(writeNote(form, none))]
      : []),
  ];
}

function uncheckedAdvice(unchecked: readonly Unchecked[], room: number): string[] {
  if (unchecked.length === 0) return [];
  const items = unchecked.slice(0, room).map(({ file, message }) => `${codeSpan(file)}: ${messageAsMarkdown(message)}`);
  const rest = unchecked.length - items.length;
  return [
    'Relnote cannot judge these checks, so read what they ask for:',
    bullets([...items, rest > 0 && `And ${rest} more.`]),
  ];
}

function releaseNoteAdvice({ profile, keptNotes }: GuideContext, room: number): string[] {
  const inDescription = profile.note ? noteAdvice(profile.note, profile, room) : [];
  const style = styleAdvice(profile.style).filter((sentence) => typeof sentence === 'string');
  const advice = [...inDescription, ...(keptNotes ? keptNoteAdvice(keptNotes, style) : [])];
  return advice.length > 0 ? ['## Release note', ...advice] : [];
}

function guideWith(context: GuideContext, room: number): string {
  const { profile, repository } = context;
  const blocks = [
    `# Writing a pull request${repository === undefined ? '' : ` for ${repository}`}`,
    '## Title',
    titleAdvice(profile, room),
    '## Description',
    ...descriptionAdvice(profile, room),
    ...releaseNoteAdvice(context, room),
    '## Check it',
    'Save the description as `pr.md`, and mend what this reports:',
    '```sh\nrelnote check --title "THE TITLE" pr.md\n```',
    ...uncheckedAdvice(uncheckedIn(context), room),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function guideFor(context: GuideContext): string {
  const guides = [40, 20, 10, 5, 1].map((room) => guideWith(context, room));
  return guides.find(({ length }) => length <= LONGEST_GUIDE) ?? guides.at(-1) ?? '';
}
