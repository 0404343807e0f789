/** Tells a pull request's description from a comment or an issue, which gh hands to the editor under the same names. */
import type { NoteForm } from '../../dialects/dialect';
import { DIALECTS } from '../../dialects/index';
import { findCategory } from '../../profile/note-form';
import { guidanceKey, type Profile } from '../../profile/profile';
import { parseTemplate } from '../../template/template';

const ABOUT_PULL_REQUEST = /\b(?:(?:this|the|of) (?:PR|pull request)|pull request \w+)\b/i;

/** An empty note counts. A form without a marker shows only by its categories, or any code sample might pass. */
const hasNote = (text: string, form: NoteForm): boolean =>
  parseTemplate(text, form).notes.some(
    ({ holder, marks }) =>
      holder.isInForm && (form.marker !== '' || marks.list.some(({ name }) => findCategory(form.categories, name))),
  );

/** An issue's template may share a heading or two, such as "Description", so most must be there. */
function hasMostOf(wanted: readonly string[], found: readonly string[], least: number): boolean {
  const present = new Set(found.map(guidanceKey));
  const keys = [...new Set(wanted.map(guidanceKey))].filter((key) => key !== '');
  const count = keys.filter((key) => present.has(key)).length;
  return count >= least && count > keys.length / 2;
}

const titlesIn = (text: string): string[] => parseTemplate(text).headings.map(({ title }) => title);

/** A new description holds the template's lines. One that is edited later may have kept only its headings. */
export function readsAsDescription(text: string, { note, template }: Profile): boolean {
  const titles = titlesIn(text);
  return (
    titles.some((title) => ABOUT_PULL_REQUEST.test(title)) ||
    hasMostOf(template.split('\n'), text.split('\n'), 1) ||
    hasMostOf(titlesIn(template), titles, 2) ||
    [note, ...DIALECTS.map((dialect) => dialect.note)].some((form) => form && hasNote(text, form))
  );
}
