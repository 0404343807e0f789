import type { Vocabulary } from '../vocabulary';
import { oncePer, wordList } from '../../text/lazy';
import { phraseAt, type Token } from './tokens';

/** A vocabulary, arranged for looking words up. */
export interface Lexicon {
  vocabulary: Vocabulary;
  code: ReadonlySet<string>;
  /** Names that are right as they stand, with their plurals. */
  plain: ReadonlySet<string>;
  /** The right spelling, by the lower-case form of a wrong one. */
  spellings: ReadonlyMap<string, string>;
  /** The kinds and their plurals, in lower case. */
  kinds: ReadonlySet<string>;
  subcommands: ReadonlyMap<string, readonly string[]>;
  /** By its first word in lower case, the most words that an entry of `code` or `spellings` has. */
  phraseLengths: ReadonlyMap<string, number>;
}

const withPlurals = (names: readonly string[]): string[] =>
  names.flatMap((name) => [name, `${name.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=s)$/, 'e')}s`]);

export const lexiconOf = oncePer((vocabulary: Vocabulary): Lexicon => {
  const kinds = withPlurals(vocabulary.kinds ?? []);
  // A kind of one word, such as Service, is plain English too when it is in lower case.
  const compoundKinds = kinds.filter((kind) => /.[A-Z]/.test(kind)).map((kind) => [kind, kind] as const);
  const spellings = new Map(
    [...compoundKinds, ...Object.entries(vocabulary.terms)].map(([wrong, right]) => [wrong.toLowerCase(), right]),
  );
  const phraseLengths = new Map<string, number>();
  for (const phrase of [...vocabulary.code, ...spellings.keys()]) {
    const [first = '', ...others] = phrase.toLowerCase().split(' ');
    phraseLengths.set(first, Math.max(others.length + 1, phraseLengths.get(first) ?? 0));
  }
  return {
    vocabulary,
    code: new Set(vocabulary.code),
    plain: new Set([...withPlurals(vocabulary.plain), ...kinds, ...spellings.values()]),
    spellings,
    kinds: new Set(kinds.map((kind) => kind.toLowerCase())),
    subcommands: new Map(Object.entries(vocabulary.commands ?? {}).map(([name, next]) => [name, next.split(/\s+/)])),
    phraseLengths,
  };
});

const isGeneralCodeNoun = wordList(`flag field metric option parameter annotation function method struct interface
  endpoint command subcommand feature`);

/** How many words at `at` say what sort of thing a name stands for, as "flag" does. 0 if none do. */
export function codeNounLength(tokens: readonly Token[], at: number, { vocabulary }: Lexicon): number {
  const isCodeNoun = (count: number): boolean => {
    const noun = phraseAt(tokens, at, count)?.replace(/s$/, '');
    return noun !== undefined && (isGeneralCodeNoun(noun) || (vocabulary.codeNouns?.includes(noun) ?? false));
  };
  return [2, 1].find(isCodeNoun) ?? 0;
}
