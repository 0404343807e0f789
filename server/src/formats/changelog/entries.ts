/** From a note to its entry: what kind it is, which group it goes to, and how its line reads. */
import { withoutColors } from '../../../../common/markdown-text';
import { conventionalOf, type Conventional } from '../../notes/conventional';
import { kindOfName, kindOfWording, NEAREST_KINDS, type ChangeKind } from '../../notes/kinds';
import type { Note } from '../../notes/note';
import { titleAsMarkdown } from '../../notes/title';
import { applyEdits, insert } from '../../text/edits';
import { proseOf, scanInline } from '../../text/inline';
import { memoizeLatest } from '../../text/lazy';
import { matchesOf } from '../../text/span';
import { capitalise, plainWords } from '../../text/words';
import { withoutUnknown } from './citations';
import { groupOfCategory, groupWith, newGroupTitle } from './groups';
import { fill, type Look } from './look';

/** An entry that is yet to be written into a changelog. */
export interface NewEntry {
  group: string;
  /** All that follows the bullet and the group's tag. Further lines are not indented yet. */
  text: string;
  /** The three parts of the text: the citations before its words, the words, and those after. */
  opening: string;
  words: string;
  tail: string;
  kind: ChangeKind;
  /** Only its first words tell its kind. */
  isGuess: boolean;
  /** The names that may choose its group, such as labels and its kind, the most telling first. */
  keys: readonly string[];
  isBreaking: boolean;
  isBot: boolean;
  /** Its author wrote it for the changelog, so it is listed whatever its kind. */
  isWritten: boolean;
}

/** What a title says of its change. */
export interface TitleReading {
  conventional?: Conventional;
  kind: ChangeKind;
  /** Its kind with its scope, as in `chore(deps)`, and its kind alone. */
  keys: string[];
  /**
   * It is a bot's routine update. A feature or a fix is none, even if a bot opened its pull
   * request.
   */
  isUpdate: boolean;
}

export const isOfDependencies = (title: string): boolean =>
  conventionalOf(title)?.scope?.startsWith('deps') === true || kindOfWording(title) === 'deps';

export function readTitle(title: string, isBot = false): TitleReading {
  const conventional = conventionalOf(title);
  const kind = conventional?.kind ?? kindOfWording(title) ?? 'other';
  const keys: string[] = [kind];
  if (conventional?.scope) {
    keys.unshift(`${kind}(${conventional.scope})`);
  }

  const isFeatureOrFix = ['feat', 'fix', 'perf'].includes(kind);
  const isUpdate = isBot && (isOfDependencies(title) || !isFeatureOrFix);
  return { conventional, kind, keys, isUpdate };
}

/** Matches the control characters other than a line feed and a tab. */
const CONTROL_CHARACTERS = /[^\P{Cc}\n\t]/gu;
const UNESCAPED_COMMENT_START = /(?<!\\)<!--/g;
/** Matches the backticks or tildes that open or close a code block. */
const FENCE = /^ *(?:`{3,}(?!.*`)|~{3,})/gm;

/** Puts a backslash before each `<!--` that is never closed. */
function escapeOpenComments(text: string): string {
  if (!text.includes('<!--')) {
    return text;
  }
  const prose = proseOf(text, scanInline(text));
  const escapes = matchesOf(UNESCAPED_COMMENT_START, prose).map(({ index }) => insert(index, '\\'));
  return applyEdits(text, escapes);
}

/**
 * A note as its author wrote it, without what would act on the text after it: an open comment, an
 * open code block, or a terminal's escape.
 */
export function contained(note: string): string {
  const text = withoutColors(note).replace(CONTROL_CHARACTERS, '').trim();
  const escaped = escapeOpenComments(text);

  const fences = text.match(FENCE) ?? [];
  if (fences.length % 2 === 0) {
    return escaped;
  }
  return `${escaped}\n${fences.at(-1) ?? ''}`;
}

/**
 * Matches a first word such as `fix`, `re-enable` or `don't`, but no name such as `iOS` or `sql:`.
 */
const PLAIN_FIRST_WORD = /^[a-z]+(?:-[a-z]+)?(?:n't)?(?: |$)/;
/** Matches a final period that is not part of `...` or `etc.` */
const FINAL_PERIOD = /(?<!\.|\betc)\.$/;

/** A title with the project's case for its first letter. A name keeps its own case. */
function withCase(title: string, capital: Look['capital']): string {
  if (capital === true && PLAIN_FIRST_WORD.test(title)) {
    return capitalise(title);
  }
  if (capital !== false) {
    return title;
  }

  // Only a known verb such as "Fix" is surely no name.
  const firstWord = /^[A-Z][a-z]+(?= )/.exec(title)?.[0];
  if (firstWord === undefined || !kindOfWording(firstWord)) {
    return title;
  }
  return title.charAt(0).toLowerCase() + title.slice(1);
}

/** A title with or without a final period, as the project has them. */
function withPeriod(title: string, period: Look['period']): string {
  const endsWithWord = /[\p{L}\p{N}`)"']$/u.test(title);
  if (period === true && endsWithWord) {
    return `${title}.`;
  }
  if (period === false) {
    return title.replace(FINAL_PERIOD, '');
  }
  return title;
}

/** For each look, its citations' templates as they are cut down to the values that are known. */
const templatesOf = memoizeLatest<Look, Map<string, string>>(() => new Map());

/** The citations at one end of a note's entry, without those whose value is not known. */
function cited({ change }: Note, look: Look, end: 'opening' | 'citation'): string {
  const { pull, commit = '', author, isBot } = change;
  const values: Record<string, string | undefined> = {
    pull: pull && String(pull.number),
    commit: commit.slice(0, 7),
    hash: commit,
    author: isBot ? '' : author?.login,
  };
  const known = Object.keys(values).filter((name) => values[name]);

  const templates = templatesOf(look);
  const key = end + known.join();
  const template = templates.get(key) ?? withoutUnknown(look[end], (name) => known.includes(name));
  templates.set(key, template);
  return fill(template, values);
}

/** A pull request's title as the words of an entry. `mark` is what says that it is breaking. */
function titleInLook(
  note: Note,
  look: Look,
  conventional: Conventional | undefined,
  mark: string,
): string {
  let scope = '';
  let subject = note.change.title ?? '';
  if (conventional && !look.keepPrefix) {
    subject = conventional.subject;
    if (conventional.scope) {
      scope = fill(look.scope, { scope: titleAsMarkdown(conventional.scope) });
    }
  }

  const styled = withPeriod(withCase(subject, look.capital), look.period);
  const markdown = styled === note.change.title ? note.text : titleAsMarkdown(styled);
  return scope + mark + markdown;
}

/**
 * Adds a commit's `BREAKING CHANGE` footer, which says what users must do, unless the words have
 * it.
 */
function withFooter(words: string, footer: string | undefined): string {
  if (footer === undefined || plainWords(words).includes(plainWords(footer))) {
    return words;
  }

  const startsWithListOrCode = /^(?:[-*+] |```|~~~)/.test(footer);
  if (words.includes('\n') || startsWithListOrCode) {
    return `${words}\n\n${contained(footer)}`;
  }

  const period = /[.!?:]$/.test(words) ? '' : '.';
  return `${words}${period} ${contained(footer)}`;
}

export function withCitations(words: string, opening: string, tail: string): string {
  // On the line of a closing fence, the citation would keep the block open.
  const endsInFence = /\n *(?:`{3,}|~{3,})$/.test(words);
  if (endsInFence && tail !== '') {
    return `${opening}${words}\n${tail.trimStart()}`;
  }
  return opening + words + tail;
}

/**
 * The kind of a change. A note's own category tells most, then a Conventional Commits type, then a
 * label, and last the first words.
 */
function kindOf(note: Note, title: TitleReading): { kind: ChangeKind; isGuess: boolean } {
  const { categories, change, isTitle } = note;
  const hasType = title.conventional !== undefined;
  if (hasType && (isTitle || categories.length === 0)) {
    return { kind: title.kind, isGuess: false };
  }

  for (const name of [...categories, ...change.labels]) {
    const kind = kindOfName(name);
    if (kind !== undefined) {
      return { kind, isGuess: false };
    }
  }
  if (hasType) {
    return { kind: title.kind, isGuess: false };
  }

  const ofWrittenNote = isTitle ? undefined : kindOfWording(note.text);
  return { kind: ofWrittenNote ?? title.kind, isGuess: !title.isUpdate };
}

/** The group for breaking changes. A project that marks them, or has no groups, gets no new one. */
function breakingGroup(look: Look): string | undefined {
  const existing = groupWith(['breaking'], look);
  if (existing !== undefined) {
    return existing;
  }
  if (look.breaking !== '' || look.subheading === '') {
    return undefined;
  }
  return newGroupTitle('breaking', look);
}

/** The names that may choose a change's group, the most telling first. */
function keysOf(note: Note, title: TitleReading, kind: ChangeKind, configured?: string): string[] {
  const keys: string[] = [];
  if (note.isTitle && title.isUpdate) {
    keys.push('bots');
  }
  if (configured !== undefined) {
    keys.push(configured);
  }
  keys.push(...note.change.labels);
  if (kind === title.kind) {
    keys.push(...title.keys);
  } else {
    keys.push(kind);
  }
  return keys;
}

/** The group of a note's entry, and whether the entry must also be marked as breaking. */
function chooseGroup(
  note: Note,
  { kind, keys, isBreaking }: Pick<NewEntry, 'kind' | 'keys' | 'isBreaking'>,
  look: Look,
): { group: string; needsMark: boolean } {
  // A category that the author chose outweighs being breaking, unless the note requires action.
  const category = note.isTitle ? undefined : note.categories[0];
  if (isBreaking && (category === undefined || note.requiresAction)) {
    const group = breakingGroup(look);
    if (group !== undefined) {
      return { group, needsMark: false };
    }
  }

  let group: string;
  if (category !== undefined) {
    group = groupOfCategory(category, look);
  } else {
    group = groupWith([...keys, ...NEAREST_KINDS[kind]], look) ?? newGroupTitle(kind, look);
  }
  return { group, needsMark: isBreaking && kindOfName(group) !== 'breaking' };
}

/** The citations before an entry's words, with a blank after them. */
function openingFor(note: Note, look: Look): string {
  if (look.opening === '') {
    return '';
  }
  const opening = cited(note, look, 'opening').trimStart();
  return /\S$/.test(opening) ? `${opening} ` : opening;
}

/** A note's entry in a project's look. `configured` is its category in `.github/release.yml`. */
export function entryFor(note: Note, look: Look, configured?: string): NewEntry {
  const { change, isTitle = false } = note;
  const title = readTitle(change.title ?? '', change.isBot);
  const { kind, isGuess } = kindOf(note, title);
  const isBreaking = note.requiresAction || kind === 'breaking' || change.breaking !== undefined;
  const keys = keysOf(note, title, kind, configured);
  const { group, needsMark } = chooseGroup(note, { kind, keys, isBreaking }, look);

  const mark = needsMark ? look.breaking || '**Breaking:** ' : '';
  const headline = isTitle
    ? titleInLook(note, look, title.conventional, mark)
    : mark + contained(note.text);
  const words = withFooter(headline, change.breaking?.footer);
  const opening = openingFor(note, look);
  const tail = cited(note, look, 'citation');

  return {
    group,
    text: withCitations(words, opening, tail),
    opening,
    words,
    tail,
    kind,
    isGuess,
    keys,
    isBreaking,
    isBot: title.isUpdate,
    isWritten: !isTitle,
  };
}

/**
 * The key, such as `chore`, under which the project leaves an entry out, if it does. The first of
 * the entry's keys that the look knows decides.
 */
export function omissionOf(entry: NewEntry, look: Look): string | undefined {
  if (entry.isBreaking || entry.isWritten) {
    return undefined;
  }
  for (const key of entry.keys) {
    if (look.omit.includes(key)) {
      return key;
    }
    if (look.sections.some(({ kinds }) => kinds.includes(key))) {
      return undefined;
    }
  }
  return undefined;
}
