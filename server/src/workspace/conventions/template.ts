/** What a template shows of a project's conventions, before it is known which they are. */
import type { NoteForm } from '../../dialects/dialect';
import { parseTemplate } from '../../template/template';

export const showsForm = (text: string, form: NoteForm | undefined): boolean =>
  form !== undefined && parseTemplate(text, form).notes.some(({ holder }) => holder.isInForm);

export const asksForKind = (text: string): boolean => /(?<![\w/])\/kind(?![\w/-])/.test(text);
