import type { FoundNote, Refusal } from '../../profile/program';
import { matchesOf, matchSpan } from '../../text/span';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, refusal } from './raw-notes';

const PREFIX = 'changelog: ';
const ENTRY = /(?<![^\n])changelog: [^\n]*/gi;

function faultOf({ text }: FoundNote): [cause: string, advice: string] | undefined {
  if (text === '') return ['the entry is empty', 'Say what changed.'];
  if (/^none$/i.test(text)) return ['"none" is no entry', 'Remove the line, and ask for the label `no-changelog`.'];
  if (!/^\p{L}/u.test(text)) return ['the entry does not start with a letter', 'Start it with a word.'];
  if (/^backport(?: of|s)/i.test(text)) return ['the entry only names a backport', 'Say what changed.'];
  if (text.includes('](')) return ['the entry holds a link', 'Keep only its text.'];
  return text.includes(FENCE) ? ['the entry holds a code block', 'Use single backticks.'] : undefined;
}

export const teleportBot = noteChecker("Teleport's changelog check", {
  consequences: { skipped: "Teleport's changelog will skip this note" },
  read(body, { noneLabel = '' }, { labels }) {
    if (labels.includes(noneLabel)) return { found: [], refusals: [], isExcused: true };
    const lines = matchesOf(ENTRY, body).map((match) => {
      const line = matchSpan(match);
      return { line, entry: foundAt(body, { start: line.start + PREFIX.length, end: line.end }) };
    });
    const refusals = lines.flatMap(({ line, entry }): Refusal[] => {
      const [cause, advice = ''] = faultOf(entry) ?? [];
      const span = entry.text === '' ? { ...line, end: entry.start } : entry;
      return cause === undefined ? [] : [refusal(span, cause, advice)];
    });
    // The check takes any case, but the tool that writes the changelog does not.
    const published = lines.filter(({ line, entry }) => entry.text !== '' && !body.startsWith('CHANGELOG', line.start));
    return {
      found: published.map(({ entry }) => entry),
      refusals: lines.length === 0 ? [absence('`changelog:` line')] : refusals,
    };
  },
});
