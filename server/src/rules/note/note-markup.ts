import type { DraftNote } from '../../draft/note';
import { usesKrel } from '../../outcome/changelog';
import { insert, remove } from '../../text/edits';
import { matchesOf, matchSpan, shift, spanAt, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { auto, inBlock, noteRule, offer, SOURCES, type Fix, type Problem } from '../rule';
import { realNotes } from './meaning';

const HEADING = /^(?<hashes>[ \t]{0,3}#{1,6}[ \t]+)\S.*/gm;

function* headings({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(HEADING, prose)) {
    const span = matchSpan(match, content.start);
    const hashes = spanAt(span.start, match.groups?.hashes?.length);
    yield {
      span,
      message: 'This line will become a heading in the middle of the changelog. Remove the `#`.',
      fixes: [offer('Make it plain text', remove(hashes))],
    };
  }
}

/** A line of `===` or `---` straight below text, with the line end before it. */
const UNDERLINE = /(?<=\S[ \t]{0,8})(?<lineEnd>\r?\n) {0,3}(?:={3,}|-{3,})[ \t]*$/gm;

function* underlinedHeadings({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(UNDERLINE, prose)) {
    const underline = matchSpan(match, content.start);
    const lineEnd = match.groups?.lineEnd ?? '';
    yield {
      span: { start: underline.start + lineEnd.length, end: underline.end },
      message:
        'This will turn the text above it into a heading in the middle of the changelog. Remove it.',
      fixes: [offer('Remove the underline', remove(underline))],
    };
  }
}

const HTML_ELEMENTS = 'a|b|br|code|del|em|i|ins|kbd|samp|strong|sub|sup|tt|ul|ol|li|p';
const REST_OF_HTML_TAG = `/?(?:${HTML_ELEMENTS})(?:>| ?/>| href)`;
/** A name such as `<node>`, which is not escaped and is no HTML tag that a note may mean. */
const NAME_IN_BRACKETS = new RegExp(
  String.raw`(?<!\\)<(?!${REST_OF_HTML_TAG})[a-z][\w ./|-]{0,60}>`,
  'gi',
);
/** In `--dir=<node>/logs`, these match the `--dir=` and the `<node>/logs`. */
const WORD_BEFORE_NAME = /(?<![\w/.:=-])[\w/.:=-]*$/;
const WORD_FROM_NAME = /^(?:<[\w ./|-]{1,61}>|[\w/=-]|[.:](?=[\w/<]))+/;
const LONE_BACKTICK_OR_ESCAPE = /(?<!`)`(?!`)|\\/;
const LONGEST_WORD = 200;

function inBackticks(span: Span, makeFix: typeof offer): Fix {
  return makeFix('Put it in backticks', insert(span.start, '`'), insert(span.end, '`'));
}

/** Names in angle brackets, each with the whole path or flag that it is a part of. */
function* namesInBrackets({ prose, content }: DraftNote): Generator<Problem> {
  let previousEnd = 0;
  for (const match of matchesOf(NAME_IN_BRACKETS, prose)) {
    if (match.index < previousEnd) {
      continue;
    }

    const name = match[0];
    const before = prose.slice(Math.max(previousEnd, match.index - LONGEST_WORD), match.index);
    const after = prose.slice(match.index, match.index + LONGEST_WORD);
    const start = match.index - (WORD_BEFORE_NAME.exec(before)?.[0] ?? '').length;
    const end = match.index + (WORD_FROM_NAME.exec(after)?.[0] ?? name).length;
    const span = shift({ start, end }, content.start);
    previousEnd = end;

    // A backtick near the new ones would pair with them.
    const isNearBacktick =
      prose[start - 1] === '`' || prose[end] === '`' || LONE_BACKTICK_OR_ESCAPE.test(before);
    // With a closing tag, the name may be meant as HTML after all.
    const hasClosingTag = after.includes(`</${name.slice(1)}`);
    const fix = inBackticks(span, hasClosingTag ? offer : auto);
    yield {
      span,
      message: `${quote(name)} will vanish from the changelog because it looks like an HTML tag. Put it in backticks.`,
      fixes: isNearBacktick ? [] : [fix],
    };
  }
}

/** An `@word` that is no part of an address, a path, a package's name or a version. */
const MENTION = /(?<![\w`/@.:=\\-])@[a-z][\w-]{0,38}(?![\w/@`-]|\.\w)/gi;
const THANKS = 'thanks?(?: you)?(?: to)?|credits?(?: to)?|kudos(?: to)?';
const OTHER_PERSON = String.raw`@[\w-]+,?(?: and)?`;
/** A person's name follows thanks, a word such as "by", another name, a `(` or nothing at all. */
const BEFORE_PERSON = new RegExp(
  String.raw`(?:\b(?:${THANKS}|by|from|cc|contact|ask)|${OTHER_PERSON}|^|\()[:,]? *$`,
  'i',
);
const ROLES = 'approver|reviewer|maintainer|owner|contributor|emeritus';
/** A sentence that goes on to name a role is about a person. */
const ROLE_IN_SENTENCE = new RegExp(String.raw`^[^.]*\b(?:${ROLES})`, 'i');
const WINDOW_BEFORE = 60;
const WINDOW_AFTER = 120;

function namesPerson(prose: string, offset: number): boolean {
  const before = prose.slice(Math.max(0, offset - WINDOW_BEFORE), offset);
  return (
    BEFORE_PERSON.test(before) || ROLE_IN_SENTENCE.test(prose.slice(offset, offset + WINDOW_AFTER))
  );
}

/** Words such as `@deprecated`, which GitHub takes for a person. */
function* falseMentions({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(MENTION, prose)) {
    if (namesPerson(prose, match.index)) {
      continue;
    }

    const span = matchSpan(match, content.start);
    yield {
      span,
      message: `GitHub will take ${quote(match[0])} for a person, and link to them from the changelog. If it is not one, put it in backticks.`,
      fixes: [inBackticks(span, offer)],
    };
  }
}

function* listWithoutLead({ text, content }: DraftNote): Generator<Problem> {
  const startsWithItem = /^(?:[-*]|1[.)]) /.test(text);
  const hasSecondItem = /\n(?:[-*]|\d[.)]) /.test(text);
  if (!startsWithItem || !hasSecondItem) {
    return;
  }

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
  examples: [
    {
      wrong: inBlock('Moved logs to <node>/logs.'),
      right: inBlock('Moved logs to `<node>/logs`.'),
    },
  ],
  *check(description) {
    if (description.profile.note?.plainText) {
      return;
    }
    for (const note of realNotes(description)) {
      yield* headings(note);
      yield* underlinedHeadings(note);
      yield* namesInBrackets(note);
      yield* falseMentions(note);
      if (usesKrel(description.profile)) {
        yield* listWithoutLead(note);
      }
    }
  },
});
