import type { ProgramReading, Refusal } from '../../profile/program';
import { matchesOf, matchSpan, spanAt, textOf, type Span } from '../../text/span';
import { listOf } from '../../text/words';
import { FENCE } from '../go-text';
import { absence, foundAt, noteChecker, rawLines, refusal, refusing } from './raw-notes';

const VERBS = [
  'Fix',
  'Improve',
  'Add',
  'Replace',
  'Rename',
  'Remove',
  'Upgrade',
  'Downgrade',
  'Update',
  'Deprecate',
];
const STARTS_WITH_VERB = new RegExp(`^(?:${VERBS.join('|')})`, 'i');

const NOTES_HEADER = /== release notes? ==/gi;
const NO_NOTE_HEADER = /== no release notes? ==/gi;
/** What stands between a header and a fence below it. */
const GAP_BEFORE_FENCE = /^`?\s*(?=```)/;
const LONGEST_FENCE_LINE = 200;

const COMPONENTS = [
  'Prestissimo \\(Native Execution\\)',
  'Security',
  'JDBC Driver',
  'Web UI',
  'Verifier',
  'Resource Groups',
  'SPI',
  'Documentation',
].join('|');
/** A line that the check takes for a section's title, although it does not end in "Changes". */
const BARE_TITLE = new RegExp(`^(?:General.*|${COMPONENTS}|.* Connector|.* Plugin)$`, 'i');
/** A title that the check allows, such as "General Changes" or "Hive Connector Changes". */
const KNOWN_TITLE = new RegExp(`^(?:General|${COMPONENTS})| (?:Connector|Plugin)`, 'i');
const UNDERLINE = /^-+$/;

/** The line `== RELEASE NOTES ==` or `== NO RELEASE NOTE ==`. */
interface PrestoHeader extends Span {
  isFenced: boolean;
}

function isSectionTitle(line: string): boolean {
  if (line.startsWith('*')) {
    return false;
  }
  return / changes$/i.test(line) || BARE_TITLE.test(line);
}

function titleRefusals(body: string, line: Span, nextLine: Span | undefined): Refusal[] {
  if (!KNOWN_TITLE.test(textOf(body, line).trim())) {
    const cause = 'this is not one of its sections';
    return [refusal(line, cause, 'Use one such as "General Changes".')];
  }
  if (!nextLine || textOf(body, nextLine).trim() === '') {
    const cause = 'no note stands straight below this section';
    return [refusal(line, cause, 'Put one there, or remove it.')];
  }
  return [];
}

/** Reads sections that are each a title with `*` bullets straight below it, up to a blank line. */
function readSections(body: string, lines: readonly Span[]): ProgramReading {
  const notes: { span: Span; section: string }[] = [];
  const refusals: Refusal[] = [];
  let section: string | undefined;
  // A line without a bullet continues the last note of its section.
  let lastNote: Span | undefined;

  for (const [index, line] of lines.entries()) {
    const content = textOf(body, line).trim();
    if (content === '') {
      section = undefined;
    } else if (isSectionTitle(content)) {
      section = content;
      lastNote = undefined;
      refusals.push(...titleRefusals(body, line, lines[index + 1]));
    } else if (section === undefined) {
      const cause = 'this line is not straight below a section such as "General Changes"';
      refusals.push(refusal(line, cause, 'Put it under one, with no blank line between.'));
    } else if (content.startsWith('*')) {
      lastNote = { start: body.indexOf('*', line.start) + 1, end: line.end };
      notes.push({ span: lastNote, section });
    } else if (lastNote) {
      lastNote.end = line.end;
    } else if (!UNDERLINE.test(content)) {
      refusals.push(refusal(line, 'this note has no `*` before it', 'Start it with one.'));
    }
  }
  return { found: notes.map((note) => foundAt(body, note.span, [note.section])), refusals };
}

/** Reads and checks the notes from the end of their header to the next fence. */
function readNotes(body: string, start: number): ProgramReading {
  const fence = body.indexOf(FENCE, start);
  const end = fence < 0 ? body.length : fence;
  const { found, refusals } = readSections(body, rawLines(body, { start, end }));
  if (found.length === 0 && refusals.length === 0) {
    return refusing(absence('note'));
  }

  for (const note of found) {
    if (STARTS_WITH_VERB.test(note.text)) {
      continue;
    }
    const cause = 'this note does not start with one of its verbs';
    refusals.push(refusal(note, cause, `Start it with ${listOf(VERBS, 'or')}.`));
  }
  return { found, refusals };
}

/** Whether a fence's line, and then only white space, stands before an offset. */
function opensBlock(body: string, offset: number): boolean {
  const before = body.slice(Math.max(0, offset - LONGEST_FENCE_LINE), offset).trimEnd();
  const lastLine = before.slice(before.lastIndexOf('\n') + 1);
  return lastLine.includes(FENCE);
}

/** Finds a header in a code block, or else one outside, which the check read until 2026. */
function findHeader(body: string, pattern: RegExp): PrestoHeader | undefined {
  const headers = matchesOf(pattern, body).map((match) => ({
    ...matchSpan(match),
    isFenced: opensBlock(body, match.index),
  }));
  return headers.find(({ isFenced }) => isFenced) ?? headers[0];
}

const MOVE_INTO_BLOCK = 'Make it the first line inside a code block.';

function doubtsAbout(header: PrestoHeader): Refusal[] {
  if (header.isFenced) {
    return [];
  }
  const cause =
    "The current version of Presto's release-notes check reads this line only in a code block.";
  return [refusal(header, cause, MOVE_INTO_BLOCK)];
}

export const prestoCheck = noteChecker("Presto's release-notes check", {
  read(body) {
    const notes = findHeader(body, NOTES_HEADER);
    const none = findHeader(body, NO_NOTE_HEADER);
    // Where both headers are there, one in a code block wins over one outside.
    if (notes && notes.isFenced === none?.isFenced) {
      return refusing(refusal(none, 'both blocks are there', 'Keep one.'));
    }
    if (none && !notes?.isFenced) {
      return { found: [foundAt(body, none, [], true)], refusals: [], doubts: doubtsAbout(none) };
    }
    if (!notes) {
      return refusing(absence('`== RELEASE NOTES ==` block'));
    }

    const gap = GAP_BEFORE_FENCE.exec(body.slice(notes.end));
    if (gap && !notes.isFenced) {
      const fence = spanAt(notes.end + gap[0].length, FENCE.length);
      const cause = '`== RELEASE NOTES ==` stands above this block';
      return refusing(refusal(fence, cause, MOVE_INTO_BLOCK));
    }
    return { ...readNotes(body, notes.end), doubts: doubtsAbout(notes) };
  },
});
