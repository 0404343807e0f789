/** Looks categories up in a form, and writes notes in it. */
import type { Category, NoteForm } from '../dialects/dialect';
import type { NoteText } from '../notes/note';
import { nearest, plainWords } from '../text/words';

export const FENCE = '```';

/** The lists from which a note takes its first category, and its second. */
export const categoryLists = ({ categoriesIn, categories = [], subcategories }: NoteForm): (readonly Category[])[] =>
  categoriesIn === undefined ? [] : subcategories ? [categories, subcategories] : [categories];

/** A remark in parentheses is no part of a category's name. */
export const shortName = (name: string): string => name.split(' (', 1)[0]?.trim() ?? '';

export function findCategory(list: readonly Category[] | undefined, written: string): Category | undefined {
  const key = shortName(written).toLowerCase();
  return list?.find(({ name, aliases = [] }) => [name, ...aliases].some((it) => shortName(it).toLowerCase() === key));
}

/** The category that some words are, or are a misspelling, a plural or a short form of. */
export function nearCategory(list: readonly Category[], written: string): Category | undefined {
  const word = plainWords(shortName(written));
  const names = list.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  const keys = names.map((name) => plainWords(shortName(name)));
  const near = nearest(word, keys) ?? keys.find((key) => word.length > 2 && key.startsWith(word));
  return findCategory(list, names[keys.indexOf(near ?? '')] ?? written);
}

export const isNoneWord = ({ none = [] }: NoteForm, text: string): boolean =>
  none.some((word) => word.length === text.length && word.toLowerCase() === text.toLowerCase());

/** Whether the categories stand on a fence's own line. */
export const hasTypedFence = ({ categoriesIn }: NoteForm): boolean =>
  categoriesIn === 'tag' || categoriesIn === 'header';

/** What a new block has on its fence until the author names its categories. */
export const placeholderCategories = (form: NoteForm): string[] =>
  hasTypedFence(form) ? categoryLists(form).map(() => 'TODO') : [];

/** Whether the categories start each note's own line. */
export const hasInlineCategories = ({ categoriesIn }: NoteForm): boolean =>
  categoriesIn === 'brackets' || categoriesIn === 'prefix';

export const isFencedSection = (form: NoteForm): boolean => form.syntax === 'section' && form.fenced === true;

export const isLoose = (form: NoteForm): boolean => form.syntax !== 'fence' && form.loose === true;

/** The tags that open a block of notes. */
export const tagsOf = (form: NoteForm): string[] =>
  form.syntax === 'fence' ? [form.marker, ...(form.otherMarkers ?? [])] : [];

export const bulletOf = (form: NoteForm): string | undefined => (form.syntax === 'fence' ? undefined : form.bullet);

/** What holds a note, for messages. */
export const holderName = (form: NoteForm): string =>
  form.syntax === 'fence' || isFencedSection(form) ? 'block' : form.syntax;

/** One level below the section's own heading. */
export const subheadingMark = ({ marker }: NoteForm): string => /^#{1,5} /.exec(marker)?.[0].replace(' ', '# ') ?? '';

/** The categories as they stand in their place, with whatever parts them from the note. */
export function writeCategories(form: NoteForm, names: readonly string[]): string {
  if (names.length === 0) return '';
  switch (form.categoriesIn) {
    case 'tag':
      return `:${names.join(' ')}`;
    case 'header':
      return names.join(' ');
    case 'brackets':
      return names.map((name) => `[${name}]`).join(' ') + (form.separator ?? ' ');
    case 'prefix':
      return `${names.join(' ')}: `;
    case 'subheading':
      return `${subheadingMark(form)}${names.join(' ')}\n${form.fenced ? '' : '\n'}`;
    case 'list':
      return `- ${names.join(' ')}`;
    case 'boxes':
      return `- [x] ${names.join(' ')}: `;
    case undefined:
      return '';
  }
}

/** A note's words and categories, which may be in the syntax of snippets. */
export type NoteToWrite = Pick<NoteText, 'text'> & Partial<NoteText>;

/** A note as it stands inside its block, after its prefix or under its heading. */
export function writeEntry(form: NoteForm, { text, categories = [] }: NoteToWrite): string {
  const marks = writeCategories(form, categories);
  const bullet = form.syntax === 'section' && form.bullet ? `${form.bullet} ` : '';
  if (form.categoriesIn === 'subheading') return marks + bullet + text;
  if (form.categoriesIn === 'boxes') return marks + text;
  if (!hasInlineCategories(form)) return bullet + text;
  return bullet + (text === '' ? marks.replace(/[^\]:]+$/, '') : marks + text);
}

/** A note with its fences, prefix or heading. */
export function writeNote(form: NoteForm, note: NoteToWrite): string {
  const { marker } = form;
  const [entry, marks] = [writeEntry(form, note), writeCategories(form, note.categories ?? [])];
  if (form.syntax === 'fence') return `${FENCE}${marker}${hasTypedFence(form) ? marks : ''}\n${entry}\n${FENCE}`;
  if (form.syntax === 'line') return `${marker} ${entry}`;
  if (form.fenced) return `${FENCE}\n${isNoneWord(form, note.text) ? note.text : `${marker}\n\n${entry}`}\n${FENCE}`;
  return `${form.categoryHeading === undefined ? '' : `${form.categoryHeading}\n${marks}\n\n`}${marker}\n\n${entry}`;
}

/** How to say that there is no note, unless that is done by leaving it out or by a label. */
export function noneOf({ none = [], categories = [] }: NoteForm): NoteToWrite | undefined {
  const [word] = none;
  const category = categories.find((it) => it.none);
  return word === undefined ? category && { text: '', categories: [category.name] } : { text: word };
}

/** The same for a message, to follow "write". */
export function noneInWords(form: NoteForm): string | undefined {
  const none = noneOf(form);
  return none && (none.text === '' ? `the category \`${shortName(none.categories?.[0] ?? '')}\`` : `\`${none.text}\``);
}
