/** Tells a note from the words that only stand in its place. */
import { proseOf, scanInline } from '../text/inline';
import { wordList } from '../text/lazy';
import { plainWords } from '../text/words';

/** What the text of a note stands for. */
export type Meaning = 'empty' | 'none' | 'none-sentence' | 'placeholder' | 'note';

const LONGEST_NON_NOTE = 300;

/** The ways to say "no note", in lower case and without punctuation. */
const NONE_WORDS = [
  'none|no|nope|nil|null|n a|na|nan|non|nothing',
  'not applicable|not needed|not required',
  'release notes? none|(?:no|skip) ?changelog',
  // These are slips of the fingers.
  'noen|nnoe|onne',
];
const NONE_WORD = new RegExp(`^(?:${NONE_WORDS.join('|')})$`);

/** "None, this only moves a test." */
const NONE_AND_REMARK = String.raw`(?:none|no|n/a|not applicable)(?:[,.:;!]\s| [-–—(]|[ \t]*[\r\n])`;
/** "None needed", or "N/A since this only moves a test." */
const NONE_AND_REASON = String.raw`(?:none|n/a) (?:needed|required|necessary|as|since|because|for now)\b`;
const NONE_AND_MORE = new RegExp(String.raw`^\W*(?:${NONE_AND_REMARK}|${NONE_AND_REASON})`, 'i');

/** All the words that a sentence needs to say "no note". One that names anything else is a note. */
const isAboutTheNote = wordList(`
  a an the any this it there is are has have does do be for to of on in and pr change changes
  changed no not nothing doesn isn t only just purely user users end facing visible release note
  notes need needs needed require requires required necessary introduce introduces impact effect
  affect affects functional behavior behaviour internal changelog entry ci test tests testing
  refactor refactoring cleanup code`);
const DENIAL = /\b(?:no|not|nothing|doesn|isn|only|just|purely|internal)\b/;

/** What people write until they have a note, in lower case and without punctuation. */
const PLACEHOLDERS = [
  '(?:tbd|tba|todo|to do|fixme|wip|xxx+|n a or)(?: .{0,40})?',
  'yes|pending|placeholder',
  '(?:i )?will (?:add|write|fill)(?: it| one| in| this)* later',
  'to be (?:added|determined|done|written|decided)',
  // "Enter your release note here"
  '(?:(?:add|enter|insert|write) )?(?:your |a |the )?(?:release )?note(?: here| goes here)?',
];
const PLACEHOLDER = new RegExp(`^(?:${PLACEHOLDERS.join('|')})$`);
/** Dots, question marks, or a slot such as `<your note>`. */
const PLACEHOLDER_SIGNS = /^(?:\.{3}|…|\?+|<[^<>]*>)$/;

function isOnlyComments(text: string): boolean {
  return text.startsWith('<!--') && proseOf(text, scanInline(text)).trim() === '';
}

export function meaningOfText(text: string): Meaning {
  if (text === '') {
    return 'empty';
  }
  if (text === 'NONE') {
    return 'none';
  }
  if (isOnlyComments(text)) {
    return 'placeholder';
  }
  if (text.length > LONGEST_NON_NOTE) {
    return 'note';
  }

  const visible = text.replace(/<!--.*?-->/gs, '').trim();
  const words = plainWords(visible);
  if (NONE_WORD.test(words)) {
    return 'none';
  }
  if (PLACEHOLDER.test(words) || PLACEHOLDER_SIGNS.test(visible)) {
    return 'placeholder';
  }
  if (words === '') {
    return 'none';
  }

  const isDenial = DENIAL.test(words) && words.split(' ').every(isAboutTheNote);
  return isDenial || NONE_AND_MORE.test(visible) ? 'none-sentence' : 'note';
}

const ENTRY = '(?:an? |the )?(?:changelog(?: entry)?|entry)';
/** "Done", or "Yes, added a changelog entry". */
const DONE = String.raw`(?:yes\W+)?(?:done|added|updated|included|inline)(?: ${ENTRY})?`;
/** "Added to CHANGELOG.md". */
const NAMES_FILE = String.raw`(?:\S+ ){0,4}\S*(?:change|histor|news|release)\S*\.(?:md|rst|txt|ya?ml)`;
/** An answer that says where the note is. Of "See LINK", only "See" is left to match. */
const POINTS_ELSEWHERE = new RegExp(String.raw`^(?:${DONE}|${NAMES_FILE}|(?:see )?)\W*$`, 'i');
const LINK = /\[[^[\]]*\]\(\S+\)|https?:\/\/\S+/g;

/** A template's question, such as "Should this be in the release notes?" */
const QUESTION = String.raw`(?:should|does|is|do|will|include)\b.{0,120}\b(?:notes?|change ?log)[?:]+ {0,4}`;
const SAYS_NO = new RegExp(`^${QUESTION}[_*]{0,2}no(?![a-z])`, 'i');
/** "Yes", or the template's own "yes/no" that is left unanswered. */
const YES = '(?:yes|.{0,20}yes ?(?:/|or) ?no)';
const SAYS_YES = new RegExp(`^(?:${QUESTION})?[_*]{0,2}${YES}[_*.]{0,3}$`, 'i');

/** `[Internal]`, or `[General] [Internal]`. */
const INTERNAL_IN_BRACKETS = String.raw`(?:\w{1,20}\] ?\[)?internal\]`;
/** "Internal" or "skip", alone or before a reason. */
const INTERNAL_OR_SKIP = String.raw`(?:internal|skip)(?:\W*$| \(| [-–—] )`;
const OPTS_OUT = new RegExp(
  String.raw`^\W{0,4}(?:${INTERNAL_IN_BRACKETS}|${INTERNAL_OR_SKIP})`,
  'i',
);

/** Whether a line only says that there is a note, which then follows on the next. */
export function saysYes(line: string): boolean {
  return SAYS_YES.test(line);
}

/** Whether a text says "no note" in any way that people use. It serves projects that have none. */
export function readsAsNone(text: string): boolean {
  const meaning = meaningOfText(text);
  if (meaning === 'none' || meaning === 'none-sentence') {
    return true;
  }
  if (OPTS_OUT.test(text) || SAYS_NO.test(text)) {
    return true;
  }
  if (text === '' || text.length > LONGEST_NON_NOTE) {
    return false;
  }
  return POINTS_ELSEWHERE.test(text.replace(LINK, ''));
}
