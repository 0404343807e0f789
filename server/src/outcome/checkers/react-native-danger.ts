import { findCategory } from '../../profile/note-form';
import type { FoundNote } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';
import { absence, foundAt, noteChecker, refusing } from './raw-notes';

const ENTRY = /\[ ?(\w{1,20}) ?\](?: ?\[ ?(\w{1,20}) ?\])?[ \t]{0,8}-?/g;

export const reactNativeDanger = noteChecker("React Native's changelog check", {
  read(body, { categories, subcategories }) {
    if (!/changelog:/i.test(body)) return refusing(absence('`Changelog:`'));
    let done = 0;
    const found = matchesOf(ENTRY, body).flatMap((match): FoundNote[] => {
      const [platform, type] = [findCategory(categories, match[1] ?? ''), findCategory(subcategories, match[2] ?? '')];
      if (match.index < done || !platform || !(type ?? platform.none)) return [];
      const { end: start } = matchSpan(match);
      const lineEnd = body.indexOf('\n', start);
      done = lineEnd < 0 ? body.length : lineEnd;
      const note = foundAt(
        body,
        { start, end: done },
        type ? [platform.name, type.name] : [platform.name],
        platform.none,
      );
      return note.isNone || note.text !== '' ? [note] : [];
    });
    return { found, refusals: found.length > 0 ? [] : [absence('entry such as `[GENERAL] [FIXED] - text`')] };
  },
});
