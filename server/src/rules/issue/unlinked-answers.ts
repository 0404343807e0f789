/** Lines that are meant to name an issue and link nothing. `issue-keyword` reports them. */
import type { Description } from '../../analysis/analysis';
import { sectionOf } from '../../draft/draft';
import { CLOSING_KEYWORD } from '../../draft/references';
import { replace } from '../../text/edits';
import { covers, findCovering, matchesOf, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { offer, type Problem } from '../rule';

const line = (content: string): RegExp =>
  new RegExp(String.raw`^([ \t]{0,8}(?:[-*] )?)(${content})\.?[ \t]{0,40}$`, 'gim');

const LINKING = '(?:related to|refs?|part of)';
const NOT_APPLICABLE = line(String.raw`${CLOSING_KEYWORD}:? {0,3}# {0,2}n/a`);
const NUMBER = line(String.raw`(${LINKING}:? )?([1-9]\d{0,8})`);
/** What a search by title leaves if no issue is picked. One word after a closing keyword is a slot, for `issue-empty`. */
const WORDS = line(
  String.raw`${CLOSING_KEYWORD}:? #[a-z][\w-]{0,40}(?: [\w-]{1,40}){1,5}|(?:${LINKING}:? )?#[a-z][\w-]{0,40}(?: [\w-]{1,40}){0,5}|${LINKING}:? #`,
);

const spanOf = ({ index, 1: lead = '', 2: content = '' }: RegExpExecArray, origin = 0): Span =>
  spanAt(origin + index + lead.length, content.length);

export function* unlinkedAnswers({ draft }: Description): Generator<Problem> {
  const { authored, text } = draft;
  const body = sectionOf(draft, 'issues')?.body ?? spanAt(0);
  const answer = trimmed(authored, body);
  const isWholeAnswer = ({ start, end }: Span): boolean =>
    covers(answer, start) && answer.end - answer.start <= end - start + 3;

  for (const span of matchesOf(NOT_APPLICABLE, authored).map((match) => spanOf(match))) {
    const fix = isWholeAnswer(span)
      ? offer('Write N/A', replace(span, 'N/A'))
      : offer('Remove it', removeWithLines(draft, span));
    const advice = isWholeAnswer(span) ? 'Write only `N/A`' : 'Remove it';
    yield { span, message: `${quote(textOf(text, span))} links no issue. ${advice}.`, fixes: [fix] };
  }
  const section = textOf(authored, body);
  for (const match of matchesOf(NUMBER, section)) {
    const [span, { 3: keyword, 4: number = '' }] = [spanOf(match, body.start), match];
    // Beside other text, a number may be counting something, or belong to a keyword on the line above.
    if (keyword === undefined && !isWholeAnswer(span)) continue;
    const lines = (keyword === undefined ? ['Fixes ', 'Related to '] : [keyword]).map((lead) => `${lead}#${number}`);
    yield {
      span,
      message: `GitHub will not link a number without \`#\`. Write ${lines.map((it) => quote(it)).join(' or ')}.`,
      fixes: lines.map((it) => offer(`Write ${it}`, replace(span, it))),
    };
  }
  const words = matchesOf(WORDS, section).map((match) => spanOf(match, body.start));
  for (const span of words.filter(({ start }) => !findCovering(draft.headings, start)))
    yield { span, message: `${quote(textOf(text, span))} links no issue. Put the issue's number after \`#\`.` };
}
