/** From a note to its entry: what kind it is, which group it goes to, and how its line reads. */
import { withoutColors } from '../../../../common/markdown-text';
import { conventionalOf, type Conventional } from '../../notes/conventional';
import { kindOfName, kindOfWording, NEAREST_KINDS, type Kind } from '../../notes/kinds';
import type { Note } from '../../notes/note';
import { titleAsMarkdown } from '../../notes/title';
import { applyEdits, insert } from '../../text/edits';
import { proseOf, scanInline } from '../../text/inline';
import { oncePer } from '../../text/lazy';
import { matchesOf } from '../../text/span';
import { capitalise, plainWords } from '../../text/words';
import { withoutUnknown } from './citations';
import { groupOfCategory, groupWith, newGroupTitle } from './groups';
import { fill, type Look } from './look';

export interface NewEntry {
  group: string;
  /** All that follows the bullet and the group's tag. Further lines are not indented yet. */
  text: string;
  /** The same in its parts: the citations before its words, those, and the citations after them. */
  opening: string;
  words: string;
  tail: string;
  kind: Kind;
  /** Only its first words tell its kind. */
  isGuess: boolean;
  /** What it is, from the most telling name to the least. */
  keys: readonly string[];
  isBreaking: boolean;
  isBot: boolean;
  /** Its author wrote it for the changelog, so it is listed whatever its kind. */
  isWritten: boolean;
}

/** What a title says of its change. */
export interface TitleReading {
  conventional?: Conventional;
  kind: Kind;
  /** Its kind with its scope, as in `chore(deps)`, and its kind alone. */
  keys: string[];
  /** It is a bot's routine update. A feature or a fix is none, even if a bot opened its pull request. */
  isUpdate: boolean;
}

export const isOfDependencies = (title: string): boolean =>
  conventionalOf(title)?.scope?.startsWith('deps') === true || kindOfWording(title) === 'deps';

export function readTitle(title: string, isBot = false): TitleReading {
  const conventional = conventionalOf(title);
  const kind = conventional?.kind ?? kindOfWording(title) ?? 'other';
  const scope = conventional?.scope ?? '';
  const keys = scope === '' ? [kind] : [`${kind}(${scope})`, kind];
  if (!isBot) return { conventional, kind, keys, isUpdate: false };
  return { conventional, kind, keys, isUpdate: isOfDependencies(title) || !['feat', 'fix', 'perf'].includes(kind) };
}

/** A note stays as its author wrote it, but for what would act beyond it: an open comment or fence, or an escape. */
export function contained(note: string): string {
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

function titleInLook(note: Note, look: Look, conventional: Conventional | undefined, mark: string): string {
  const parts = look.keepPrefix ? undefined : conventional;
  const scope = parts?.scope ? fill(look.scope, { scope: titleAsMarkdown(parts.scope) }) : '';
  const styled = inHouseStyle(parts?.subject ?? note.change.title ?? '', look);
  return scope + mark + (styled === note.change.title ? note.text : titleAsMarkdown(styled));
}

/** The footer says what users must do, so it follows as a sentence of its own unless the words have it already. */
function withFooter(words: string, footer: string | undefined): string {
  if (footer === undefined || plainWords(words).includes(plainWords(footer))) return words;
  if (words.includes('\n') || /^(?:[-*+] |```|~~~)/.test(footer)) return `${words}\n\n${contained(footer)}`;
  return `${words}${/[.!?:]$/.test(words) ? '' : '.'} ${contained(footer)}`;
}

export function withCitations(words: string, opening: string, tail: string): string {
  // On the line of a closing fence, the citation would keep the block open.
  const endsInFence = /\n *(?:`{3,}|~{3,})$/.test(words);
  return endsInFence && tail !== '' ? `${opening}${words}\n${tail.trimStart()}` : opening + words + tail;
}

const firstKindIn = (names: readonly string[]): Kind | undefined => names.flatMap((name) => kindOfName(name) ?? [])[0];

/** A note's own category tells most, then a Conventional Commits type, then a label, and last the first words. */
function kindOf(note: Note, title: TitleReading): { kind: Kind; isGuess: boolean } {
  const { categories, change, isTitle } = note;
  const isTyped = title.conventional !== undefined;
  if (isTyped && (isTitle || categories.length === 0)) return { kind: title.kind, isGuess: false };
  const named = firstKindIn([...categories, ...change.labels]);
  if (named !== undefined) return { kind: named, isGuess: false };
  const ofNote = isTitle || isTyped ? undefined : kindOfWording(note.text);
  return { kind: ofNote ?? title.kind, isGuess: !isTyped && !title.isUpdate };
}

/** A breaking change goes to a group of its own, unless the project marks such entries or has no groups. */
function breakingGroup(look: Look): string | undefined {
  const wantsGroup = look.breaking === '' && look.subheading !== '';
  return groupWith(['breaking'], look) ?? (wantsGroup ? newGroupTitle('breaking', look) : undefined);
}

/** `configured` is the category that `.github/release.yml` gives it. */
export function entryFor(note: Note, look: Look, configured?: string): NewEntry {
  const { change, isTitle = false } = note;
  const title = readTitle(change.title ?? '', change.isBot);
  const { kind, isGuess } = kindOf(note, title);
  const isBreaking = note.requiresAction || kind === 'breaking' || change.breaking !== undefined;

  const keys = kind === title.kind ? [...change.labels, ...title.keys] : [...change.labels, kind];
  if (configured !== undefined) keys.unshift(configured);
  if (isTitle && title.isUpdate) keys.unshift('bots');

  const category = isTitle ? undefined : note.categories[0];
  const ownGroup = category === undefined ? undefined : groupOfCategory(category, look);
  const forBreaking = isBreaking && (ownGroup === undefined || note.requiresAction) ? breakingGroup(look) : undefined;
  const group =
    forBreaking ?? ownGroup ?? groupWith([...keys, ...NEAREST_KINDS[kind]], look) ?? newGroupTitle(kind, look);

  const needsMark = isBreaking && forBreaking === undefined && kindOfName(group) !== 'breaking';
  const mark = needsMark ? look.breaking || '**Breaking:** ' : '';
  const headline = isTitle ? titleInLook(note, look, title.conventional, mark) : mark + contained(note.text);
  const words = withFooter(headline, change.breaking?.footer);

  const opening = look.opening && cited(note, look, 'opening').replace(/\S$/, '$& ').trimStart();
  const tail = cited(note, look, 'citation');
  const text = withCitations(words, opening, tail);
  return {
    group,
    text,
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

/** The name under which the project leaves such a change out, if it does. A more telling name may keep it in. */
export function omissionOf({ keys, isBreaking, isWritten }: NewEntry, { omit, sections }: Look): string | undefined {
  if (isBreaking || isWritten) return undefined;
  const deciding = keys.find((key) => omit.includes(key) || sections.some(({ kinds }) => kinds.includes(key)));
  return deciding !== undefined && omit.includes(deciding) ? deciding : undefined;
}
