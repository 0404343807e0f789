/** The changelog of a project that does not use krel. */
import { namesIn } from '../../profile/profile';
import { creditOf, type Note } from '../../notes/note';
import type { Layout } from '../../notes/sections';
import { applyEdits, insert } from '../../text/edits';
import { proseOf, scanInline } from '../../text/inline';
import { matchesOf } from '../../text/span';
import { endingFor } from '../krel/entry-line';
import { renderPage } from '../krel/write-markdown';

/** A note stays as its author wrote it, but for what would act beyond it: an open comment, or a terminal escape. */
function contained(note: string): string {
  const text = note.replace(/[^\P{Cc}\n\t]/gu, '');
  const openComments = matchesOf(/(?<!\\)<!--/g, proseOf(text, scanInline(text)));
  return applyEdits(
    text,
    openComments.map(({ index }) => insert(index, '\\')),
  );
}

/** Each note is listed once, and the text ends with a line end. */
export function renderChangelog(notes: readonly Note[], layout: Layout): string {
  const entries = notes
    .filter(({ isWithheld }) => !isWithheld)
    .map((note) => {
      const { text, change } = note;
      const words = contained(text).replaceAll('\n', '\n  ');
      return { ...note, line: words + creditOf(change) + endingFor(namesIn(change.labels, 'sig')) };
    });
  return entries.length === 0 ? '' : `${renderPage(entries, layout)}\n`;
}
