/** A note file as the rules' subject. */
import {
  DISABLE,
  findSuppressions,
  yamlCommentsIn,
  type Suppression,
} from '../../draft/suppressions';
import { scanInline } from '../../text/inline';
import { splitLines } from '../../text/lines';
import type { SubjectKind } from '../rule';
import { NOTE_FILE_RULES } from './faults';
import { NOTE_FILE_STYLE } from './style';
import { readNoteFile, type NoteDocument } from './subject';

/** A silencing comment may be written as in Markdown or as in YAML. */
function suppressionsIn({ text }: NoteDocument): Suppression[] {
  if (!text.includes(DISABLE)) {
    return [];
  }
  const comments = [...scanInline(text).comments, ...yamlCommentsIn(text)].sort(
    (a, b) => a.start - b.start,
  );
  return findSuppressions({ text, lines: splitLines(text), comments, codeBlocks: [] });
}

/** The categories and scopes of all the notes, as one text for comparing. */
function classificationOf({ notes }: NoteDocument): string {
  return JSON.stringify(notes.map(({ categories, scopes }) => [categories, scopes]));
}

const failsToLoad = ({ faults }: NoteDocument): boolean =>
  faults.some(({ kind }) => kind === 'syntax');

export const NOTE_FILES: SubjectKind<NoteDocument> = {
  rulesFor: () => [...NOTE_FILE_RULES, ...NOTE_FILE_STYLE],
  textOf: ({ text }) => text,
  severitiesOf: ({ profile }) => profile.severities,
  suppressionsIn,
  withText: ({ store, profile, path, base }, text) =>
    readNoteFile(store, profile, { path, text, base }),
  isHarmless(before, after, { isStyle }) {
    if (isStyle) {
      const addsFault = after.faults.length > before.faults.length;
      return !addsFault && classificationOf(before) === classificationOf(after);
    }
    // Once a file loads, it may show further faults that were there all along.
    if (failsToLoad(before)) {
      return true;
    }
    return !failsToLoad(after) && after.notes.length >= before.notes.length;
  },
};
