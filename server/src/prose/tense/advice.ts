/**
 * Looks for signs that an imperative tells the reader what to do, and so records no change.
 *
 * The patterns read the words after the verb, in lower case and each behind a blank. A flag is
 * `--flag` there, and any other code is a backtick. So "Set `--size` to `5` first." is read as
 * " --flag to ` first ."
 */
import { wordList } from '../../text/lazy';
import { choiceOf } from '../../text/patterns';
import { isFlag } from '../code/shapes';
import { isMaintainerVerb, isSharedVerb } from '../english/verb-lists';
import { isSubordinator } from '../english/word-classes';
import type { Sentence } from '../parse/sentences';
import { withoutBackticks, type Token } from '../parse/tokens';
import type { VerbToken } from './opening-verb';

/**
 * What readers do to their installations. Each stem lacks its ending, so that `ing` or `e` can
 * follow.
 */
const READERS_STEMS = [
  'upgrad|downgrad|updat|migrat|install|deploy|roll|mov',
  'switch|restart|reboot|proceed|continu|apply|enabl|us',
];
const READERS_ACT = `(?:${READERS_STEMS.join('|')})`;
const CLAUSE_END = '(?= [.,;:!)]|$)';
const BEFORE = ' (?:before|prior to|ahead of) ';
const AT_MOMENT = ' (?:before|after|when|while|once|during|following) (?:the |an |you )?';

/** A project never does its own work by such a deadline. */
const DEADLINE = new RegExp(
  choiceOf(
    `${BEFORE}you `,
    // before the upgrade
    `${BEFORE}(?:the |an |any |this )?(?:upgrad|downgrad|migrat|release|next )`,
    `${BEFORE}(?:updating|moving|switching) to `,
    // before restarting, before installing this version
    String.raw`${BEFORE}${READERS_ACT}\w*(?:${CLAUSE_END}| th(?:is|e new) )`,
    // before v1.40
    String.raw`${BEFORE}v?\d+\.\d`,
  ),
);

const PLAIN_ADVICE = new RegExp(
  choiceOf(
    // Remove it, make sure
    String.raw`^ (?:it|them|sure|certain)\b`,
    String.raw` (?:please|yourself|yours?)\b`,
    // "You" is no sign right after the verb, as in "Let you sort gadgets".
    String.raw`(?<!^) you\b`,
    ` (?:instead|first|afterwards?|beforehand|accordingly|soon)${CLAUSE_END}`,
  ),
);

/** "Fix any stale gadgets", "Fix them by hand". */
const READERS_CHORE = /^ (?:any|all) | (?:manually|by hand)\b/;

const POSSIBLE_ADVICE = new RegExp(
  choiceOf(
    READERS_CHORE.source,
    // A moment: after restarting, during the upgrade
    `${AT_MOMENT}${READERS_ACT}(?:ing|e)${CLAUSE_END}`,
    `${AT_MOMENT}(?:up|down)grad`,
    // A condition
    String.raw` (?:if|as|when|where) (?:needed|necessary|required|desired|applicable|present)\b`,
    String.raw` (?:if|unless) (?:using|still)\b`,
    // A purpose of the reader's
    String.raw` to (?:opt|try|keep|retain|restore|regain|get|continue|go back|revert)\b`,
    String.raw` to (?:benefit|take advantage|use (?:it|them|this))\b`,
    // A threat: or else, or gadgets will fail
    String.raw` (?:otherwise|or else)\b`,
    String.raw` , or (?:the|it|they)\b`,
    String.raw` or (?:\S+ ){1,3}will\b`,
    // The reader's machines: on all worker nodes
    String.raw` (?:on|from|in) (?:all|every|each|any|existing) (?:\S+ )?(?:node|cluster|host|machine)s?\b`,
  ),
);

/** "…before restarting", "…if it runs on Windows". */
const MOMENT_OR_CONDITION = / (?:before|after) \w+ing\b| (?:if|unless)\b/;
/** "Add `--size` to the command if…". */
const FLAG_WITH_CONDITION = /^ (?:the )?--\S* .* (?:if|unless|before)\b/;
/** "Avoid using…". */
const READERS_GERUND = /^ (?:using|setting|running|relying|enabling|upgrading|mixing)\b/;
/** "Enable the gate to share gadgets", but not "…to Beta". */
const SWITCH_WITH_PURPOSE = / (?:gate|flag|option|--\S+|`) (?:in order )?to (?!beta|ga|stable|`)/;
/** "Use the `--size` flag", "Use `size` to…". */
const USED_SETTING = / (?:flag|option|command|--\S+)|^ (?:the )?` to /;

/** What users own, and a project cannot change for them. */
const belongsToReader = wordList(`
  manifests scripts dashboards alerts automation tooling pipelines backups callers consumers
  imports integrations configs configurations charts leftover`);

/** In "Add X, so you can…" the change comes first and the advice after it. */
const endsOwnClause = wordList('so that which where');

function asWord(token: Token): string {
  if (token.lower !== '') {
    return token.lower;
  }
  return isFlag(withoutBackticks(token)) ? '--flag' : '`';
}

/**
 * The words of the verb's own clause. A fault's description is left out, since it may speak of
 * anything.
 */
function wordsAfter(sentence: Sentence, verb: VerbToken): string[] {
  const startsDescription = (word: string): boolean =>
    (isSubordinator(word) && word !== 'before') || word === ',' || word === ';';

  const words: string[] = [];
  for (const token of sentence.tokens.slice(verb.at + 1)) {
    const word = asWord(token);
    if (endsOwnClause(word) || (isMaintainerVerb(verb.stem) && startsDescription(word))) {
      break;
    }
    words.push(word);
  }
  return words;
}

/** Whether the words after one particular verb are those with which it is mostly advice. */
function isTypicalAdvice(stem: string, text: string): boolean {
  switch (stem) {
    case 'avoid':
      return READERS_GERUND.test(text);
    case 'use':
      return USED_SETTING.test(text);
    case 'add':
      return FLAG_WITH_CONDITION.test(text);
    case 'enable':
    case 'disable':
      return MOMENT_OR_CONDITION.test(text) || SWITCH_WITH_PURPOSE.test(text);
    case 'make':
      return false;
    default:
      return isSharedVerb(stem) && MOMENT_OR_CONDITION.test(text);
  }
}

/** How plainly the sentence's own words address the reader. It is undefined if they do not. */
export function adviceIn(sentence: Sentence, verb: VerbToken): 'plain' | 'possible' | undefined {
  const { stem } = verb;
  const words = wordsAfter(sentence, verb);
  const text = words.map((word) => ` ${word}`).join('');

  // The "it" of "Make it possible…" stands for nothing of the reader's.
  const withoutEmptyIt = stem === 'make' ? text.replace(/^ it\b/, ' `') : text;
  if (PLAIN_ADVICE.test(withoutEmptyIt) || DEADLINE.test(text)) {
    return 'plain';
  }
  if (isMaintainerVerb(stem)) {
    return READERS_CHORE.test(text) ? 'possible' : undefined;
  }

  const changesReadersThings = stem !== 'add' && isSharedVerb(stem) && words.some(belongsToReader);
  if (changesReadersThings || isTypicalAdvice(stem, text) || POSSIBLE_ADVICE.test(text)) {
    return 'possible';
  }
  return undefined;
}
