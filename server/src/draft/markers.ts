/** Finds the prefixes and headings that mark a note, however nearly right they are written. */
import type { MarkedForm } from '../dialects/dialect';
import { isFencedSection } from '../profile/note-form';
import type { Line } from '../text/lines';
import { findCovering, textOf, trimmed, type Span } from '../text/span';
import type { NoteSource } from './note-source';

/** A prefix such as `Notes:`, or a heading such as `## Release notes`, as the author wrote it. */
export interface NoteMarker extends Span {
  /** The marker's last line, which is the underline of a heading that has one. */
  line: Line;
}

/** Text copied from a web page has no-break spaces. */
const SPACE = '[ \u00a0]';
/** Keyboards differ in whether they put this character after a symbol to show it as an emoji. */
const EMOJI_STYLE = '\ufe0f';
const ENDS_IN_EMOJI = /\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?$/u;

export function withoutEmojiStyle(text: string): string {
  return text.replaceAll(EMOJI_STYLE, '');
}

/** A pattern that matches the text literally, with its emoji in either style. */
function literal(text: string): string {
  return withoutEmojiStyle(text)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\p{Extended_Pictographic}/gu, `$&${EMOJI_STYLE}?`);
}

/** The words of a marker alone: `Release notes` for `## Release notes (optional):`. */
function wordsOf(marker: string): string {
  const withoutRemark = marker.replace(/(?<=\w) \(.*\)(?=\W*$)/, '');
  return withoutRemark.replace(/^[#*_\s]+|[*_:\s]+$/g, '');
}

/** Indentation or quote marks, on a line that is not blank. */
const MARGIN = String.raw`(?=[ \t]*\S)[ \t>]{0,8}`;
const BULLET_OR_HASHES = `(?:(?:[-*+]|#{1,6})${SPACE}{1,3})?`;
const EMPHASIS = '(?<emphasis>[*_]{0,2})';
const REMARK = String.raw`(?:${SPACE}?\(.{0,200}\))?`;
/** No colon is needed after `=` or `：`, after a `]` that is no link's, or at a line's end. */
const NO_COLON_NEEDED = String.raw`(?:(?<=[=：])|(?<=\])(?!\()|(?=[ \t]*$))`;
/** A colon with perhaps a blank before it or, outside a heading, a dash. */
const COLON_OR_DASH = ' ?:|(?<!#.{0,240}) [-–—](?= )';

/** Matches a line's start that has the words, with any markup around them and a remark after. */
function markerPattern(words: string, colon = ':'): RegExp {
  const endings = [
    // `**Notes**:`
    `[*_]{1,2}(?:${colon})`,
    // `**Notes:**`. Emphasis that does not close the marker's own opens the note.
    String.raw`(?:${colon})\k<emphasis>?`,
    // `## Notes`
    `[*_]{0,2}${NO_COLON_NEEDED}`,
  ];
  const lead = MARGIN + BULLET_OR_HASHES + EMPHASIS;
  const spacedWords = words.replaceAll(' ', SPACE);
  return new RegExp(`^${lead}(?:${spacedWords})${REMARK}(?:${endings.join('|')})`, 'i');
}

/** An emoji as a character, or by a name such as `:memo:`. */
const EMOJI = String.raw`(?:[\u2190-\u2bff\ud800-\udfff\ufe0f]{1,6}|:\w{1,20}:)`;
/** `Release notes`, `relnote` or `RELNOTES[NEW]:`. */
const RELEASE_NOTES = String.raw`(?:release|release-|rel) ?notes?(?:\[\w{1,12}\](?=:))?`;
const CHANGELOG = 'change ?log(?: entry| entries)?';
const FEW_WORDS = String.raw`[\w-]{1,20}(?: [\w-]{1,20}){0,3}`;
/** The words that mark a note in any repository. */
const COMMON_MARKER = markerPattern(
  [
    `(?:${EMOJI} ?)?(?:${RELEASE_NOTES}|${CHANGELOG})`,
    String.raw`\[change ?log\](?=:)`,
    // `User-facing changes (release notes)`
    String.raw`${FEW_WORDS} \((?:release notes?|changelog)\)`,
  ].join('|'),
);

function exactPattern(form: MarkedForm): RegExp {
  const words = [wordsOf(form.marker)];
  // A fenced section says "no note" with a block of its own, which has no heading.
  if (isFencedSection(form)) {
    words.push(...(form.none ?? []));
  }

  // An emoji sets a prefix apart from the note as well as a colon does.
  const isColonOptional = form.syntax === 'line' && ENDS_IN_EMOJI.test(form.marker);
  return markerPattern(words.map(literal).join('|'), isColonOptional ? ':?' : ':');
}

/** For `Notes:`, this also matches `Note:`, `Release notes:` and `Notes - `. */
function similarPattern(form: MarkedForm): RegExp {
  const withoutRelease = literal(wordsOf(form.marker)).replace(/^release /i, '');
  const singularOrPlural = withoutRelease.replace(/s?$/i, 's?');
  return markerPattern(`(?:release |release-)?${singularOrPlural}`, COLON_OR_DASH);
}

interface MarkerPatterns {
  exact: RegExp;
  similar: RegExp;
  categoryHeading?: RegExp;
}

/** Each form's patterns are compiled once, and not on every keystroke. */
const patternsByForm = new WeakMap<MarkedForm, MarkerPatterns>();

function patternsOf(form: MarkedForm): MarkerPatterns {
  const known = patternsByForm.get(form);
  if (known) {
    return known;
  }

  const patterns: MarkerPatterns = { exact: exactPattern(form), similar: similarPattern(form) };
  if (form.categoryHeading !== undefined) {
    patterns.categoryHeading = markerPattern(literal(wordsOf(form.categoryHeading)));
  }
  patternsByForm.set(form, patterns);
  return patterns;
}

/** The markers that a pattern finds in `searched`, outside comments and the bots' text. */
function findMarkers(source: NoteSource, pattern: RegExp, searched: string): NoteMarker[] {
  const { lines, comments, headings, botText } = source;
  const markers: NoteMarker[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.start === line.end) {
      continue;
    }
    const written = pattern.exec(textOf(searched, line))?.[0];
    if (!written || findCovering(comments, line.start) || findCovering(botText, line.start)) {
      continue;
    }

    const { start } = line;
    const end = start + written.length;
    const heading = findCovering(headings, start);
    const nextLine = lines[index + 1];
    const fillsLine = end >= trimmed(searched, line).end;
    const isUnderlined = heading && nextLine && heading.end > line.end && fillsLine;
    if (isUnderlined) {
      markers.push({ start, end: heading.end, line: nextLine });
    } else {
      markers.push({ start, end, line });
    }
  }
  return markers;
}

/** The prose masks code blocks, so a section that stands in one is searched for in the text. */
function textToSearch(source: NoteSource, form: MarkedForm): string {
  return isFencedSection(form) && !form.loose ? source.text : source.prose;
}

/** The markers that have the form's own words. */
export function findOwnMarkers(source: NoteSource, form: MarkedForm): NoteMarker[] {
  return findMarkers(source, patternsOf(form).exact, textToSearch(source, form));
}

/** The markers whose words are the form's own, or resemble them. */
export function findSimilarMarkers(source: NoteSource, form: MarkedForm): NoteMarker[] {
  return findMarkers(source, patternsOf(form).similar, textToSearch(source, form));
}

/** The markers that people use in any repository, such as `Changelog:`. */
export function findCommonMarkers(source: NoteSource): NoteMarker[] {
  return findMarkers(source, COMMON_MARKER, source.prose);
}

/** The heading under which the form has a note's category listed, if it has one. */
export function findCategoryHeading(source: NoteSource, form: MarkedForm): NoteMarker | undefined {
  const pattern = patternsOf(form).categoryHeading;
  return pattern && findMarkers(source, pattern, source.prose)[0];
}
