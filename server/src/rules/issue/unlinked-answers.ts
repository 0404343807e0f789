/** Finds the lines that are meant to name an issue, and link nothing. */
import { sectionOf, type Draft } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { replace } from '../../text/edits';
import {
  covers,
  findCovering,
  matchesOf,
  spanAt,
  textOf,
  trimmed,
  type Span,
} from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { offer, type Problem } from '../rule';

/** A pattern for a line that says only `content`, apart from a bullet and a final period. */
function wholeLine(content: string): RegExp {
  const lead = String.raw`[ \t]{0,8}(?:[-*] )?`;
  return new RegExp(String.raw`^(?<lead>${lead})(?<content>${content})\.?[ \t]{0,40}$`, 'gim');
}

const LINKING_WORDS = '(?:related to|refs?|part of)';
const HASH_AND_WORD = String.raw`#[a-z][\w-]{0,40}`;
const NEXT_WORD = String.raw`(?: [\w-]{1,40})`;

/** `Fixes #N/A`. */
const NOT_APPLICABLE = wholeLine(`${CLOSING_KEYWORD}:? {0,3}# {0,2}n/a`);
/** `77` or `Related to 77`. */
const BARE_NUMBER = wholeLine(
  String.raw`(?<linkingWords>${LINKING_WORDS}:? )?(?<number>[1-9]\d{0,8})`,
);
/** What is left when someone searches for an issue by its title, and picks none. */
const SEARCH_WORDS = wholeLine(
  [
    // `Fixes #cache leak`. With a single word it is a placeholder, which `issue-empty` reports.
    `${CLOSING_KEYWORD}:? ${HASH_AND_WORD}${NEXT_WORD}{1,5}`,
    // `#cache` or `Related to #cache leak`.
    `(?:${LINKING_WORDS}:? )?${HASH_AND_WORD}${NEXT_WORD}{0,5}`,
    // `Related to #`.
    `${LINKING_WORDS}:? #`,
  ].join('|'),
);

/** A bullet, its space and a final period. */
const LONGEST_DECORATION = 3;

/** The content of a `wholeLine` match in a text that starts at `offset`. */
function contentOf(match: RegExpExecArray, offset = 0): Span {
  const { lead = '', content = '' } = match.groups ?? {};
  return spanAt(offset + match.index + lead.length, content.length);
}

function isWholeAnswer(answer: Span, line: Span): boolean {
  const spareLength = answer.end - answer.start - (line.end - line.start);
  return covers(answer, line.start) && spareLength <= LONGEST_DECORATION;
}

function* notApplicableLines(draft: Draft, answer: Span): Generator<Problem> {
  for (const match of matchesOf(NOT_APPLICABLE, draft.authored)) {
    const span = contentOf(match);
    const effect = `${quote(textOf(draft.text, span))} links no issue.`;
    if (isWholeAnswer(answer, span)) {
      const fix = offer('Write N/A', replace(span, 'N/A'));
      yield { span, message: `${effect} Write only \`N/A\`.`, fixes: [fix] };
    } else {
      const fix = offer('Remove it', removeWithLines(draft, span));
      yield { span, message: `${effect} Remove it.`, fixes: [fix] };
    }
  }
}

function* bareNumbers(draft: Draft, body: Span, answer: Span): Generator<Problem> {
  for (const match of matchesOf(BARE_NUMBER, textOf(draft.authored, body))) {
    const span = contentOf(match, body.start);
    const { linkingWords, number = '' } = match.groups ?? {};
    // Beside other text, a number may count something, or belong to a keyword on the line above.
    if (linkingWords === undefined && !isWholeAnswer(answer, span)) {
      continue;
    }

    const leads = linkingWords === undefined ? ['Fixes ', 'Related to '] : [linkingWords];
    const lines = leads.map((lead) => `${lead}#${number}`);
    yield {
      span,
      message: `GitHub will not link a number without \`#\`. Write ${lines.map(quote).join(' or ')}.`,
      fixes: lines.map((line) => offer(`Write ${line}`, replace(span, line))),
    };
  }
}

function* searchWords(draft: Draft, body: Span): Generator<Problem> {
  for (const match of matchesOf(SEARCH_WORDS, textOf(draft.authored, body))) {
    const span = contentOf(match, body.start);
    if (findCovering(draft.headings, span.start)) {
      continue;
    }
    const written = quote(textOf(draft.text, span));
    yield { span, message: `${written} links no issue. Put the issue's number after \`#\`.` };
  }
}

/** `Fixes #N/A` anywhere, and a bare number or `#words` in the section on issues. */
export function* unlinkedAnswers(draft: Draft): Generator<Problem> {
  const body = sectionOf(draft, 'issues')?.body ?? spanAt(0);
  const answer = trimmed(draft.authored, body);
  yield* notApplicableLines(draft, answer);
  yield* bareNumbers(draft, body, answer);
  yield* searchWords(draft, body);
}
