/** What maps do to a gathered note. */
import { creditOf, originOf } from '../../../notes/note';
import { endingFor, joinLine, splitLine, wordsFor, type NoteLine } from '../entry-line';
import { changeOf, type KrelRecord } from '../record';
import { CHANGE_FIELDS, type NoteChanges } from './fields';

export type Field = keyof NoteChanges;

const FIELDS = (Object.keys(CHANGE_FIELDS) as Field[]).filter((field) => field !== 'text');

/** An absent field equals an empty or false one, and the order of names says nothing. */
export function comparable(value: NoteChanges[Field]): string {
  if (typeof value !== 'object') return value ? String(value) : '';
  const items = value.map((it) => (typeof it === 'string' ? it : [it.description, it.url, it.type].join(' ')));
  return items.sort().join(', ');
}

/** The fields besides the text to which `changes` gives another value. */
export const changedFields = (note: NoteChanges, changes: NoteChanges): Field[] =>
  FIELDS.filter((field) => changes[field] !== undefined && comparable(changes[field]) !== comparable(note[field]));

/** A line keeps its credit and its ending, whose form has changed over the years, unless their fields change. */
export function lineAfter(line: NoteLine, before: KrelRecord, after: KrelRecord): Omit<NoteLine, 'words'> {
  const changed = changedFields(before, after);
  return {
    credit: changed.includes('author') ? creditOf(changeOf(after)) : line.credit,
    ending: changed.includes('sigs') ? endingFor(after.sigs) : line.ending,
  };
}

/** As in krel, `duplicate_kind` stays as it was gathered, whatever becomes of the kinds. */
export function applyChanges(note: KrelRecord, changes: NoteChanges): KrelRecord {
  const after = { ...note, ...changes, is_mapped: true };
  if (after.author !== note.author)
    after.author_url = `https://${originOf(note.pr_url)?.host ?? 'github.com'}/${after.author}`;
  const line = splitLine(note.markdown);
  const words = changes.text === undefined ? line.words : wordsFor(changes.text);
  after.markdown = joinLine({ words, ...lineAfter(line, note, after) });
  return after;
}
