import type { Description } from '../../analysis/analysis';
import type { Category, NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { categoryFault, type CategoryFault, type DraftNote } from '../../draft/note';
import {
  categoryLists,
  findCategory,
  hasInlineCategories,
  hasTypedFence,
  nearCategory,
  shortName,
  subheadingMark,
  writeCategories,
} from '../../profile/note-form';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { indexBefore, textOf } from '../../text/span';
import { listOf, quote } from '../../text/words';
import { auto, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { consequenceFor, refusalAt } from './consequences';
import { isPlaceholder, isWhole, meaningOf } from './meaning';
import { noteNoneSpelling } from './note-none-spelling';
import { headerLineIn } from './typed-blocks';
import { joinFix, wrappedNote } from './wrapped-lines';

const MOST_NAMED = 9;

function withCategories({ lines }: Draft, form: NoteForm, note: DraftNote, names: readonly string[]): Edit {
  const { marks, holder, start } = note;
  const written = writeCategories(form, names);
  const { block } = holder;
  if (block && form.categoriesIn === 'header')
    return replace({ start: block.start + block.opening.fence.length, end: (block.strayHeader ?? marks).end }, written);
  if (form.categoriesIn === 'subheading')
    return marks.list.length > 0
      ? replace(marks, subheadingMark(form) + names.join(' '))
      : insert(lineAt(lines, start).start, written);
  if (form.categoriesIn !== 'list' || marks.end > marks.start) return replace(marks, written);
  const lacksHeading = marks.start === holder.start;
  return insert(marks.start, lacksHeading ? `${form.categoryHeading ?? ''}\n${written}\n\n` : `\n${written}`);
}

/** The category that some words are close to, or that shares their start or their end. */
function likeliest(list: readonly Category[], typed: string): Category | undefined {
  const word = typed.toLowerCase();
  const sharesPart = ({ name }: Category): boolean => {
    const key = shortName(name).toLowerCase();
    return word.length > 2 && (key.endsWith(word) || word.startsWith(key) || word.endsWith(` ${key}`));
  };
  return nearCategory(list, typed) ?? list.find(sharesPart);
}

/** Each way to complete the note's categories, with what the author wrote kept wherever it can be understood. */
function completions(form: NoteForm, note: DraftNote, { kind }: CategoryFault): string[][] {
  const written = note.categories;
  if (kind === 'several') return written.map((name) => [name]);
  const options = categoryLists(form).map((list, index) => {
    const others = written.map((name) => nearCategory(list, name)).find((it) => it);
    const meant = likeliest(list, written[index] ?? '') ?? others;
    const [none, real] = [list.filter((it) => it.none), list.filter((it) => !it.none)];
    // A category that means "no note" would hide a written one.
    const all = meaningOf(note) === 'note' ? real : meaningOf(note) === 'none' ? [...none, ...real] : list;
    return (meant ? [meant] : all).map(({ name }) => name);
  });
  return options.reduce<string[][]>((sets, names) => sets.flatMap((set) => names.map((name) => [...set, name])), [[]]);
}

function faultProblem(description: Description, form: NoteForm, note: DraftNote, fault: CategoryFault): Problem {
  const { draft, programResults } = description;
  const { marks, holder } = note;
  const mark = marks.list[fault.index];
  const names = (categoryLists(form)[fault.index] ?? []).map(({ name }) => quote(shortName(name)));
  const which = fault.index === 0 ? 'category' : (form.subcategoryName ?? 'second category');
  const named = listOf(names.slice(0, MOST_NAMED), 'or');
  const choices = named === '' ? 'one' : `${form.anyCategory ? 'one such as ' : ''}${named}`;
  const [cause, advice] = {
    missing: [`this note has no ${which}`, `Give it ${choices}.`],
    unknown: [
      `${quote(mark?.name ?? '')} is not a known ${which}`,
      names.length > MOST_NAMED ? 'Pick one that is.' : `Write ${choices}.`,
    ],
    several: ['there is more than one category', 'Leave one.'],
  }[fault.kind];
  const harm =
    refusalAt(description, hasTypedFence(form) ? holder : note) ??
    consequenceFor(description, note) ??
    programResults.at(-1)?.reader.consequences.refused;
  const below = holder.block && marks.list.length === 0 ? headerLineIn(draft, form, note.content) : undefined;
  if (below) {
    const moved = [withCategories(draft, form, note, below.names), remove(below.line)];
    return {
      span: holder.opening,
      message: `${harm ?? ''} because ${quote(below.names.join(' '))} stands below the fence. Move it to the fence's line.`,
      fixes: [offer(`Move ${below.names.join(' ')} to the fence`, ...moved)],
    };
  }
  const fixOf = (set: string[]): Fix =>
    offer(`Write ${set.map(shortName).join(' ')}`, withCategories(draft, form, note, set));
  const sets = completions(form, note, fault);
  const above = draft.notes[indexBefore(draft.notes, note.start - 1)];
  const wrapped = above?.holder === holder ? wrappedNote(draft, form, above) : undefined;
  const faulty = mark ?? (hasTypedFence(form) || note.start === note.end ? holder.opening : note);
  return {
    span: fault.kind === 'several' ? marks : faulty,
    message: `${harm ?? ''} because ${cause}. ${advice}`,
    fixes: [...(wrapped ? [joinFix(draft, wrapped)] : []), ...(sets.length === 1 ? sets.map(fixOf) : [])],
    choices: () => (sets.length === 1 ? [] : sets.map(fixOf)),
  };
}

/** Known categories that a program fails on only for their case, or for what stands before them. */
function spellingProblem(description: Description, form: NoteForm, note: DraftNote): Problem | undefined {
  const { draft } = description;
  const { marks } = note;
  const names = categoryLists(form).flatMap(
    (list, index) => findCategory(list, marks.list[index]?.name ?? '')?.name ?? [],
  );
  const written = textOf(draft.text, marks);
  const isOtherCase = names.some(
    (name, index) => name !== marks.list[index]?.name && name.toLowerCase() === marks.list[index]?.name.toLowerCase(),
  );
  const hasLead = form.categoriesIn === 'brackets' && !written.startsWith('[');
  if (names.length === 0 || !(isOtherCase || hasLead) || form.categoriesIn === 'prefix') return undefined;
  const harm = refusalAt(description, hasInlineCategories(form) ? note : marks);
  if (harm === undefined) return undefined;
  const right = writeCategories(form, names).trim();
  return {
    span: marks,
    message: `${harm} because the category is not written exactly. Write ${quote(right.replace(/^:/, ''))}${hasLead ? ' at the very start of the line' : ''}.`,
    fixes: [auto(`Write ${names.join(' ')}`, withCategories(draft, form, note, names))],
  };
}

/** What stands for no note needs no category, unless categories stand apart from the words and one is insisted on. */
function needsCategory(description: Description, form: NoteForm, note: DraftNote): boolean {
  if (form.categoriesIn === 'list' || (meaningOf(note) === 'note' && !isPlaceholder(description, note))) return true;
  return hasTypedFence(form) && (form.required || refusalAt(description, note.holder) !== undefined);
}

export const noteCategory = noteRule({
  id: 'note-category',
  severity: 'error',
  scope: 'categories',
  summary: "A note's category is missing, unknown or miswritten, or there are several where one is wanted.",
  why: "The category decides the note's place in the changelog, and most checks fail without a known one.",
  source: SOURCES.conventions,
  fix: 'Automatic if only the case or a bullet is wrong. Otherwise offered: the likeliest category, or each.',
  supersedes: [noteNoneSpelling],
  explains: 'note',
  examples: [
    {
      wrong: '```release-notes\nTSDB: Close idle files.\n```',
      right: '```release-notes\n[BUGFIX] TSDB: Close idle files.\n```',
      given: { text: "Prometheus' conventions", repository: 'prometheus/prometheus' },
    },
    {
      wrong: '```bug operator\nIdle gadgets no longer leak.\n```',
      right: '```bugfix operator\nIdle gadgets no longer leak.\n```',
      given: { text: "Gardener's conventions", repository: 'gardener/gardener' },
    },
  ],
  *check(description) {
    const { draft, profile, programResults } = description;
    const form = profile.note;
    if (!form || programResults.some(({ isExcused }) => isExcused)) return;
    for (const note of draft.notes.filter(isWhole)) {
      if (!needsCategory(description, form, note)) continue;
      const fault = categoryFault(note, form);
      const problem = fault ? faultProblem(description, form, note, fault) : spellingProblem(description, form, note);
      if (problem) yield problem;
    }
  },
});
