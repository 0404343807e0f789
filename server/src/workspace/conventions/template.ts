/** Reads a template, or a description that stands in for one, with the parser of drafts. */
import type { NoteForm } from '../../dialects/dialect';
import { parseDraft, type Draft } from '../../draft/draft';
import { KUBERNETES } from '../../profile/built-in';

export function parseTemplate(text: string, form?: NoteForm): Draft {
  const profile = { ...KUBERNETES, sections: [], template: text, note: form };
  return parseDraft(text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '), profile, '');
}

export const showsForm = (text: string, form: NoteForm | undefined): boolean =>
  form !== undefined && parseTemplate(text, form).notes.some(({ holder }) => holder.isInForm);

export const asksForKind = (text: string): boolean => /(?<![\w/])\/kind(?![\w/-])/.test(text);
