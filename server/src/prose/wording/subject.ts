/** The subject of a sentence that a formula turns into an object: "*The X flag* has been removed". */
import { insert, replace, type Edit } from '../../text/edits';
import { wordList } from '../../text/lazy';
import { humpsOf } from '../code/shapes';
import { isCode } from '../code/terms';
import { isAlwaysFinite } from '../english/verb-lists';
import { verbOf } from '../english/verbs';
import { isArticle, isFunctionWord, isPreposition, looksPlural } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';
import { startsPredicate } from '../tense/main-verb';

export interface Subject {
  first: Token;
  words: Token[];
  /** The index of the token after it. */
  end: number;
  /** Its main noun, in the singular and in lower case. Empty for a name in code. */
  head: string;
  isPlural: boolean;
  hasCode: boolean;
}

const LONGEST_SUBJECT = 16;

/** What a project makes and names, as against what its users or their objects are. */
export const namesPart =
  wordList(`feature gate flag api metric field option plugin command subcommand endpoint subresource
  package library module controller manager scheduler provider driver function method type version parameter service
  validation collector message output condition client server admission check webhook`);

const isCommonNoun =
  wordList(`support feature flag metric field option command image volume alpha beta legacy experimental
  in-tree new deprecated unused error garbage scheduler admission`);

const startsVerbGroup = (tokens: readonly Token[], at: number): boolean =>
  (tokens[at]?.text === tokens[at]?.lower && startsPredicate(tokens, at)) ||
  (/^(?:promoted|graduate[sd]?|move[sd]?)$/.test(tokens[at]?.text ?? '') &&
    /^(?:to|from)$/.test(tokens[at + 1]?.lower ?? ''));

/** Whether the word can stand in a plain noun phrase, which holds no clause and no quantity. */
function fitsPhrase(words: readonly Token[], at: number): boolean {
  const { kind, lower = '' } = words[at] ?? {};
  if (kind === 'fixed' || kind === 'quote') return false;
  if (kind === 'mark') return lower === ',' && words[at - 1]?.kind === 'code' && at < words.length - 1;
  if (isArticle(lower)) return at === 0 || isPreposition(words[at - 1]?.lower);
  if (isFunctionWord(lower)) return at > 0 && at < words.length - 1 && /^(?:and|for|of|in|from)$/.test(lower);
  const verb = verbOf(lower);
  if (at === 0)
    return (
      !lower.endsWith('ing') &&
      !/^(?:most|more|few|other|such|one)$/.test(lower) &&
      (!verb || isCommonNoun(lower) || verb.odds === 'unlikely')
    );
  return !isAlwaysFinite(lower) && !(verb?.form === 'third' && verb.odds === 'sure');
}

/** The tokens outside brackets, or nothing if a bracket stays open. */
function outsideBrackets(tokens: readonly Token[]): Token[] {
  let depth = 0;
  const outside = tokens.filter(({ lower }) => {
    depth += Number(lower === '(') - Number(lower === ')');
    return depth === 0 && lower !== ')';
  });
  return depth === 0 ? outside : [];
}

export function subjectOf(note: ParsedNote, { tokens, body }: Sentence): Subject | undefined {
  const length = tokens.slice(body, body + LONGEST_SUBJECT).findIndex((_, at) => startsVerbGroup(tokens, body + at));
  const words = outsideBrackets(tokens.slice(body, body + Math.max(length, 0)));
  const [first] = words;
  if (!first || first !== tokens[body] || !words.every((_, at) => fitsPhrase(words, at))) return undefined;
  const isName = (token: Token): boolean =>
    isCode(note, token) || (humpsOf(token.text) > 1 && !note.lexicon.kinds.has(token.lower));
  const preposition = words.findIndex(({ lower }) => isPreposition(lower));
  const phrase = preposition < 0 ? words : words.slice(0, preposition);
  const head = phrase.findLast((token) => !isName(token) && token.kind === 'word' && !isFunctionWord(token.lower));
  return {
    first,
    words,
    end: body + length,
    head: head?.lower.replace(/s$/, '') ?? '',
    isPlural: looksPlural(head?.lower) || phrase.some(({ lower }) => lower === 'and'),
    hasCode: words.some(isName),
  };
}

/** The edit that puts a verb before the subject. It is not sure if the first word may or may not be a name. */
export function putBefore(
  note: ParsedNote,
  { first, words, head }: Subject,
  verb: string,
): { edit: Edit; isSure: boolean } {
  if (isArticle(first.lower)) return { edit: replace(first, `${verb} ${first.lower}`), isSure: true };
  const lead =
    namesPart(head) && !/^(?:validation|admission)$/.test(head) && first.lower !== 'new' && !first.text.endsWith("'s")
      ? `${verb} the `
      : `${verb} `;
  const isTitle = /^[A-Z][a-z]/.test(words[1]?.text ?? '') && words[1] && !isCode(note, words[1]);
  const isName =
    !/^[A-Z][a-z-]*$/.test(first.text) || isCode(note, first) || note.lexicon.plain.has(first.text) || isTitle;
  if (isName || !isCommonNoun(first.lower)) return { edit: insert(first.start, lead), isSure: isName === true };
  return { edit: replace(first, lead + first.lower), isSure: true };
}
