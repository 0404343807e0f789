/** What is shown in a note file besides its findings: the entry as the changelog will have it, and what its names mean. */
import { codeSpan, escapeMarkdown } from '../../../common/markdown-text';
import { findReferences } from '../draft/references';
import type { FileNote } from '../note-files/store';
import type { NoteDocument } from '../rules/note-files/subject';
import { proseOf, scanInline } from '../text/inline';
import { touches, type Span } from '../text/span';
import { APPROXIMATE, shownTogether } from './kept-notes';

const MOST_SECTIONS = 3;

/** Where the changelog will list a note. */
export function placeInBrief({ faults }: NoteDocument, { entries }: FileNote): string {
  if (faults.some(({ severity = 'error' }) => severity === 'error')) {
    return 'not accepted';
  }
  if (entries.length === 0) {
    return 'not in the changelog';
  }
  const sections = [...new Set(entries.map(({ section }) => section).filter(Boolean))];
  const more =
    sections.length > MOST_SECTIONS ? ` and ${sections.length - MOST_SECTIONS} more` : '';
  return sections.length === 0
    ? 'in the changelog'
    : `changelog: ${sections.slice(0, MOST_SECTIONS).join(', ')}${more}`;
}

/** A hover would load an image, and would follow a link of any scheme. */
const withoutLiveMarkup = (markdown: string): string =>
  markdown.replaceAll('![', '!\\[').replace(/\](?=\((?!https?:\/\/)|:)/g, '\\]');

function entryParagraphs({ store }: NoteDocument, { entries }: FileNote): string[] {
  if (entries.length === 0) {
    return ['This note is not published.'];
  }
  const { section, entry } = shownTogether(entries);
  const heading = section === undefined ? [] : [`### ${escapeMarkdown(section)}`];
  return [
    ...heading,
    withoutLiveMarkup(entry),
    ...(store.isApproximate ? [`_${APPROXIMATE}_`] : []),
  ];
}

export function explainInNoteFile(
  file: NoteDocument,
  offset: number,
): { span: Span; paragraphs: string[] } | undefined {
  const term = file.terms?.find((it) => touches(it, offset));
  if (term) {
    return { span: term, paragraphs: [codeSpan(term.name), escapeMarkdown(term.meaning)] };
  }
  // A line of the changelog is its own entry.
  if (file.store.changelog !== undefined) {
    return undefined;
  }
  const note = file.notes.find(({ place }) => touches(place.span, offset));
  return note && { span: note.place.span, paragraphs: entryParagraphs(file, note) };
}

/** The issue that a field or a note's text names at an offset. */
export function issueInNoteFile(
  file: NoteDocument,
  offset: number,
  host: string,
): (Span & { number: number; repository?: string }) | undefined {
  const inField = file.issues?.find((issue) => touches(issue, offset));
  if (inField) {
    return inField;
  }
  const note = file.notes.find(({ place }) => touches(place.span, offset));
  if (!note) {
    return undefined;
  }
  const references = findReferences(proseOf(note.text, scanInline(note.text)), host);
  return references
    .map((it) => ({ ...it, ...note.place.locate(it) }))
    .find((it) => touches(it, offset));
}
