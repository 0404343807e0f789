/** The lens and the hovers of a note file: how its entry is published, and what its names mean. */
import { codeSpan, escapeMarkdown } from '../../../../common/markdown-text';
import { findReferences } from '../../draft/references';
import type { FileNote } from '../../note-files/store';
import type { NoteDocument } from '../../rules/note-files/subject';
import { proseOf, scanInline } from '../../text/inline';
import { touches, type Span } from '../../text/span';
import type { HoverText } from '../report/hover';
import { APPROXIMATE, shownTogether } from './changelog-entry';

const MOST_SECTIONS = 3;

/** Where the changelog will list a note. */
export function noteFileLensText({ faults }: NoteDocument, { entries }: FileNote): string {
  if (faults.some(({ severity = 'error' }) => severity === 'error')) {
    return 'not accepted';
  }
  if (entries.length === 0) {
    return 'not in the changelog';
  }

  const titles = new Set(entries.map((entry) => entry.section));
  const sections = [...titles].filter(Boolean);
  if (sections.length === 0) {
    return 'in the changelog';
  }

  const place = `changelog: ${sections.slice(0, MOST_SECTIONS).join(', ')}`;
  const hidden = sections.length - MOST_SECTIONS;
  return hidden > 0 ? `${place} and ${hidden} more` : place;
}

/**
 * The `]` of a link that is not to the web, as in `[a](command:b)`, or of a definition `[a]: b`.
 */
const END_OF_UNSAFE_LINK = /\](?=\((?!https?:\/\/)|:)/g;

/** Turns images and unsafe links into text, since a hover would load or follow them. */
function withoutLiveMarkup(markdown: string): string {
  return markdown.replaceAll('![', '!\\[').replace(END_OF_UNSAFE_LINK, '\\]');
}

function entryParagraphs({ store }: NoteDocument, { entries }: FileNote): string[] {
  if (entries.length === 0) {
    return ['This note is not published.'];
  }

  const { section, entry } = shownTogether(entries);
  const paragraphs = [withoutLiveMarkup(entry)];
  if (section !== undefined) {
    paragraphs.unshift(`### ${escapeMarkdown(section)}`);
  }
  if (store.isApproximate) {
    paragraphs.push(`_${APPROXIMATE}_`);
  }
  return paragraphs;
}

function noteAt(file: NoteDocument, offset: number): FileNote | undefined {
  return file.notes.find((note) => touches(note.place.span, offset));
}

/** The hover in a note file: what a name means, or the entry that a note becomes. */
export function explainInNoteFile(file: NoteDocument, offset: number): HoverText | undefined {
  const term = file.terms?.find((candidate) => touches(candidate, offset));
  if (term) {
    return { span: term, paragraphs: [codeSpan(term.name), escapeMarkdown(term.meaning)] };
  }
  // A line of the changelog is its own entry, so there is nothing more to show.
  if (file.store.changelog !== undefined) {
    return undefined;
  }

  const note = noteAt(file, offset);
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
  const note = noteAt(file, offset);
  if (!note) {
    return undefined;
  }

  const inNote = findReferences(proseOf(note.text, scanInline(note.text)), host);
  const inFile = inNote.map((reference) => ({ ...reference, ...note.place.locate(reference) }));
  return inFile.find((reference) => touches(reference, offset));
}
