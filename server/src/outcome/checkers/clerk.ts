import type { FoundNote } from '../../profile/program';
import { matchSpan, textOf, type Span } from '../../text/span';
import { withoutComments } from '../without-comments';
import { absence, noteChecker, rawLines } from './raw-notes';

const ONE_LINE = /(?<=(?:^|\n)notes: ).+(?=\r?\n|$)/i;
const BULLETS = /(?<=\nnotes:\r?\n{1,40})(?:\*.+(?:\r?\n|$))+/i;
const NONE = /^(?:(?:blank|empty|no|none|nothing|no[ _-]notes).?|`no[ -]notes.?`)$/i;

function noteAt(body: string, { start, end }: Span): FoundNote {
  const text = withoutComments(textOf(body, { start, end })).text.trim();
  return { start, end, text, categories: [], isNone: NONE.test(text) };
}

function notesIn(body: string): FoundNote[] {
  const line = ONE_LINE.exec(body);
  if (line) return [noteAt(body, matchSpan(line))];
  const list = BULLETS.exec(body);
  const items = list ? rawLines(body, matchSpan(list)).filter(({ start, end }) => end > start) : [];
  // As a bullet, "none" is a note like any other.
  return items.map(({ start, end }) => ({ ...noteAt(body, { start: start + 1, end }), isNone: false }));
}

export const clerk = noteChecker("Electron's release-notes check", {
  read(body, _form, { title = '' }) {
    const found = notesIn(body).filter(({ text }) => text !== '');
    return {
      found,
      refusals: found.length > 0 || title.startsWith('build:') ? [] : [absence('`Notes:` line with text')],
    };
  },
});
