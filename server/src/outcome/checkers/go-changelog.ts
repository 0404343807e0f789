import type { NoteForm } from '../../dialects/dialect';
import type { Refusal } from '../../profile/program';
import { insert, replace } from '../../text/edits';
import { auto, offer } from '../../text/fix';
import { matchSpan, spanAt, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { FENCE, trim, trimSpan } from '../go-text';
import { absence, foundAt, noteChecker, refusal } from './raw-notes';

export interface Block extends Span {
  type: string;
  /** From its opening fence. */
  whole: Span;
}

/** The check searches for each form of the opening by itself, so an unclosed block of one can overlap the next. */
function blocksOf(body: string, tag: string, isTyped: boolean): Block[] {
  const blocks: Block[] = [];
  const opening = new RegExp(`(?<![^\\n])${FENCE}${tag}${isTyped ? ':([^\\r\\n]*)\\r?\\n?' : '\\r?\\n'}`, 'g');
  for (let match = opening.exec(body); match; match = opening.exec(body)) {
    const { end: start } = matchSpan(match);
    const type = match[1] ?? '';
    const closing = isTyped ? body.indexOf(FENCE, start) : body.indexOf(`\n${FENCE}`, start + 1);
    if (closing < 0) {
      // With no later fence, one on the opening line closes it.
      const own = type.lastIndexOf(FENCE);
      if (own >= 0) blocks.push({ ...spanAt(start), type: trim(type.slice(0, own)), whole: matchSpan(match) });
      break;
    }
    const end = start + body.slice(start, closing).replace(isTyped ? /\r?\n?$/ : /\r?$/, '').length;
    opening.lastIndex = closing + FENCE.length;
    if (trim(type) !== '' || end > start)
      blocks.push({ start, end, type: trim(type), whole: { start: match.index, end: closing } });
  }
  return blocks;
}

export function goChangelogBlocks(body: string): Block[] {
  return ['release-note', 'releasenote']
    .flatMap((tag) => [...blocksOf(body, tag, false), ...blocksOf(body, tag, true)])
    .sort((a, b) => a.start - b.start);
}

function serviceRefusal(text: string, span: Span): Refusal {
  const [written = '', service = ''] = /^[-*\s]{0,4}`?(\w{1,40})`?: *(?=\S)/.exec(text) ?? [];
  const prefix = `${service.toLowerCase()}: `;
  const cause = 'the note does not start with its service in lower case, a colon and a space';
  const fix = offer(`Start with "${prefix}"`, replace(spanAt(span.start, written.length), prefix));
  return refusal(span, cause, 'Write it as in `compute: fixed a crash`.', service === '' ? undefined : fix);
}

function refusalOf(body: string, block: Block, { categories = [] }: NoteForm): Refusal | undefined {
  const { type, whole } = block;
  const text = textOf(body, block);
  const span = text === '' ? whole : block;
  if (!categories.some((it) => it.name === type)) {
    const cause = type === '' ? 'this block has no type' : `${quote(type)} is not a type`;
    return refusal(whole, cause, 'Name one after `release-note:`.');
  }
  const words = trimSpan(body, block);
  if (text.includes('\n') && !textOf(body, words).includes('\n')) {
    const fix = auto('Remove the blank line', replace(block, textOf(body, words)));
    return refusal(block, 'the block has a blank line, which counts as a second line', 'Remove it.', fix);
  }
  if (text.includes('\n'))
    return refusal(span, 'the note has more than one line', 'Give each note one line, in a block of its own.');
  if ((type === 'bug' || type === 'enhancement') && !/^[a-z\d_]+: [^]/.test(text)) return serviceRefusal(text, span);
  if ((type !== 'new-resource' && type !== 'new-datasource') || /`google_[a-z\d_]+`/.test(text)) return undefined;
  const bare = /\bgoogle_[a-z\d_]+/.exec(text);
  const name = bare && matchSpan(bare, block.start);
  const fix = name ? offer('Put it in backticks', insert(name.start, '`'), insert(name.end, '`')) : undefined;
  return refusal(span, 'the note has no `google_…` name in backticks', 'Name what is new.', fix);
}

export const goChangelog = noteChecker('The go-changelog check', {
  read(body, form) {
    const blocks = goChangelogBlocks(body);
    return {
      found: blocks.map((block) => foundAt(body, block, block.type === '' ? [] : [block.type], block.type === 'none')),
      refusals:
        blocks.length === 0 ? [absence('typed block')] : blocks.flatMap((it) => refusalOf(body, it, form) ?? []),
    };
  },
});
