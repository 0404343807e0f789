import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { categoryFault, type CategoryFault, type DraftNote } from '../../draft/note';
import {
  categoryLists,
  findCategory,
  hasInlineCategories,
  hasTypedFence,
  shortName,
  writeCategories,
} from '../../profile/note-form';
import { remove } from '../../text/edits';
import { indexBefore, textOf, type Span } from '../../text/span';
import { listOf, quote } from '../../text/words';
import { auto, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { categoryChoices, withCategories } from './category-fixes';
import { consequenceFor, refusalAt } from './consequences';
import { isPlaceholder, isWhole, meaningOf } from './meaning';
import { noteNoneSpelling } from './note-none-spelling';
import { headerLineIn } from './typed-blocks';
import { joinFix, wrappedNote } from './wrapped-lines';

/** A message names no more categories than this. */
const MOST_NAMED = 9;

/** The part of a message after "because": what is wrong, and what to do. */
function causeAndAdvice(form: NoteForm, note: DraftNote, fault: CategoryFault): string {
  if (fault.kind === 'several') {
    return 'there is more than one category. Leave one.';
  }

  const known = categoryLists(form)[fault.index] ?? [];
  const names = known.slice(0, MOST_NAMED).map((category) => quote(shortName(category.name)));
  let choices = listOf(names, 'or');
  if (names.length === 0) {
    choices = 'one';
  } else if (form.anyCategory) {
    choices = `one such as ${choices}`;
  }

  const noun = fault.index === 0 ? 'category' : (form.subcategoryName ?? 'second category');
  if (fault.kind === 'missing') {
    return `this note has no ${noun}. Give it ${choices}.`;
  }

  const advice = known.length > MOST_NAMED ? 'Pick one that is.' : `Write ${choices}.`;
  return `${quote(note.categories[fault.index] ?? '')} is not a known ${noun}. ${advice}`;
}

/** What the programs do with a note whose category is at fault, as the start of a sentence. */
function harmOfFault(description: Description, form: NoteForm, note: DraftNote): string {
  const refusal = refusalAt(description, hasTypedFence(form) ? note.holder : note);
  const usualRefusal = description.programResults.at(-1)?.reader.consequences.refused;
  return refusal ?? consequenceFor(description, note) ?? usualRefusal ?? '';
}

function spanOfFault(form: NoteForm, note: DraftNote, fault: CategoryFault): Span {
  if (fault.kind === 'several') {
    return note.marks;
  }

  const unknownCategory = note.marks.list[fault.index];
  if (unknownCategory) {
    return unknownCategory;
  }
  return hasTypedFence(form) || note.start === note.end ? note.holder.opening : note;
}

/** The categories may have been written on the block's first line, and not on its fence. */
function categoriesBelowFence(
  draft: Draft,
  form: NoteForm,
  note: DraftNote,
  harm: string,
): Problem | undefined {
  if (!note.holder.block || note.marks.list.length > 0) {
    return undefined;
  }
  const header = headerLineIn(draft, form, note.content);
  if (!header) {
    return undefined;
  }

  const names = header.names.join(' ');
  const edits = [withCategories(draft, form, note, header.names), remove(header.line)];
  return {
    span: note.holder.opening,
    message: `${harm} because ${quote(names)} stands below the fence. Move it to the fence's line.`,
    fixes: [offer(`Move ${names} to the fence`, ...edits)],
  };
}

/** A line without a category may be only the wrapped end of the note above it. */
function joinWithNoteAbove(draft: Draft, form: NoteForm, note: DraftNote): Fix[] {
  const above = draft.notes[indexBefore(draft.notes, note.start - 1)];
  if (above?.holder !== note.holder) {
    return [];
  }

  const wrapped = wrappedNote(draft, form, above);
  return wrapped ? [joinFix(draft, wrapped)] : [];
}

function faultProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
  fault: CategoryFault,
): Problem {
  const { draft } = description;
  const harm = harmOfFault(description, form, note);
  const misplaced = categoriesBelowFence(draft, form, note, harm);
  if (misplaced) {
    return misplaced;
  }

  const span = spanOfFault(form, note, fault);
  const message = `${harm} because ${causeAndAdvice(form, note, fault)}`;
  const fixes = joinWithNoteAbove(draft, form, note);

  const choices = categoryChoices(form, note, fault);
  const writeFix = (names: string[]): Fix =>
    offer(`Write ${names.map(shortName).join(' ')}`, withCategories(draft, form, note, names));
  if (choices.length === 1) {
    return { span, message, fixes: [...fixes, ...choices.map(writeFix)] };
  }
  return { span, message, fixes, choices: () => choices.map(writeFix) };
}

function differsOnlyInCase(name: string, written: string | undefined): boolean {
  return name !== written && name.toLowerCase() === written?.toLowerCase();
}

/** Known categories that a program fails on only for their case, or for what stands before them. */
function spellingProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
): Problem | undefined {
  const { draft } = description;
  const { marks, categories } = note;
  const names = categoryLists(form)
    .map((list, index) => findCategory(list, categories[index] ?? '')?.name)
    .filter((name) => name !== undefined);
  if (names.length === 0 || form.categoriesIn === 'prefix') {
    return undefined;
  }

  const isOtherCase = names.some((name, index) => differsOnlyInCase(name, categories[index]));
  const hasLead = form.categoriesIn === 'brackets' && !textOf(draft.text, marks).startsWith('[');
  if (!isOtherCase && !hasLead) {
    return undefined;
  }

  const harm = refusalAt(description, hasInlineCategories(form) ? note : marks);
  if (harm === undefined) {
    return undefined;
  }

  const right = writeCategories(form, names).trim().replace(/^:/, '');
  const where = hasLead ? ' at the very start of the line' : '';
  return {
    span: marks,
    message: `${harm} because the category is not written exactly. Write ${quote(right)}${where}.`,
    fixes: [auto(`Write ${names.join(' ')}`, withCategories(draft, form, note, names))],
  };
}

/** Words that stand for no note need a category only where a list or a fence must have one. */
function needsCategory(description: Description, form: NoteForm, note: DraftNote): boolean {
  if (form.categoriesIn === 'list') {
    return true;
  }
  if (meaningOf(note) === 'note' && !isPlaceholder(description, note)) {
    return true;
  }
  return (
    hasTypedFence(form) && (form.required || refusalAt(description, note.holder) !== undefined)
  );
}

export const noteCategory = noteRule({
  id: 'note-category',
  severity: 'error',
  scope: 'categories',
  summary:
    "A note's category is missing, unknown or miswritten, or there are several where one is wanted.",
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
    if (!form || programResults.some((result) => result.isExcused)) {
      return;
    }

    for (const note of draft.notes.filter(isWhole)) {
      if (!needsCategory(description, form, note)) {
        continue;
      }
      const fault = categoryFault(note, form);
      const problem = fault
        ? faultProblem(description, form, note, fault)
        : spellingProblem(description, form, note);
      if (problem) {
        yield problem;
      }
    }
  },
});
