import { describe, expect, it } from 'vitest';
import { parseDraft } from '../../../server/src/draft/draft';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { textOf } from '../../../server/src/text/span';

const OPEN = '```release-note';
const CLOSE = '```';

function firstBlock(...lines: string[]) {
  const text = lines.join('\n');
  const [block] = parseDraft(text, KUBERNETES, 'github.com').noteBlocks;
  if (!block) throw new Error('no block was found');
  return {
    text: block.text,
    isClosed: block.closing !== undefined,
    innerFences: block.innerFences.length,
    strayHeader: block.strayHeader && textOf(text, block.strayHeader),
  };
}

describe('the fence that closes a note', () => {
  it('is the first, where later ones enclose other code', () => {
    const block = firstBlock(OPEN, 'Fixed a leak.', CLOSE, '', CLOSE, 'a log', CLOSE);
    expect(block).toMatchObject({ text: 'Fixed a leak.', isClosed: true, innerFences: 0 });
  });

  it.each(['~~~', '````'])('is the next %s, where the block opens with that', (fence) => {
    const block = firstBlock(`${fence}release-note`, 'Fixed a leak.', CLOSE, fence);
    expect(block).toMatchObject({ text: 'Fixed a leak.\n```', innerFences: 1 });
  });

  it.each([
    ['names its language', ['Added a flag.', '```sh', 'run', CLOSE, 'It is off.']],
    ['stands inside a line', ['Added the ```--quiet``` flag.']],
    ['is announced by a colon', ['Run this:', CLOSE, 'run', CLOSE, 'It is quick.']],
    ['ends just before the note does', ['Added a flag.', CLOSE, 'run', CLOSE]],
    ['is set apart by blank lines', ['Added a flag.', '', CLOSE, 'run', CLOSE, '', 'It is off.']],
  ])('comes after inner code that %s', (_, note) => {
    expect(firstBlock(OPEN, ...note, CLOSE)).toMatchObject({ text: note.join('\n'), innerFences: 2 });
  });

  it('is not that of a later code block', () => {
    const block = firstBlock(OPEN, 'Fixed a leak.', '', '```sh', 'run', CLOSE);
    expect(block).toMatchObject({ text: 'Fixed a leak.', isClosed: false });
  });

  it('leaves a code span its own backtick', () => {
    expect(firstBlock(OPEN, 'Added `--quiet````').text).toBe('Added `--quiet`');
  });

  it.each(['``', "'''"])('may be miswritten as %s, like the opening one', (fence) => {
    expect(firstBlock(`${fence}release-note`, 'Fixed a leak.', fence).isClosed).toBe(true);
  });
});

describe('a block that is not closed', () => {
  it.each([
    ["the template's next heading", [OPEN, 'Fixed a leak.', '#### Special notes for your reviewer:', CLOSE]],
    ['a docs block', [OPEN, 'Fixed a leak.', '```docs']],
    ['the end of its comment', ['<!--', OPEN, 'Fixed a leak.', '-->', CLOSE]],
    ['a blank line', [OPEN, 'Fixed a leak.', '', 'Thanks for looking.']],
    ['a command', [OPEN, 'Fixed a leak.', '/kind bug']],
  ])('ends at %s', (_, lines) => {
    expect(firstBlock(...lines)).toMatchObject({ text: 'Fixed a leak.', isClosed: false });
  });
});

describe("another project's category on the fence", () => {
  it('is a word or two above the note', () => {
    expect(firstBlock(`${OPEN} other user`, 'Fixed a leak.', CLOSE).strayHeader).toBe(' other user');
  });

  it('is not the start of a wrapped sentence', () => {
    expect(firstBlock(`${OPEN} Fixed a`, 'leak in the cache.', CLOSE).strayHeader).toBeUndefined();
  });

  it.each([' {.text}', ' feature', ':new-resource'])('is "%s" before a note on the same line', (header) => {
    expect(firstBlock(`${OPEN}${header} Added a cache.`, CLOSE).strayHeader).toBe(header);
  });

  it("is not the note's own first word", () => {
    expect(firstBlock(`${OPEN} feature gates are now sorted.`, CLOSE).strayHeader).toBeUndefined();
  });
});
