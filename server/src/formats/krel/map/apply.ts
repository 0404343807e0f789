/** What maps do to a gathered note. */
import { creditOf, repositoryOfPullUrl } from '../../../notes/note';
import { endingFor, joinLine, splitLine, wordsFor, type NoteLine } from '../entry-line';
import { changeOf, type KrelRecord } from '../record';
import { CHANGE_FIELDS, type NoteChanges } from './fields';

/** A field of a note that a map can set. */
export type Field = keyof NoteChanges;

const FIELDS_BESIDES_TEXT = (Object.keys(CHANGE_FIELDS) as Field[]).filter(
  (field) => field !== 'text',
);

/**
 * A field's value as a text that is equal if the meaning is. An absent field equals an empty or
 * false one, and the order of a list does not count.
 */
export function comparable(value: NoteChanges[Field]): string {
  if (!value) {
    return '';
  }
  if (typeof value !== 'object') {
    return String(value);
  }

  const items = value.map((item) => {
    if (typeof item === 'string') {
      return item;
    }
    return [item.description, item.url, item.type].join(' ');
  });
  return items.sort().join(', ');
}

/** The fields besides the text to which `changes` gives another value. */
export function changedFields(note: NoteChanges, changes: NoteChanges): Field[] {
  return FIELDS_BESIDES_TEXT.filter((field) => {
    const value = changes[field];
    return value !== undefined && comparable(value) !== comparable(note[field]);
  });
}

/**
 * A copy of a note's line with a new credit if the author has changed, and new SIGs if those have.
 * Otherwise they stay as written, because krel's form for them has changed over the years.
 */
export function lineAfter(line: NoteLine, before: KrelRecord, after: KrelRecord): NoteLine {
  const changed = changedFields(before, after);
  const result = { ...line };
  if (changed.includes('author')) {
    result.credit = creditOf(changeOf(after));
  }
  if (changed.includes('sigs')) {
    result.ending = endingFor(after.sigs);
  }
  return result;
}

/** A note with a map's changes. As in krel, `duplicate_kind` stays even if the kinds change. */
export function applyChanges(note: KrelRecord, changes: NoteChanges): KrelRecord {
  const after = { ...note, ...changes, is_mapped: true };
  if (after.author !== note.author) {
    const host = repositoryOfPullUrl(note.pr_url)?.host ?? 'github.com';
    after.author_url = `https://${host}/${after.author}`;
  }

  const line = lineAfter(splitLine(note.markdown), note, after);
  if (changes.text !== undefined) {
    line.words = wordsFor(changes.text);
  }
  after.markdown = joinLine(line);
  return after;
}
