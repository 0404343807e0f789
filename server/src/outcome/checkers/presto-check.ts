import type { FoundNote, ParseResult, Refusal } from '../../profile/program';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../../text/span';
import { listOf } from '../../text/words';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, rawLines, refusal, refusing } from './raw-notes';

const VERBS = ['Fix', 'Improve', 'Add', 'Replace', 'Rename', 'Remove', 'Upgrade', 'Downgrade', 'Update', 'Deprecate'];
const STARTS_WITH_VERB = new RegExp(`^(?:${VERBS.join('|')})`, 'i');

const SECTION =
  /^(?:General.*|Prestissimo \(Native Execution\)|Security|JDBC Driver|Web UI|.* Connector|Verifier|Resource Groups|SPI|.* Plugin|Documentation)$/i;
const KNOWN_SECTION =
  /^(?:General|Prestissimo \(Native Execution\)|Security|JDBC Driver|Web UI|Verifier|Resource Groups|SPI|Documentation)| (?:Connector|Plugin)/i;
const LONGEST_FENCE_LINE = 200;

const isSection = (line: string): boolean => !line.startsWith('*') && (/ changes$/i.test(line) || SECTION.test(line));

function readSections(body: string, start: number): ParseResult {
  const fence = body.indexOf(FENCE, start);
  const found: FoundNote[] = [];
  const refusals: Refusal[] = [];
  let section: string | undefined;
  let isBelowNote = false;
  const lines = rawLines(body, { start, end: fence < 0 ? body.length : fence });
  for (const [index, line] of lines.entries()) {
    const content = textOf(body, line).trim();
    const last = found.at(-1);
    if (content === '') section = undefined;
    else if (isSection(content)) {
      [section, isBelowNote] = [content, false];
      if (!KNOWN_SECTION.test(content))
        refusals.push(refusal(line, 'this is not one of its sections', 'Use one such as "General Changes".'));
      else if (textOf(body, lines[index + 1] ?? spanAt(0)).trim() === '')
        refusals.push(refusal(line, 'no note stands straight below this section', 'Put one there, or remove it.'));
    } else if (section === undefined) {
      const cause = 'this line is not straight below a section such as "General Changes"';
      refusals.push(refusal(line, cause, 'Put it under one, with no blank line between.'));
    } else if (content.startsWith('*')) {
      found.push(foundAt(body, { start: body.indexOf('*', line.start) + 1, end: line.end }, [section]));
      isBelowNote = true;
    } else if (last && isBelowNote)
      found[found.length - 1] = foundAt(body, { start: last.start, end: line.end }, [section]);
    else if (!/^-+$/.test(content))
      refusals.push(refusal(line, 'this note has no `*` before it', 'Start it with one.'));
  }
  for (const span of found.filter(({ text }) => !STARTS_WITH_VERB.test(text)))
    refusals.push(
      refusal(span, 'this note does not start with one of its verbs', `Start it with ${listOf(VERBS, 'or')}.`),
    );
  return { found, refusals: found.length + refusals.length === 0 ? [absence('note')] : refusals };
}

/** Whether a fence's line, and then only white space, stands before an offset. */
function opensBlock(body: string, offset: number): boolean {
  const before = body.slice(Math.max(0, offset - LONGEST_FENCE_LINE), offset).trimEnd();
  return before.slice(before.lastIndexOf('\n') + 1).includes(FENCE);
}

/** A header in a block is the one that counts. Until 2026 one outside a block was read too. */
function headerIn(body: string, pattern: RegExp): (Span & { isFenced: boolean }) | undefined {
  const headers = matchesOf(pattern, body).map((it) => ({ ...matchSpan(it), isFenced: opensBlock(body, it.index) }));
  return headers.find(({ isFenced }) => isFenced) ?? headers[0];
}

export const prestoCheck = noteChecker("Presto's release-notes check", {
  read(body) {
    const [notes, none] = [headerIn(body, /== release notes? ==/gi), headerIn(body, /== no release notes? ==/gi)];
    if (notes && notes.isFenced === none?.isFenced)
      return refusing(refusal(none, 'both blocks are there', 'Keep one.'));
    const header = none && !notes?.isFenced ? none : notes;
    if (!header) return refusing(absence('`== RELEASE NOTES ==` block'));
    const advice = 'Make it the first line inside a code block.';
    const cause = "The current version of Presto's release-notes check reads this line only in a code block.";
    const doubts = header.isFenced ? [] : [refusal(header, cause, advice)];
    if (header === none) return { found: [foundAt(body, header, [], true)], refusals: [], doubts };
    const [gap] = /^`?\s*(?=```)/.exec(body.slice(header.end)) ?? [];
    if (header.isFenced || gap === undefined) return { ...readSections(body, header.end), doubts };
    const fence = spanAt(header.end + gap.length, FENCE.length);
    return refusing(refusal(fence, '`== RELEASE NOTES ==` stands above this block', advice));
  },
});
