/** The lines of a template that the author completes, and the same lines in a description. */
import { CLOSING_KEYWORD } from '../draft/references';
import type { Question, Slot } from './model';
import { asksForIssue, asksForWords, isPlaceMark, isPresetAnswer, titleAsksForIssue } from './wording';

export type SlotLine = Pick<Question, 'kind' | 'title' | 'sample'> & { place: Slot };

/** No slot is longer, and the limit keeps the patterns cheap. */
const LONGEST_SLOT = 300;

const BULLET = String.raw`(?:(?:[-*+]|\d{1,2}\.) {1,4})?`;
const BOX = String.raw`(?:\[[ xX]?\] {1,4})?`;
/** A few words and a colon, perhaps in bold and with an aside: `**Version** (see --help):`. */
const LABEL = String.raw`[*_]{0,2}[\p{L}\p{N}][^:|]{0,80}:[*_]{0,2}`;
const FIRST_CELL = String.raw`\|[^|]{1,80}\|`;

/** `Fixes`, `Resolves:`, `Related to`. */
export const ISSUE_KEYWORD = String.raw`(?:${CLOSING_KEYWORD}|refs?|relate[sd](?: to)?|part of|addresses)`;

/** What stands for an issue's number: `xxx`, `123`, `???`, `issue-number`, `<issue>`, `(issue)`. */
const NUMBER_SAMPLE = String.raw`(?:[<[({][^<>[\](){}]{1,80}[>\])}]{1,2}|\.{3}|[\w?…-]{1,30})`;
/** A full stop, an aside, an emoji or a table's border. */
const ISSUE_TAIL = String.raw`(?: \(.{1,200}\)| ?[^\p{L}\p{N}]{1,8})?`;
const ISSUE_SLOT = new RegExp(
  [
    String.raw`^(?<lead>${BULLET}${BOX}(?:${LABEL} +|${FIRST_CELL} *)??(?:this (?:PR|pull request) )?)`,
    String.raw`(?<keyword>${ISSUE_KEYWORD}(?::? {0,3}#|:?(?= *$| [<[{]))|#)`,
    String.raw`(?<number> ?${NUMBER_SAMPLE})?`,
    String.raw`(?<tail>${ISSUE_TAIL})$`,
  ].join(''),
  'iu',
);

/** `Fixes #`, `- [ ] Closes #xxx`, `Issue Number: close #xxx`, `Related issue: #`. */
function issueSlot(line: string): SlotLine | undefined {
  const { lead = '', keyword, number = '', tail = '' } = ISSUE_SLOT.exec(line)?.groups ?? {};
  if (keyword === undefined) return undefined;
  // A number sign alone could be anything, unless a label says that it is for an issue.
  if (keyword === '#' && !/issue|fix|clos|resolv|relate/i.test(lead)) return undefined;
  return { kind: 'issue', title: lead, sample: keyword + number, place: { lead, tail } };
}

const MOST_LABEL_WORDS = 6;
const FIELD = new RegExp(String.raw`^(?<lead>${BULLET}${LABEL})(?: +(?<sample>.+))?$`, 'u');
/** A word or two before a placeholder, as in `/label <category>`. */
const BEFORE_PLACEHOLDER = /^(?<lead>[/\w]\S{0,30}(?: \w{1,20}){0,2}) (?<sample><[^<>]+>)$/;

const isSample = (text: string): boolean => isPlaceMark(text) || asksForWords(text);

function textSlot(lead: string, sample: string, tail = ''): SlotLine {
  const kind = titleAsksForIssue(lead) || asksForIssue(sample) ? 'issue' : 'text';
  return { kind, title: lead, sample, place: { lead, tail } };
}

/** `Operating system:`, `* Ticket: <link>`, `Issue: N/A`. */
function fieldSlot(line: string): SlotLine | undefined {
  const { lead, sample = '' } = (FIELD.exec(line) ?? BEFORE_PLACEHOLDER.exec(line))?.groups ?? {};
  const isPreset = isPresetAnswer(sample);
  if (lead === undefined || (sample !== '' && !isSample(sample) && !isPreset)) return undefined;
  const words = lead.replace(/\(.*\)/, '').match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length <= MOST_LABEL_WORDS ? textSlot(lead, isPreset ? '' : sample) : undefined;
}

const TWO_CELLS = new RegExp(String.raw`^(?<lead>${FIRST_CELL}) *(?<answer>[^|]*?)(?<tail> *\|)?$`);
const HAS_CHOICES = /\w ?\/ ?\w/;

/** `| Bug fix? | yes/no |`. Any other answer in the second cell is a preset one. */
function tableSlot(line: string): SlotLine | undefined {
  const { lead = '', answer = '', tail = '' } = TWO_CELLS.exec(line)?.groups ?? {};
  if (!/\p{L}/u.test(lead)) return undefined;
  const sample = isSample(answer) || HAS_CHOICES.test(answer) ? answer : '';
  return textSlot(lead, sample, tail.trim());
}

/** `line` has neither comments nor white space at its ends. */
export function readSlot(line: string): SlotLine | undefined {
  if (line.length > LONGEST_SLOT) return undefined;
  return issueSlot(line) ?? tableSlot(line) ?? fieldSlot(line);
}

/** What is written in place of a slot that stands under no heading, where `N/A` would answer nothing. */
export const NO_ISSUE_SENTENCE = 'No related issue.';

const ISSUE_ANSWER = new RegExp(
  [
    // A keyword with a number, or with as much of one as has been typed.
    String.raw`^${BULLET}${ISSUE_KEYWORD}:? *(?:$|#|[\d<[{]|n/?a?$|no(?:ne)?$|https?:|\S+#|${ISSUE_KEYWORD})`,
    // A few words that end in a reference, such as "Follow-up to #12".
    String.raw`^${BULLET}(?:[\w-]+:? ){0,4}\S*#\d+\.?$`,
    // What Tab turns into one of those.
    String.raw`^${BULLET}(?:#\S.*|\d[\d, ]*|n/?a?|no(?:ne)?|no related issue\.)$`,
  ].join('|'),
  'i',
);

/** Whether a line of a description does no more than name an issue, or say that there is none. */
export const answersIssue = (line: string): boolean => line.length <= LONGEST_SLOT && ISSUE_ANSWER.test(line);
