/** The lines of a template that the author completes, and the same lines in a description. */
import { CLOSING_KEYWORD } from '../draft/references';
import type { Question, Slot } from './model';
import { asksForIssue, isPresetAnswer, standsForAnswer, titleAsksForIssue } from './wording';

/** What one line of a template asks, where that line is to be completed. */
export type SlotLine = Pick<Question, 'kind' | 'title' | 'sample'> & { place: Slot };

/** No slot is longer, and the limit keeps the patterns cheap. */
const LONGEST_SLOT = 300;

/** `- ` or `1. `, if the line has one. */
const BULLET = String.raw`(?:(?:[-*+]|\d{1,2}\.) {1,4})?`;

/** `[ ] ` or `[x] `, if the line has one. */
const BOX = String.raw`(?:\[[ xX]?\] {1,4})?`;
/** A few words and a colon, perhaps in bold and with an aside: `**Version** (see --help):`. */
const LABEL = String.raw`[*_]{0,2}[\p{L}\p{N}][^:|]{0,80}:[*_]{0,2}`;

/** The first cell of a table's row: `| Issue |`. */
const FIRST_CELL = String.raw`\|[^|]{1,80}\|`;

/** `Fixes`, `Resolves:`, `Related to`. */
export const ISSUE_KEYWORD = String.raw`(?:${CLOSING_KEYWORD}|refs?|relate[sd](?: to)?|part of|addresses)`;

/** What may stand before the keyword: `- [ ] `, `Issue: `, `| Issue | `, `This PR `. */
const ISSUE_LEAD = String.raw`${BULLET}${BOX}(?:${LABEL} +|${FIRST_CELL} *)??(?:this (?:PR|pull request) )?`;
/** A keyword is followed by `#`, by the end of the line, or by a bracket as in `Fixes <issue>`. */
const AFTER_KEYWORD = String.raw`(?::? {0,3}#|:?(?= *$| [<[{]))`;
/** `<issue>`, `(issue)`, `{{number}}`. */
const IN_BRACKETS = String.raw`[<[({][^<>[\](){}]{1,80}[>\])}]{1,2}`;
/** What stands for an issue's number: `<issue>`, `...`, `xxx`, `123`, `???`, `issue-number`. */
const NUMBER_SAMPLE = String.raw`(?:${IN_BRACKETS}|\.{3}|[\w?…-]{1,30})`;
/** What may follow the number: an aside, a full stop, an emoji or a table's border. */
const ISSUE_TAIL = String.raw`(?: \(.{1,200}\)| ?[^\p{L}\p{N}]{1,8})?`;
const ISSUE_SLOT = new RegExp(
  [
    `^(?<lead>${ISSUE_LEAD})`,
    `(?<keyword>${ISSUE_KEYWORD}${AFTER_KEYWORD}|#)`,
    `(?<number> ?${NUMBER_SAMPLE})?`,
    `(?<tail>${ISSUE_TAIL})$`,
  ].join(''),
  'iu',
);

/** Reads a line like `Fixes #`, `- [ ] Closes #xxx` or `Issue Number: close #xxx`. */
function issueSlot(line: string): SlotLine | undefined {
  const { lead = '', keyword, number = '', tail = '' } = ISSUE_SLOT.exec(line)?.groups ?? {};
  if (keyword === undefined) {
    return undefined;
  }
  // A number sign alone could be anything, unless a label says that it is for an issue.
  if (keyword === '#' && !/issue|fix|clos|resolv|relate/i.test(lead)) {
    return undefined;
  }
  return { kind: 'issue', title: lead, sample: keyword + number, place: { lead, tail } };
}

const MOST_LABEL_WORDS = 6;

/** A label, and perhaps a sample after it: `Version:`, `* Ticket: <link>`. */
const FIELD = new RegExp(String.raw`^(?<lead>${BULLET}${LABEL})(?: +(?<sample>.+))?$`, 'u');
/** A word or two before a placeholder, as in `/label <category>`. */
const BEFORE_PLACEHOLDER = /^(?<lead>[/\w]\S{0,30}(?: \w{1,20}){0,2}) (?<sample><[^<>]+>)$/;

function textSlot(lead: string, sample: string, tail = ''): SlotLine {
  const kind = titleAsksForIssue(lead) || asksForIssue(sample) ? 'issue' : 'text';
  return { kind, title: lead, sample, place: { lead, tail } };
}

/** Whether the words before a colon are too many for a label. An aside does not count. */
function isSentence(lead: string): boolean {
  const withoutAside = lead.replace(/\(.*\)/, '');
  const words = withoutAside.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length > MOST_LABEL_WORDS;
}

/** Reads a line like `Operating system:`, `* Ticket: <link>` or `Issue: N/A`. */
function fieldSlot(line: string): SlotLine | undefined {
  const match = FIELD.exec(line) ?? BEFORE_PLACEHOLDER.exec(line);
  const { lead, sample = '' } = match?.groups ?? {};
  if (lead === undefined || isSentence(lead)) {
    return undefined;
  }
  if (sample === '' || isPresetAnswer(sample)) {
    return textSlot(lead, '');
  }
  return standsForAnswer(sample) ? textSlot(lead, sample) : undefined;
}

/** A table's row of two cells: `| Bug fix? | yes/no |`. */
const TWO_CELLS = new RegExp(String.raw`^(?<lead>${FIRST_CELL}) *(?<answer>[^|]*?)(?<tail> *\|)?$`);
/** `yes/no`, `major / minor`. */
const HAS_CHOICES = /\w ?\/ ?\w/;

/**
 * Reads a row like `| Bug fix? | yes/no |`. Any other text in the second cell is a preset answer.
 */
function tableSlot(line: string): SlotLine | undefined {
  const { lead = '', answer = '', tail = '' } = TWO_CELLS.exec(line)?.groups ?? {};
  if (!/\p{L}/u.test(lead)) {
    return undefined;
  }
  const isSample = standsForAnswer(answer) || HAS_CHOICES.test(answer);
  return textSlot(lead, isSample ? answer : '', tail.trim());
}

/** The slot that a template's line is, if any. The line must be trimmed and have no comments. */
export function readSlot(line: string): SlotLine | undefined {
  if (line.length > LONGEST_SLOT) {
    return undefined;
  }
  return issueSlot(line) ?? tableSlot(line) ?? fieldSlot(line);
}

/**
 * What is written in place of a slot that stands under no heading, where `N/A` would answer
 * nothing.
 */
export const NO_ISSUE_SENTENCE = 'No related issue.';

/** What may follow a keyword: a number, a sample, "none", an address, or the start of one. */
const BEGUN_ISSUE = String.raw`(?:$|#|[\d<[{]|n/?a?$|no(?:ne)?$|https?:|\S+#|${ISSUE_KEYWORD})`;

const ISSUE_ANSWER = new RegExp(
  [
    // A keyword with an issue, such as "Fixes #12".
    `^${BULLET}${ISSUE_KEYWORD}:? *${BEGUN_ISSUE}`,
    // A few words that end in a reference, such as "Follow-up to #12".
    String.raw`^${BULLET}(?:[\w-]+:? ){0,4}\S*#\d+\.?$`,
    // What Tab turns into an answer, such as "#evict", "12, 13" or "n", and what it writes for
    // none.
    String.raw`^${BULLET}(?:#\S.*|\d[\d, ]*|n/?a?|no(?:ne)?|no related issue\.)$`,
  ].join('|'),
  'i',
);

/** Whether a line of a description does no more than name an issue, or say that there is none. */
export const answersIssue = (line: string): boolean =>
  line.length <= LONGEST_SLOT && ISSUE_ANSWER.test(line);
