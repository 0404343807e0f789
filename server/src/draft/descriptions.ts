import { findTitleLine } from '../../../common/title-line';
import { descriptionsInLog, MERGE_SUBJECT, PREAMBLE } from '../notes/commit-log';
import { excerptOf, type Excerpt } from '../text/excerpt';
import { splitLines } from '../text/lines';
import { findCovering, matchesOf, shift, spanAt, textOf, trimmed, type Span } from '../text/span';
import { readOutline } from './outline';

/** Where one description lies in a document. */
export interface DescriptionPlace {
  body: Excerpt;
  /** The title's offsets count from the body's start, so they are negative above it. */
  title?: Span & { text: string };
  isMergeMessage: boolean;
}

/** gh and hub drop everything from this line on. */
const SCISSORS = /^(?:# )?-{24} >8 -{24}/gm;

/** A merge message's title is its first line that git and the submit queue did not write. */
function isTitleOfMerge(line: string): boolean {
  return line.trim() !== '' && !line.startsWith(PREAMBLE) && !MERGE_SUBJECT.test(line);
}

function mergeMessage(body: Excerpt): DescriptionPlace {
  const { text } = body;
  const titleLine = splitLines(text).find((line) => isTitleOfMerge(textOf(text, line)));
  if (!titleLine) {
    return { body, isMergeMessage: true };
  }

  const title = trimmed(text, titleLine);
  return { body, title: { ...title, text: textOf(text, title) }, isMergeMessage: true };
}

/** The buffer of gh's `--editor` has the title on its first line, and the body up to scissors. */
function editorBuffer(text: string): DescriptionPlace | undefined {
  // This spares all other texts a second parse of their Markdown.
  if (!text.includes(' >8 ')) {
    return undefined;
  }

  const lines = splitLines(text);
  const { codeBlocks } = readOutline(text, lines);
  const scissors = matchesOf(SCISSORS, text).find(
    (match) => !findCovering(codeBlocks, match.index)?.closed,
  );
  const [firstLine] = lines;
  if (!scissors || !firstLine) {
    return undefined;
  }

  const bodyStart = Math.min(firstLine.next, scissors.index);
  const title = trimmed(text, spanAt(0, Math.min(firstLine.end, bodyStart)));
  return {
    title: { ...shift(title, -bodyStart), text: textOf(text, title) },
    body: excerptOf(text, { start: bodyStart, end: scissors.index }),
    isMergeMessage: false,
  };
}

/**
 * Takes all of a document as one description, but for a line that gives the title. `origin` is the
 * text that the document started from.
 */
export function wholeDocument(text: string, origin: string): DescriptionPlace {
  const titleLine = findTitleLine(text, origin);
  const bodyStart = titleLine?.bodyStart ?? 0;
  const body = excerptOf(text, { start: bodyStart, end: text.length });
  if (!titleLine) {
    return { body, isMergeMessage: false };
  }

  const title = spanAt(titleLine.start - bodyStart, titleLine.title.length);
  return { body, title: { ...title, text: titleLine.title }, isMergeMessage: false };
}

/** A log of commits holds several descriptions, and any other document holds one. */
export function findDescriptions(text: string, template: string): DescriptionPlace[] {
  const bodies = descriptionsInLog(text);
  if (bodies.length > 0) {
    return bodies.map(mergeMessage);
  }

  const whole = wholeDocument(text, template);
  if (whole.title) {
    return [whole];
  }
  return [editorBuffer(text) ?? whole];
}
