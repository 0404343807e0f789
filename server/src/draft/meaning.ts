/** Tells a note from the words that only stand in its place. */
import { proseOf, scanInline } from '../text/inline';
import { wordList } from '../text/lazy';
import { plainWords } from '../text/words';

/** What the text of a note stands for. */
export type Meaning = 'empty' | 'none' | 'none-sentence' | 'placeholder' | 'note';

const LONGEST_NON_NOTE = 300;
const NONE_WORD =
  /^(?:none|no|nope|nil|null|n a|na|nan|non|nothing|not applicable|not needed|not required|release notes? none|(?:no|skip) ?changelog|noen|nnoe|onne)$/;
/** "None" and then an explanation. */
const NONE_AND_MORE =
  /^\W*(?:(?:none|no|n\/a|not applicable)(?:[,.:;!]\s| [-–—(]|[ \t]*[\r\n])|(?:none|n\/a) (?:needed|required|necessary|as|since|because|for now)\b)/i;
/** All the words that a sentence needs to say "no note". One that names anything else is a note. */
const isAboutTheNote =
  wordList(`a an the any this it there is are has have does do be for to of on in and pr change changes changed
  no not nothing doesn isn t only just purely user users end facing visible release note notes need needs needed require
  requires required necessary introduce introduces impact effect affect affects functional behavior behaviour internal
  changelog entry ci test tests testing refactor refactoring cleanup code`);
const DENIAL = /\b(?:no|not|nothing|doesn|isn|only|just|purely|internal)\b/;
const PLACEHOLDER =
  /^(?:(?:tbd|tba|todo|to do|fixme|wip|xxx+|n a or)(?: .{0,40})?|yes|pending|(?:i )?will (?:add|write|fill)(?: it| one| in| this)* later|placeholder|to be (?:added|determined|done|written|decided)|(?:(?:add|enter|insert|write) )?(?:your |a |the )?(?:release )?note(?: here| goes here)?)$/;

export function meaningOfText(text: string): Meaning {
  if (text === '') return 'empty';
  if (text === 'NONE') return 'none';
  if (text.startsWith('<!--') && proseOf(text, scanInline(text)).trim() === '') return 'placeholder';
  if (text.length > LONGEST_NON_NOTE) return 'note';
  const visible = text.replace(/<!--.*?-->/gs, '').trim();
  const words = plainWords(visible);
  if (NONE_WORD.test(words)) return 'none';
  if (PLACEHOLDER.test(words) || /^(?:\.{3}|…|\?+|<[^<>]*>)$/.test(visible)) return 'placeholder';
  if (words === '') return 'none';
  const isDenial = DENIAL.test(words) && words.split(' ').every(isAboutTheNote);
  return isDenial || NONE_AND_MORE.test(visible) ? 'none-sentence' : 'note';
}

/** "Done", or the name of the file where the note is, answers whether one was written. */
const ELSEWHERE =
  /^(?:(?:yes\W+)?(?:done|added|updated|included|inline)(?: (?:an? |the )?(?:changelog(?: entry)?|entry))?\W*|(?:\S+ ){0,4}\S*(?:change|histor|news|release)\S*\.(?:md|rst|txt|ya?ml)\W*|(?:see )?\W*)$/i;
const LINK = /\[[^[\]]*\]\(\S+\)|https?:\/\/\S+/g;
/** A template's question whether the change belongs in the notes, with its answer. */
const ASKED = String.raw`(?:should|does|is|do|will|include)\b.{0,120}\b(?:notes?|change ?log)[?:]+ {0,4}`;
const SAYS_NO = new RegExp(String.raw`^${ASKED}[_*]{0,2}no(?![a-z])`, 'i');
const SAYS_YES = new RegExp(String.raw`^(?:${ASKED})?[_*]{0,2}(?:yes|.{0,20}yes ?(?:/|or) ?no)[_*.]{0,3}$`, 'i');

/** Such a line only announces the note. */
export const saysYes = (line: string): boolean => SAYS_YES.test(line);
const OPTS_OUT = /^\W{0,4}(?:(?:\w{1,20}\] ?\[)?internal\]|(?:internal|skip)(?:\W*$| \(| [-–—] ))/i;

/** Where no word for "no note" is laid down, any that people use will do. */
export const readsAsNone = (text: string): boolean =>
  meaningOfText(text).startsWith('none') ||
  OPTS_OUT.test(text) ||
  SAYS_NO.test(text) ||
  (text !== '' && text.length <= LONGEST_NON_NOTE && ELSEWHERE.test(text.replace(LINK, '')));
