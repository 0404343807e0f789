import { findCategory } from '../../profile/note-form';
import type { FoundNote, Refusal } from '../../profile/program';
import { remove } from '../../text/edits';
import type { Span } from '../../text/span';
import { quote } from '../../text/words';
import { FENCE } from '../go-text';
import { withoutComments, type Uncommented } from '../without-comments';
import { foundAt, noteChecker } from './raw-notes';

/** No real header is longer. The limit keeps the search linear. */
const LONGEST_HEADER = 300;
const BLANK = String.raw`[^\S\n]`;
const WORD = String.raw`[\p{L}\p{N}_]+`;
/** The rest of a fence's line, if it starts with two words such as `bugfix operator`. */
const HEADER = new RegExp(
  String.raw`^${BLANK}*(?<category>${WORD})${BLANK}+(?<audience>${WORD})(?<extras>[^\n]*)\n`,
  'u',
);
/** A component, a reference and an author may follow the two words. */
const MOST_EXTRAS = 3;

interface BlockHeader {
  /** Where it starts, straight after the fence. */
  start: number;
  /** Its text, with the line end. */
  line: string;
  category: string;
  audience: string;
}

interface GardenerBlock {
  header: BlockHeader;
  content: Span;
}

function headerAt(text: string, start: number): BlockHeader | undefined {
  const match = HEADER.exec(text.slice(start, start + LONGEST_HEADER));
  if (!match) {
    return undefined;
  }
  const { category = '', audience = '', extras = '' } = match.groups ?? {};
  if (extras.trim().split(/\s/).length > MOST_EXTRAS) {
    return undefined;
  }
  return { start, line: match[0], category, audience };
}

/** Every block that has two words on its fence, which a code sample may have too. */
function findBlocks(text: string): GardenerBlock[] {
  const blocks: GardenerBlock[] = [];
  let fence = text.indexOf(FENCE);
  while (fence >= 0) {
    let searchFrom = fence + 1;
    const header = headerAt(text, fence + FENCE.length);
    if (header) {
      const start = header.start + header.line.length;
      // A note has at least one character, so an empty block runs on to the next fence.
      const firstCharacterLength = text.startsWith('\r\n', start) ? 2 : 1;
      const end = text.indexOf(`\n${FENCE}`, start + firstCharacterLength);
      if (end < 0) {
        break;
      }
      blocks.push({ header, content: { start, end } });
      searchFrom = end + `\n${FENCE}`.length;
    }
    fence = text.indexOf(FENCE, searchFrom);
  }
  return blocks;
}

function noteOf({ text, inBody }: Uncommented, { header, content }: GardenerBlock): FoundNote {
  const categories = [header.category.toLowerCase(), header.audience.toLowerCase()];
  const note = foundAt(text, content, categories);
  const words = note.text.replaceAll('\r\n', '\n');
  const isNone = words === '' || words.toLowerCase() === 'none';
  return { ...note, ...inBody(note), text: words, isNone };
}

/** The refusal of a header such as `yaml title`, whose first word is likely a sample's language. */
function headerRefusal({ inBody }: Uncommented, header: BlockHeader): Refusal {
  const { start, line, category, audience } = header;
  const end = start + line.trimEnd().length;
  const afterFirstWord = { start: start + line.indexOf(category) + category.length, end };
  return {
    span: inBody({ start, end }),
    cause: `it takes ${quote(`${category} ${audience}`)} for a category and an audience`,
    advice: 'After the fence of a code sample, write one word at most.',
    fix: { title: `Keep only "${category}"`, edits: [remove(inBody(afterFirstWord))] },
  };
}

export const gardenerReleaseNotes = noteChecker("Gardener's release-notes check", {
  consequences: {
    skipped: "Gardener's release notes will not have this note",
    takes: (text) => `Gardener's release notes will publish ${text} as a note`,
  },
  ignoresComments: true,
  read(body, { categories, subcategories }) {
    const uncommented = withoutComments(body);
    const found: FoundNote[] = [];
    const refusals: Refusal[] = [];
    for (const block of findBlocks(uncommented.text)) {
      const { category, audience } = block.header;
      if (findCategory(categories, category) && findCategory(subcategories, audience)) {
        found.push(noteOf(uncommented, block));
      } else {
        refusals.push(headerRefusal(uncommented, block.header));
      }
    }
    return { found, refusals };
  },
});
