/** Finds the terms, stages and versions that are not written the project's way. */
import { replace, type Edit } from '../../text/edits';
import { memoizeLatest, wordList } from '../../text/lazy';
import { spanAt, textOf, type Span } from '../../text/span';
import { capitalise } from '../../text/words';
import { componentOf, isInCodeTerm } from '../code/terms';
import { cursorsIn, wordNear, type TokenCursor } from '../parse/cursor';
import type { Lexicon } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';
import { joinTexts, phraseAt, spanOver, withoutBackticks } from '../parse/tokens';

/** No term has more characters. */
const LONGEST_TERM = 200;
/** How many tokens before a number are searched for a word such as "limit". */
const AMOUNT_REACH = 6;

/** "1.36.2", "1.36.x" or "1.36.0-rc.1". Four parts would be an IP address. */
const FULL_VERSION = /^\d{1,2}\.\d{1,3}\.(?:\d{1,3}|x)(?:-[a-z]+\.?\d*)?$/;

const isStage = wordList('alpha beta stable');
const isUnit = wordList(`
  x % percent times s ms sec second seconds minute minutes hour hours cpu cpus core cores kb mb gb
  kib mib gib qps`);
const namesAmount = wordList(
  'section factor ratio value rate weight multiplier limit threshold timeout size jitter',
);
const leadsToAmount = wordList('of to from is by');

/** Text as terms are compared with it: in lower case, without backticks, and with single blanks. */
function comparable(text: string): string {
  return text.replaceAll('`', '').replace(/\s+/g, ' ').toLowerCase();
}

/**
 * Whether the words are part of a longer term that is right, as "Actions" is of "GitHub Actions".
 */
function isInsideTerm(note: ParsedNote, span: Span): boolean {
  const written = comparable(textOf(note.text, span));
  const before = comparable(note.text.slice(Math.max(0, span.start - LONGEST_TERM), span.start));
  const after = comparable(note.text.slice(span.end, span.end + LONGEST_TERM));

  const surroundsWords = (term: string): boolean => {
    for (let at = term.indexOf(written); at >= 0; at = term.indexOf(written, at + written.length)) {
      if (before.endsWith(term.slice(0, at)) && after.startsWith(term.slice(at + written.length))) {
        return true;
      }
    }
    return false;
  };
  const terms = Object.values(note.lexicon.vocabulary.terms);
  return terms.some((term) => term.length > written.length && surroundsWords(term.toLowerCase()));
}

/**
 * A name that is to be lengthened may be an everyday word in lower case: "Actions" is "GitHub
 * Actions", but "actions" is not.
 */
function isEverydayWord(written: string, right: string, lexicon: Lexicon): boolean {
  const capitalised = capitalise(written);
  const rightWords = right.split(' ');
  const isPartOfName = rightWords.length > 1 && rightWords.includes(capitalised);
  return (
    isPartOfName && written !== capitalised && !Object.hasOwn(lexicon.vocabulary.terms, written)
  );
}

/** The longest phrase at the cursor that the vocabulary has a spelling for. */
function listedPhraseAt({
  note,
  sentence,
  token,
  at,
}: TokenCursor): { span: Span; written: string; right: string } | undefined {
  const longest = note.lexicon.phraseLengths.get(token.lower) ?? 0;
  for (let length = longest; length > 0; length--) {
    const right = note.lexicon.spellings.get(phraseAt(sentence.tokens, at, length) ?? '');
    if (right === undefined) {
      continue;
    }
    const words = sentence.tokens.slice(at, at + length);
    return { span: spanOver(token, words.at(-1) ?? token), written: joinTexts(words), right };
  }
  return undefined;
}

/** "k8s" becomes "Kubernetes". */
function respellTerm(cursor: TokenCursor): Edit | undefined {
  const { note, sentence, at } = cursor;
  const phrase = listedPhraseAt(cursor);
  if (!phrase) {
    return undefined;
  }
  const { span, written, right } = phrase;

  // A term in lower case may have a capital anywhere, and gets one at the start of a sentence.
  const capitalised = right === right.toLowerCase() ? capitalise(right) : right;
  if (written === right || written === capitalised || note.lexicon.plain.has(written)) {
    return undefined;
  }
  if (isEverydayWord(written, right, note.lexicon) || isInsideTerm(note, span)) {
    return undefined;
  }
  return replace(span, at === sentence.bodyStart ? capitalised : right);
}

/**
 * Whether the word at the cursor names a stage of maturity. "Alpha numeric" and "a stable order" do
 * not.
 */
function namesStage(cursor: TokenCursor): boolean {
  const word = cursor.token.lower;
  if (!isStage(word)) {
    return false;
  }
  const next = wordNear(cursor, 1);
  if (word !== 'stable') {
    return !next.startsWith('numeric');
  }

  const endsPhrase = /^(?:\W|and|in)$/.test(next);
  return wordNear(cursor, -1) === 'to' && endsPhrase;
}

/** "BETA" becomes "Beta" or "beta". */
function respellStage(cursor: TokenCursor): Edit | undefined {
  const { note, sentence, token, at } = cursor;
  if (note.style.stages === undefined || !namesStage(cursor)) {
    return undefined;
  }

  const startsSentence = at === sentence.bodyStart && note.style.capital !== false;
  const wanted =
    note.style.stages === 'capital' || startsSentence ? capitalise(token.lower) : token.lower;
  return wanted === token.text ? undefined : replace(token, wanted);
}

/**
 * "`kubelet`:" becomes "kubelet:" or "Kubelet:". Where the prefix belongs in a code span,
 * `codeTerms` finds it.
 */
function respellComponent({ note, sentence, token }: TokenCursor): Edit | undefined {
  const { component = 'code' } = note.style;
  if (component === 'code' || componentOf(sentence, note.lexicon) !== token) {
    return undefined;
  }

  const name = withoutBackticks(token).toLowerCase();
  const wanted = component === 'capital' ? capitalise(name) : name;
  return wanted === token.text ? undefined : replace(token, wanted);
}

/**
 * "(e.g." becomes "(for example,". Only in brackets can the words replace the abbreviation whatever
 * follows.
 */
function respellLatin(cursor: TokenCursor): Edit | undefined {
  const { note, token } = cursor;
  if (
    !note.lexicon.vocabulary.avoidsLatin ||
    token.text !== 'e.g.' ||
    wordNear(cursor, -1) !== '('
  ) {
    return undefined;
  }
  return replace(token, wordNear(cursor, 1) === ',' ? 'for example' : 'for example,');
}

/**
 * Whether a number that looks like a version is an amount: "1.25 seconds", "1.25 to 2 cores", "a
 * factor of 1.25".
 */
function isAmount(cursor: TokenCursor, number: string): boolean {
  const next = wordNear(cursor, 1);
  if (isUnit(next) || (next === 'to' && isUnit(wordNear(cursor, 3)))) {
    return true;
  }

  const previous = wordNear(cursor, -1);
  if (namesAmount(previous)) {
    return true;
  }
  if (!leadsToAmount(previous) || FULL_VERSION.test(number)) {
    return false;
  }
  const before = cursor.sentence.tokens.slice(Math.max(0, cursor.at - AMOUNT_REACH), cursor.at);
  return before.some((token) => namesAmount(token.lower));
}

/** "1.36" becomes "`v1.36`". */
function respellVersion(cursor: TokenCursor): Edit | undefined {
  const { note, token } = cursor;
  const { release } = note.lexicon.vocabulary;
  if (!release) {
    return undefined;
  }
  const number = token.text.endsWith('+') ? token.text.slice(0, -1) : token.text;
  const looksLikeVersion = FULL_VERSION.test(number) || release.test(number);
  if (!looksLikeVersion || isAmount(cursor, number)) {
    return undefined;
  }

  // The backticks come with it, or `style-code-span` would report the same word next.
  const version = note.hasStrayBacktick ? `v${number}` : `\`v${number}\``;
  return replace(spanAt(token.start, number.length), version);
}

function respellingAt(cursor: TokenCursor): Edit | undefined {
  // A prefix is a label, whose terms and numbers are the author's to spell.
  if (cursor.at < cursor.sentence.bodyStart) {
    return respellComponent(cursor) ?? respellLatin(cursor);
  }
  if (cursor.token.kind !== 'word') {
    return undefined;
  }
  return (
    respellTerm(cursor) ?? respellStage(cursor) ?? respellVersion(cursor) ?? respellLatin(cursor)
  );
}

/** The edits that respell a note's words, in text order. */
export const respellings = memoizeLatest((note: ParsedNote): Edit[] => {
  const edits: Edit[] = [];
  for (const cursor of cursorsIn(note)) {
    const isInLastEdit = cursor.token.start < (edits.at(-1)?.end ?? 0);
    if (isInLastEdit) {
      continue;
    }
    const edit = respellingAt(cursor);
    if (edit && !isInCodeTerm(note, cursor.token)) {
      edits.push(edit);
    }
  }
  return edits;
});
