import type { FoundNote, Refusal } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, refusal, refusing } from './raw-notes';

const PREFIX = 'changelog: ';
/** A line that starts with the prefix, in any case. Only LF ends a line. */
const ENTRY_LINE = /(?<![^\n])changelog: [^\n]*/gi;

/** Why the bot refuses an entry, whose line starts at `lineStart`, if it does. */
function refusalOf(entry: FoundNote, lineStart: number): Refusal | undefined {
  const { text } = entry;
  if (text === '') {
    return refusal(
      { start: lineStart, end: entry.start },
      'the entry is empty',
      'Say what changed.',
    );
  }
  if (/^none$/i.test(text)) {
    const advice = 'Remove the line, and ask for the label `no-changelog`.';
    return refusal(entry, '"none" is no entry', advice);
  }
  if (!/^\p{L}/u.test(text)) {
    return refusal(entry, 'the entry does not start with a letter', 'Start it with a word.');
  }
  if (/^backport(?: of|s)/i.test(text)) {
    return refusal(entry, 'the entry only names a backport', 'Say what changed.');
  }
  if (text.includes('](')) {
    return refusal(entry, 'the entry holds a link', 'Keep only its text.');
  }
  if (text.includes(FENCE)) {
    return refusal(entry, 'the entry holds a code block', 'Use single backticks.');
  }
  return undefined;
}

export const teleportBot = noteChecker("Teleport's changelog check", {
  consequences: { skipped: "Teleport's changelog will skip this note" },
  read(body, { noneLabel = '' }, { labels }) {
    if (labels.includes(noneLabel)) {
      return { found: [], refusals: [], isExcused: true };
    }
    const lines = matchesOf(ENTRY_LINE, body).map((match) => matchSpan(match));
    if (lines.length === 0) {
      return refusing(absence('`changelog:` line'));
    }

    const found: FoundNote[] = [];
    const refusals: Refusal[] = [];
    for (const line of lines) {
      const entry = foundAt(body, { start: line.start + PREFIX.length, end: line.end });
      const reason = refusalOf(entry, line.start);
      if (reason) {
        refusals.push(reason);
      }

      // The check takes a prefix in capitals, but the tool that writes the changelog does not.
      const isPublished = entry.text !== '' && !body.startsWith('CHANGELOG', line.start);
      if (isPublished) {
        found.push(entry);
      }
    }
    return { found, refusals };
  },
});
