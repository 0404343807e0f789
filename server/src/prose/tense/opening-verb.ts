import { isChangeVerb, opensRecord, isAlwaysFinite, takesClause, takesPreposition } from '../english/verb-lists';
import { verbOf, type Verb } from '../english/verbs';
import {
  isAdverb,
  isConjunction,
  isFault,
  isFunctionWord,
  isPreposition,
  looksPlural,
  namesOperation,
  startsObject,
} from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Token } from '../parse/tokens';
import { hasVerbAfter, mainVerbAfter, startsPredicate } from './main-verb';

const isParticle = (word = ''): boolean => /^(?:up|out|off|back|down)$/.test(word);

export interface PlacedVerb extends Verb {
  token: Token;
  at: number;
}

/** The verb at `at`. With a capital inside it, a word is a name. */
export function verbAt(tokens: readonly Token[], at: number): PlacedVerb | undefined {
  const token = tokens[at];
  const verb = token && /^.[a-z-]+$/.test(token.text) ? verbOf(token.lower) : undefined;
  return verb && token && { token, at, ...verb };
}

/** "Adding a flag" is a headline, but "Adding a node takes less time" is a sentence. */
const isHeadlineGerund = (tokens: readonly Token[], { stem, at }: PlacedVerb): boolean =>
  isChangeVerb(stem) && tokens[at + 1]?.kind !== 'fixed' && !hasVerbAfter(tokens, at);

/** Whether a plural subject and its verb seem to follow, although the verb may be one that no list has. */
function startsPluralSubject(tokens: readonly Token[], { stem, form, odds, at }: PlacedVerb): boolean {
  const [next = '', third = ''] = tokens.slice(at + 1, at + 3).map(({ text }) => text);
  if (form === 'third' && odds !== 'sure') {
    const verb = verbOf(next);
    return third === 'than' || (verb?.form === 'base' && (verb.odds === 'sure' || !isChangeVerb(stem)));
  }
  const mayBeVerb = /^[a-z]+$/.test(third) && !/(?:ed|ing|s)$/.test(third) && !isFunctionWord(third);
  if (form !== 'base' || !looksPlural(next) || !mayBeVerb) return false;
  return namesOperation(next.slice(0, -1)) || (odds !== 'sure' && !isChangeVerb(stem) && next === next.toLowerCase());
}

/** A word that is mostly a noun needs a sign that it is not: an object in code, or a condition as in "Log X if…". */
function hasSignOfVerb(tokens: readonly Token[], { form, at }: PlacedVerb): boolean {
  const ahead = tokens.slice(at + 1, at + 5);
  const condition = ahead.findIndex(({ lower }) => /^(?:when|if|instead)$/.test(lower));
  const isConditional = condition > 0 && !ahead.slice(0, condition).some(({ lower }) => /(?:s|ed)$/.test(lower));
  return form === 'base' && (isConditional || /^(?:`|--)/.test(ahead[0]?.text ?? ''));
}

/** Whether the word right after the opener is the sentence's verb: "Support *ends* in June", "Support *dropped* for…". */
function isOwnVerb(tokens: readonly Token[], at: number): boolean {
  const word = tokens[at]?.text ?? '';
  const verb = verbOf(word);
  if (isAlwaysFinite(word)) return word.endsWith('s') && !/^(?:defaults|supports|uses|needs|fails|returns)$/.test(word);
  return verb?.form === 'third' ? verb.odds === 'sure' : verb?.form === 'past' && isPreposition(tokens[at + 1]?.lower);
}

function actsAsVerb(tokens: readonly Token[], verb: PlacedVerb): boolean {
  const { stem, form, odds, at } = verb;
  const next = tokens[at + 1];
  if (!next || (next.kind === 'mark' && next.lower !== '(' && odds !== 'sure')) return false;
  if (form === 'past') return true;
  if (form === 'gerund') return isHeadlineGerund(tokens, verb);
  const hasParticle = isParticle(next.lower);
  if (startsObject(tokens[at + (hasParticle ? 2 : 1)]?.lower)) return true;
  if (startsPredicate(tokens, at + 1) || next.lower === 'of' || startsPluralSubject(tokens, verb)) return false;
  // With no object, "warned when…" would read as how things used to be.
  if (/^(?:when|if|instead)$/.test(next.lower)) return false;
  // "Consider that…" addresses the reader.
  if (next.lower === 'that' && /^(?:assume|consider|observe)$/.test(stem)) return false;
  if (odds !== 'sure' && isOwnVerb(tokens, at + 1)) return false;
  const mainVerb = mainVerbAfter(tokens, at);
  if (odds === 'sure') {
    // "Validate calls are now cached" is about a method.
    return mainVerb === undefined || takesClause(stem) || mainVerb > at + 2 || !startsPredicate(tokens, mainVerb);
  }
  if (isPreposition(next.lower)) {
    const isPhrasal = takesPreposition(stem) && /^(?:to|from|for)$/.test(next.lower);
    // "Update to the API that renames…" is a noun with its description.
    if (tokens.slice(at + 3, at + 6).some(({ lower }) => lower === 'that')) return false;
    return isPhrasal && (form === 'base' || stem === 'switch') && mainVerb === undefined;
  }
  if (isConjunction(next.lower)) return verbAt(tokens, at + 2)?.odds === 'sure' && mainVerb === undefined;
  if (isFunctionWord(next.lower) && next.lower !== 'this' && !isAdverb(next.lower)) return false;
  // "Fix X is slow" names a fault, but "Fix versions are now listed" does not.
  if (stem === 'fix')
    return mainVerb === undefined || !tokens.slice(mainVerb, mainVerb + 2).some(({ lower }) => lower === 'now');
  if (mainVerb !== undefined) return false;
  return odds === 'likely' || hasSignOfVerb(tokens, verb);
}

/** The verb that a sentence opens with at `body`, unless the word is a noun there. */
export function openingVerb(tokens: readonly Token[], body: number): PlacedVerb | undefined {
  const first = tokens[body]?.lower ?? '';
  // "Only sent events" or "Previously used flags" would describe how things were, and no longer the change.
  const isManner = isAdverb(first) && /ly$|^also$/.test(first) && !/^(?:on|previous|current|new)ly$/.test(first);
  const isLink = /^(?:also|additionally)$/.test(first);
  const verb = verbAt(tokens, body + Number(isManner) + Number(isLink && tokens[body + 1]?.lower === ','));
  if (isManner && !isLink && verb?.form !== 'base') return undefined;
  return verb && actsAsVerb(tokens, verb) ? verb : undefined;
}

const LONGEST_COMPOUND = 4;

/** A word in `s` that has a noun before it and, after it, something that no plural noun would: "pools *slows* restarts". */
function mayBeThirdPerson(tokens: readonly Token[], at: number): boolean {
  const [before, word = '', after] = [tokens[at - 1]?.lower, tokens[at]?.text, tokens[at + 1]];
  if (
    !/^[a-z]+$/.test(word) ||
    !looksPlural(word) ||
    (isFunctionWord(before) && before !== 'it') ||
    !after ||
    after.kind === 'mark'
  )
    return false;
  return (
    startsObject(after.lower) ||
    isAdverb(after.lower) ||
    !(isFunctionWord(after.lower) || /^support$|(?:ed|ing)$/.test(after.lower))
  );
}

/** Whether the verb could be a noun after all, with a verb behind it: "Support wanes", "Upgrade time drops by half". */
export function mayBeNoun(
  { lexicon }: ParsedNote,
  tokens: readonly Token[],
  { stem, form, odds, at }: PlacedVerb,
): boolean {
  if (form === 'gerund') return tokens.some((_, later) => later > at + 1 && mayBeThirdPerson(tokens, later));
  if (odds === 'sure') return false;
  const ahead = tokens.slice(at + 1, at + 1 + LONGEST_COMPOUND);
  const end = ahead.findIndex(({ kind, lower }) => kind === 'mark' || isFunctionWord(lower));
  const words = (end < 0 ? ahead : ahead.slice(0, end)).map(({ text }) => text);
  const [next = ''] = words;
  if (!/^[a-z]+$/.test(next)) return false;
  const isKnownNoun = (word: string): boolean =>
    isFault(word.replace(/e?s$/, '')) ||
    isFault(word.slice(0, -1)) ||
    lexicon.kinds.has(word) ||
    lexicon.plain.has(word);
  // "Support added for gadgets", "Fix backported to 1.30".
  if (next.endsWith('ed') && words.length === 1) return true;
  if (/^(?:fix|drop|bump|skip)$/.test(stem)) return false;
  if (form === 'third')
    return (
      !looksPlural(next) &&
      !isKnownNoun(next) &&
      (words.length === 1 || (verbOf(next)?.form === 'base' && isParticle(words[1])))
    );
  if (looksPlural(next) && !isKnownNoun(next)) return true;
  return words.some(
    (word, index) =>
      index > 0 &&
      (/^(?:drop|increase|decrease|change|start|stop|move|fall|rise|double)s$/.test(word) ||
        mayBeThirdPerson(tokens, at + 1 + index)),
  );
}

/** After "fix:", the words may say what was broken: "fix: attach disk failure". */
export const mayNameFault = (tokens: readonly Token[], { stem, form, odds, at }: PlacedVerb): boolean =>
  /^(?:bug)?fix(?:\(|$)/.test(tokens[0]?.lower ?? '') &&
  at > 0 &&
  form === 'base' &&
  !isChangeVerb(stem) &&
  !(odds === 'sure' && opensRecord(stem)) &&
  !/^(?:avoid|prevent|ensure|allow|make|use)$/.test(stem) &&
  !startsObject(tokens[at + 1]?.lower);
