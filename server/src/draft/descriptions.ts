import { descriptionsInLog, MERGE_SUBJECT, PREAMBLE } from '../notes/commit-log';
import { excerptOf, type Excerpt } from '../text/excerpt';
import { splitLines } from '../text/lines';
import { findCovering, matchesOf, spanAt, textOf, trimmed, type Span } from '../text/span';
import { readMarkup } from './markdown';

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
  const { codeBlocks } = readMarkup(text, lines);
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

export const wholeDocument = (text: string): DescriptionPlace => ({
  body: excerptOf(text, spanAt(0, text.length)),
  isMergeMessage: false,
});

/** A log of commits holds several descriptions, gh's `--editor` buffer part of one, any other document one. */
export function findDescriptions(text: string): DescriptionPlace[] {
  const bodies = descriptionsInLog(text);
  return bodies.length > 0 ? bodies.map(mergeMessage) : [editorForm(text) ?? wholeDocument(text)];
}
