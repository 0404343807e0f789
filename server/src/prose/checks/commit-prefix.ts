import { replace } from '../../text/edits';
import type { Span } from '../../text/span';
import { quote } from '../../text/words';
import { auto, offerSentence, type Fix, type Problem } from '../problem';
import { isFault, isFunctionWord } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import type { Token } from '../parse/tokens';
import { mainVerbAfter } from '../tense/main-verb';
import { mayNameFault, openingVerb } from '../tense/opening-verb';
import { asOpening, tenseChanges } from '../tense/rewording';

/** Without a scope, `docs:` or `build:` names a part of the project. */
const COMMIT_TYPE = /^(fix|feat|bugfix|chore|refactor|perf|(?:docs|test|build|ci|style)(?=\())(?:\((\w[\w./-]*)\))?$/i;
/** The other types say what was changed, which the rest of the sentence may not. */
const SAYS_NOTHING_MORE = /^(?:fix|feat|bugfix|chore|refactor|perf)$/;

interface Prefix extends Span {
  type: string;
  scope?: string;
  isBreaking: boolean;
  /** The token after it. */
  rest: Token;
}

function prefixOf({ tokens, place }: Sentence): Prefix | undefined {
  const at = tokens.at(0)?.text.startsWith('[') ? 1 : 0;
  const isBreaking = tokens[at + 1]?.lower === '!';
  const [word, colon, rest] = [tokens[at], ...tokens.slice(at + (isBreaking ? 2 : 1), at + 4)];
  const [, type, scope] = COMMIT_TYPE.exec(word?.text ?? '') ?? [];
  if (place === 'later' || !word || !type || colon?.lower !== ':' || !rest?.afterBlank) return undefined;
  return { start: word.start, end: rest.start, type: type.toLowerCase(), scope, isBreaking, rest };
}

/** Whether the prefix serves as the verb, as in "fix: memory leak on start". */
export function introducesFault(sentence: Sentence): boolean {
  const { tokens, body } = sentence;
  const prefix = prefixOf(sentence);
  if (!prefix?.type.endsWith('fix') || prefix.isBreaking || prefix.rest !== tokens[body]) return false;
  const isPhrase = /^[a-z`]/.test(prefix.rest.text) && !isFunctionWord(prefix.rest.lower) && !openingVerb(tokens, body);
  return isPhrase && mainVerbAfter(tokens, body) === undefined && tokens.some(({ lower }) => isFault(lower));
}

function fixesFor(note: ParsedNote, sentence: Sentence, prefix: Prefix): Fix[] {
  const { tokens, body } = sentence;
  const { type, scope, isBreaking, rest } = prefix;
  // At the start of a line, anything but a word or code could turn into a command or into markup.
  if (!/^[\p{L}`]/u.test(rest.text)) return [];
  const kept = scope ? `${scope}: ` : '';
  if (introducesFault(sentence)) {
    const verb = asOpening(note, note.style.tense === 'past' ? 'fixed' : 'fix', tokens[0] ?? rest);
    return [auto(`Write ${quote(verb)}`, replace(prefix, `${kept}${verb} `))];
  }
  const verb = openingVerb(tokens, body);
  const survives = verb?.at === body && !mayNameFault(tokens, verb) && SAYS_NOTHING_MORE.test(type) && !isBreaking;
  const edit = replace(prefix, kept);
  // The prefix may be all that shows the verb to record a change, so it stays while that is in doubt.
  if (survives && tenseChanges(note).get(sentence)?.isAuto !== false)
    return [auto(scope ? 'Keep only the scope' : 'Remove the prefix', edit)];
  return [offerSentence(note, sentence, [edit])];
}

export function* commitPrefixProblems(note: ParsedNote): Iterable<Problem> {
  if (note.style.commitPrefix !== false) return;
  for (const sentence of note.sentences) {
    const prefix = prefixOf(sentence);
    if (!prefix) continue;
    const message = `The prefix ${quote(prefix.type)} belongs in a commit message. Start with what changed.`;
    yield { span: prefix, message, fixes: fixesFor(note, sentence, prefix) };
  }
}
