/** Signs that an imperative tells the reader what to do, and records no change. */
import { wordList } from '../../text/lazy';
import { isFlag } from '../code/shapes';
import { isMaintainerVerb, isSharedVerb } from '../english/verb-lists';
import { isSubordinator } from '../english/word-classes';
import type { Sentence } from '../parse/sentences';
import { nameIn } from '../parse/tokens';
import type { PlacedVerb } from './opening-verb';

const UPGRADE = String.raw`(?:upgrad|downgrad|updat|migrat|install|deploy|roll|mov|switch|restart|reboot|proceed|continu|apply|enabl|us)`;
const END = String.raw`(?= [.,;:!)]|$)`;

/** "…before upgrading". A project never does its own work at that moment. */
const DEADLINE = new RegExp(
  String.raw` (?:before|prior to|ahead of) (?:you |(?:the |an |any |this )?(?:upgrad|downgrad|migrat|release|next )|(?:updating|moving|switching) to |${UPGRADE}\w*(?:${END}| th(?:is|e new) )|v?\d+\.\d)`,
);
const PLAIN_ADVICE = new RegExp(
  String.raw`^ (?:it|them|sure|certain)\b| (?:please|yourself)\b|(?<!^) you\b| yours?\b| (?:instead|first|afterwards?|beforehand|accordingly|soon)${END}`,
);
const POSSIBLE_ADVICE = new RegExp(
  [
    String.raw` (?:before|after|when|while|once|during|following) (?:the |an |you )?(?:${UPGRADE}(?:ing|e)${END}|(?:up|down)grad)`,
    String.raw` (?:if|as|when|where) (?:needed|necessary|required|desired|applicable|present)\b| (?:if|unless) (?:using|still)\b`,
    String.raw` to (?:opt|try|keep|retain|restore|regain|get|continue|go back|revert|benefit|take advantage|use (?:it|them|this))\b`,
    String.raw` (?:manually|by hand)\b| (?:otherwise|or else)\b| , or (?:the|it|they)\b| or (?:\S+ ){1,3}will\b`,
    String.raw` (?:on|from|in) (?:all|every|each|any|existing) (?:\S+ )?(?:node|cluster|host|machine)s?\b|^ (?:any|all) `,
  ].join('|'),
);
const CONDITION = / (?:before|after) \w+ing\b| (?:if|unless)\b/;
const CONDITION_TO_ADD = /^ (?:the )?--\S* .* (?:if|unless|before)\b/;
/** What users own, and a project cannot change for them. */
const belongsToReader = wordList(`manifests scripts dashboards alerts automation tooling pipelines backups callers
  consumers imports integrations configs configurations charts leftover`);

/** The words after the verb, each behind a blank. A fault's description is left out, since it may speak of anything. */
function wordsAfter({ tokens }: Sentence, { stem, at }: PlacedVerb): string[] {
  const words = tokens.slice(at + 1).map((token) => token.lower || (isFlag(nameIn(token)) ? '--flag' : '`'));
  // In "Add X, so you can…" the change comes first and the advice after it.
  const endsClause = (word: string): boolean =>
    word === 'so' ||
    /^(?:that|which|where)$/.test(word) ||
    (isMaintainerVerb(stem) && word !== 'before' && (isSubordinator(word) || /^[,;]$/.test(word)));
  const end = words.findIndex(endsClause);
  return end < 0 ? words : words.slice(0, end);
}

/** How plainly the sentence's own words address the reader. */
export function adviceIn(sentence: Sentence, verb: PlacedVerb): 'plain' | 'possible' | undefined {
  const words = wordsAfter(sentence, verb);
  const text = words.map((word) => ` ${word}`).join('');
  // "Make it possible…" has an empty "it".
  if (PLAIN_ADVICE.test(verb.stem === 'make' ? text.replace(/^ it\b/, ' `') : text)) return 'plain';
  if (DEADLINE.test(text)) return 'plain';
  if (isMaintainerVerb(verb.stem)) return /^ (?:any|all) | (?:manually|by hand)\b/.test(text) ? 'possible' : undefined;
  // "Avoid using X" is as often a warning.
  if (verb.stem === 'avoid' && /^ (?:using|setting|running|relying|enabling|upgrading|mixing)\b/.test(text))
    return 'possible';
  // With "enable" or "remove", a moment or a condition is mostly the reader's: "…before restarting", "…if it runs on Windows".
  if (
    isSharedVerb(verb.stem) &&
    verb.stem !== 'make' &&
    (verb.stem === 'add' ? CONDITION_TO_ADD : CONDITION).test(text)
  )
    return 'possible';
  if (
    /^(?:en|dis)able$/.test(verb.stem) &&
    / (?:gate|flag|option|--\S+|`) (?:in order )?to (?!beta|ga|stable|`)/.test(text)
  )
    return 'possible';
  if (verb.stem === 'use' && / (?:flag|option|command|--\S+)|^ (?:the )?` to /.test(text)) return 'possible';
  const ownsObject = verb.stem !== 'add' && isSharedVerb(verb.stem) && words.some(belongsToReader);
  return ownsObject || POSSIBLE_ADVICE.test(text) ? 'possible' : undefined;
}
