import { wordList } from '../../../text/lazy';
import type { Lexicon } from '../reading/lexicon';
import { phraseAt, type Token } from '../reading/tokens';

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
