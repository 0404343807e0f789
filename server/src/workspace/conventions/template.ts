/** What a template shows of a project's conventions, before it is known which they are. */
import type { NoteForm } from '../../dialects/dialect';
import { parseTemplate } from '../../template/template';

/** Matches `/kind`, but not in a path such as `docs/kind/setup`. */
const KIND_COMMAND = /(?<![\w/])\/kind(?![\w/-])/;

/** Whether a template or a description has a note in this form, even an empty one. */
export function showsForm(text: string, form: NoteForm | undefined): boolean {
  if (!form) {
    return false;
  }
  return parseTemplate(text, form).notes.some((note) => note.holder.isInForm);
}

export function asksForKind(template: string): boolean {
  return KIND_COMMAND.test(template);
}
