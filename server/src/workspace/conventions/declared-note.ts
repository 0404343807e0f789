/** Turns `note` in `.relnote.yaml` into a form, and finds the keys that cannot hold together. */
import { NOTE_BLOCK, type Category, type FenceForm, type NoteForm, type SectionForm } from '../../dialects/dialect';
import { DIALECTS } from '../../dialects/index';
import { readsNotes } from '../../outcome/checkers/index';
import { listOf } from '../../text/words';
import type { Config } from './config-schema';
import type { Detected } from './detect-dialect';

type Declared = NonNullable<Config['note']>;
type Syntax = NoteForm['syntax'];

/** A form as the file can put it, with keys that may not go together. */
type UncheckedForm = Omit<SectionForm, 'syntax' | 'categoriesIn'> &
  Pick<FenceForm, 'otherMarkers'> &
  Pick<NoteForm, 'syntax' | 'categoriesIn'>;

/** What a declared form has unless it says otherwise. */
const DEFAULT_FORMS: Readonly<Record<Syntax, NoteForm>> = {
  fence: NOTE_BLOCK,
  line: { syntax: 'line', marker: 'Release note:', none: ['none'], required: true },
  section: { syntax: 'section', marker: '## Release notes', none: ['none'], required: true },
};

/** The syntaxes that have each place for categories, the likeliest first. */
const SYNTAXES_WITH: Readonly<Partial<Record<NonNullable<NoteForm['categoriesIn']>, readonly Syntax[]>>> = {
  tag: ['fence'],
  header: ['fence'],
  subheading: ['section'],
  boxes: ['section'],
  list: ['section', 'line'],
};

const asCategories = (list: readonly (string | Category)[]): Category[] =>
  list.map((it) => (typeof it === 'string' ? { name: it } : it));

const placeOf = ({ categoriesIn, categoryHeading }: Declared): NoteForm['categoriesIn'] =>
  categoriesIn ?? (categoryHeading === undefined ? undefined : 'list');

/** Where it is not named, the other keys may show it. */
function syntaxOf(declared: Declared, base: NoteForm | undefined): Syntax {
  const { syntax, marker = '', fenced } = declared;
  if (syntax) return syntax;
  if (marker.startsWith('```')) return 'fence';
  if (marker.startsWith('#') || fenced) return 'section';
  if (/:\**\s*$/.test(marker) && marker !== base?.marker) return 'line';
  if (/\p{Extended_Pictographic}/u.test(marker)) return 'line';
  const place = placeOf(declared);
  const possible = place && SYNTAXES_WITH[place];
  return base && (!possible || possible.includes(base.syntax)) ? base.syntax : (possible?.[0] ?? 'fence');
}

/** People give a marker with its fence, or without its colon or `##`. */
function markerAsWritten(marker: string, syntax: Syntax): string {
  // A blank between the fence and its tag is kept, since some templates have one.
  if (syntax === 'fence') return marker.trimEnd().replace(/^ *`+/, '');
  const given = marker.trim();
  if (syntax === 'line') return /\w$/.test(given) ? `${given}:` : given;
  return /^[#*_=]|:$/.test(given) ? given : `## ${given}`;
}

/** `amends` says that the dialect's programs would still find the note. */
function declaredForm(declared: Declared, base: NoteForm | undefined): { form: UncheckedForm; amends: boolean } {
  const { categories, subcategories, none, marker: given, ...plain } = declared;
  const syntax = syntaxOf(declared, base);
  const marker = given === undefined ? undefined : markerAsWritten(given, syntax);
  const kept = base?.syntax === syntax && (marker ?? base.marker) === base.marker ? base : undefined;
  const start = kept ?? DEFAULT_FORMS[syntax];
  const categoriesIn = placeOf(declared) ?? start.categoriesIn ?? (categories && 'brackets');
  const form: UncheckedForm = {
    ...start,
    // What a team declares is held exactly, even if it amends a form that was learnt.
    loose: undefined,
    ...(categories && { categories: asCategories(categories), anyCategory: false }),
    ...(subcategories && { subcategories: asCategories(subcategories) }),
    ...(none !== undefined && { none: [none].flat() }),
    ...plain,
    syntax,
    marker: categoriesIn === 'header' ? '' : (marker ?? start.marker),
    categoriesIn,
  };
  // With no list to hold a category to, any will do. An empty list says that there are none.
  if (categories?.length === 0) form.categoriesIn = undefined;
  else if (categoriesIn && !form.categories) form.anyCategory = true;
  return { form, amends: kept !== undefined };
}

/** The form without the keys that its syntax does not have. */
function toNoteForm({ otherMarkers, bullet, fenced, categoryHeading, loose, ...form }: UncheckedForm): NoteForm {
  const { syntax, categoriesIn: place } = form;
  const inline = place === 'brackets' || place === 'prefix' ? place : undefined;
  if (syntax === 'fence')
    return { ...form, syntax, otherMarkers, categoriesIn: place === 'tag' || place === 'header' ? place : inline };
  const listed = place === 'list' ? place : inline;
  const marked = { ...form, loose, bullet, categoryHeading };
  if (syntax === 'line') return { ...marked, syntax, categoriesIn: listed };
  return { ...marked, syntax, fenced, categoriesIn: place === 'subheading' || place === 'boxes' ? place : listed };
}

/** Each key that the others rule out, with a cause that follows its name. */
export function contradictionsIn({ note: declared, dialect }: Config): [keyof Declared, string][] {
  if (!declared) return [];
  const { form } = declaredForm(declared, DIALECTS.find(({ id }) => id === dialect)?.note);
  const { syntax, categoriesIn: place, categories = [], subcategories = [] } = form;
  const syntaxes = place && SYNTAXES_WITH[place];
  const misplaced =
    syntaxes !== undefined && !syntaxes.includes(syntax) && `needs the syntax ${listOf(syntaxes, 'or')}`;
  const isOnFence = !misplaced && (place === 'tag' || place === 'header');
  const hasBlank = (list: readonly Category[]): string | false =>
    isOnFence && list.some(({ name }) => /\s/.test(name)) && "must be single words to stand on a fence's line";
  const takesOne = place !== undefined && place !== 'header' && place !== 'brackets';
  const causes: [keyof Declared, string | false | undefined][] = [
    ['categoriesIn', misplaced || (place === 'list' && !form.categoryHeading && 'needs a categoryHeading')],
    ['categoryHeading', place === 'list' ? misplaced : 'needs "categoriesIn: list"'],
    ['marker', isOnFence && place === 'header' && "has no place, since the categories are the fence's whole line"],
    ['categories', hasBlank(categories)],
    ['subcategories', takesOne ? 'needs "categoriesIn" to be brackets or header' : hasBlank(subcategories)],
    ['otherMarkers', syntax !== 'fence' && 'needs the syntax fence'],
    ['loose', syntax === 'fence' && 'needs the syntax line or section'],
    ['fenced', form.fenced && syntax !== 'section' && 'needs the syntax section'],
  ];
  return causes.flatMap(([key, cause]) => (cause && declared[key] !== undefined ? [[key, cause]] : []));
}

/** A team's own note. With another syntax or marker than the dialect's, the dialect's programs would not find it. */
export function withDeclaredNote(detected: Detected, { note: declared }: Config): Detected {
  if (!declared) return detected;
  const { dialect } = detected;
  const { form, amends } = declaredForm(declared, dialect.note);
  const note = toNoteForm(form);
  if (amends && dialect.programs.some(readsNotes)) return { ...detected, dialect: { ...dialect, note } };
  const programs = dialect.programs.filter((program) => !readsNotes(program));
  return {
    dialect: { ...dialect, id: 'declared', name: "the team's own", note, programs, sections: undefined },
    reason: '.relnote.yaml declares the note',
  };
}
