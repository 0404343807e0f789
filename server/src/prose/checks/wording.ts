import { insert, remove, replace } from '../../text/edits';
import { oncePer, wordList } from '../../text/lazy';
import { extentOf, findCovering, type Span } from '../../text/span';
import { verbOf } from '../english/verbs';
import {
  describesName,
  isAdverb,
  isArticle,
  isConjunction,
  isFault,
  isFunctionWord,
  isPreposition,
  isSubordinator,
} from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { phraseAt, spanOver } from '../parse/tokens';
import { auto, offerSentence, type Problem } from '../problem';
import { openersOf } from '../tense/openers';
import { recast } from '../wording/announcements';
import { bareFlag, featureGate, nameBeforeNoun, namedThingAt, stageBeforeName } from '../wording/names';
import { followsOpeningVerb, placesIn, tokenNear, wordNear, type Corrector } from '../wording/place';

const looksBack = wordList('previously formerly earlier originally before prior');

/** Whether the note's first verb already says that something changed, and no "now" stands against a "before". */
const makesNowNeedless = oncePer((note: ParsedNote): boolean => {
  const [first] = openersOf(note);
  if (first?.sentence.place !== 'first' || first.verb.form !== 'past') return false;
  return !note.sentences.some(
    ({ tokens, body }) =>
      looksBack(tokens[body]?.lower) || tokens.some(({ lower }) => /^(?:previous|former)ly$/.test(lower)),
  );
});

/** "Instead of" and "correctly" say as well as "now" does that it used to be otherwise. */
const drawsContrast = oncePer(({ tokens }: Sentence): boolean =>
  tokens.some(({ lower }) => /^(?:instead|rather|correctly|properly)$/.test(lower)),
);

const needlessNow: Corrector = (place) => {
  const { note, sentence, token } = place;
  if (token.text !== 'now' || sentence.isAfterWarning || place.at <= sentence.body) return undefined;
  const [before, next] = [tokenNear(place, -1), tokenNear(place, 1)];
  if (!before || !token.afterBlank || !next?.afterBlank || (before.kind === 'mark' && before.lower !== ')'))
    return undefined;
  // "Will now" would become the future, and "must now" is what warns the reader.
  if (isPreposition(before.lower) || /^(?:will|must|should|right|just|only|and|but)$/.test(before.lower))
    return undefined;
  if (/^(?:requir|need|fail|error|default|deprecated)/.test(next.lower)) return undefined;
  if (!(sentence.place === 'first' ? drawsContrast(sentence) : makesNowNeedless(note))) return undefined;
  const isPredicate = verbOf(next.lower) !== undefined || isAdverb(next.lower) || /^(?:is|are|can)$/.test(before.lower);
  return isPredicate ? remove({ start: before.end, end: token.end }) : undefined;
};

/** "Added a new `--x` flag", "Added two new fields". */
const newlyAdded: Corrector = (place) => {
  const { token } = place;
  if (!/^(?:added|introduced)$/.test(wordNear(place, -1)) || !followsOpeningVerb(place) || !token.afterBlank)
    return undefined;
  const [second, third] = [tokenNear(place, 1), tokenNear(place, 2)];
  const last = second?.text === 'new' && second.afterBlank ? second : token;
  // A name makes it definite.
  if (/^(?:an?|the|new)$/.test(token.text) && last.text !== 'the' && namedThingAt(place, last === token ? 1 : 2))
    return replace(spanOver(token, last), 'the');
  if (last === token || !third?.afterBlank) return undefined;
  if (/^(?:two|three|four)$/.test(token.text)) return replace(spanOver(token, last), token.text);
  // The sound of other words, and so their article, cannot be told from their first letter.
  if (token.text !== 'a' || !/^(?:[b-df-gj-np-tv-z][a-z]|[aei][a-tv-z]|op|Alpha|Beta)/.test(third.text))
    return undefined;
  return replace(spanOver(token, last), /^[aeioA]/.test(third.text) ? 'an' : 'a');
};

/** "Behind the new `X` feature gate". */
const newGate: Corrector = (place) => {
  const { token } = place;
  const before = token.text === 'new' && token.afterBlank ? tokenNear(place, -1) : undefined;
  if (before?.text !== 'the' || !/^(?:behind|by)$/.test(wordNear(place, -2))) return undefined;
  const name = describesName(wordNear(place, 1)) ? 2 : 1;
  return tokenNear(place, name)?.kind === 'code' && wordNear(place, name + 2) === 'gate'
    ? remove({ start: before.end, end: token.end })
    : undefined;
};

const LONGEST_FAULT = 16;

/** "Fixed a bug where X can fail": it no longer can. */
const fixedCan: Corrector = (place) => {
  const { sentence, token, at } = place;
  if (token.text !== 'can' || at > sentence.body + LONGEST_FAULT || sentence.tokens[sentence.body]?.lower !== 'fixed')
    return undefined;
  const before = sentence.tokens.slice(sentence.body, at).map(({ lower }) => lower);
  const joint = before.findIndex((word) => isSubordinator(word) || /^[,;:]$/.test(word));
  const isOnlyClause = !before
    .slice(joint + 1)
    .some((word) => isSubordinator(word) || isConjunction(word) || /^(?:[,;:]|now)$/.test(word));
  const describesFault = /^(?:where|that|which)$/.test(before[joint] ?? '') && isFault(before[joint - 1]);
  return describesFault && isOnlyClause && wordNear(place, 1) !== 'now' ? replace(token, 'could') : undefined;
};

/** Only a version is bumped without a sense of direction. A bumped limit is a higher one. */
const bumped: Corrector = ({ sentence: { tokens, body }, token, at }) => {
  if (token.text !== 'Bumped' || at !== body || tokens[at + 1]?.lower === 'up') return undefined;
  return tokens.some(({ text }) => /^`?v\d+\.\d/.test(text)) ? replace(token, 'Updated') : undefined;
};

const IRREGULAR_NEGATIONS = new Map([
  ["can't", 'cannot'],
  ["won't", 'will not'],
]);

const contraction: Corrector = ({ token }) => {
  if (!token.lower.endsWith("n't") || !/^[a-z]/.test(token.text) || !isFunctionWord(token.lower)) return undefined;
  return replace(token, IRREGULAR_NEGATIONS.get(token.lower) ?? `${token.lower.slice(0, -3)} not`);
};

/** "(Beta, on by default)", but not "turned on by default". */
const byDefault: Corrector = (place) => {
  const { token, sentence, at } = place;
  if (!/^(?:on|off)$/.test(token.text) || phraseAt(sentence.tokens, at + 1, 2) !== 'by default') return undefined;
  return /^(?:[(,]|is|are)$/.test(wordNear(place, -1))
    ? replace(token, token.text === 'on' ? 'enabled' : 'disabled')
    : undefined;
};

/** Between two feature gates or the like. Between variables it would be an operator. */
const ampersand: Corrector = (place) =>
  place.token.text === '&' &&
  [-1, 1].every((distance) => /^`[A-Z]+[a-z]+[A-Z]/.test(tokenNear(place, distance)?.text ?? ''))
    ? replace(place.token, 'and')
    : undefined;

/** "`a`, `b` and `c`" gets its serial comma. */
const serialComma: Corrector = (place) => {
  if (!/^(?:and|or)$/.test(wordNear(place, 1)) || wordNear(place, -1) !== ',') return undefined;
  const isSeries = [-2, 0, 2]
    .map((distance) => tokenNear(place, distance))
    .every((it) => it?.kind === 'code' || (it?.kind === 'word' && /^[A-Z]/.test(it.text)));
  // In "With `a`, `b` and `c` fail" the first comma ends a clause.
  const opensWithClause =
    isFunctionWord(place.sentence.tokens[place.sentence.body]?.lower) &&
    !isArticle(place.sentence.tokens[place.sentence.body]?.lower);
  return isSeries && !opensWithClause ? insert(place.token.end, ',') : undefined;
};

const commaAfterFault: Corrector = (place) =>
  place.token.lower === ',' &&
  wordNear(place, 1) === 'where' &&
  isFault(wordNear(place, -1)) &&
  tokenNear(place, 1)?.afterBlank
    ? remove(place.token)
    : undefined;

/** Each corrector, with the reason that its problem gives. */
const PHRASES: readonly { correct: Corrector; message: string }[] = [
  { correct: needlessNow, message: 'A changelog tells how things are now. Leave the word out.' },
  { correct: fixedCan, message: 'The fault is past. Write `could`.' },
  { correct: newGate, message: 'The name says which gate it is. Leave the word out.' },
  { correct: newlyAdded, message: 'What is added is new, and what has a name takes `the`.' },
  { correct: stageBeforeName, message: 'Put the stage before the name.' },
  { correct: nameBeforeNoun, message: 'Put the name before the word for what it is.' },
  { correct: featureGate, message: 'This is the name of a feature gate. Say so.' },
  { correct: bareFlag, message: 'Say that this is a flag.' },
  { correct: bumped, message: 'Write `Updated` for a new version.' },
  { correct: contraction, message: 'Write the words out.' },
  { correct: byDefault, message: 'Write `enabled` or `disabled`.' },
  { correct: ampersand, message: 'Write `and`.' },
  { correct: serialComma, message: 'Put a comma before the last item of a series.' },
  { correct: commaAfterFault, message: 'The clause says which fault it was, so it takes no comma.' },
];

export function* wordingProblems(note: ParsedNote): Iterable<Problem> {
  if (!note.style.formulas) return;
  const recasts: Span[] = [];
  for (const sentence of note.style.tense === 'past' ? note.sentences : []) {
    const { edits = [], isSure } = recast(note, sentence) ?? {};
    const [first] = edits;
    if (!first) continue;
    const fix = offerSentence(note, sentence, edits);
    const span = spanOver(first, edits.at(-1) ?? first);
    recasts.push(span);
    yield { span, message: 'Start with what was done.', fixes: [{ ...fix, auto: isSure }] };
  }
  for (const place of placesIn(note)) {
    const { token, sentence } = place;
    for (const { correct, message } of findCovering(recasts, token.start) ? [] : PHRASES) {
      const edit = correct(place);
      if (!edit) continue;
      const span = extentOf([edit, token]);
      yield { span, message, fixes: [auto(offerSentence(note, sentence, [edit]).title, edit)] };
    }
  }
}
