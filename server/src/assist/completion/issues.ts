/** What is being typed, and what can be written, where an issue is named. */
import type { Description } from '../../analysis/analysis';
import { CLOSING_KEYWORD } from '../../draft/references';
import { lineAt } from '../../text/lines';
import { textOf, touches, type Span } from '../../text/span';
import type { Stop } from '../form/stop';
import { stopsIn } from '../form/stops';
import type { Suggestion } from './suggestion';

/** A reference that is being typed. It spans from the `#` to the cursor. */
export interface IssueQuery extends Span {
  /** What follows the `#`: a number, or words of a title. */
  query: string;
  /** The `owner/name` before the `#`, if there is one. */
  repository?: string;
  /** Whether its line only names the issue, so that picking one is a whole answer. */
  isAnswer: boolean;
  /** The keyword that such an answer still lacks before the `#`. */
  keyword?: string;
}

const LONGEST_QUERY = 200;
const WORD = String.raw`[\p{L}\p{N}_-]*`;
/** Two to six words of a title, of which the first starts with a letter. */
const SEVERAL_WORDS = String.raw`\p{L}${WORD}(?: ${WORD}){1,5}`;
const REPOSITORY = String.raw`[\w-]+/[\w.-]+`;
/** `#`, `#12`, `owner/name#12` or `#evict pods` at the end of the typed text. */
const QUERY = new RegExp(
  String.raw`(?:^|[\s(,])(?<repository>${REPOSITORY})?#(?<query>${SEVERAL_WORDS}|${WORD})$`,
  'u',
);
const BULLET_OR_LABEL = String.raw`(?:[-*] |[\w ]+: )`;
/** All that stands before the `#` on a line that only names an issue: `Fixes `, `Issue: ref `. */
const ANSWER_LEAD = new RegExp(
  String.raw`^${BULLET_OR_LABEL}?(?:${CLOSING_KEYWORD}|refs?|related to):? \S*$`,
  'i',
);
const STARTS_WITH_LETTER = /^\p{L}/u;

function issueStopAt(description: Description, offset: number): Stop | undefined {
  return stopsIn(description).find((stop) => stop.asks === 'issue' && touches(stop.reach, offset));
}

/** The `#` and the number or words being typed after it, where an issue can be named. */
export function issueQueryAt(description: Description, offset: number): IssueQuery | undefined {
  const { draft } = description;
  const line = lineAt(draft.lines, offset);
  const typed = draft.prose.slice(Math.max(line.start, offset - LONGEST_QUERY), offset);
  const { repository, query } = QUERY.exec(typed)?.groups ?? {};
  if (query === undefined) {
    return undefined;
  }

  const start = offset - query.length - 1;
  if (start === line.start) {
    if (STARTS_WITH_LETTER.test(query) && issueStopAt(description, start)) {
      return { start, end: offset, query, isAnswer: true, keyword: 'Fixes ' };
    }
    // At the start of any other line, `#` alone or with several words is a heading.
    if (query === '' || query.includes(' ')) {
      return undefined;
    }
  }

  const beforeSign = typed.slice(0, -query.length - 1);
  const isAnswer =
    ANSWER_LEAD.test(beforeSign) || issueStopAt(description, start)?.start === start + 1;
  return { start, end: offset, query, repository, isAnswer };
}

/** Whether words on an issue's own line ask for the best match, as `Fixes #evict` does. */
export function isSearch(typed: IssueQuery): boolean {
  return typed.isAnswer && STARTS_WITH_LETTER.test(typed.query);
}

/** The two ways to name an issue. Without a number, picking one opens the list of issues. */
function linksTo(number: string): Suggestion[] {
  const next = number === '' ? 'suggest' : 'stop';
  return [
    { label: `Fixes #${number}`, kind: 'word', detail: 'Closes the issue on merge.', next },
    {
      label: `Related to #${number}`,
      kind: 'word',
      detail: 'Links the issue, and leaves it open.',
      next,
    },
  ];
}

const NO_ISSUE: Suggestion = {
  label: 'N/A',
  kind: 'word',
  detail: 'There is no issue.',
  next: 'stop',
};

/** The ways to answer a question on issues, while it holds no more than the word being typed. */
export function issueAnswers(description: Description, typed: Span): Suggestion[] {
  const { text } = description.draft;
  const stop = issueStopAt(description, typed.start);
  const word = textOf(text, typed);
  if (!stop || textOf(text, stop.whole ?? stop) !== word) {
    return [];
  }

  if (/^\d+$/.test(word)) {
    return linksTo(word);
  }
  const all = [NO_ISSUE, ...linksTo('')];
  return all.filter(({ label }) => label.toLowerCase().startsWith(word.toLowerCase()));
}

/** The whole answer that the `#` of a query belongs to, with its keyword. */
export function answerAround(description: Description, query: Span): Span | undefined {
  return issueStopAt(description, query.start)?.whole;
}
