import * as z from 'zod/mini';
import { DIALECTS } from '../../dialects/index';

const MAPPING = 'must be a mapping of names to values';

/** An optional setting, with the description that editors show from the JSON schema. */
function described<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema).check(z.describe(description));
}

function oneOf<const T extends readonly string[]>(
  values: T,
): z.ZodMiniEnum<z.core.util.ToEnum<T[number]>> {
  return z.enum(values, `must be one of ${values.join(', ')}`);
}

/** A mapping in which an unknown key is a mistake. */
function mapping<T extends z.core.$ZodLooseShape>(shape: T): z.ZodMiniObject<T, z.core.$strict> {
  return z.strictObject(shape, MAPPING);
}

function list<T extends z.ZodMiniType>(item: T): z.ZodMiniArray<T> {
  return z.array(item, 'must be a list');
}

const word = z
  .string('must be text')
  .check(z.minLength(1, 'must not be empty'), z.maxLength(200, 'is too long'));
const words = list(word);

const flag = z.boolean('must be true or false');
const line = word.check(z.regex(/^[^\r\n]*$/, 'must be one line'));
const marker = line.check(z.regex(/[^#*_:`\s]/, 'must have a word'));

const CATEGORY = mapping({
  name: line,
  use: described(line, 'One line on when to use it.'),
  title: described(line, 'Its heading in the changelog.'),
  aliases: described(list(line), 'Other names that are as good.'),
  none: described(flag, 'It says that there is no note.'),
});
const categories = list(z.union([line, CATEGORY], 'must be a name, or a mapping with a name'));

const NOTE = mapping({
  syntax: described(
    oneOf(['fence', 'line', 'section']),
    'Where a note is: in a fenced block, on a line with a prefix, or under a heading.',
  ),
  marker: described(
    marker,
    "The fence's tag, the line's prefix, or the heading, as it is written.",
  ),
  otherMarkers: described(list(line), 'Other tags of a fence that are as good.'),
  bullet: described(oneOf(['-', '*']), 'What starts each note of a section.'),
  fenced: described(flag, 'The section stands in a code block.'),
  loose: described(flag, 'Any plainly marked note will do, and any usual word for "no note".'),
  categoriesIn: described(
    oneOf(['tag', 'header', 'brackets', 'prefix', 'subheading', 'list', 'boxes']),
    'Where the categories stand. By default, in brackets before the note.',
  ),
  categories: described(categories, "The categories, in the changelog's order."),
  subcategories: described(categories, 'A second list, of which one follows each category.'),
  subcategoryName: described(line, 'What one of the second list is called in messages.'),
  anyCategory: described(flag, 'The categories are only the usual ones.'),
  categoryHeading: described(marker, 'The heading above the category, where it is one of a list.'),
  separator: described(line, 'What stands between the brackets and the note.'),
  none: described(
    z.union([line, z.array(line)], 'must be text or a list'),
    'How "no note" is said. An empty list means that it is not.',
  ),
  noneLabel: described(line, 'The label that excuses a pull request from having a note.'),
  required: described(flag, 'Whether every description needs a note, or the word for none.'),
  several: described(flag, 'Whether a description may have more than one block, line or section.'),
  lastCounts: described(flag, 'Of several lines or sections, only the last is read.'),
  plainText: described(flag, 'Notes are not published as Markdown, so none is added to them.'),
  checkedBy: described(
    line,
    'The name of a check that enforces this. Only with it is a mistake said to block the merge.',
  ),
});

const STYLE = mapping({
  tense: described(oneOf(['past', 'imperative']), "The form of a note's first verb."),
  capital: described(flag, 'Whether a note starts with a capital, or in lower case.'),
  period: described(flag, 'Whether a note ends with a period, or without.'),
  commitPrefix: described(flag, 'Whether a note may start like a commit, as in "fix(scope):".'),
  formulas: described(
    flag,
    'Whether notes follow the formulas of the Kubernetes release team, as in "Promoted X to Beta".',
  ),
  stages: described(
    oneOf(['capital', 'lower']),
    'The case of a stage of maturity: "Beta" or "beta".',
  ),
  component: described(
    oneOf(['code', 'plain', 'capital']),
    "How a program's name is written as a note's prefix: in a code span, plain, or with a capital.",
  ),
});

const template = z.string('must be text').check(z.maxLength(500, 'is too long'));
const blankLines = z.literal([0, 1, 2, 3], 'must be 0, 1, 2 or 3');
const KIND_NAMES = 'kinds such as feat or chore(deps), categories, labels, or bots';

const CHANGELOG = mapping({
  file: described(line, "The changelog's path from the root of the repository."),
  entriesBy: described(
    oneOf(['relnote', 'contributors', 'tool']),
    'Who writes the entries: Relnote from what was merged, contributors under "Unreleased", or another tool.',
  ),
  heading: described(
    template,
    "A release's heading, with {version}, {tag}, {previousTag} and {date}.",
  ),
  date: described(line, 'How a date is spelt, with YYYY, MMMM, MMM, MM, M, DD, Do and D.'),
  subheading: described(
    template,
    'The line above a group of entries, with {title}. Empty for no groups.',
  ),
  tag: described(
    template,
    'What starts an entry to name its group, with {title}, where no subheading does.',
  ),
  sections: described(
    list(mapping({ title: line, kinds: words })),
    `The groups in their order, each with what goes into it: ${KIND_NAMES}.`,
  ),
  omit: described(words, `What is not listed: ${KIND_NAMES}.`),
  paths: described(
    words,
    'Only what changes these files or folders is listed. Empty for the whole repository.',
  ),
  titles: described(
    flag,
    'Whether the title stands in for a note that is optional and was not written.',
  ),
  bullet: described(
    template.check(z.regex(/^ {0,3}[-*+] {1,4}$/, 'must be a bullet and a blank, such as "- "')),
    'What starts an entry.',
  ),
  scope: described(
    template,
    "How a title's scope is written, with {scope}. Empty to leave it out.",
  ),
  breaking: described(template, 'What marks a breaking change that has no group of its own.'),
  keepPrefix: described(flag, 'Whether a title keeps its prefix, such as "fix(scope):".'),
  capital: described(flag, 'Whether a title is given a capital, or lower case.'),
  period: described(flag, 'Whether a title is given a final period, or loses it.'),
  citation: described(template, 'What ends an entry, with {pull}, {commit}, {hash} and {author}.'),
  opening: described(template, 'The same as citation, for one that starts an entry.'),
  order: described(
    oneOf(['oldest', 'newest', 'alphabetical']),
    'Which entries of a group come first.',
  ),
  spacing: described(
    mapping({
      heading: blankLines,
      aboveGroup: blankLines,
      belowGroup: blankLines,
      entries: blankLines,
    }),
    "The blank lines above a release's heading, above and below a subheading, and between entries.",
  ),
});

/**
 * A name such as `{issue}.{category}.md`. The lookahead refuses a leading dot, and a placeholder that stands twice.
 * The rest allows only plain characters and the three placeholders, so that nothing leads to another folder.
 */
const NOTE_FILE_NAME = /^(?!\.|.*(\{\w+\}).*\1)(?:[\w.+-]|\{(?:issue|category|slug)\})+$/;

const NOTE_FILES = mapping({
  folder: described(
    line,
    'The folder that holds a file for each note, from the root of the repository.',
  ),
  name: described(
    line.check(z.regex(NOTE_FILE_NAME, 'must be a name such as "{issue}.{category}.md"')),
    "The pattern of a file's name, with {issue}, {category} and {slug}. By default {slug}.md.",
  ),
  categories: described(categories, 'What {category} may be. By default any word.'),
  changelog: described(
    line,
    'In place of a folder, the changelog that gets a line under "Unreleased".',
  ),
  noneLabel: described(line, 'The label that excuses a pull request from having a note.'),
  checkedBy: described(
    line,
    'The name of a check that demands a note. Only with it does a missing one block the merge.',
  ),
});

const TITLE = mapping({
  types: described(words, 'The types. By default those of Conventional Commits.'),
  scopes: described(words, 'The scopes. By default any will do.'),
  requireScope: described(flag, 'Whether every title needs a scope.'),
  checkedBy: described(
    line,
    'The name of a check that enforces this. Only with it is a mistake an error.',
  ),
});

/** The format of `.relnote.yaml`. It is data only: no field can name a host or a program. */
export const CONFIG = mapping({
  version: described(
    z.literal(1, 'must be 1, the only version that this release reads'),
    'The version of this format.',
  ),
  dialect: described(
    oneOf(DIALECTS.map(({ id }) => id)),
    "Which tools read the descriptions. By default the repository's name or its template decides.",
  ),
  note: described(
    NOTE,
    "How the team's notes are written. What it leaves out stays as the dialect or the template has it.",
  ),
  noteFiles: described(
    NOTE_FILES,
    'Where notes are kept outside the description, if no known tool says so.',
  ),
  style: described(
    STYLE,
    'How notes are worded. What is not set here, or by the dialect, is left as it is written.',
  ),
  changelog: described(
    CHANGELOG,
    'How the changelog looks. What is not set here is learnt from its earlier releases.',
  ),
  title: described(
    TITLE,
    'Titles are written as "type(scope): subject". This takes the place of what a workflow says.',
  ),
  requiredSections: described(
    words,
    'The sections that a description must have, by heading or by role: kind, description, issues, reviewer-notes, release-note, docs, ai.',
  ),
  labels: described(
    words,
    'The labels that the repository has, such as kind/bug. List a group whole.',
  ),
  rules: described(
    z.record(word, oneOf(['error', 'warning', 'info', 'off']), MAPPING),
    'Severities by rule id.',
  ),
  vocabulary: described(
    mapping({
      code: described(words, 'Terms that belong in a code span, such as the names of programs.'),
      plain: described(words, 'Names that stay bare although they look like code.'),
      terms: described(z.record(word, word, MAPPING), 'A spelling to avoid, and the one to use.'),
    }),
    "The project's own words, for the style rules.",
  ),
});

export type Config = z.infer<typeof CONFIG>;
