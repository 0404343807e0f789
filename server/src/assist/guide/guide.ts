/** How to write a title and a description in one repository, for people and for coding agents. */
import { codeSpan, messageAsMarkdown } from '../../../../common/markdown-text';
import type { Unchecked } from '../../../../common/report';
import { uncheckedIn, type Context } from '../../analysis/context';
import type { Category, NoteForm } from '../../dialects/dialect';
import { namesOf, type TitlePattern, type TitleForm } from '../../dialects/title-form';
import { titleFault } from '../../outcome/title-check';
import { categoryLists, holderName, noneOf, writeNote } from '../../profile/note-form';
import { labellerOf, namesIn, runs, type Profile } from '../../profile/profile';
import type { HouseStyle } from '../../prose/style';
import { templateOf } from '../../template/template';
import { listOf, quote } from '../../text/words';
import { keptNoteAdvice } from './note-files';

type GuideContext = Pick<Context, 'profile' | 'repository' | 'unchecked' | 'keptNotes'>;

/** The guide must fit into a coding agent's instructions. */
const LONGEST_GUIDE = 3999;
/** How many items a list may show. The guide takes the first of these with which it fits. */
const LIST_LENGTHS = [40, 20, 10, 5, 1];

/** Writes "`a`, `b` or `c`", or "`a`, `b` and 7 more" if there are too many. */
function choicesAmong(names: readonly string[], listLength: number): string {
  const shown = names.slice(0, listLength).map(codeSpan);
  if (names.length <= listLength) {
    return listOf(shown, 'or');
  }
  return `${shown.join(', ')} and ${names.length - listLength} more`;
}

function choicesAmongPatterns(patterns: readonly TitlePattern[], listLength: number): string {
  const sources = patterns.map((pattern) => pattern.source);
  return choicesAmong(sources, listLength);
}

/** Shows Markdown in a code block whose fence is longer than any in that Markdown. */
function markdownBlock(text: string): string {
  const runs = text.match(/`+/g) ?? [];
  const longest = Math.max(3, ...runs.map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}markdown\n${text}\n${fence}`;
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** A title that the project's check accepts, if a simple one does. */
function exampleTitle(form: TitleForm): string | undefined {
  const types = namesOf(form.types);
  const anyType = form.prefixName ? 'server' : 'fix';
  const type = types.includes('fix') ? 'fix' : (types[0] ?? anyType);
  const [scope = 'scope'] = namesOf(form.scopes);
  const prefix = form.requireScope ? `${type}(${scope})` : type;

  const titles = [`${prefix}: close idle connections`, `${prefix}: Close idle connections`];
  return titles.find((title) => !titleFault(title, form));
}

function titleShapeAdvice(form: TitleForm): string {
  if (form.header && !form.prefixName) {
    return `The whole title matches ${codeSpan(form.header.pattern.source)}.`;
  }
  const shape = `Write \`${form.prefixName ?? 'type(scope)'}: subject\``;
  const example = exampleTitle(form);
  return example === undefined ? `${shape}.` : `${shape}, as in ${codeSpan(example)}.`;
}

function scopeAdvice({ scopes, requireScope }: TitleForm, listLength: number): string {
  const need = requireScope ? 'required' : 'optional';
  if (!scopes) {
    return `The scope is ${need}.`;
  }
  return `The scope is ${need}, and is ${choicesAmongPatterns(scopes, listLength)}.`;
}

/** What the project's check asks of a title, a sentence to an item. */
function titleFormAdvice(form: TitleForm, listLength: number): string[] {
  const advice = [titleShapeAdvice(form)];
  if (form.types) {
    advice.push(`The type is ${choicesAmongPatterns(form.types, listLength)}.`);
    const hasScope = form.header?.groups.includes('scope') ?? true;
    if (hasScope) {
      advice.push(scopeAdvice(form, listLength));
    }
  }
  if (form.disallowedScopes) {
    advice.push(`The scope is never ${choicesAmongPatterns(form.disallowedScopes, listLength)}.`);
  }
  if (form.subject) {
    advice.push(`The subject matches ${codeSpan(form.subject.source)}.`);
  }
  if (form.checksSoleCommit) {
    const demand = form.equalsSoleCommit ? 'is the title' : 'has this form too';
    advice.push(`If the branch has only one commit, its subject ${demand}.`);
  }
  return advice;
}

function titleAdvice(profile: Profile, listLength: number): string {
  const advice = ['Say in one line what changes.'];
  if (profile.title) {
    advice.push(...titleFormAdvice(profile.title, listLength));
  }
  if (runs(profile, 'prow-commit-check')) {
    advice.push('Keep `Fixes #123` out of the title and the commit messages.');
  }
  return bullets(advice);
}

/** A sentence for each group from which the project wants a label. */
function labelAdvice(profile: Profile, listLength: number): string[] {
  if (labellerOf(profile) === undefined) {
    return [];
  }
  const groups = profile.requiredLabels.flatMap((required) => required.groups.slice(0, 1));
  if (profile.wantsKind) {
    groups.unshift('kind');
  }

  return [...new Set(groups)].map((group) => {
    const instruction = `Put \`/${group} NAME\` on a line of its own`;
    const names = group === 'kind' ? profile.kinds : namesIn(profile.labels.known.keys(), group);
    if (names.length === 0) {
      return `${instruction}.`;
    }
    return `${instruction}, where the name is ${choicesAmong(names, listLength)}.`;
  });
}

/** What the template asks for besides its headings. */
function templateAdvice(profile: Profile): string[] {
  if (profile.template.trim() === '') {
    return [];
  }
  const { questions } = templateOf(profile);
  const instruction = questions.find(
    ({ kind, sample }) => kind === 'text' && /\p{L}/u.test(sample),
  );
  const issueSlot = questions.find(({ role, sample }) => role === 'issues' && sample !== '');
  const hasBoxes = questions.some(({ kind }) => kind === 'boxes');

  const advice = [
    "`relnote new` prints the repository's whole template, filled in from the commits.",
  ];
  if (instruction) {
    advice.push(
      `Put each answer in place of the template's instruction, such as ${quote(instruction.sample)}.`,
    );
  }
  if (issueSlot) {
    advice.push(`Name the issue in place of ${quote(issueSlot.sample)}.`);
  }
  if (hasBoxes) {
    advice.push('Keep the check boxes, and tick only those that are true.');
  }
  return advice;
}

/** The paragraphs under the guide's heading "Description". */
function descriptionAdvice(profile: Profile, listLength: number): string[] {
  const hasSections = profile.sections.length > 0;
  const advice = bullets([
    hasSections ? 'Answer under each heading.' : 'Say what changes and why.',
    ...templateAdvice(profile),
    ...labelAdvice(profile, listLength),
    '`Fixes #123` closes an issue on merge, and needs the keyword before each number. A bare `#123` only links it.',
    'Write real line ends and backticks, never escaped ones. Give gh the text with `--body-file`.',
  ]);
  if (!hasSections) {
    return [advice];
  }

  const headings = profile.sections
    .slice(0, listLength)
    .map(({ heading, isOptional }) => (isOptional ? `${heading} <!-- optional -->` : heading));
  return ['Use these headings, in this order:', markdownBlock(headings.join('\n\n')), advice];
}

/** The category that suits a bug fix best. */
function categoryForFix(categories: readonly Category[]): Category {
  const published = categories.filter((category) => !category.none);
  const forFixes = published.find((category) => /bug|fix/i.test(category.name));
  return forFixes ?? published[0] ?? { name: 'Fixed' };
}

/** A note that the project's form and house style both accept. */
export function exampleNote(form: NoteForm, style: HouseStyle): string {
  let text = style.tense === 'imperative' ? 'Fix' : 'Fixed';
  text += ' a leak of idle connections';
  if (style.capital === false) {
    text = text.toLowerCase();
  }
  if (style.period !== false) {
    text += '.';
  }

  const categories = categoryLists(form).map(categoryForFix);
  if (categories[0]?.scope !== undefined) {
    text = `cache: ${text}`;
  }
  return writeNote(form, { text, categories: categories.map((category) => category.name) });
}

/** The house style, a sentence to an item. */
function styleAdvice({ tense, capital, period, commitPrefix }: HouseStyle): string[] {
  const advice = [
    'Tell users what changed for them, with the names of flags, fields and commands in backticks.',
  ];
  if (tense) {
    advice.push(`Start with a verb in the ${tense === 'past' ? 'past tense' : 'imperative'}.`);
  }
  if (capital !== undefined) {
    advice.push(capital ? 'Start with a capital.' : 'Start in lower case.');
  }
  if (period !== undefined) {
    advice.push(period ? 'End with a period.' : 'End without a period.');
  }
  if (commitPrefix === false) {
    advice.push('Leave out prefixes such as `fix:`.');
  }
  return advice;
}

function categoryAdvice(form: NoteForm, listLength: number): string[] {
  const verb = form.anyCategory ? 'is usually' : 'is';
  const advice: string[] = [];
  for (const [index, categories] of categoryLists(form).entries()) {
    const what = index === 0 ? 'category' : (form.subcategoryName ?? 'second category');
    const names = categories.map((category) => category.name);
    if (names.length > 0) {
      advice.push(`The ${what} ${verb} ${choicesAmong(names, listLength)}.`);
    }
  }
  return advice;
}

/** The paragraphs on a note that is written in the description. */
function noteAdvice(form: NoteForm, style: HouseStyle, listLength: number): string[] {
  const rules = [...categoryAdvice(form, listLength), ...styleAdvice(style)];
  if (!form.several) {
    rules.push(`Use only one such ${holderName(form)}.`);
  }
  if (form.noneLabel !== undefined) {
    rules.push(`Without a note, the pull request needs the label ${codeSpan(form.noneLabel)}.`);
  }

  const need = form.required
    ? 'Every description needs one.'
    : 'Add one if users can notice the change.';
  const paragraphs = [
    `${need} Write it exactly like this:`,
    markdownBlock(exampleNote(form, style)),
    bullets(rules),
  ];
  const none = noneOf(form);
  if (none && form.required) {
    paragraphs.push('If users cannot notice the change, write this instead:');
    paragraphs.push(markdownBlock(writeNote(form, none)));
  }
  return paragraphs;
}

function uncheckedAdvice(unchecked: readonly Unchecked[], listLength: number): string[] {
  if (unchecked.length === 0) {
    return [];
  }
  const items = unchecked
    .slice(0, listLength)
    .map(({ file, message }) => `${codeSpan(file)}: ${messageAsMarkdown(message)}`);
  if (unchecked.length > listLength) {
    items.push(`And ${unchecked.length - listLength} more.`);
  }
  return ['Relnote cannot judge these checks, so read what they ask for:', bullets(items)];
}

function releaseNoteAdvice({ profile, keptNotes }: GuideContext, listLength: number): string[] {
  const paragraphs: string[] = [];
  if (profile.note) {
    paragraphs.push(...noteAdvice(profile.note, profile.style, listLength));
  }
  if (keptNotes) {
    paragraphs.push(...keptNoteAdvice(keptNotes, styleAdvice(profile.style)));
  }
  return paragraphs.length > 0 ? ['## Release note', ...paragraphs] : [];
}

/** The whole guide, with no list longer than `listLength`. */
function guideWith(context: GuideContext, listLength: number): string {
  const { profile, repository } = context;
  const blocks = [
    `# Writing a pull request${repository === undefined ? '' : ` for ${repository}`}`,
    '## Title',
    titleAdvice(profile, listLength),
    '## Description',
    ...descriptionAdvice(profile, listLength),
    ...releaseNoteAdvice(context, listLength),
    '## Check it',
    'Save the description as `pr.md`, and mend what this reports:',
    '```sh\nrelnote check --title "THE TITLE" pr.md\n```',
    ...uncheckedAdvice(uncheckedIn(context), listLength),
  ];
  return `${blocks.join('\n\n')}\n`;
}

/**
 * The guide as Markdown. Its lists are shortened until it fits, or until they have one item each.
 */
export function guideFor(context: GuideContext): string {
  let guide = '';
  for (const listLength of LIST_LENGTHS) {
    guide = guideWith(context, listLength);
    if (guide.length <= LONGEST_GUIDE) {
      break;
    }
  }
  return guide;
}
