import { memoizeLatest, wordList } from '../../text/lazy';
import type { Vocabulary } from '../vocabulary';
import { phraseAt, type Token } from './tokens';

/** A vocabulary, arranged for looking words up. */
export interface Lexicon {
  vocabulary: Vocabulary;
  /** Terms that belong in a code span. */
  code: ReadonlySet<string>;
  /** Names that are right as they stand, with their plurals. */
  plain: ReadonlySet<string>;
  /** The right spelling, by the lower-case form of a wrong one. */
  spellings: ReadonlyMap<string, string>;
  /** The API kinds and their plurals, in lower case. */
  kinds: ReadonlySet<string>;
  /** The words that can follow each program or command. */
  subcommands: ReadonlyMap<string, readonly string[]>;
  /**
   * For a word in lower case, how many words the longest term of `code` or `spellings` has that
   * starts with it.
   */
  phraseLengths: ReadonlyMap<string, number>;
}

function pluralOf(name: string): string {
  if (/[^aeiou]y$/.test(name)) {
    return `${name.slice(0, -1)}ies`;
  }
  return name.endsWith('s') ? `${name}es` : `${name}s`;
}

function withPlurals(names: readonly string[]): string[] {
  return names.flatMap((name) => [name, pluralOf(name)]);
}

function spellingsOf(vocabulary: Vocabulary, kinds: readonly string[]): Map<string, string> {
  const spellings = new Map<string, string>();
  // A kind of one word, such as Service, is plain English too when it is in lower case.
  const compoundKinds = kinds.filter((kind) => /.[A-Z]/.test(kind));
  for (const kind of compoundKinds) {
    spellings.set(kind.toLowerCase(), kind);
  }
  for (const [wrong, right] of Object.entries(vocabulary.terms)) {
    spellings.set(wrong.toLowerCase(), right);
  }
  return spellings;
}

function phraseLengthsOf(phrases: readonly string[]): Map<string, number> {
  const lengths = new Map<string, number>();
  for (const phrase of phrases) {
    const words = phrase.toLowerCase().split(' ');
    const [first = ''] = words;
    lengths.set(first, Math.max(words.length, lengths.get(first) ?? 0));
  }
  return lengths;
}

export const lexiconOf = memoizeLatest((vocabulary: Vocabulary): Lexicon => {
  const kinds = withPlurals(vocabulary.kinds ?? []);
  const spellings = spellingsOf(vocabulary, kinds);
  const commands = Object.entries(vocabulary.commands ?? {});
  return {
    vocabulary,
    code: new Set(vocabulary.code),
    plain: new Set([...withPlurals(vocabulary.plain), ...kinds, ...spellings.values()]),
    spellings,
    kinds: new Set(kinds.map((kind) => kind.toLowerCase())),
    subcommands: new Map(
      commands.map(([command, subcommands]) => [command, subcommands.split(/\s+/)]),
    ),
    phraseLengths: phraseLengthsOf([...vocabulary.code, ...spellings.keys()]),
  };
});

const isGeneralCodeNoun = wordList(`
  flag field metric option parameter annotation function method struct interface endpoint command
  subcommand feature`);

/**
 * How many words at `at` are a code noun, which says what sort of thing a name stands for: 1 for
 * "flag", 2 for "feature gate", and 0 if there is none.
 */
export function codeNounLength(tokens: readonly Token[], at: number, lexicon: Lexicon): number {
  for (const length of [2, 1]) {
    const singular = phraseAt(tokens, at, length)?.replace(/s$/, '');
    if (singular === undefined) {
      continue;
    }
    if (isGeneralCodeNoun(singular) || lexicon.vocabulary.codeNouns?.includes(singular)) {
      return length;
    }
  }
  return 0;
}
