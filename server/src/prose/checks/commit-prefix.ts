/** Reports notes that start like a conventional commit, with `fix:` or `feat(scope):`. */
import { replace } from '../../text/edits';
import { auto, type Fix } from '../../text/fix';
import { wordList } from '../../text/lazy';
import type { Span } from '../../text/span';
import { quote } from '../../text/words';
import { isFault, isFunctionWord } from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { textAt, wordAt, type Token } from '../parse/tokens';
import { offerSentence, type StyleProblem } from '../problem';
import { mainVerbAfter } from '../tense/main-verb';
import { mayNameFault, openingVerb } from '../tense/opening-verb';
import { asFirstWord, tenseChanges } from '../tense/rewording';

/** "fix" or "feat(cache)". */
const TYPE_AND_SCOPE = /^(?<type>[a-z]+)(?:\((?<scope>\w[\w./-]*)\))?$/i;

/** These types say nothing that the sentence's verb does not. */
const isGeneralType = wordList('fix feat bugfix chore refactor perf');
/**
 * These types say what was changed. Without a scope, they name a part of the project and are no
 * commit's prefix.
 */
const isAreaType = wordList('docs test build ci style');

/** The prefix, with its colon and the blank after that. */
interface CommitPrefix extends Span {
  type: string;
  scope?: string;
  /** The prefix has a `!` before its colon. */
  isBreaking: boolean;
  /** The token after the prefix. */
  next: Token;
}

function commitPrefixOf({ tokens, position }: Sentence): CommitPrefix | undefined {
  if (position === 'later') {
    return undefined;
  }
  // A tag such as `[FEATURE]` may come first.
  const at = textAt(tokens, 0).startsWith('[') ? 1 : 0;
  const token = tokens[at];
  if (!token) {
    return undefined;
  }

  const { type: written = '', scope } = TYPE_AND_SCOPE.exec(token.text)?.groups ?? {};
  const type = written.toLowerCase();
  const isCommitType = isGeneralType(type) || (isAreaType(type) && scope !== undefined);
  if (!isCommitType) {
    return undefined;
  }

  const isBreaking = wordAt(tokens, at + 1) === '!';
  const colonAt = isBreaking ? at + 2 : at + 1;
  const next = tokens[colonAt + 1];
  if (wordAt(tokens, colonAt) !== ':' || !next?.afterBlank) {
    return undefined;
  }
  return { start: token.start, end: next.start, type, scope, isBreaking, next };
}

/** Whether a sentence's prefix serves as its verb, as in "fix: memory leak on start". */
export function introducesFault(sentence: Sentence): boolean {
  const { tokens, bodyStart } = sentence;
  const prefix = commitPrefixOf(sentence);
  if (!prefix?.type.endsWith('fix') || prefix.isBreaking || prefix.next !== tokens[bodyStart]) {
    return false;
  }

  const startsWithNoun = /^[a-z`]/.test(prefix.next.text) && !isFunctionWord(prefix.next.lower);
  const hasVerb =
    openingVerb(tokens, bodyStart) !== undefined || mainVerbAfter(tokens, bodyStart) !== undefined;
  return startsWithNoun && !hasVerb && tokens.some((token) => isFault(token.lower));
}

/** Whether the sentence says as much without its prefix. */
function isRedundant(note: ParsedNote, sentence: Sentence, prefix: CommitPrefix): boolean {
  if (!isGeneralType(prefix.type) || prefix.isBreaking) {
    return false;
  }
  const verb = openingVerb(sentence.tokens, sentence.bodyStart);
  if (verb?.at !== sentence.bodyStart || mayNameFault(sentence.tokens, verb)) {
    return false;
  }

  // The prefix may be all that shows the verb to record a change, so it stays while that is in
  // doubt.
  const { bySentence, areAutomatic } = tenseChanges(note);
  return areAutomatic || !bySentence.has(sentence);
}

function fixesFor(note: ParsedNote, sentence: Sentence, prefix: CommitPrefix): Fix[] {
  // At the start of a line, anything but a word or code could turn into a command or into markup.
  if (!/^[\p{L}`]/u.test(prefix.next.text)) {
    return [];
  }

  const keptScope = prefix.scope ? `${prefix.scope}: ` : '';
  if (introducesFault(sentence)) {
    const word = note.style.tense === 'past' ? 'fixed' : 'fix';
    const verb = asFirstWord(note, word, sentence.tokens[0] ?? prefix.next);
    return [auto(`Write ${quote(verb)}`, replace(prefix, `${keptScope}${verb} `))];
  }

  const edit = replace(prefix, keptScope);
  if (!isRedundant(note, sentence, prefix)) {
    return [offerSentence(note, sentence, [edit])];
  }
  return [auto(prefix.scope ? 'Keep only the scope' : 'Remove the prefix', edit)];
}

export function* commitPrefixProblems(note: ParsedNote): Iterable<StyleProblem> {
  if (note.style.commitPrefix !== false) {
    return;
  }
  for (const sentence of note.sentences) {
    const prefix = commitPrefixOf(sentence);
    if (!prefix) {
      continue;
    }
    const message = `The prefix ${quote(prefix.type)} belongs in a commit message. Start with what changed.`;
    yield { span: prefix, message, fixes: fixesFor(note, sentence, prefix) };
  }
}
