import { issueKey } from '../../analysis/context';
import type { Draft } from '../../draft/draft';
import type { Reference } from '../../draft/references';
import { replace } from '../../text/edits';
import { extentOf, textOf } from '../../text/span';
import { quotedList } from '../../text/words';
import { issueRule } from '../rule';
import { hedgeAround, lineAfter, reasonToKeepOpen } from './references';

const SEPARATOR = /^[ \t]{0,4}(?:,[ \t]{0,4}\r?\n|[,;&+/])?[ \t]{0,4}(?:and(?: also)?[ \t]{1,4})?$/i;
/** "Fixes #1, #2 is related" starts a new clause with its last reference. */
const NEW_CLAUSE = /^\s+(?:is|was|has|will|remains?|needs?|should|stays?|can|tracks?|covers?)\b/i;

const JOINER = '(?:/|, |,? and | & )';
/** `/#2`, or a number without its `#` where only numbers follow, so that it counts nothing. */
const SHORTHAND = new RegExp(String.raw`^(/(?=#)|${JOINER}(?=\d+(?:${JOINER}#?\d+)*\.?\s*$))#?([1-9]\d{0,8})\b`);

function shorthandAfter(draft: Draft, previous: Reference): Reference | undefined {
  const [written, separator = '', digits] = SHORTHAND.exec(lineAfter(draft, previous.end)) ?? [];
  if (written === undefined || previous.repository !== undefined) return undefined;
  return { start: previous.end + separator.length, end: previous.end + written.length, number: Number(digits) };
}

function isListedAfter(draft: Draft, previous: Reference, next: Reference): boolean {
  if (next.keyword || next.start - previous.end > 16) return false;
  return SEPARATOR.test(draft.prose.slice(previous.end, next.start));
}

/** The references listed after `head`; `index` is that of the next one in the draft. */
function listAfter(draft: Draft, head: Reference, index: number): Reference[] {
  const list: Reference[] = [];
  for (let at = index; ;) {
    const [previous, linked] = [list.at(-1) ?? head, draft.references[at]];
    const next = linked && isListedAfter(draft, previous, linked) ? linked : shorthandAfter(draft, previous);
    if (!next || NEW_CLAUSE.test(lineAfter(draft, next.end))) return list;
    if (next === linked) at++;
    list.push(next);
  }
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
    const closed = new Set(closing.map((reference) => issueKey(context, reference)));
    for (const [index, head] of closing.length > 0 ? draft.references.entries() : []) {
      if (!head.keyword || hedgeAround(draft, head.keyword, head) || reasonToKeepOpen(description, head)) continue;
      const list = listAfter(draft, head, index + 1);
      const keyword = textOf(draft.text, head.keyword).toLowerCase();
      const open = list.filter((reference) => !closed.has(issueKey(context, reference)));
      if (open.length === 0) continue;
      const edits = list.map((reference, at) => {
        const gap = { start: (list[at - 1] ?? head).end, end: reference.start };
        const mark = /^\d+$/.test(textOf(draft.text, reference)) ? '#' : '';
        return replace(gap, `${/and/i.test(textOf(draft.text, gap)) ? ' and' : ','} ${keyword} ${mark}`);
      });
      yield {
        span: extentOf(open),
        message: `${quotedList(open.map((reference) => textOf(draft.text, reference)))} will stay open because a keyword closes only one issue. Repeat \`${keyword}\` before each.`,
        fixes: [{ title: 'Repeat the keyword', edits }],
      };
    }
  },
});
