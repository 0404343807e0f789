/** Tells a pull request's description from a comment or an issue, which gh hands to the editor under the same names. */
import type { NoteForm } from '../../dialects/dialect';
import { DIALECTS } from '../../dialects/index';
import { findCategory } from '../../profile/note-form';
import { guidanceKey, type Profile } from '../../profile/profile';
import { parseTemplate } from '../../template/template';

/** Words of a heading such as "What this PR does" or "Pull request checklist". */
const ABOUT_PULL_REQUEST = /\b(?:(?:this|the|of) (?:PR|pull request)|pull request \w+)\b/i;

/** Whether the text has a note in this form, even an empty one. */
function hasNote(text: string, form: NoteForm): boolean {
  const notes = parseTemplate(text, form).notes.filter((note) => note.holder.isInForm);
  if (form.marker !== '') {
    return notes.length > 0;
  }
  // A form without a marker shows only by its categories, or any code sample might pass.
  return notes.some((note) =>
    note.marks.list.some(({ name }) => findCategory(form.categories, name)),
  );
}

/** Whether more than half of the wanted lines are found. An issue may share a heading or two, such as "Description". */
function hasMostOf(wanted: readonly string[], found: readonly string[], atLeast: number): boolean {
  const foundKeys = new Set(found.map(guidanceKey));
  const wantedKeys = new Set(wanted.map(guidanceKey));
  wantedKeys.delete('');
  const shared = [...wantedKeys].filter((key) => foundKeys.has(key));
  return shared.length >= atLeast && shared.length > wantedKeys.size / 2;
}

function headingsIn(text: string): string[] {
  return parseTemplate(text).headings.map((heading) => heading.title);
}

export function readsAsDescription(text: string, profile: Profile): boolean {
  const headings = headingsIn(text);
  if (headings.some((heading) => ABOUT_PULL_REQUEST.test(heading))) {
    return true;
  }

  // A new description holds the template's lines. One that is edited later may have kept only its headings.
  if (hasMostOf(profile.template.split('\n'), text.split('\n'), 1)) {
    return true;
  }
  if (hasMostOf(headingsIn(profile.template), headings, 2)) {
    return true;
  }

  const forms = [profile.note, ...DIALECTS.map((dialect) => dialect.note)];
  return forms.some((form) => form && hasNote(text, form));
}
