/** Turns `note` in `.relnote.yaml` into a form, and finds the keys that cannot hold together. */
import {
  NOTE_BLOCK,
  type Category,
  type FenceForm,
  type NoteForm,
  type SectionForm,
} from '../../dialects/dialect';
import { DIALECTS } from '../../dialects/index';
import { readsNotes } from '../../outcome/checkers/index';
import { listOf } from '../../text/words';
import type { Config } from './config-schema';
import type { DetectedDialect } from './detect-dialect';

type DeclaredNote = NonNullable<Config['note']>;
type Syntax = NoteForm['syntax'];
/** A key under `note`, and why it cannot hold, in words that can follow its name. */
type Contradiction = [key: keyof DeclaredNote, cause: string];

/** A note's form as the config declares it, with keys that may not go together. */
type UncheckedForm = Omit<SectionForm, 'syntax' | 'categoriesIn'> &
  Pick<FenceForm, 'otherMarkers'> &
  Pick<NoteForm, 'syntax' | 'categoriesIn'>;

/** What a declared form has unless it says otherwise. */
const DEFAULT_FORMS: Readonly<Record<Syntax, NoteForm>> = {
  fence: NOTE_BLOCK,
  line: { syntax: 'line', marker: 'Release note:', none: ['none'], required: true },
  section: { syntax: 'section', marker: '## Release notes', none: ['none'], required: true },
};

/** For each value of `categoriesIn`, the syntaxes that allow it, the likeliest first. */
const SYNTAXES_WITH: Readonly<
  Partial<Record<NonNullable<NoteForm['categoriesIn']>, readonly Syntax[]>>
> = {
  tag: ['fence'],
  header: ['fence'],
  subheading: ['section'],
  boxes: ['section'],
  list: ['section', 'line'],
};

/** The end of a prefix such as `Changelog:` or `**Release note:**`. */
const ENDS_WITH_COLON = /:\**\s*$/;
const EMOJI = /\p{Extended_Pictographic}/u;
/** A marker such as `## Notes`, `**Notes**` or `Notes:`, which needs no `##` added. */
const WRITTEN_AS_HEADING = /^[#*_=]|:$/;

/** In the config, a category may be given by its name alone. */
export function asCategories(list: readonly (string | Category)[]): Category[] {
  return list.map((item) => (typeof item === 'string' ? { name: item } : item));
}

/** Where the categories stand. A `categoryHeading` by itself implies a list. */
function declaredCategoriesIn(declared: DeclaredNote): NoteForm['categoriesIn'] {
  if (declared.categoriesIn) {
    return declared.categoriesIn;
  }
  return declared.categoryHeading === undefined ? undefined : 'list';
}

/** The note's syntax. Where the config does not name it, the other keys may show it. */
function syntaxOf(declared: DeclaredNote, base: NoteForm | undefined): Syntax {
  const { syntax, marker = '', fenced } = declared;
  if (syntax) {
    return syntax;
  }

  if (marker.startsWith('```')) {
    return 'fence';
  }
  if (marker.startsWith('#') || fenced) {
    return 'section';
  }
  if (ENDS_WITH_COLON.test(marker) && marker !== base?.marker) {
    return 'line';
  }
  if (EMOJI.test(marker)) {
    return 'line';
  }

  const categoriesIn = declaredCategoriesIn(declared);
  const possible = categoriesIn && SYNTAXES_WITH[categoriesIn];
  if (base && (!possible || possible.includes(base.syntax))) {
    return base.syntax;
  }
  return possible?.[0] ?? 'fence';
}

/** Completes a marker, since people give it with its fence, or without its colon or `##`. */
function markerAsWritten(marker: string, syntax: Syntax): string {
  // A blank between the fence and its tag is kept, since some templates have one.
  if (syntax === 'fence') {
    return marker.trimEnd().replace(/^ *`+/, '');
  }
  const given = marker.trim();
  if (syntax === 'line') {
    return /\w$/.test(given) ? `${given}:` : given;
  }
  return WRITTEN_AS_HEADING.test(given) ? given : `## ${given}`;
}

/** Puts the declared categories, and where they stand, into the form. */
function setCategories(form: UncheckedForm, declared: DeclaredNote): void {
  const { categories, subcategories } = declared;
  form.categoriesIn = declaredCategoriesIn(declared) ?? form.categoriesIn;
  if (categories) {
    form.categories = asCategories(categories);
    form.anyCategory = declared.anyCategory ?? false;
    form.categoriesIn ??= 'brackets';
  }
  if (subcategories) {
    form.subcategories = asCategories(subcategories);
  }
  if (form.categoriesIn === 'header') {
    form.marker = '';
  }

  // An empty list says that there are no categories. With no list at all, any category will do.
  if (categories?.length === 0) {
    form.categoriesIn = undefined;
  } else if (form.categoriesIn && !form.categories) {
    form.anyCategory = true;
  }
}

interface DeclaredForm {
  form: UncheckedForm;
  /** The syntax and marker are still the dialect's, so its programs would find the note. */
  amendsBase: boolean;
}

function declaredForm(declared: DeclaredNote, base: NoteForm | undefined): DeclaredForm {
  const {
    categories,
    subcategories,
    categoriesIn,
    none,
    marker: givenMarker,
    ...copiedKeys
  } = declared;
  const syntax = syntaxOf(declared, base);
  const marker = givenMarker === undefined ? undefined : markerAsWritten(givenMarker, syntax);
  const amendsBase = base?.syntax === syntax && (marker ?? base.marker) === base.marker;
  const defaults = amendsBase ? base : DEFAULT_FORMS[syntax];

  const form: UncheckedForm = {
    ...defaults,
    // What a team declares is held exactly, even if it amends a form that was learnt.
    loose: undefined,
    ...copiedKeys,
    syntax,
    marker: marker ?? defaults.marker,
  };
  if (none !== undefined) {
    form.none = typeof none === 'string' ? [none] : [...none];
  }
  setCategories(form, { ...copiedKeys, categories, subcategories, categoriesIn });
  return { form, amendsBase };
}

/** The value if it is one of those allowed, and otherwise nothing. */
function ifAmong<const T extends string>(
  value: string | undefined,
  allowed: readonly T[],
): T | undefined {
  return allowed.find((choice) => choice === value);
}

/** The form without the keys that its syntax does not have. */
function toNoteForm(unchecked: UncheckedForm): NoteForm {
  const { otherMarkers, bullet, fenced, categoryHeading, loose, ...common } = unchecked;
  const { syntax } = common;
  if (syntax === 'fence') {
    const categoriesIn = ifAmong(common.categoriesIn, ['brackets', 'prefix', 'tag', 'header']);
    return { ...common, syntax, otherMarkers, categoriesIn };
  }

  const lineOrSection = { ...common, loose, bullet, categoryHeading };
  if (syntax === 'line') {
    const categoriesIn = ifAmong(common.categoriesIn, ['brackets', 'prefix', 'list']);
    return { ...lineOrSection, syntax, categoriesIn };
  }
  const categoriesIn = ifAmong(common.categoriesIn, [
    'brackets',
    'prefix',
    'list',
    'subheading',
    'boxes',
  ]);
  return { ...lineOrSection, syntax, fenced, categoriesIn };
}

/** Why the syntax does not allow the place of the categories, if it does not. */
function syntaxNeededBy(form: UncheckedForm): string | undefined {
  const syntaxes = form.categoriesIn && SYNTAXES_WITH[form.categoriesIn];
  if (!syntaxes || syntaxes.includes(form.syntax)) {
    return undefined;
  }
  return `needs the syntax ${listOf(syntaxes, 'or')}`;
}

function contradictionsOfPlace(form: UncheckedForm): Contradiction[] {
  const found: Contradiction[] = [];
  const isList = form.categoriesIn === 'list';
  const neededSyntax = syntaxNeededBy(form);

  if (neededSyntax !== undefined) {
    found.push(['categoriesIn', neededSyntax]);
  } else if (isList && !form.categoryHeading) {
    found.push(['categoriesIn', 'needs a categoryHeading']);
  }

  if (!isList) {
    found.push(['categoryHeading', 'needs "categoriesIn: list"']);
  } else if (neededSyntax !== undefined) {
    found.push(['categoryHeading', neededSyntax]);
  }
  return found;
}

function contradictionsOfCategories(form: UncheckedForm): Contradiction[] {
  const { syntax, categoriesIn, categories = [], subcategories = [] } = form;
  const isOnFence = syntax === 'fence' && (categoriesIn === 'tag' || categoriesIn === 'header');
  const allowsSubcategories =
    categoriesIn === undefined || categoriesIn === 'header' || categoriesIn === 'brackets';
  const hasBlank = (category: Category): boolean => /\s/.test(category.name);
  const needsSingleWords = "must be single words to stand on a fence's line";

  const found: Contradiction[] = [];
  if (isOnFence && categoriesIn === 'header') {
    found.push(['marker', "has no place, since the categories are the fence's whole line"]);
  }
  if (isOnFence && categories.some(hasBlank)) {
    found.push(['categories', needsSingleWords]);
  }
  if (!allowsSubcategories) {
    found.push(['subcategories', 'needs "categoriesIn" to be brackets or header']);
  } else if (isOnFence && subcategories.some(hasBlank)) {
    found.push(['subcategories', needsSingleWords]);
  }
  return found;
}

function contradictionsOfSyntax(form: UncheckedForm): Contradiction[] {
  const found: Contradiction[] = [];
  if (form.syntax === 'fence') {
    found.push(['loose', 'needs the syntax line or section']);
  } else {
    found.push(['otherMarkers', 'needs the syntax fence']);
  }
  if (form.fenced && form.syntax !== 'section') {
    found.push(['fenced', 'needs the syntax section']);
  }
  return found;
}

/** The keys under `note` that the config has and that its other keys rule out. */
export function contradictionsIn(config: Config): Contradiction[] {
  const declared = config.note;
  if (!declared) {
    return [];
  }

  const dialect = DIALECTS.find(({ id }) => id === config.dialect);
  const { form } = declaredForm(declared, dialect?.note);
  const ruledOut = [
    ...contradictionsOfPlace(form),
    ...contradictionsOfCategories(form),
    ...contradictionsOfSyntax(form),
  ];
  return ruledOut.filter(([key]) => declared[key] !== undefined);
}

/**
 * Gives a dialect the note that the config declares. If the syntax or the marker is another than the dialect's, the
 * dialect's programs would not find the note, so they are dropped.
 */
export function withDeclaredNote(detected: DetectedDialect, config: Config): DetectedDialect {
  if (!config.note) {
    return detected;
  }

  const { dialect } = detected;
  const { form, amendsBase } = declaredForm(config.note, dialect.note);
  const note = toNoteForm(form);
  if (amendsBase && dialect.programs.some(readsNotes)) {
    return { ...detected, dialect: { ...dialect, note } };
  }

  const programs = dialect.programs.filter((program) => !readsNotes(program));
  return {
    dialect: {
      ...dialect,
      id: 'declared',
      name: "the team's own",
      note,
      programs,
      sections: undefined,
    },
    reason: '.relnote.yaml declares the note',
  };
}
