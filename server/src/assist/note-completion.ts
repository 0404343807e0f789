/** What can be written in a note, on its fence's line, or where its category belongs. */
import type { Description } from '../analysis/analysis';
import type { Category, NoteForm } from '../dialects/dialect';
import type { DraftNote } from '../draft/note';
import {
  bulletOf,
  categoryLists,
  findCategory,
  hasInlineCategories,
  hasTypedFence,
  isFencedSection,
  subheadingMark,
  tagsOf,
  writeCategories,
} from '../profile/note-form';
import { runs } from '../profile/profile';
import { PROMPTS, scopePrompt, VERBS } from '../rules/prompts';
import { remove } from '../text/edits';
import { lineAt, type Line } from '../text/lines';
import { covers, findCovering, overlaps, textOf, touches } from '../text/span';
import { openChoiceAt } from './form/stops';
import { noteFromTitle, withLikeliestFirst } from './guesses';
import { ACTION_NOTE } from './note-snippet';
import { stop, toSnippet } from './snippet-syntax';
import type { Completion, Suggestion } from './suggestion';

/** The cursor, with the text of its line before it. */
interface Place {
  description: Description;
  form: NoteForm;
  line: Line;
  offset: number;
  before: string;
}

const BULLET = /^[-*] /;

const suggesting = (list: readonly Category[] = [], write: (it: Category) => Partial<Suggestion>): Suggestion[] =>
  list.map((it) => ({ label: it.name, kind: 'word', detail: it.use, ...write(it) }));

/** The bullet that the form wants, unless the line has one. */
const missingBullet = ({ form, before }: Place): string =>
  form.syntax === 'section' && form.bullet !== undefined && !BULLET.test(before) ? `${form.bullet} ` : '';

/** The suggestions that start like what is typed, which they replace. A placeholder is replaced by any of them. */
function matching({ description, offset }: Place, typed: string, suggestions: Suggestion[]): Completion {
  const span = { start: offset - typed.length, end: offset };
  const blank = typed === '' ? undefined : openChoiceAt(description, offset);
  const isTyped = ({ label }: Suggestion): number => Number(label === typed);
  const alike = suggestions.filter(({ label }) => label.toLowerCase().startsWith(typed.toLowerCase()));
  const isPlaceholder =
    blank?.start === span.start && blank.end === offset && (alike.length === 0 || alike.some(isTyped));
  return isPlaceholder
    ? { span, suggestions: suggestions.toSorted((a, b) => isTyped(b) - isTyped(a)), isUnfiltered: true }
    : { span, suggestions: alike };
}

function onFenceLine(place: Place): Completion | undefined {
  const { description, form, line, offset, before } = place;
  const { text, codeBlocks } = description.draft;
  if (!hasTypedFence(form) || findCovering(codeBlocks, line.start)?.start !== line.start) return undefined;
  const categories = (index: number): Suggestion[] =>
    suggesting(categoryLists(form).at(index), () => ({ next: 'stop' }));
  const [, first = '', word] =
    (form.categoriesIn === 'tag' ? /^```([\w-]+): ?([\w-]*)$/ : /^```(?:(\w+) )?(\w*)$/).exec(before) ?? [];
  if (word === undefined) return undefined;
  if (form.categoriesIn === 'tag')
    return tagsOf(form).includes(first) ? matching(place, word, categories(0)) : undefined;
  if (first !== '') return matching(place, word, categories(-1));
  // With nothing after it, the first word brings the whole block.
  return /^ \S/.test(text.slice(offset, line.end)) ? matching(place, word, categories(0)) : undefined;
}

function inList(place: Place, { marks }: DraftNote): Completion | undefined {
  const { description, form, line, before } = place;
  if (!overlaps(marks, line) && lineAt(description.draft.lines, marks.end).next !== line.start) return undefined;
  if (/^#|^\*\*/.test(before)) return undefined;
  const bullet = BULLET.test(before) ? '' : '- ';
  const list = suggesting(form.categories, ({ name }) => ({ text: bullet + name, next: 'stop' }));
  return matching(place, before.replace(BULLET, ''), list);
}

/** The notes of the cursor's holder, without what is being typed there. */
const notesBeside = ({ description, line }: Place, note: DraftNote): DraftNote[] =>
  description.draft.notes.filter((it) => it.holder === note.holder && it.text !== '' && !overlaps(it, line));

function none(place: Place, note: DraftNote): Suggestion[] {
  const { form, line } = place;
  const [label] = form.none ?? [];
  if (label === undefined) return [];
  const row: Suggestion = { label, kind: 'word', detail: 'Users cannot notice this change.', next: 'stop' };
  if (!isFencedSection(form)) return [{ ...row, text: missingBullet(place) + label }];
  // There it stands in place of the marker.
  return [{ ...row, text: label, also: remove({ start: note.holder.opening.start, end: line.start }) }];
}

function subheadings(place: Place, note: DraftNote): Completion | undefined {
  const { description, form, line, offset, before } = place;
  const { prose, text, lines } = description.draft;
  const { holder } = note;
  const mark = subheadingMark(form);
  const isInside =
    line.start > holder.opening.end &&
    (isFencedSection(form) ? covers(holder, offset) : !/^##? /m.test(prose.slice(holder.opening.end, line.start)));
  const isEmpty = notesBeside(place, note).length === 0 && note.marks.list.every((it) => overlaps(it, line));
  if (!isInside || !(before.startsWith('#') || ((isEmpty || mark === '') && /^[\w =]*$/.test(before))))
    return undefined;
  const hasBullet = /^\s*[-*] /.test(text.slice(line.end, lineAt(lines, line.next + 1).end));
  const categories = suggesting(form.categories, ({ name }) => ({
    label: before.startsWith('#') ? mark + name : name,
    ...(hasBullet
      ? { text: mark + name }
      : { text: `${writeCategories(form, [name])}${bulletOf(form) ?? '-'} `, next: 'suggest' }),
  }));
  const typedNone = isEmpty ? none(place, note) : [];
  // Where "no note" starts with marks, its words find it too.
  const byWords = /^no/i.test(before)
    ? typedNone.map((it) => ({ ...it, label: it.label.replace(/^\W+|\W+$/g, '') }))
    : typedNone;
  return matching(place, before, [...byWords, ...categories]);
}

function inlineCategories({ form }: Place, index: number): Suggestion[] {
  const lists = categoryLists(form);
  return suggesting(lists[index], ({ name, none: saysNone }) => {
    const label = form.categoriesIn === 'prefix' ? `${name}:` : `[${name}]`;
    if (saysNone) return { label, next: 'stop' };
    const text = index === lists.length - 1 ? writeCategories(form, [name]) : `${label} `;
    return { label, text, next: 'suggest' };
  });
}

/** How the words of a note can start. */
function openings(place: Place, note: DraftNote): Suggestion[] {
  const { form, description } = place;
  const { tense, capital } = description.profile.style;
  const scope = findCategory(form.categories, note.marks.list[0]?.name ?? '')?.scope;
  if (scope !== undefined) {
    const text = toSnippet(`${stop(scopePrompt(scope))}: ${stop(PROMPTS.afterScope)}`);
    return [{ label: `${scope}: …`, kind: 'snippet', detail: `The note starts with its ${scope}.`, text }];
  }
  const verbs = (tense === undefined ? [] : VERBS[tense]).map((verb): Suggestion => {
    const label = capital === false ? verb.toLowerCase() : verb;
    return { label, kind: 'word', text: `${missingBullet(place)}${label} ` };
  });
  if (!runs(description.profile, 'prow-release-note') || hasInlineCategories(form)) return verbs;
  const detail = 'Upgraders must act.';
  return [...verbs, { label: 'ACTION REQUIRED', kind: 'snippet', detail, text: toSnippet(ACTION_NOTE) }];
}

/** Only before anything is typed, so that no word brings a whole sentence with it. */
function fromTitle(place: Place, note: DraftNote, typed: string): Suggestion[] {
  const label = typed === '' && note.text === '' ? noteFromTitle(place.description) : undefined;
  if (!label) return [];
  return [{ label, kind: 'word', detail: 'From the title.', text: missingBullet(place) + label, next: 'stop' }];
}

/** `typed` is the note up to the cursor. */
function inNote(place: Place, note: DraftNote, typed: string): Completion {
  const { description, form, line, offset } = place;
  const { text } = description.draft;
  const isAlone = notesBeside(place, note).length === 0;
  const closer = typed.includes('[') && text[offset] === ']' ? 1 : 0;
  const isAtEnd = /^\s*(?:$|<!--)/.test(text.slice(offset + closer, line.end));
  const isFirstLine = note.text === '' || note.start >= line.start;
  const whole = isAlone && isFirstLine && isAtEnd && !isFencedSection(form) ? none(place, note) : [];
  if (!hasInlineCategories(form)) {
    const starts = isFirstLine && isAtEnd ? [...fromTitle(place, note, typed), ...whole, ...openings(place, note)] : [];
    return matching(place, typed, starts);
  }

  const written =
    (form.categoriesIn === 'prefix' ? /^[^:]{1,60}: / : /^(?:\[\w+\] (?:- )?){1,2}/).exec(typed)?.[0] ?? '';
  const count = form.categoriesIn === 'prefix' ? Math.sign(written.length) : written.split(']').length - 1;
  const rest = typed.slice(written.length);
  if (count >= categoryLists(form).length)
    return matching(place, rest, isAtEnd ? [...fromTitle(place, note, rest), ...openings(place, note)] : []);
  // A category is found without its bracket too, and the editor closes one as it is typed.
  const categories = inlineCategories(place, count).map((it) =>
    /^\w/.test(rest) && it.label.startsWith('[') ? { text: it.label, ...it, label: it.label.slice(1, -1) } : it,
  );
  const completion = matching(place, rest, [...(count === 0 ? whole : []), ...categories]);
  return { ...completion, span: { start: completion.span.start, end: offset + closer } };
}

/** The note on a line where notes are written: in a block, after a prefix, or in the first paragraph of a section. */
function noteOn({ description: { draft }, line }: Place): DraftNote | undefined {
  const notes = draft.notes.filter(({ holder: { block, opening, end } }) => {
    if (block) return line.start > block.start && line.end < (block.closing ?? block).end;
    return line.end >= opening.end && (line.start <= end || draft.prose.slice(end, line.start).trim() === '');
  });
  return notes.findLast(({ start }) => start <= line.end) ?? notes[0];
}

/** Nothing if the offset is not in such a place. */
export function completeNote(description: Description, offset: number): Completion | undefined {
  const { draft, profile } = description;
  if (!profile.note) return undefined;
  const { categories } = profile.note;
  const form = { ...profile.note, categories: categories && withLikeliestFirst(categories, description.title?.text) };
  const line = lineAt(draft.lines, offset);
  const before = textOf(draft.text, { start: line.start, end: offset });
  const place = { description, form, line, offset, before };
  if (before.startsWith('```')) return onFenceLine(place);
  const [first] = draft.notes;
  const listed = first && form.categoriesIn === 'list' ? inList(place, first) : undefined;
  const apart = first && form.categoriesIn === 'subheading' ? subheadings(place, first) : listed;
  const note = noteOn(place);
  if (apart || !note) return apart;
  const { opening, block } = note.holder;
  if (touches(line, opening.start)) {
    const isAfterPrefix = form.syntax === 'line' && offset > opening.end;
    return isAfterPrefix ? inNote(place, note, draft.text.slice(opening.end, offset).trimStart()) : undefined;
  }
  if (block) return inNote(place, note, before);
  // Below a finished note, a line without a bullet is about something else.
  const isApart = !BULLET.test(before) && note.text !== '' && note.end < line.start && !hasInlineCategories(form);
  const isBelowPrefix = form.syntax === 'line' && !BULLET.test(before);
  return isApart || isBelowPrefix || /^[#/]/.test(before) ? undefined : inNote(place, note, before.replace(BULLET, ''));
}
