/** Looks categories up in a form, and writes notes in it. */
import { fenced, type Category, type NoteForm } from '../dialects/dialect';
import type { NoteText } from '../notes/note';
import { nearest, plainWords } from '../text/words';

export const FENCE = '```';

/** The lists from which a note takes its first category, and its second. */
export function categoryLists(form: NoteForm): (readonly Category[])[] {
  const { categoriesIn, categories = [], subcategories } = form;
  if (categoriesIn === undefined) {
    return [];
  }
  return subcategories ? [categories, subcategories] : [categories];
}

/** A category's name without its remark: `Bug Fix` for `Bug Fix (user-visible)`. */
export function shortName(name: string): string {
  const [beforeRemark = ''] = name.split(' (', 1);
  return beforeRemark.trim();
}

const spellingsOf = ({ name, aliases = [] }: Category): string[] => [name, ...aliases];

/** The category that has this name or alias, in any case and with any remark. */
export function findCategory(
  list: readonly Category[] | undefined,
  written: string,
): Category | undefined {
  const key = shortName(written).toLowerCase();
  return list?.find((category) =>
    spellingsOf(category).some((name) => shortName(name).toLowerCase() === key),
  );
}

/** The category that some words are, or are a misspelling, a plural or a short form of. */
export function nearCategory(list: readonly Category[], written: string): Category | undefined {
  const keyOf = (name: string): string => plainWords(shortName(name));
  const word = keyOf(written);
  const names = list.flatMap(spellingsOf);
  const keys = names.map(keyOf);

  const isAbbreviated = (key: string): boolean => word.length > 2 && key.startsWith(word);
  const nearKey = nearest(word, keys) ?? keys.find(isAbbreviated) ?? '';
  const nearName = names[keys.indexOf(nearKey)];
  return findCategory(list, nearName ?? written);
}

/** Whether a text is one of the form's words for "no note", in any case. */
export function isNoneWord({ none = [] }: NoteForm, text: string): boolean {
  return none.some(
    (word) => word.length === text.length && word.toLowerCase() === text.toLowerCase(),
  );
}

/** Whether the categories stand on a fence's own line. */
export const hasTypedFence = ({ categoriesIn }: NoteForm): boolean =>
  categoriesIn === 'tag' || categoriesIn === 'header';

/** What a new block has on its fence until the author names its categories. */
export function placeholderCategories(form: NoteForm): string[] {
  if (!hasTypedFence(form)) {
    return [];
  }
  return categoryLists(form).map(() => 'TODO');
}

/** Whether the categories start each note's own line. */
export const hasInlineCategories = ({ categoriesIn }: NoteForm): boolean =>
  categoriesIn === 'brackets' || categoriesIn === 'prefix';

/** Whether the notes' section stands inside a code block, as at Presto. */
export const isFencedSection = (form: NoteForm): boolean =>
  form.syntax === 'section' && form.fenced === true;

/** Whether any plainly marked note will do, because no program wants the form exactly. */
export const isLoose = (form: NoteForm): boolean => form.syntax !== 'fence' && form.loose === true;

/** The tags that open a block of notes. */
export function tagsOf(form: NoteForm): string[] {
  if (form.syntax !== 'fence') {
    return [];
  }
  const { marker, otherMarkers = [] } = form;
  return [marker, ...otherMarkers];
}

export const bulletOf = (form: NoteForm): string | undefined =>
  form.syntax === 'fence' ? undefined : form.bullet;

/** What a note is written in, for messages: "block", "line" or "section". */
export const holderName = (form: NoteForm): string =>
  form.syntax === 'fence' || isFencedSection(form) ? 'block' : form.syntax;

/** What starts a category's subheading: `### ` below `## Release notes`. */
export function subheadingMark({ marker }: NoteForm): string {
  const headingMark = /^#{1,5} /.exec(marker);
  return headingMark ? `#${headingMark[0]}` : '';
}

/** The categories as the form writes them, with whatever parts them from the note's words. */
export function writeCategories(form: NoteForm, names: readonly string[]): string {
  if (names.length === 0) {
    return '';
  }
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

/** The space or dash after the last category, such as the ` - ` of `[IOS] [FIXED] - `. */
const TRAILING_SEPARATOR = /[^\]:]+$/;

/** A note as it stands inside its block, after its prefix or under its heading. */
export function writeEntry(form: NoteForm, { text, categories = [] }: NoteToWrite): string {
  const marks = writeCategories(form, categories);
  const bullet = form.syntax === 'section' && form.bullet ? `${form.bullet} ` : '';
  if (form.categoriesIn === 'subheading') {
    return marks + bullet + text;
  }
  if (form.categoriesIn === 'boxes') {
    return marks + text;
  }
  if (!hasInlineCategories(form)) {
    return bullet + text;
  }
  if (text === '') {
    return bullet + marks.replace(TRAILING_SEPARATOR, '');
  }
  return bullet + marks + text;
}

/** A note with its fences, prefix or heading. */
export function writeNote(form: NoteForm, note: NoteToWrite): string {
  const { marker } = form;
  const entry = writeEntry(form, note);
  const marks = writeCategories(form, note.categories ?? []);
  if (form.syntax === 'fence') {
    return fenced(hasTypedFence(form) ? marker + marks : marker, entry);
  }
  if (form.syntax === 'line') {
    return `${marker} ${entry}`;
  }

  const section = `${marker}\n\n${entry}`;
  // In a fenced section the words for "no note" take the heading's place.
  if (form.fenced) {
    return fenced('', isNoneWord(form, note.text) ? note.text : section);
  }
  if (form.categoryHeading === undefined) {
    return section;
  }
  return `${form.categoryHeading}\n${marks}\n\n${section}`;
}

/** The note that says that there is none. Some forms have none: they use a label, or nothing. */
export function noneOf({ none = [], categories = [] }: NoteForm): NoteToWrite | undefined {
  const [word] = none;
  if (word !== undefined) {
    return { text: word };
  }
  const noneCategory = categories.find((category) => category.none);
  return noneCategory && { text: '', categories: [noneCategory.name] };
}

/** How a message names the way to say "no note", such as "`NONE`" or "the category `none`". */
export function noneInWords(form: NoteForm): string | undefined {
  const none = noneOf(form);
  if (!none) {
    return undefined;
  }
  if (none.text !== '') {
    return `\`${none.text}\``;
  }
  return `the category \`${shortName(none.categories?.[0] ?? '')}\``;
}
