/** Makes the edits that put a note in the house style's tense. */
import { replace, type Edit } from '../../text/edits';
import { memoizeLatest, wordList } from '../../text/lazy';
import { capitalise } from '../../text/words';
import { isBehaviourVerb, isChangeVerb, opensRecord } from '../english/verb-lists';
import { pastOf, verbOf } from '../english/verbs';
import { isConjunction, isFault, isFunctionWord, startsObject } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { isInLowerCase, wordAt, type Token } from '../parse/tokens';
import { joinedPastForms, joinedVerbs } from './joined-verbs';
import { hasVerbAfter, mainVerbAfter, startsPredicate } from './main-verb';
import { mayOpenWithUnknownVerb, openersOf, type Opener } from './openers';
import type { VerbToken } from './opening-verb';

/** The edits that put a sentence in the house tense, in text order. */
export interface Rewording {
  sure: Edit[];
  /**
   * Edits of words that may not be verbs of the main clause. The author must say whether they
   * belong too.
   */
  doubtful: Edit[];
  /** The new wording may be read as how things used to be. */
  mayMislead?: boolean;
}

/** Makes the edit that writes a word in place of the opening verb. */
type OpenerEdit = (word: string) => Edit;

const isWordForFault = wordList('issue bug problem');

/**
 * A word in the case that it needs to start a sentence. Where the house style does not say, that is
 * the case of `replaced`.
 */
export function asFirstWord(note: ParsedNote, word: string, replaced: Token): string {
  const isCapital = note.style.capital ?? /^[A-Z]/.test(replaced.text);
  return isCapital ? capitalise(word) : word;
}

/** Whether the object of "fix" is a clause, as in "Fix pods are stuck". "Fixed" cannot take one. */
function fixesClause(tokens: readonly Token[], at: number): boolean {
  const mainVerb = mainVerbAfter(tokens, at);
  if (mainVerb === undefined || !startsPredicate(tokens, mainVerb)) {
    return false;
  }
  if (tokens.some((token) => isWordForFault(token.lower))) {
    return false;
  }

  // Only the first word of a plain subject is a small one, such as "the".
  const subject = tokens.slice(at + 1, mainVerb).map((token) => token.lower);
  return !subject.some(isFault) && !subject.slice(1).some(isFunctionWord);
}

/**
 * The words that record a change with this verb. "Supported X" would say that the support has
 * ended.
 */
function pastWordingOf(stem: string): string {
  return stem === 'support' ? 'added support for' : pastOf(stem);
}

function replaceKeepingCase(token: Token, word: string): Edit {
  return replace(token, isInLowerCase(token) ? word : capitalise(word));
}

function editsToPast(verbs: readonly VerbToken[]): Edit[] {
  const notInPast = verbs.filter((verb) => pastOf(verb.stem) !== verb.token.lower);
  return notInPast.map((verb) => replaceKeepingCase(verb.token, pastWordingOf(verb.stem)));
}

function editsToImperative(verbs: readonly VerbToken[]): Edit[] {
  return verbs.map((verb) => replaceKeepingCase(verb.token, verb.stem));
}

function inPast(tokens: readonly Token[], opener: VerbToken, editOpener: OpenerEdit): Rewording {
  const { sure, doubtful } = joinedVerbs(tokens, opener);
  const hasClause = opener.stem === 'fix' && fixesClause(tokens, opener.at);
  const past = hasClause ? 'fixed an issue where' : pastWordingOf(opener.stem);
  if (opener.form === 'past' || past === opener.token.lower) {
    // The author has chosen the tense here, so only a plain slip is mended: "Added X and remove Y".
    const slips = sure.filter((verb) => isChangeVerb(verb.stem));
    return { sure: editsToPast(slips), doubtful: [] };
  }

  return {
    sure: [editOpener(past), ...editsToPast(sure)],
    doubtful: editsToPast(doubtful),
    mayMislead: [opener, ...sure].some((verb) => isBehaviourVerb(verb.stem)),
  };
}

function inImperative(
  tokens: readonly Token[],
  opener: VerbToken,
  editOpener: OpenerEdit,
): Rewording {
  if (opener.form === 'base') {
    return { sure: [], doubtful: [] };
  }
  const joined =
    opener.form === 'past' ? joinedPastForms(tokens, opener) : joinedVerbs(tokens, opener);
  return {
    sure: [editOpener(opener.stem), ...editsToImperative(joined.sure)],
    doubtful: editsToImperative(joined.doubtful),
  };
}

/**
 * Rewords a verb and those joined to it. If the verb is to start the sentence, `firstToken` is what
 * starts it now.
 */
export function inHouseTense(
  note: ParsedNote,
  sentence: Sentence,
  verb: VerbToken,
  firstToken?: Token,
): Rewording {
  const editOpener: OpenerEdit = (word) =>
    replace(verb.token, firstToken ? asFirstWord(note, word, firstToken) : word);
  if (note.style.tense === 'imperative') {
    return inImperative(sentence.tokens, verb, editOpener);
  }
  return inPast(sentence.tokens, verb, editOpener);
}

/**
 * Whether a sentence has a past form whose stem is not known, and which would stay as it is: "…and
 * frobnicated X".
 */
function joinsUnknownPast({ tokens }: Sentence): boolean {
  return tokens.some((token, at) => {
    const isUnknownPast = /^[a-z]+ed$/.test(token.text) && !verbOf(token.text);
    return isUnknownPast && isConjunction(wordAt(tokens, at - 1));
  });
}

/**
 * Whether a sentence still reads as the record of a change, and not as an order, once it is in the
 * imperative.
 */
function survivesAsImperative({ sentence, verb }: Opener): boolean {
  if (sentence.isAfterWarning || !opensRecord(verb.stem) || joinsUnknownPast(sentence)) {
    return false;
  }
  if (sentence.position === 'later' && verb.stem !== 'fix') {
    return false;
  }
  if (verb.form !== 'past') {
    return true;
  }
  // In "Deprecated flags now warn" the first word is an adjective.
  return (
    startsObject(wordAt(sentence.tokens, verb.at + 1)) || !hasVerbAfter(sentence.tokens, verb.at)
  );
}

export interface TenseChanges {
  /** The sentences that are in another tense than the house style's. */
  bySentence: ReadonlyMap<Sentence, Rewording>;
  /** So that no note is left half converted, either all its changes are automatic or none is. */
  areAutomatic: boolean;
}

export const tenseChanges = memoizeLatest((note: ParsedNote): TenseChanges => {
  const { tense } = note.style;
  const bySentence = new Map<Sentence, Rewording>();
  if (tense === undefined) {
    return { bySentence, areAutomatic: false };
  }

  let areAutomatic = true;
  for (const opener of openersOf(note)) {
    const { sentence, verb, purpose } = opener;
    if (purpose === 'other') {
      continue;
    }
    const firstToken = verb.at === sentence.bodyStart ? verb.token : undefined;
    const rewording = inHouseTense(note, sentence, verb, firstToken);
    if (rewording.sure.length === 0) {
      continue;
    }

    bySentence.set(sentence, rewording);
    const keepsMeaning = tense === 'past' ? !rewording.mayMislead : survivesAsImperative(opener);
    areAutomatic &&= purpose === 'change' && rewording.doubtful.length === 0 && keepsMeaning;
  }

  if (tense === 'past' && bySentence.size > 0 && note.sentences.some(mayOpenWithUnknownVerb)) {
    areAutomatic = false;
  }
  return { bySentence, areAutomatic };
});
