/** What the verb that opens each sentence is there for. Only one that records a change may change its tense. */
import { oncePer, wordList } from '../../text/lazy';
import { hasCodeShape, humpsOf, isFlag } from '../code/shapes';
import {
  isAdviceVerb,
  isChangeVerb,
  isMaintainerVerb,
  isSharedVerb,
  isStateVerb,
  opensRecord,
} from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import { isArticle, isFunctionWord, isSubordinator, startsObject } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { nameIn } from '../parse/tokens';
import { hasVerbAfter } from './main-verb';
import { mayBeNoun, mayNameFault, openingVerb, verbAt, type PlacedVerb } from './opening-verb';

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
function adviceIn(sentence: Sentence, verb: PlacedVerb): 'plain' | 'possible' | undefined {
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

/** `change` needs evidence. `other` is advice, or tells how something behaves. */
type Purpose = 'change' | 'unclear' | 'other';

export interface Opener {
  sentence: Sentence;
  verb: PlacedVerb;
  purpose: Purpose;
}

/** After an entry, a sentence with one of these tells the reader how to go on. */
const pointsReader = wordList(
  'see refer note read visit contact follow consider use set pass specify try migrate switch run',
);

const LONGEST_WORK = 10;

const namesSetting = wordList(`flag flags option options plugin plugins field fields gate setting parameter annotation
  label metric command subcommand mode policy method function hook variable endpoint feature rule action new`);

/** After a `setting`, the words tell what it does. After a `component` of the project, they tell what changed in it. */
function prefixKind({ lexicon }: ParsedNote, { tokens, body }: Sentence): 'setting' | 'component' | undefined {
  const names = tokens.slice(0, body).filter(({ kind }) => kind !== 'mark' && kind !== 'fixed');
  const words = names.map(({ text }) => text.replace(/^[`"']|[`"']$/g, ''));
  const isKnown = (word: string): boolean => lexicon.code.has(word.toLowerCase()) || lexicon.plain.has(word);
  const isCode = (word: string): boolean => !word.includes('/') && (hasCodeShape(word) || humpsOf(word) > 1);
  const isSetting = (word: string, at: number): boolean =>
    namesSetting(word.toLowerCase()) ||
    (!lexicon.code.has(word) && !/^[a-z]+-[a-z]/.test(word) && (isCode(word) || names[at]?.kind !== 'word'));
  if (words.some(isSetting)) return 'setting';
  const isCommitType = /^(?:fix|feat|bugfix|chore|refactor|perf)\b/i.test(words[0] ?? '');
  return isCommitType || (words.length === 1 && words.every(isKnown)) ? 'component' : undefined;
}

/** "Requires a restart" and "Applies to new clusters" say how the change is. */
export const tellsState = ({ tokens }: Sentence, { stem, at }: PlacedVerb): boolean =>
  isStateVerb(stem) ||
  (stem === 'apply' && isFunctionWord(tokens[at + 1]?.lower) && !startsObject(tokens[at + 1]?.lower));

/** Whether the second sentence gives the steps, so that the first can be taken for the change. */
function stepsFollow({ sentences: [, second] }: ParsedNote): boolean {
  if (!second) return false;
  const opensWithOrder = /^(?:use|switch|migrate)$/.test(second.tokens[second.body]?.lower ?? '');
  return opensWithOrder || second.tokens.some(({ lower }) => /^(?:users|must|should)$/.test(lower));
}

/** "Remove the flag. Otherwise the program will not start." */
const threatFollows = ({ sentences: [, second] }: ParsedNote): boolean =>
  !!second &&
  (/^(?:then|failing|failure)$/.test(second.tokens[0]?.lower ?? '') ||
    second.tokens.some(({ lower }) => lower === 'otherwise'));

/** What follows a verb of advice may show that the project did the work: "Upgrade X to v1.2.3", "Stop logging Y". */
function isOwnWork({ tokens }: Sentence, { stem, at }: PlacedVerb): boolean {
  const words = tokens
    .slice(at + 1, at + LONGEST_WORK)
    .map(nameIn)
    .join(' ');
  if (stem === 'upgrade')
    return /^(?!.*\b(?:cluster|node|client|driver|plugin)s\b)(?!to ).* to (?:version )?v?\d+\.\d+\.\d+/.test(words);
  if (stem === 'migrate') return /^(?:the )?(?:pkg|cmd|staging)\/|\b(?:contextual|structured) logging\b/.test(words);
  const next = verbOf(tokens[at + 1]?.lower);
  return /^(?:start|stop)$/.test(stem) && next?.form === 'gerund' && opensRecord(next.stem) && !isSharedVerb(next.stem);
}

function ofFirst(note: ParsedNote, sentence: Sentence, verb: PlacedVerb): Purpose {
  const { stem, form } = verb;
  // After a name that is not known, "skip" or "filter" may tell what the named thing does.
  const isAfterName = sentence.tokens
    .slice(0, sentence.body)
    .some(({ kind, text }) => kind === 'word' && /[a-z]/.test(text));
  const mayDescribe = isAfterName && !prefixKind(note, sentence) && !sentence.isAfterWarning;
  if (mayDescribe && !isSharedVerb(stem) && !/^(?:support|allow|avoid|implement|expose|reduce|revert)$/.test(stem))
    return 'unclear';
  if (form !== 'base')
    return opensRecord(stem) || verb.odds === 'sure' || prefixKind(note, sentence) ? 'change' : 'unclear';
  if (sentence.isAfterWarning) {
    if (!isChangeVerb(stem)) return 'other';
    return /^(?:remove|drop|rename)$/.test(stem) && stepsFollow(note) ? 'change' : 'other';
  }
  if (threatFollows(note)) return 'unclear';
  // A component's own name does not make "kubeadm: delete the old files" a change.
  const isComponents =
    prefixKind(note, sentence) === 'component' &&
    (!isAdviceVerb(stem) || /^(?:use|avoid|ensure|apply|stop|switch)$/.test(stem));
  return opensRecord(stem) || isComponents || isOwnWork(sentence, verb) ? 'change' : 'unclear';
}

/** A later sentence is one more entry only if the note began as a list of entries in the same form. */
function ofLater(sentence: Sentence, { stem, form }: PlacedVerb, first: Opener | undefined): Purpose {
  const isListed = sentence.place === 'passage' && (sentence.passage.isItem || sentence.body > 0);
  const isSeries = first !== undefined && first.purpose !== 'other' && first.verb.form === form;
  if (form !== 'base') {
    // "Added a flag. Removes stale pools." tells what the flag does.
    if (!isSeries) return isChangeVerb(stem) ? 'unclear' : 'other';
    return isChangeVerb(stem) || stem === first.verb.stem || isListed ? 'change' : 'unclear';
  }
  if (sentence.isAfterWarning) return 'other';
  if (!isSeries) return isListed && first && isChangeVerb(stem) ? 'unclear' : 'other';
  if (!opensRecord(stem)) return pointsReader(stem) && !isListed && stem !== first.verb.stem ? 'other' : 'unclear';
  // What is added, renamed or deprecated is often followed by what to do about it.
  const invitesSteps = !/^(?:fix|improve|bump|refactor)$/.test(first.verb.stem);
  const mayBeStep = isSharedVerb(stem) && invitesSteps && stem !== first.verb.stem && !isListed;
  return mayBeStep ? 'unclear' : 'change';
}

function purposeOf(note: ParsedNote, sentence: Sentence, verb: PlacedVerb, first: Opener | undefined): Purpose {
  const { place, passage, isAfterWarning, tokens } = sentence;
  const { stem, form } = verb;
  if (form === 'past') return !isAfterWarning || place === 'first' ? 'change' : 'other';
  if (passage.isAnnounced || mayNameFault(tokens, verb)) return 'other';
  if (form === 'third' && tellsState(sentence, verb)) return 'other';
  const advice = form === 'base' ? adviceIn(sentence, verb) : undefined;
  if (advice === 'plain') return 'other';
  const isDoubted = advice !== undefined || mayBeNoun(note, tokens, verb);
  const mayBeOrder = stem === 'fix' && form === 'base' && (isAfterWarning || passage.isStep) && place !== 'first';
  if (isMaintainerVerb(stem)) return isDoubted || mayBeOrder ? 'unclear' : 'change';
  if (prefixKind(note, sentence) === 'setting') return isChangeVerb(stem) || stem === 'support' ? 'unclear' : 'other';
  if (passage.isStep && form === 'base') return first?.purpose === 'change' || stem === 'add' ? 'unclear' : 'other';
  const purpose = place === 'first' ? ofFirst(note, sentence, verb) : ofLater(sentence, verb, first);
  return purpose === 'change' && isDoubted ? 'unclear' : purpose;
}

/** The sentences that open with a verb. */
export const openersOf = oncePer((note: ParsedNote): Opener[] => {
  const openers: Opener[] = [];
  let first: Opener | undefined;
  for (const sentence of note.sentences) {
    const verb = openingVerb(sentence.tokens, sentence.body);
    if (!verb) continue;
    const opener = { sentence, verb, purpose: purposeOf(note, sentence, verb, first) };
    if (sentence.place === 'first') first = opener;
    openers.push(opener);
  }
  return openers;
});

/** Whether a later sentence may be an entry whose verb is not understood, and so would stay in the old tense. */
export function mayHideEntry(sentence: Sentence): boolean {
  const { tokens, body, place, passage } = sentence;
  const word = tokens[body]?.lower ?? '';
  if (place === 'first' || passage.isAnnounced || sentence.isAfterWarning || openingVerb(tokens, body)) return false;
  if (word === "don't" || word === 'do') return true;
  if (pointsReader(word) || isFunctionWord(word) || !/^[a-z]+$/.test(word) || /(?:ed|ing)$/.test(word)) return false;
  const verb = verbAt(tokens, body);
  return isArticle(tokens[body + 1]?.lower)
    ? !verb && !word.endsWith('s')
    : verb?.form === 'base' && !hasVerbAfter(tokens, body);
}

/** Whether a later entry would keep its old tense if the first sentence were recast in the past. */
export const leavesEntryBehind = oncePer((note: ParsedNote): boolean =>
  openersOf(note).some(({ sentence, verb, purpose }) => {
    const isEntry = sentence.place !== 'first' && !sentence.isAfterWarning && !sentence.passage.isAnnounced;
    return (
      isEntry &&
      purpose !== 'change' &&
      verb.form !== 'past' &&
      opensRecord(verb.stem) &&
      adviceIn(sentence, verb) !== 'plain'
    );
  }),
);
