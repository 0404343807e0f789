import type { NoteForm } from '../../dialects/dialect';
import type { Refusal } from '../../profile/program';
import { insert, replace } from '../../text/edits';
import { auto, offer } from '../../text/fix';
import { matchSpan, spanAt, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { FENCE, trim, trimSpan } from '../go-text';
import { absence, foundAt, noteChecker, refusal, refusing } from './raw-notes';

/** The content of a block such as `release-note:bug`, whose type is `bug`. */
export interface GoChangelogBlock extends Span {
  type: string;
  /** The block from its opening fence on. */
  whole: Span;
}

const TAGS = ['release-note', 'releasenote'];
const LINE_START = '(?<![^\\n])';

/** `compute: ` with some text after it. */
const SERVICE_PREFIX = /^[a-z\d_]+: [^]/;
/** An attempt at that prefix, such as `Compute:` after a bullet or in backticks. */
const LOOSE_SERVICE_PREFIX = /^[-*\s]{0,4}`?(?<service>\w{1,40})`?: *(?=\S)/;
const RESOURCE_IN_BACKTICKS = /`google_[a-z\d_]+`/;
const RESOURCE = /\bgoogle_[a-z\d_]+/;

/** The blocks whose fence has only the tag. They end at a fence that starts a line. */
function untypedBlocks(body: string, tag: string): GoChangelogBlock[] {
  const blocks: GoChangelogBlock[] = [];
  const opening = new RegExp(`${LINE_START}${FENCE}${tag}\\r?\\n`, 'g');
  for (let match = opening.exec(body); match; match = opening.exec(body)) {
    const start = matchSpan(match).end;
    const closing = body.indexOf(`\n${FENCE}`, start + 1);
    if (closing < 0) {
      break;
    }

    const end = body[closing - 1] === '\r' ? closing - 1 : closing;
    if (end > start) {
      blocks.push({ start, end, type: '', whole: { start: match.index, end: closing } });
    }
    opening.lastIndex = closing + FENCE.length;
  }
  return blocks;
}

/** The blocks whose fence has the tag, a colon and a type. They end at any fence. */
function typedBlocks(body: string, tag: string): GoChangelogBlock[] {
  const blocks: GoChangelogBlock[] = [];
  const opening = new RegExp(`${LINE_START}${FENCE}${tag}:(?<afterColon>[^\\r\\n]*)\\r?\\n?`, 'g');
  for (let match = opening.exec(body); match; match = opening.exec(body)) {
    const start = matchSpan(match).end;
    const { afterColon = '' } = match.groups ?? {};
    const closing = body.indexOf(FENCE, start);
    if (closing < 0) {
      // With no later fence, one on the opening line closes the block.
      const ownFence = afterColon.lastIndexOf(FENCE);
      if (ownFence >= 0) {
        const type = trim(afterColon.slice(0, ownFence));
        blocks.push({ ...spanAt(start), type, whole: matchSpan(match) });
      }
      break;
    }

    const type = trim(afterColon);
    const content = body.slice(start, closing).replace(/\r?\n?$/, '');
    const whole = { start: match.index, end: closing };
    if (type !== '' || content !== '') {
      blocks.push({ ...spanAt(start, content.length), type, whole });
    }
    opening.lastIndex = closing + FENCE.length;
  }
  return blocks;
}

/** The blocks that go-changelog finds. It searches for each form by itself, so they can overlap. */
export function goChangelogBlocks(body: string): GoChangelogBlock[] {
  const blocks = TAGS.flatMap((tag) => [...untypedBlocks(body, tag), ...typedBlocks(body, tag)]);
  return blocks.sort((a, b) => a.start - b.start);
}

/** The refusal of a block that has more than one line. */
function severalLinesRefusal(body: string, block: GoChangelogBlock): Refusal {
  const words = textOf(body, trimSpan(body, block));
  if (words.includes('\n')) {
    const advice = 'Give each note one line, in a block of its own.';
    return refusal(block, 'the note has more than one line', advice);
  }
  const cause = 'the block has a blank line, which counts as a second line';
  return refusal(block, cause, 'Remove it.', auto('Remove the blank line', replace(block, words)));
}

/** A note on a bug or an enhancement must start with its service. */
function serviceRefusal(text: string, span: Span): Refusal | undefined {
  if (SERVICE_PREFIX.test(text)) {
    return undefined;
  }
  const cause = 'the note does not start with its service in lower case, a colon and a space';
  const advice = 'Write it as in `compute: fixed a crash`.';
  const attempt = LOOSE_SERVICE_PREFIX.exec(text);
  if (!attempt) {
    return refusal(span, cause, advice);
  }

  const { service = '' } = attempt.groups ?? {};
  const prefix = `${service.toLowerCase()}: `;
  const fix = offer(`Start with "${prefix}"`, replace(matchSpan(attempt, span.start), prefix));
  return refusal(span, cause, advice, fix);
}

/** A note on a new resource or data source must name it in backticks. */
function resourceRefusal(text: string, span: Span): Refusal | undefined {
  if (RESOURCE_IN_BACKTICKS.test(text)) {
    return undefined;
  }
  const cause = 'the note has no `google_…` name in backticks';
  const advice = 'Name what is new.';
  const bareName = RESOURCE.exec(text);
  if (!bareName) {
    return refusal(span, cause, advice);
  }

  const { start, end } = matchSpan(bareName, span.start);
  const fix = offer('Put it in backticks', insert(start, '`'), insert(end, '`'));
  return refusal(span, cause, advice, fix);
}

function refusalOf(
  body: string,
  block: GoChangelogBlock,
  { categories = [] }: NoteForm,
): Refusal | undefined {
  const { type, whole } = block;
  if (!categories.some(({ name }) => name === type)) {
    const cause = type === '' ? 'this block has no type' : `${quote(type)} is not a type`;
    return refusal(whole, cause, 'Name one after `release-note:`.');
  }

  const text = textOf(body, block);
  if (text.includes('\n')) {
    return severalLinesRefusal(body, block);
  }

  const span = text === '' ? whole : block;
  if (type === 'bug' || type === 'enhancement') {
    return serviceRefusal(text, span);
  }
  if (type === 'new-resource' || type === 'new-datasource') {
    return resourceRefusal(text, span);
  }
  return undefined;
}

export const goChangelog = noteChecker('The go-changelog check', {
  read(body, form) {
    const blocks = goChangelogBlocks(body);
    if (blocks.length === 0) {
      return refusing(absence('typed block'));
    }

    const found = blocks.map((block) => {
      const categories = block.type === '' ? [] : [block.type];
      return foundAt(body, block, categories, block.type === 'none');
    });
    const refusals = blocks
      .map((block) => refusalOf(body, block, form))
      .filter((reason) => reason !== undefined);
    return { found, refusals };
  },
});
