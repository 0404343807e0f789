import type { NoteForm } from '../../dialects/dialect';
import { findCategory } from '../../profile/note-form';
import type { Checker, FoundNote } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';
import { endOfLine } from '../go-text';
import { absence, foundAt, noteChecker, refusing } from './raw-notes';

const name = "React Native's changelog check";
const ENTRY = /\[\s?(\w{1,20})\s?\](?:\s?\[\s?(\w{1,20})\s?\])?[ \t]{0,8}-?/g;
const HEADING = /changelog:|^##[ \t]{1,40}changelog[ \t]*\r?$/im;
const SHORTEST_BODY = 50;

function entriesIn(body: string, { categories, subcategories }: NoteForm): FoundNote[] {
  let done = 0;
  return matchesOf(ENTRY, body).flatMap((match): FoundNote[] => {
    const [platform, type] = [findCategory(categories, match[1] ?? ''), findCategory(subcategories, match[2] ?? '')];
    if (match.index < done || !platform || !(type ?? platform.none)) return [];
    const { end: start } = matchSpan(match);
    done = endOfLine(body, start);
    return [foundAt(body, { start, end: done }, type ? [platform.name, type.name] : [platform.name], platform.none)];
  });
}

export const reactNativeDanger: Checker = {
  ...noteChecker(name, {
    read(body, form) {
      const hasHeading = HEADING.test(body);
      const entries = hasHeading ? entriesIn(body, form) : [];
      // An entry without text passes.
      const found = entries.filter(({ text, isNone }) => isNone || text !== '');
      // A change that is exported from Meta's own repository is not checked.
      if (/differential revision:/i.test(body)) return { found, refusals: [], isExcused: true };
      if (entries.length > 0) return { found, refusals: [] };
      return refusing(absence(hasHeading ? 'entry such as `[GENERAL] [FIXED] - text`' : '`Changelog:`'));
    },
  }),
  blockers(body) {
    const message = `${name} will fail because the description has fewer than ${SHORTEST_BODY} characters. Say what changes and why.`;
    return body.length < SHORTEST_BODY ? [{ topic: 'check', message }] : [];
  },
};
