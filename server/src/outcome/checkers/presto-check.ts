import type { FoundNote, ParseResult, Refusal } from '../../profile/program';
import { matchSpan, textOf } from '../../text/span';
import { listOf } from '../../text/words';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, rawLines, refusal, refusing } from './raw-notes';

const VERBS = ['Fix', 'Improve', 'Add', 'Replace', 'Rename', 'Remove', 'Upgrade', 'Downgrade', 'Update', 'Deprecate'];
const STARTS_WITH_VERB = new RegExp(`^(?:${VERBS.join('|')})`, 'i');

function readSections(body: string, start: number): ParseResult {
  const fence = body.indexOf(FENCE, start);
  const found: FoundNote[] = [];
  const refusals: Refusal[] = [];
  let section: string | undefined;
  for (const line of rawLines(body, { start, end: fence < 0 ? body.length : fence })) {
    const content = textOf(body, line).trim();
    const last = found.at(-1);
    if (content === '') section = undefined;
    else if (/ changes$/i.test(content) && !content.startsWith('*')) section = content;
    else if (section === undefined)
      refusals.push(
        refusal(
          line,
          'this line is not straight below a section such as "General Changes"',
          'Put it under one, with no blank line between.',
        ),
      );
    else if (content.startsWith('*'))
      found.push(foundAt(body, { start: body.indexOf('*', line.start) + 1, end: line.end }, [section]));
    else if (last?.categories[0] === section)
      found[found.length - 1] = foundAt(body, { start: last.start, end: line.end }, [section]);
    else refusals.push(refusal(line, 'this note has no `*` before it', 'Start it with one.'));
  }
  for (const span of found.filter(({ text }) => !STARTS_WITH_VERB.test(text)))
    refusals.push(
      refusal(span, 'this note does not start with one of its verbs', `Start it with ${listOf(VERBS, 'or')}.`),
    );
  return { found, refusals: found.length + refusals.length === 0 ? [absence('note')] : refusals };
}

export const prestoCheck = noteChecker("Presto's release-notes check", {
  read(body) {
    const [notes, none] = [/== release notes? ==/i.exec(body), /== no release notes? ==/i.exec(body)];
    if (notes && none) return refusing(refusal(matchSpan(none), 'both blocks are there', 'Keep one.'));
    if (none) return { found: [foundAt(body, matchSpan(none), [], true)], refusals: [] };
    return notes ? readSections(body, matchSpan(notes).end) : refusing(absence('`== RELEASE NOTES ==` block'));
  },
});
