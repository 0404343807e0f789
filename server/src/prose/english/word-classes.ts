/**
 * The classes of English words that the checks tell apart. Each test takes a word in lower case.
 */
import { wordList } from '../../text/lazy';

export const isArticle = wordList('a an the');

/** Words that can only start a noun phrase, so that what precedes them is hardly a noun. */
export const startsObject = wordList(`
  a an the all any some every each several both its their our your it them you these those
  another multiple many two three four whether`);

export const isPreposition = wordList(`
  about above across after against along among around as at before behind below between beyond by
  despite due during except for from in inside instead into like of on onto outside over per
  regarding since than through throughout to toward towards under until upon via with within
  without`);

/** Words that complete a verb, as in "speed up". */
export const isParticle = wordList('up out off back down');

export const isRelative = wordList('that which who');

/** Words that start a clause within a sentence. */
export const isSubordinator = wordList(`
  that which who whose where wherein whereby when whenever while if unless because although
  though so once whether how what why until since after before whereas`);

export const isConjunction = wordList('and or but then &');

export const isAuxiliary = wordList(`
  is are was were has have had does do did can cannot could will would shall should may might
  must isn't aren't wasn't weren't hasn't haven't doesn't don't didn't can't couldn't won't
  wouldn't shouldn't`);

const isSentenceAdverb = wordList('also always now only never just not');
const onlyLooksLikeAdverb = wordList(
  'apply reapply supply rely reply comply imply multiply family anomaly assembly',
);

export function isAdverb(word = ''): boolean {
  if (isSentenceAdverb(word)) {
    return true;
  }
  return /^[a-z]{3,}ly$/.test(word) && !onlyLooksLikeAdverb(word);
}

const isOtherSmallWord = wordList('this there they we no none nothing please however otherwise');

const SMALL_CLASSES = [
  startsObject,
  isPreposition,
  isSubordinator,
  isConjunction,
  isAuxiliary,
  isAdverb,
  isOtherSmallWord,
];

/** The small words of English, as against those that name something. */
export const isFunctionWord = (word = ''): boolean =>
  SMALL_CLASSES.some((isInClass) => isInClass(word));

/** What bug reports call a fault. Each can be counted, so the singular needs an article. */
export const isFault = wordList(`
  bug issue problem regression race condition panic crash leak deadlock typo error failure
  vulnerability dereference flake case`);

/** Words that show a sentence to be advice to the reader, and no record of a change. */
export const addressesReader = wordList('you your yours please instead upgrading must should');

/** Whether a word ends as "gadgets" does, and not as "access", "status" or "gadget's" does. */
export function looksPlural(word = ''): boolean {
  return /[^su']s$/.test(word) && !isFunctionWord(word);
}

/**
 * Whether a word could be the stem of a verb that is in no list: it has only small letters, and no
 * ending.
 */
export function looksUninflected(word: string): boolean {
  return /^[a-z]+$/.test(word) && !/(?:ed|ing|s)$/.test(word) && !isFunctionWord(word);
}

/** Nouns that a verb's stem can describe, as in "update requests". */
export const namesOperation = wordList(`
  request event operation call handler handling strategy verb permission hook method path logic
  latency interval time timeout rate counter policy support loop result`);

const ACTION_WORDINGS = [
  // "Action required", "actions are needed", and slips such as "action_requried"
  String.raw`actions?[\s_-]{0,4}(?:is |are )?(?:req(?!uest)[a-z]{3,6}|needed)`,
  'requires? (?:user )?action',
  'required action',
];

/**
 * `action required`, and the ways in which authors miss it, as the source of a case-insensitive
 * pattern.
 */
export const ACTION_MARKER = String.raw`\b(?:${ACTION_WORDINGS.join('|')})\b`;

/** Adjectives that stand before a name in code, as in "the deprecated `--x` flag". */
export const describesName = wordList('new deprecated alpha beta ga experimental optional');
