import type { NoteForm } from '../../dialects/dialect';
import { findCategory } from '../../profile/note-form';
import type { Checker, FoundNote } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';
import { endOfLine } from '../go-text';
import { absence, foundAt, noteChecker, refusing } from './raw-notes';

const name = "React Native's changelog check";
const PLATFORM = String.raw`\[\s?(?<platform>\w{1,20})\s?\]`;
const TYPE = String.raw`\[\s?(?<type>\w{1,20})\s?\]`;
/** `[ANDROID] [FIXED] -` or `[INTERNAL]`. */
const ENTRY_START = new RegExp(String.raw`${PLATFORM}(?:\s?${TYPE})?[ \t]{0,8}-?`, 'g');
/** `Changelog:` anywhere, or the line `## Changelog`. */
const HEADING = /changelog:|^##[ \t]{1,40}changelog[ \t]*\r?$/im;
const SHORTEST_BODY = 50;

/** The entries, each from its categories to the end of its line. */
function entriesIn(body: string, { categories, subcategories }: NoteForm): FoundNote[] {
  const entries: FoundNote[] = [];
  let readUpTo = 0;
  for (const match of matchesOf(ENTRY_START, body)) {
    if (match.index < readUpTo) {
      continue;
    }
    const platform = findCategory(categories, match.groups?.platform ?? '');
    const type = findCategory(subcategories, match.groups?.type ?? '');
    // Only `[INTERNAL]` needs no type.
    if (!platform || (!type && !platform.none)) {
      continue;
    }

    const start = matchSpan(match).end;
    readUpTo = endOfLine(body, start);
    const names = type ? [platform.name, type.name] : [platform.name];
    entries.push(foundAt(body, { start, end: readUpTo }, names, platform.none));
  }
  return entries;
}

export const reactNativeDanger: Checker = {
  ...noteChecker(name, {
    read(body, form) {
      const hasHeading = HEADING.test(body);
      const entries = hasHeading ? entriesIn(body, form) : [];
      // An entry without text passes the check, but is no note.
      const found = entries.filter(({ text, isNone }) => isNone || text !== '');
      // A change that is exported from Meta's own repository is not checked.
      if (/differential revision:/i.test(body)) {
        return { found, refusals: [], isExcused: true };
      }
      if (entries.length > 0) {
        return { found, refusals: [] };
      }
      return refusing(
        absence(hasHeading ? 'entry such as `[GENERAL] [FIXED] - text`' : '`Changelog:`'),
      );
    },
  }),
  blockers(body) {
    const message = `${name} will fail because the description has fewer than ${SHORTEST_BODY} characters. Say what changes and why.`;
    return body.length < SHORTEST_BODY ? [{ topic: 'check', message }] : [];
  },
};
