import type { DraftNote } from '../../draft/note';
import { runs } from '../../profile/profile';
import { insert, remove } from '../../text/edits';
import { matchesOf, matchSpan, spanAt, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { auto, inBlock, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { realNotes } from './meaning';

const NAME_IN_BRACKETS =
  /(?<!\\)<(?!\/?(?:a|b|br|code|del|em|i|ins|kbd|samp|strong|sub|sup|tt|ul|ol|li|p)(?:>| ?\/>| href))[a-z][\w ./|-]{0,60}>/gi;
const LONGEST_WORD = 200;

const inBackticks = ({ start, end }: Span, isSafe = false): Fix =>
  (isSafe ? auto : offer)('Put it in backticks', insert(start, '`'), insert(end, '`'));

function* headings({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(/^([ \t]{0,3}#{1,6}[ \t]+)\S.*/gm, prose)) {
    const span = matchSpan(match, content.start);
    yield {
      span,
      message: 'This line will become a heading in the middle of the changelog. Remove the `#`.',
      fixes: [offer('Make it plain text', remove(spanAt(span.start, match[1]?.length)))],
    };
  }
}

function* underlinedHeadings({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(/(?<=\S[ \t]{0,8})(\r?\n) {0,3}(?:={3,}|-{3,})[ \t]*$/gm, prose)) {
    const underline = matchSpan(match, content.start);
    yield {
      span: { start: underline.start + (match[1]?.length ?? 0), end: underline.end },
      message: 'This will turn the text above it into a heading in the middle of the changelog. Remove it.',
      fixes: [offer('Remove the underline', remove(underline))],
    };
  }
}

function* names({ prose, content }: DraftNote): Generator<Problem> {
  let done = 0;
  for (const match of matchesOf(NAME_IN_BRACKETS, prose)) {
    if (match.index < done) continue;
    const before = prose.slice(Math.max(done, match.index - LONGEST_WORD), match.index);
    const start = match.index - (/(?<![\w/.:=-])[\w/.:=-]*$/.exec(before)?.[0].length ?? 0);
    const after = prose.slice(match.index, match.index + LONGEST_WORD);
    const word = /^(?:<[\w ./|-]{1,61}>|[\w/=-]|[.:](?=[\w/<]))+/.exec(after);
    done = match.index + (word ?? match)[0].length;
    const span = { start: content.start + start, end: content.start + done };
    // A backtick next to the new ones would pair with them.
    const isClear = prose[start - 1] !== '`' && prose[done] !== '`' && !/(?<!`)`(?!`)|\\/.test(before);
    const isElement = after.includes(`</${match[0].slice(1)}`);
    yield {
      span,
      message: `${quote(match[0])} will vanish from the changelog because it looks like an HTML tag. Put it in backticks.`,
      fixes: isClear ? [inBackticks(span, !isElement)] : [],
    };
  }
}

/** What stands before the name of a person, or of several. */
const CREDIT =
  /(?:\b(?:thanks?(?: you)?(?: to)?|credits?(?: to)?|kudos(?: to)?|by|from|cc|contact|ask)|@[\w-]+,?(?: and)?|^|\()[:,]? *$/i;
const ROLE = /^[^.]*\b(?:approver|reviewer|maintainer|owner|contributor|emeritus)/i;

function* falseMentions({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(/(?<![\w`/@.:=\\-])@[a-z][\w-]{0,38}(?![\w/@`-]|\.\w)/gi, prose)) {
    if (CREDIT.test(prose.slice(Math.max(0, match.index - 60), match.index))) continue;
    const span = matchSpan(match, content.start);
    if (ROLE.test(prose.slice(match.index, match.index + 120))) continue;
    yield {
      span,
      message: `GitHub will take ${quote(match[0])} for a person, and link to them from the changelog. If it is not one, put it in backticks.`,
      fixes: [inBackticks(span)],
    };
  }
}

function* listWithoutLead({ text, content }: DraftNote): Generator<Problem> {
  if (!/^(?:[-*]|1[.)]) /.test(text) || !/\n(?:[-*]|\d[.)]) /.test(text)) return;
  yield {
    span: spanAt(content.start, text.search(/[\r\n]/)),
    message:
      'The changelog will garble this list, because the note is itself an item of a list. Start with a sentence that introduces the list.',
    fixes: [offer('Add a lead sentence', insert(content.start, 'Made these changes:\n'))],
  };
}

export const noteMarkup = noteRule({
  id: 'note-markup',
  severity: 'warning',
  summary:
    'The note holds a heading, a `<name>` outside code, an `@word` that is no person, or a list with no lead sentence.',
  why: 'The note is published as one item of a Markdown list. A heading breaks the page, `<name>` is dropped as HTML, and the first item of a bare list becomes the parent of the rest.',
  source: SOURCES.generator,
  fix: 'Automatic: put `<name>` in backticks. Offered: the same for an `@word`, remove the heading mark, or add a lead sentence.',
  examples: [{ wrong: inBlock('Moved logs to <node>/logs.'), right: inBlock('Moved logs to `<node>/logs`.') }],
  *check(description) {
    if (description.profile.note?.plainText) return;
    for (const note of realNotes(description)) {
      yield* headings(note);
      yield* underlinedHeadings(note);
      yield* names(note);
      yield* falseMentions(note);
      if (runs(description.profile, 'krel')) yield* listWithoutLead(note);
    }
  },
});
