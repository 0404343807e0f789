/** Tells what the prefix before a sentence names, which changes what the sentence's verb means. */
import { wordList } from '../../text/lazy';
import { hasCodeShape, isPascalCase } from '../code/shapes';
import type { Lexicon } from '../parse/lexicon';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';

const COMMIT_TYPE = /^(?:fix|feat|bugfix|chore|refactor|perf)\b/i;
/** "kube-proxy". */
const PROGRAM_NAME = /^[a-z]+-[a-z]/;

const isWordForSetting = wordList(`
  flag flags option options plugin plugins field fields gate setting parameter annotation label
  metric command subcommand mode policy method function hook variable endpoint feature rule action
  new`);

function unquoted(token: Token): string {
  return token.text.replace(/^[`"']|[`"']$/g, '');
}

function namesSetting(token: Token, lexicon: Lexicon): boolean {
  const name = unquoted(token);
  if (isWordForSetting(name.toLowerCase())) {
    return true;
  }
  if (lexicon.code.has(name) || PROGRAM_NAME.test(name)) {
    return false;
  }
  if (token.kind !== 'word') {
    return true;
  }
  // A path names a part of the project.
  return !name.includes('/') && (hasCodeShape(name) || isPascalCase(name));
}

/**
 * After a `setting`, the words tell what it does: "`--prune`: remove idle gadgets". After a
 * `component` of the project or a commit's type, they tell what changed: "kubelet: remove the
 * cache".
 */
export function prefixKind(
  sentence: Sentence,
  lexicon: Lexicon,
): 'setting' | 'component' | undefined {
  const prefix = sentence.tokens.slice(0, sentence.bodyStart);
  const names = prefix.filter((token) => token.kind !== 'mark' && token.kind !== 'fixed');
  if (names.some((token) => namesSetting(token, lexicon))) {
    return 'setting';
  }

  const [first] = names;
  if (!first) {
    return undefined;
  }
  const name = unquoted(first);
  const isKnown = lexicon.code.has(name.toLowerCase()) || lexicon.plain.has(name);
  if (COMMIT_TYPE.test(name) || (names.length === 1 && isKnown)) {
    return 'component';
  }
  return undefined;
}
