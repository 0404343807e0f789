/** Finds where a command line in a sentence ends, such as `kubectl get pods -o wide`. */
import { wordList } from '../../text/lazy';
import { isFunctionWord } from '../english/word-classes';
import type { Lexicon } from '../parse/lexicon';
import type { Token } from '../parse/tokens';
import { isFlag } from './shapes';

type CommandWord = Pick<Token, 'text' | 'afterBlank'>;

/** `-o` or `-o=wide`. */
const SHORT_FLAG = /^-[a-z]{1,5}(?:=[\w-]+)?$/i;

/**
 * Subcommands that after a program's name are more often plain nouns, as in "the kubelet config".
 */
const isMostlyNoun = wordList(
  'alpha config version plugin certificate certs token kubeconfig kuberc auth',
);
const isWordForCommand = wordList('command commands subcommand subcommands');

/**
 * The word at an index. It is empty unless only blanks stand before it, since anything else ends a
 * command line.
 */
function argumentAt(words: readonly CommandWord[], at: number): string {
  const word = words[at];
  return word?.afterBlank ? word.text : '';
}

/**
 * The index after a program's subcommands, and after the API kind that they act on:
 * `kubectl create secret generic`.
 */
function endOfSubcommands(
  words: readonly CommandWord[],
  at: number,
  program: string,
  lexicon: Lexicon,
): number {
  const isSubcommandOf = (command: string, index: number): boolean =>
    lexicon.subcommands.get(command)?.includes(argumentAt(words, index)) ?? false;

  let command = program;
  let end = at + 1;
  while (isSubcommandOf(command, end)) {
    command += ` ${argumentAt(words, end)}`;
    end++;
  }

  const { commandsOnKinds = [], shortKinds = [] } = lexicon.vocabulary;
  const kind = argumentAt(words, end);
  if (commandsOnKinds.includes(command) && (lexicon.kinds.has(kind) || shortKinds.includes(kind))) {
    end++;
    while (isSubcommandOf(`${command} ${kind}`, end)) {
      end++;
    }
  }
  return end;
}

/** The index after the flags that start at `at`. The format that follows `-o` belongs to them. */
function endOfFlags(words: readonly CommandWord[], at: number): number {
  let end = at;
  let flag = argumentAt(words, end);
  while (isFlag(flag) || SHORT_FLAG.test(flag)) {
    const next = argumentAt(words, end + 1);
    const takesFormat = flag === '-o' || flag === '--output';
    const hasFormat = takesFormat && /^[a-z]+$/.test(next) && !isFunctionWord(next);
    end += hasFormat ? 2 : 1;
    flag = argumentAt(words, end);
  }
  return end;
}

/**
 * How many words from `at` form a command line. It is 0 if there is no more than a program's name.
 */
export function commandLength(words: readonly CommandWord[], at: number, lexicon: Lexicon): number {
  const program = words[at]?.text.toLowerCase() ?? '';
  if (!lexicon.subcommands.has(program)) {
    return 0;
  }
  const flagsStart = endOfSubcommands(words, at, program, lexicon);
  if (flagsStart === at + 1) {
    return 0;
  }

  const end = endOfFlags(words, flagsStart);
  const length = end - at;
  const isNounPhrase =
    length === 2 && isMostlyNoun(words[at + 1]?.text) && !isWordForCommand(argumentAt(words, end));
  return isNounPhrase ? 0 : length;
}
