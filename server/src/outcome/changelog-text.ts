import { matchesOf, matchSpan, type Span } from '../text/span';
import { FENCE, shortestUntil, skipSpace, SPACE, trim } from './go-text';

export const OPT_OUT = '/release-note-none';

/** A block that holds nothing or "none" makes the generator skip the whole pull request, wherever it stands. */
export function findVoidBlock(body: string): Span | undefined {
  const word = /(?:'")?(?:none|n\/a|na)(?:'")?/iy;
  for (const opening of matchesOf(/```release-notes?/gi, body)) {
    word.lastIndex = skipSpace(body, matchSpan(opening).end);
    const afterSpace = word.lastIndex;
    const fence = word.test(body) ? skipSpace(body, word.lastIndex) : afterSpace;
    if (body.startsWith(FENCE, fence)) return { start: opening.index, end: fence + FENCE.length };
  }
  return undefined;
}

/** Where the generator finds the note: by the first of its four patterns that matches anywhere. */
export function findChangelogSource(body: string): Span | undefined {
  const after = (opening: RegExp, closer: string): Span | undefined => {
    const match = opening.exec(body);
    return match ? shortestUntil(body, matchSpan(match).end, closer) : undefined;
  };
  const oneCharacter = (): Span | undefined => {
    const [start, end] = /```dev-release-notes?\r\n(.)/dsu.exec(body)?.indices?.[1] ?? [];
    return start === undefined || end === undefined ? undefined : { start, end };
  };
  return (
    after(/```release-notes?\r\n/, '\r\n```') ??
    oneCharacter() ??
    after(/```\r\n/, '\r\n```') ??
    after(/```release-notes?\n/, '\n```')
  );
}

/** Turns each `*` bullet into `-`. The space after it may be a line end, which is then lost. */
function dashBullets(text: string): string {
  let result = '';
  let done = 0;
  for (let line = 0; line < text.length;) {
    const marker = skipSpace(text, line);
    let from = marker;
    if (text[marker] === '*' && skipSpace(text, marker + 1) > marker + 1) {
      result += `${text.slice(done, marker)}- `;
      done = marker + 2;
      from = marker + 1;
    }
    const lineEnd = text.indexOf('\n', from);
    if (lineEnd < 0) break;
    line = lineEnd + 1;
  }
  return result + text.slice(done);
}

/** A note that starts as a list item loses the marker, and that item its indentation. */
function flattenFirstItem(text: string): string {
  if (!text.startsWith('- ')) return text;
  const nextItem = text.indexOf('\n- ');
  const end = nextItem < 0 ? text.length : nextItem;
  return text.slice(2, end).replaceAll('\n  ', '\n') + text.slice(end);
}

const ACTION_MARKERS = [`\\[action required\\]${SPACE}`, `action required:${SPACE}`].map(
  (pattern) => new RegExp(pattern, 'gi'),
);

export function tidyChangelogText(source: string): string {
  const unmarked = ACTION_MARKERS.reduce((text, marker) => text.replace(marker, ''), source.replaceAll('\r', ''));
  return trim(flattenFirstItem(dashBullets(unmarked)));
}
