/** Reports words that are one slip of the fingers away from a name in the project's vocabulary. */
import { distance } from 'fastest-levenshtein';
import { replace } from '../../text/edits';
import { offer } from '../../text/fix';
import { groupBy } from '../../text/group';
import { memoizeLatest } from '../../text/lazy';
import { textOf, type Span } from '../../text/span';
import { hasSameLetters, nearest, quote } from '../../text/words';
import { verbOf } from '../english/verbs';
import { cursorsIn } from '../parse/cursor';
import type { Lexicon } from '../parse/lexicon';
import type { ParsedNote } from '../parse/parsed-note';
import type { Token } from '../parse/tokens';
import type { StyleProblem } from '../problem';

/** Seven letters or more. A shorter name is one slip away from some English word. */
const LONG_NAME = /^[A-Za-z][A-Za-z-]{6,59}$/;

/**
 * The project's long names, and the long parts of its hyphenated ones, by their lower-case form.
 */
const longNamesOf = memoizeLatest((lexicon: Lexicon) => {
  const names = [...lexicon.code, ...lexicon.plain];
  const namesAndParts = names.flatMap((name) => [...name.split('-'), name]);
  const longNames = namesAndParts.filter((name) => LONG_NAME.test(name));
  return new Map(longNames.map((name) => [name.toLowerCase(), name]));
});

/** People seldom slip in the first two letters, so only names that share them are compared. */
function firstLettersOf(word: string): string {
  return word.slice(0, 2);
}

const namesByFirstLetters = memoizeLatest((lexicon: Lexicon) =>
  groupBy(longNamesOf(lexicon).keys(), firstLettersOf),
);

/** Whether two words differ by one slip inside them. */
function isSlip(typed: string, meant: string): boolean {
  // A different ending makes another word, as "container" is beside "containerd".
  if (typed.startsWith(meant) || meant.startsWith(typed)) {
    return false;
  }
  // A hyphen more or less is how a flag or a resource spells the name.
  if (typed.replaceAll('-', '') === meant.replaceAll('-', '')) {
    return false;
  }
  if (hasSameLetters(typed, meant)) {
    return true;
  }
  return distance(typed, meant) === 1 && typed.at(-1) === meant.at(-1);
}

/** The project's name that a word is a misspelling of, if there is one. */
function nameMeantBy(word: string, lexicon: Lexicon): string | undefined {
  const names = longNamesOf(lexicon);
  const typed = word.toLowerCase();
  if (!LONG_NAME.test(word) || names.has(typed) || lexicon.spellings.has(typed)) {
    return undefined;
  }

  const alike = namesByFirstLetters(lexicon).get(firstLettersOf(typed)) ?? [];
  const candidates = alike.filter((name) => Math.abs(name.length - typed.length) <= 1);
  const meant = nearest(typed, candidates);
  if (meant === undefined || !isSlip(typed, meant) || verbOf(typed)) {
    return undefined;
  }

  // A name of one word, such as Deployment, is plain English too, so it keeps the author's lower
  // case.
  const name = names.get(meant) ?? meant;
  const keepsLowerCase = word === typed && /^[A-Z][a-z]+$/.test(name);
  return keepsLowerCase ? meant : name;
}

/** The part of a token that is checked: a word, or a code span without its backticks. */
function spanToCheck({ kind, start, end }: Token): Span | undefined {
  if (kind === 'word') {
    return { start, end };
  }
  if (kind === 'code') {
    return { start: start + 1, end: end - 1 };
  }
  return undefined;
}

export function* spellingProblems(note: ParsedNote): Iterable<StyleProblem> {
  for (const { token } of cursorsIn(note)) {
    const span = spanToCheck(token);
    if (!span) {
      continue;
    }
    const word = textOf(note.text, span);
    const meant = nameMeantBy(word, note.lexicon);
    if (meant === undefined) {
      continue;
    }

    const message = `${quote(word)} is close to the project's ${quote(meant)}. Check the spelling.`;
    yield { span, message, fixes: [offer(`Write ${quote(meant)}`, replace(span, meant))] };
  }
}
