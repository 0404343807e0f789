import { wordList } from '../../text/lazy';

export const isArticle = wordList('a an the');

/** Words that can only start a noun phrase, so that what precedes them is hardly a noun. */
export const startsObject = wordList(`a an the all any some every each several both its their our your it them you
  these those another multiple many two three four whether`);

export const isPreposition = wordList(`about above across after against along among around as at before behind below
  between beyond by despite due during except for from in inside instead into like of on onto outside over per regarding
  since than through throughout to toward towards under until upon via with within without`);

export const isRelative = wordList('that which who');

export const isSubordinator = wordList(`that which who whose where wherein whereby when whenever while if unless because
  although though so once whether how what why until since after before whereas`);

export const isConjunction = wordList('and or but then &');

export const isAuxiliary = wordList(`is are was were has have had does do did can cannot could will would shall should
  may might must isn't aren't wasn't weren't hasn't haven't doesn't don't didn't can't couldn't won't wouldn't
  shouldn't`);

const isSentenceAdverb = wordList('also always now only never just not');
const onlyLooksLikeAdverb = wordList('apply reapply supply rely reply comply imply multiply family anomaly assembly');

export const isAdverb = (word = ''): boolean =>
  isSentenceAdverb(word) || (/^[a-z]{3,}ly$/.test(word) && !onlyLooksLikeAdverb(word));

const isPronoun = wordList('this there they we no none nothing please however otherwise');

const SMALL_CLASSES = [startsObject, isPreposition, isSubordinator, isConjunction, isAuxiliary, isAdverb, isPronoun];

/** The small words of English, as against those that name something. */
export const isFunctionWord = (word = ''): boolean => SMALL_CLASSES.some((has) => has(word));

/** What bug reports call a fault. Each can be counted, so the singular needs an article. */
export const isFault = wordList(`bug issue problem regression race condition panic crash leak deadlock typo error
  failure vulnerability dereference flake case`);

/** Words that show a sentence to be advice to the reader, and no record of a change. */
export const addressesReader = wordList('you your yours please instead upgrading must should');

export const looksPlural = (word = ''): boolean => /[^su']s$/.test(word) && !isFunctionWord(word);

/** Nouns that a verb's stem can describe, as in "update requests". */
export const namesOperation =
  wordList(`request event operation call handler handling strategy verb permission hook method path
  logic latency interval time timeout rate counter policy support loop result`);

/** `action required`, and the ways in which authors miss it, as the source of a case-insensitive pattern. */
export const ACTION_MARKER = String.raw`\b(?:actions?[\s_-]{0,4}(?:is |are )?(?:req(?!uest)[a-z]{3,6}|needed)|requires? (?:user )?action|required action)\b`;

/** Adjectives that stand before a name in code, as in "the deprecated `--x` flag". */
export const describesName = wordList('new deprecated alpha beta ga experimental optional');
