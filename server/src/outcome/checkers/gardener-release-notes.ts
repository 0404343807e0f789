import { findCategory } from '../../profile/note-form';
import type { ParseResult } from '../../profile/program';
import { remove } from '../../text/edits';
import { quote } from '../../text/words';
import { FENCE } from '../go-text';
import { withoutComments } from '../without-comments';
import { foundAt, noteChecker } from './raw-notes';

/** Longer than any real header, which keeps the search linear. */
const LONGEST_HEADER = 300;
/** Two words, and then perhaps a component, a reference and an author. */
const HEADER = /^[^\S\n]*([\p{L}\p{N}_]+)[^\S\n]+([\p{L}\p{N}_]+)([^\n]*)\n/u;

const hasFewExtras = (rest: string): boolean => rest.trim().split(/\s/).length <= 3;

export const gardenerReleaseNotes = noteChecker("Gardener's release-notes check", {
  consequences: {
    skipped: "Gardener's release notes will not have this note",
    takes: (text) => `Gardener's release notes will publish ${text} as a note`,
  },
  ignoresComments: true,
  read(body, { categories, subcategories }) {
    const { text, inBody } = withoutComments(body);
    const result: ParseResult = { found: [], refusals: [] };
    for (let at = text.indexOf(FENCE); at >= 0; at = text.indexOf(FENCE, at + 1)) {
      const from = at + FENCE.length;
      const [header, category = '', audience = '', rest = ''] =
        HEADER.exec(text.slice(from, from + LONGEST_HEADER)) ?? [];
      if (header === undefined || !hasFewExtras(rest)) continue;
      const start = from + header.length;
      // A note has at least one character, so an empty block runs on to the next fence.
      const end = text.indexOf(`\n${FENCE}`, start + (text.startsWith('\r\n', start) ? 2 : 1));
      if (end < 0) break;
      const note = foundAt(text, { start, end }, [category.toLowerCase(), audience.toLowerCase()]);
      if (findCategory(categories, category) && findCategory(subcategories, audience)) {
        const words = note.text.replaceAll('\r\n', '\n');
        result.found.push({ ...note, ...inBody(note), text: words, isNone: /^(?:none)?$/i.test(words) });
      } else {
        const words = { start: from, end: from + header.trimEnd().length };
        const afterLanguage = { start: from + header.indexOf(category) + category.length, end: words.end };
        result.refusals.push({
          span: inBody(words),
          cause: `it takes ${quote(`${category} ${audience}`)} for a category and an audience`,
          advice: 'After the fence of a code sample, write one word at most.',
          fix: { title: `Keep only "${category}"`, edits: [remove(inBody(afterLanguage))] },
        });
      }
      at = end + FENCE.length;
    }
    return result;
  },
});
