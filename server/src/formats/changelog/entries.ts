/** From a note to its entry: what kind it is, which group it goes to, and how its line reads. */
import { withoutColors } from '../../../../common/markdown-text';
import { conventionalOf, type Conventional } from '../../notes/conventional';
import { KIND_TITLES, kindOfName, kindOfWording, NEAREST_KINDS, type Kind } from '../../notes/kinds';
import type { Note } from '../../notes/note';
import { titleAsMarkdown } from '../../notes/title';
import { applyEdits, insert } from '../../text/edits';
import { proseOf, scanInline } from '../../text/inline';
import { oncePer } from '../../text/lazy';
import { matchesOf } from '../../text/span';
import { capitalise } from '../../text/words';
import { withoutUnknown } from './citations';
import { fill, type Look } from './look';

export interface NewEntry {
  group: string;
  /** All that follows the bullet and the group's tag. Further lines are not indented yet. */
  text: string;
  /** The same without its citations, and those alone. */
  words: string;
  citations: string;
  /** What it is, from the most telling name to the least. */
  keys: readonly string[];
  isBreaking: boolean;
  isBot: boolean;
  /** Its author wrote it for the changelog, so it is listed whatever its kind. */
  isWritten: boolean;
  /** Its kind, where only its first words tell that. */
  guess?: Kind;
}

/** What a title says of its change. A feature or a fix is no bot's update, even if a bot opened its pull request. */
export function readTitle(
  title: string,
  isBot = false,
): { conventional?: Conventional; kind: Kind; keys: string[]; isUpdate: boolean } {
  const conventional = conventionalOf(title);
  const { kind = kindOfWording(title) ?? 'other', scope = '' } = conventional ?? {};
  const isUpdate =
    isBot && (!['feat', 'fix', 'perf'].includes(kind) || scope.startsWith('deps') || kindOfWording(title) === 'deps');
  return { conventional, kind, keys: scope ? [`${kind}(${scope})`, kind] : [kind], isUpdate };
}

/** A note stays as its author wrote it, but for what would act beyond it: an open comment or fence, or an escape. */
function contained(note: string): string {
  const text = withoutColors(note)
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim();
  const openComments = text.includes('<!--') ? matchesOf(/(?<!\\)<!--/g, proseOf(text, scanInline(text))) : [];
  const fences = text.match(/^ *(?:`{3,}(?!.*`)|~{3,})/gm) ?? [];
  const closing = fences.length % 2 === 1 ? `\n${fences.at(-1) ?? ''}` : '';
  const escapes = openComments.map(({ index }) => insert(index, '\\'));
  return applyEdits(text, escapes) + closing;
}

/** Only a plain word changes its case: `iOS`, `gRPC`, `sql:` and `foo_bar` are names. */
function inHouseStyle(title: string, { capital, period }: Look): string {
  let text = title;
  if (capital === true && /^[a-z]+(?:-[a-z]+)?(?:n't)?(?: |$)/.test(text)) text = capitalise(text);
  if (capital === false && /^[A-Z][a-z]+ /.test(text) && kindOfWording(text.split(' ', 1).join()))
    text = text.charAt(0).toLowerCase() + text.slice(1);
  if (period === true && /[\p{L}\p{N}`)"']$/u.test(text)) return `${text}.`;
  return period === false ? text.replace(/(?<!\.|\betc)\.$/, '') : text;
}

/** The group that has the first of the keys. */
const groupFor = (keys: readonly string[], { sections }: Look): string | undefined =>
  keys.flatMap((key) => sections.find(({ title, kinds }) => kinds.includes(key) || title === key)?.title ?? [])[0];

/** A category that says nothing of its kind, such as `new-resource`, is not guessed at. */
function ownGroupFor(category: string, { sections }: Look): string {
  const own = capitalise(category);
  const known = sections.find(
    ({ title, kinds }) => kinds.includes(category) || title.toLowerCase() === own.toLowerCase(),
  );
  return known?.title ?? own;
}

/** The forms of a look's citations, by their template and the parts that are known. */
const formsOf = oncePer<Look, Map<string, string>>(() => new Map());

function cited({ change }: Note, look: Look, end: 'opening' | 'citation'): string {
  const { pull, commit = '', author, isBot } = change;
  const values = {
    pull: pull && String(pull.number),
    commit: commit.slice(0, 7),
    hash: commit,
    author: isBot ? '' : author?.login,
  };
  const known = Object.entries(values).flatMap(([name, value]) => (value ? name : []));
  const key = end + known.join();
  const form = formsOf(look).get(key) ?? withoutUnknown(look[end], (name) => known.includes(name));
  formsOf(look).set(key, form);
  return fill(form, values);
}

function wordsOf(note: Note, look: Look, conventional: Conventional | undefined, mark: string): string {
  if (!note.isTitle) return mark + contained(note.text);
  const { scope, subject = note.change.title ?? '' } = (look.keepPrefix ? undefined : conventional) ?? {};
  const lead = scope ? fill(look.scope, { scope: titleAsMarkdown(scope) }) : '';
  const styled = inHouseStyle(subject, look);
  return lead + mark + (styled === note.change.title ? note.text : titleAsMarkdown(styled));
}

/** `category` is the one that `.github/release.yml` gives it. */
export function entryFor(note: Note, look: Look, category?: string): NewEntry {
  const { categories, change, isTitle = false } = note;
  const { title = '', labels, description = '' } = change;
  const { conventional, isUpdate, ...ofTitle } = readTitle(title, change.isBot);
  const labelled = labels.flatMap((label) => kindOfName(label) ?? []);
  const [named] = isTitle && conventional ? [] : [...categories.flatMap((name) => kindOfName(name) ?? []), ...labelled];
  const guessed = (isTitle || conventional ? undefined : kindOfWording(note.text)) ?? ofTitle.kind;
  const kind = (conventional && categories.length === 0 ? undefined : named) ?? guessed;
  const isMarkedBreaking =
    conventional?.isBreaking === true || labelled.includes('breaking') || /^BREAKING[ -]CHANGE: /m.test(description);
  const isBreaking = note.requiresAction || kind === 'breaking' || (isTitle && isMarkedBreaking);
  const ownCategory = isTitle ? undefined : categories[0];
  const keys = [
    ...(isUpdate && isTitle ? ['bots'] : []),
    ...(isTitle ? [] : categories.flatMap((name) => [name, kindOfName(name) ?? name])),
    ...(category === undefined ? [] : [category]),
    ...labels,
    ...(kind === ofTitle.kind ? ofTitle.keys : [kind]),
  ];

  const usual =
    ownCategory && named === undefined
      ? ownGroupFor(ownCategory, look)
      : (groupFor([...keys, ...NEAREST_KINDS[kind]], look) ?? newTitle(kind, look));
  const forBreaking = look.breaking === '' && look.subheading !== '' ? newTitle('breaking', look) : undefined;
  const ownBreaking = isBreaking ? (groupFor(['breaking'], look) ?? forBreaking) : undefined;
  const mark = isBreaking && ownBreaking === undefined ? look.breaking || '**Breaking:** ' : '';
  const [words, tail] = [wordsOf(note, look, conventional, mark), cited(note, look, 'citation')];
  const opening = look.opening && cited(note, look, 'opening').replace(/\S$/, '$& ').trimStart();
  // On the line of a closing fence, the citation would keep the block open.
  const text = /\n *(?:`{3,}|~{3,})$/.test(words) && tail !== '' ? `${words}\n${tail.trimStart()}` : words + tail;
  return {
    group: ownBreaking ?? usual,
    text: opening + text,
    words,
    citations: opening + tail,
    keys,
    isBreaking,
    isBot: isUpdate,
    isWritten: !isTitle,
    guess: conventional || named || isUpdate ? undefined : kind,
  };
}

const NOUNS: Partial<Record<Kind, string>> = {
  feat: 'Features',
  fix: 'Bug Fixes',
  perf: 'Performance Improvements',
  improvement: 'Improvements',
  change: 'Changes',
  other: 'Other',
  deprecation: 'Deprecations',
  removal: 'Removals',
  revert: 'Reverts',
  breaking: 'Breaking Changes',
};

/** For a kind that the project has no group for, in the manner of those that it has. */
function newTitle(kind: Kind, { sections }: Look): string {
  const titles = sections.map(({ title }) => title);
  const hasNouns = titles.some((title) => /feature|fixes|bugfix/i.test(title));
  const title = (hasNouns ? NOUNS[kind] : undefined) ?? KIND_TITLES[kind];
  return titles.length > 0 && titles.every((it) => it === it.toUpperCase()) ? title.toUpperCase() : title;
}

/** The name under which the project leaves such a change out, if it does. A more telling name may keep it in. */
export function omissionOf({ keys, isBreaking, isWritten }: NewEntry, { omit, sections }: Look): string | undefined {
  if (isBreaking || isWritten) return undefined;
  const deciding = keys.find((key) => omit.includes(key) || sections.some(({ kinds }) => kinds.includes(key)));
  return deciding !== undefined && omit.includes(deciding) ? deciding : undefined;
}
