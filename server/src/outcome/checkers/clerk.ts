import type { FoundNote } from '../../profile/program';
import { matchSpan, textOf, type Span } from '../../text/span';
import { withoutComments } from '../without-comments';
import { absence, noteChecker, rawLines } from './raw-notes';

/** The text after `Notes: ` at the start of a line. */
const ONE_LINE = /(?<=(?:^|\n)notes: ).+(?=\r?\n|$)/i;
/** The lines that start with `*` below a line that is only `Notes:`. */
const BULLETS = /(?<=\nnotes:\r?\n{1,40})(?:\*.+(?:\r?\n|$))+/i;
/** The words for "no note". Each may have one more character, such as a period. */
const NONE_WORD = '(?:blank|empty|no|none|nothing|no[ _-]notes).?';
const NONE_IN_BACKTICKS = '`no[ -]notes.?`';
const NONE = new RegExp(`^(?:${NONE_WORD}|${NONE_IN_BACKTICKS})$`, 'i');

function noteAt(body: string, { start, end }: Span): FoundNote {
  const text = withoutComments(textOf(body, { start, end })).text.trim();
  return { start, end, text, categories: [], isNone: NONE.test(text) };
}

function notesIn(body: string): FoundNote[] {
  const line = ONE_LINE.exec(body);
  if (line) {
    return [noteAt(body, matchSpan(line))];
  }
  const list = BULLETS.exec(body);
  if (!list) {
    return [];
  }

  const items = rawLines(body, matchSpan(list)).filter(({ start, end }) => end > start);
  return items.map(({ start, end }) => {
    const afterBullet = { start: start + 1, end };
    // As an item of a list, "none" is a note like any other.
    return { ...noteAt(body, afterBullet), isNone: false };
  });
}

export const clerk = noteChecker("Electron's release-notes check", {
  read(body, _form, { title = '' }) {
    const found = notesIn(body).filter(({ text }) => text !== '');
    const passes = found.length > 0 || title.startsWith('build:');
    return { found, refusals: passes ? [] : [absence('`Notes:` line with text')] };
  },
});
