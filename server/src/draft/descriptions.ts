import { findTitleLine } from '../../../common/title-line';
import { descriptionsInLog, MERGE_SUBJECT, PREAMBLE } from '../notes/commit-log';
import { excerptOf, type Excerpt } from '../text/excerpt';
import { splitLines } from '../text/lines';
import { findCovering, matchesOf, spanAt, textOf, trimmed, type Span } from '../text/span';
import { readOutline } from './outline';

/** Where one description lies in a document. */
export interface DescriptionPlace {
  body: Excerpt;
  /** Counted from the body's start, so negative above it. */
  title?: Span & { text: string };
  isMergeMessage: boolean;
}

/** gh and hub drop everything from this line on. */
const SCISSORS = /^(?:# )?-{24} >8 -{24}/gm;

/** The title is the first line that git and the submit queue did not write. */
function mergeMessage(body: Excerpt): DescriptionPlace {
  const { text } = body;
  const isTitle = (content: string): boolean =>
    content.trim() !== '' && !content.startsWith(PREAMBLE) && !MERGE_SUBJECT.test(content);
  const line = splitLines(text).find((it) => isTitle(textOf(text, it)));
  const span = line && trimmed(text, line);
  return { body, title: span && { ...span, text: textOf(text, span) }, isMergeMessage: true };
}

function editorForm(text: string): DescriptionPlace | undefined {
  if (!text.includes(' >8 ')) return undefined;
  const lines = splitLines(text);
  const { codeBlocks } = readOutline(text, lines);
  const scissors = matchesOf(SCISSORS, text).find(({ index }) => !findCovering(codeBlocks, index)?.closed);
  const [first] = lines;
  if (!scissors || !first) return undefined;
  const start = Math.min(first.next, scissors.index);
  const title = trimmed(text, spanAt(0, Math.min(first.end, start)));
  return {
    title: { start: title.start - start, end: title.end - start, text: textOf(text, title) },
    body: excerptOf(text, { start, end: scissors.index }),
    isMergeMessage: false,
  };
}

/** All of a document, but for a line that gives the title. `origin` is the text that it started from. */
export function wholeDocument(text: string, origin: string): DescriptionPlace {
  const line = findTitleLine(text, origin);
  const title = line && { ...spanAt(line.start - line.bodyStart, line.title.length), text: line.title };
  return { body: excerptOf(text, { start: line?.bodyStart ?? 0, end: text.length }), title, isMergeMessage: false };
}

/** A log of commits holds several descriptions, gh's `--editor` buffer part of one, any other document one. */
export function findDescriptions(text: string, template: string): DescriptionPlace[] {
  const bodies = descriptionsInLog(text);
  if (bodies.length > 0) return bodies.map(mergeMessage);
  const whole = wholeDocument(text, template);
  return [whole.title ? whole : (editorForm(text) ?? whole)];
}
