import { issueKey } from '../../analysis/context';
import type { Draft } from '../../draft/draft';
import type { Reference } from '../../draft/references';
import { replace } from '../../text/edits';
import { extentOf, textOf } from '../../text/span';
import { quotedList } from '../../text/words';
import { issueRule, type Fix } from '../rule';
import { lineAfter, shouldStayOpen } from './references';

/** A mark between two items of a list. Only a comma carries the list on to the next line. */
const LIST_MARK = String.raw`,[ \t]{0,4}\r?\n|[,;&+/]`;
const AND = String.raw`and(?: also)?[ \t]{1,4}`;
/** All that may stand between two references of a list, such as `, and `. */
const SEPARATOR = new RegExp(String.raw`^[ \t]{0,4}(?:${LIST_MARK})?[ \t]{0,4}(?:${AND})?$`, 'i');
const LONGEST_SEPARATOR = 16;

const VERB = 'is|was|has|will|remains?|needs?|should|stays?|can|tracks?|covers?';
/** In "Fixes #1, #2 is related", the verb shows that `#2` starts a clause and is not listed. */
const NEW_CLAUSE = new RegExp(String.raw`^\s+(?:${VERB})\b`, 'i');

const JOINER = '(?:/|, |,? and | & )';
/** Only numbers are left on the line, so none of them counts something, as in "2 leaks". */
const ONLY_NUMBERS_FOLLOW = String.raw`(?=\d+(?:${JOINER}#?\d+)*\.?\s*$)`;
/** An item that GitHub does not link: the second of `#1/#2` or of `#1, 2`. */
const SHORTHAND = new RegExp(
  String.raw`^(?<separator>/(?=#)|${JOINER}${ONLY_NUMBERS_FOLLOW})#?(?<digits>[1-9]\d{0,8})\b`,
);

function shorthandAfter(draft: Draft, previous: Reference): Reference | undefined {
  const match = SHORTHAND.exec(lineAfter(draft, previous.end));
  if (!match || previous.repository !== undefined) {
    return undefined;
  }
  const { separator = '', digits } = match.groups ?? {};
  return {
    start: previous.end + separator.length,
    end: previous.end + match[0].length,
    number: Number(digits),
  };
}

function isListedAfter(draft: Draft, previous: Reference, next: Reference): boolean {
  if (next.keyword || next.start - previous.end > LONGEST_SEPARATOR) {
    return false;
  }
  return SEPARATOR.test(draft.prose.slice(previous.end, next.start));
}

/** The references that are listed after `head`, which is `draft.references[headIndex]`. */
function listAfter(draft: Draft, head: Reference, headIndex: number): Reference[] {
  const list: Reference[] = [];
  let nextIndex = headIndex + 1;
  for (;;) {
    const previous = list.at(-1) ?? head;
    let next = draft.references[nextIndex];
    if (next && isListedAfter(draft, previous, next)) {
      nextIndex += 1;
    } else {
      next = shorthandAfter(draft, previous);
    }

    if (!next || NEW_CLAUSE.test(lineAfter(draft, next.end))) {
      return list;
    }
    list.push(next);
  }
}

/** Turns `Fixes #1, 2 and #3` into `Fixes #1, fixes #2 and fixes #3`. */
function repeatKeyword(
  draft: Draft,
  head: Reference,
  list: readonly Reference[],
  keyword: string,
): Fix {
  const edits = list.map((reference, index) => {
    const previous = list[index - 1] ?? head;
    const gap = { start: previous.end, end: reference.start };
    const joiner = /and/i.test(textOf(draft.text, gap)) ? ' and' : ',';
    const missingHash = /^\d+$/.test(textOf(draft.text, reference)) ? '#' : '';
    return replace(gap, `${joiner} ${keyword} ${missingHash}`);
  });
  return { title: 'Repeat the keyword', edits };
}

export const issueList = issueRule({
  id: 'issue-list',
  severity: 'warning',
  summary: 'One closing keyword is followed by a list of issues.',
  why: 'GitHub closes only the first. Each issue needs a keyword of its own.',
  fix: 'Offered: repeat the keyword.',
  examples: [{ wrong: 'Fixes #77 and #78', right: 'Fixes #77 and fixes #78' }],
  *check(description) {
    const { draft, context, closing } = description;
    if (closing.length === 0) {
      return;
    }
    const closed = new Set(closing.map((reference) => issueKey(context, reference)));

    for (const [index, head] of draft.references.entries()) {
      if (!head.keyword || shouldStayOpen(description, head.keyword, head)) {
        continue;
      }
      const list = listAfter(draft, head, index);
      const open = list.filter((reference) => !closed.has(issueKey(context, reference)));
      if (open.length === 0) {
        continue;
      }

      const keyword = textOf(draft.text, head.keyword).toLowerCase();
      const names = quotedList(open.map((reference) => textOf(draft.text, reference)));
      yield {
        span: extentOf(open),
        message: `${names} will stay open because a keyword closes only one issue. Repeat \`${keyword}\` before each.`,
        fixes: [repeatKeyword(draft, head, list, keyword)],
      };
    }
  },
});
