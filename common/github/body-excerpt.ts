/** The start of an issue's description as plain text, without what its template left behind. */
import { singleLine } from '../markdown-text';

export interface Passage {
  /** The heading or question that the text comes under. */
  heading: string | undefined;
  text: string;
}

const LONGEST_EXCERPT = 320;
const LONGEST_HEADING = 80;
const MOST_PASSAGES = 3;
/** No more of a line could be shown, and the cut keeps the patterns below cheap. */
const LONGEST_LINE = 1000;

const FENCE = /^(?:`{3,}|~{3,})(?=[^`]*$)/;
const HEADING = /^#{1,6} (.+)$|^\*\*([^*]+)\*\*:?$/;
/** A rule or empty list item, a bot command, an issue form's unanswered field, or a link definition. */
const NOISE = /^[-=*_|:# ]*$|^\/[a-z][a-z-]*(?: |$)|^_No response_$|^\[[^\]]+\]: /;
const LAYOUT_TAG = /<\/?(?:a|details|summary|img|br|p|div|b|i|sub|sup|pre|code)\b[^<>]*>/gi;
const IMAGE = /!\[[^[\]]*\]\([^()]*\)/g;
const LINK = /\[([^[\]]+)\]\([^()]*\)/g;

export function bodyExcerpt(body: string): Passage[] {
  const shown: Passage[] = [];
  let room = LONGEST_EXCERPT;
  for (const { heading, text } of passages(body).slice(0, MOST_PASSAGES)) {
    shown.push({ heading: heading && shorten(heading, LONGEST_HEADING), text: shorten(text, room) });
    room -= text.length;
    if (room < LONGEST_HEADING) break;
  }
  return shown;
}

/** A passage is made only when text arrives, so a heading with nothing under it is dropped. */
function passages(body: string): Passage[] {
  const found: Passage[] = [];
  let heading: string | undefined;
  let current: Passage | undefined;
  for (const line of proseLines(body)) {
    const title = HEADING.exec(line);
    if (title) heading = plainText(title[1] ?? title[2] ?? '');
    if (title || line === '') current = undefined;
    const text = title || NOISE.test(line) ? '' : plainText(line);
    if (text === '') continue;
    if (current) {
      current.text += ` ${text}`;
    } else {
      current = { heading, text };
      found.push(current);
      heading = undefined;
    }
  }
  return found;
}

/** Leaves out comments and fenced blocks, whose logs and manifests are unreadable as running text. */
function* proseLines(body: string): Generator<string> {
  let openFence: string | undefined;
  for (const whole of withoutComments(body).split('\n')) {
    const line = singleLine(whole.slice(0, LONGEST_LINE)).replace(/^[> ]+/, '');
    const fence = FENCE.exec(line)?.[0];
    if (openFence === undefined) {
      openFence = fence;
      yield fence === undefined ? line : '';
    } else if (fence?.startsWith(openFence)) {
      openFence = undefined;
    }
  }
}

/** An unclosed comment hides the rest only where it starts a line; elsewhere GitHub shows it as text. */
function withoutComments(body: string): string {
  let kept = '';
  let position = 0;
  for (let start = body.indexOf('<!--'); start !== -1; start = body.indexOf('<!--', position)) {
    const end = body.indexOf('-->', start + '<!'.length);
    if (end === -1) break;
    kept += body.slice(position, start);
    position = end + '-->'.length;
  }
  const rest = body.slice(position);
  const unclosed = rest.search(/^<!--/m);
  return kept + (unclosed === -1 ? rest : rest.slice(0, unclosed));
}

/** For looks only: the card escapes whatever is left. */
function plainText(line: string): string {
  const unlinked = line.replace(IMAGE, '').replace(LINK, '$1').replace(LAYOUT_TAG, ' ');
  return singleLine(unlinked.replace(/\*\*|`/g, '').replace(/^[-*+] (?:\[[ xX]\] )?/, '• '));
}

function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const blank = text.lastIndexOf(' ', length);
  const cut = text.slice(0, blank > length / 2 ? blank : length);
  // A cut inside a word may have split a surrogate pair.
  return `${cut.replace(/[\ud800-\udbff]$/, '')}…`;
}
