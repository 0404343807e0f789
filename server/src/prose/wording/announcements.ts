/**
 * Rewrites a sentence that announces a change as a state, "X has been removed", to start with what
 * was done.
 */
import { replace, type Edit } from '../../text/edits';
import { memoizeLatest, wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import {
  ACTION_MARKER,
  isAdverb,
  isAuxiliary,
  isConjunction,
  isFunctionWord,
  isSubordinator,
  startsObject,
} from '../english/word-classes';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { wordAt, type Token } from '../parse/tokens';
import { wouldMixTenses } from '../tense/openers';
import { asFirstWord } from '../tense/rewording';
import { formulaFor, patternText, tokenCountOf, type Formula } from './formulas';
import { putVerbBefore, subjectOf, type SentenceSubject } from './subject';

export interface SentenceRewrite {
  edits: Edit[];
  isSure: boolean;
}

/**
 * Words such as ", and" that join a second predicate to the old subject, and what joins it once the
 * subject has moved.
 */
interface PredicateLink {
  tokenCount: number;
  replacement: string;
}

/** How many tokens after "and" are searched for the verb of a new clause. */
const CLAUSE_REACH = 10;
const ACTION_REQUIRED = new RegExp(ACTION_MARKER, 'i');

const AND = '^(?:, )?and ';
/** "and is now" before "enabled by default". */
const BEFORE_DEFAULT = new RegExp(
  `${AND}(?:is |are )?(?:now )?(?=(?:enabled|disabled|on|off) by default)`,
);
/** "and" before "cannot be set". */
const BEFORE_AUXILIARY = new RegExp(
  `${AND}(?=(?:is|are|has|have|can|cannot|will|may|should|must) )`,
);

const continuesPredicate = wordList('no now not it they on off');

/** Whether a verb that shares the old subject may follow the conjunction or comma at `at`. */
function mayJoinVerb(tokens: readonly Token[], at: number): boolean {
  const word = wordAt(tokens, at);
  if (word !== ',' && !isConjunction(word)) {
    return false;
  }
  const next = wordAt(tokens, at + 1);
  if (isAdverb(next) || isAuxiliary(next) || continuesPredicate(next)) {
    return true;
  }

  // Without a comma, a clause of its own would read as a second object: "…and the gate is on".
  if (word === 'and' && wordAt(tokens, at - 1) !== ',' && startsObject(next)) {
    return tokens.slice(at, at + CLAUSE_REACH).some((token) => isAuxiliary(token.lower));
  }

  const verb = verbOf(next);
  if (verb) {
    return verb.form !== 'gerund';
  }
  // An unlisted word may be a verb by its ending, or by having an object.
  if (next === '' || isFunctionWord(next)) {
    return false;
  }
  return next.endsWith('ed') || next.endsWith('s') || startsObject(wordAt(tokens, at + 2));
}

/**
 * The link at `at`, if it can be reworded: "…to Beta*,* enabled by default", or "Removed X*; it*
 * cannot be set".
 */
function linkAt(
  tokens: readonly Token[],
  at: number,
  subject: SentenceSubject,
  formula: Formula,
): PredicateLink | undefined {
  const text = patternText(tokens.slice(at, at + CLAUSE_REACH));
  const isPromotion = formula.verb === 'promoted' || formula.verb === 'graduated';
  const beforeDefault = BEFORE_DEFAULT.exec(text);
  if (isPromotion && beforeDefault) {
    return { tokenCount: tokenCountOf(beforeDefault[0]), replacement: ',' };
  }

  const beforeAuxiliary = BEFORE_AUXILIARY.exec(text);
  if (!beforeAuxiliary) {
    return undefined;
  }
  return {
    tokenCount: tokenCountOf(beforeAuxiliary[0]),
    replacement: subject.isPlural ? '; they' : '; it',
  };
}

/**
 * The edit that replaces `count` tokens from `at` and the blank before them. There is none if a
 * comment or a line end stands among them, since it would be lost.
 */
function replaceTokens(
  tokens: readonly Token[],
  at: number,
  count: number,
  text: string,
): Edit | undefined {
  const before = tokens[at - 1];
  const replaced = tokens.slice(at, at + count);
  const last = replaced.at(-1);
  const areAdjacent = replaced.every((token) => token.afterBlank || token.lower === ',');
  if (!before || !last || !areAdjacent) {
    return undefined;
  }
  return replace({ start: before.end, end: last.end }, text);
}

/** The edits that let the rest of the sentence follow the new verb, or undefined if it cannot. */
function editsAfterFormula(
  tokens: readonly Token[],
  subject: SentenceSubject,
  formula: Formula,
): Edit[] | undefined {
  const edits: Edit[] = [];
  let isInMainClause = true;
  for (let at = subject.end + formula.tokenCount; at < tokens.length; at++) {
    const word = wordAt(tokens, at);
    if (word === ';') {
      break;
    }
    if (word === '(' || isSubordinator(word)) {
      isInMainClause = false;
    }

    const link = isInMainClause ? linkAt(tokens, at, subject, formula) : undefined;
    if (!link) {
      if (mayJoinVerb(tokens, at)) {
        return undefined;
      }
      continue;
    }

    const edit = replaceTokens(tokens, at, link.tokenCount, link.replacement);
    if (!edit) {
      return undefined;
    }
    edits.push(edit);
    // After "; it" the verbs have a subject of their own.
    if (link.replacement.startsWith(';')) {
      break;
    }
    at += link.tokenCount;
  }
  return edits;
}

const asksForAction = memoizeLatest(
  (note: ParsedNote): boolean =>
    ACTION_REQUIRED.test(note.text) || note.sentences.some((sentence) => sentence.isAfterWarning),
);

/**
 * The first sentence announces a change, and so does that of each list item. Others give its
 * background or its effect.
 */
function announcesChange({ position, passage }: Sentence): boolean {
  return (
    position === 'first' || (position === 'passage' && passage.isItem && !passage.isIntroduced)
  );
}

/** The edits that make a sentence start with what was done, if one of the formulas fits it. */
export function startWithVerb(note: ParsedNote, sentence: Sentence): SentenceRewrite | undefined {
  // Whoever must act looks for the name of what they use, so that stays the subject.
  if (!announcesChange(sentence) || asksForAction(note)) {
    return undefined;
  }

  const { tokens } = sentence;
  const subject = subjectOf(note, sentence);
  if (!subject) {
    return undefined;
  }
  const formula = formulaFor(subject, tokens.slice(subject.end));
  if (!formula) {
    return undefined;
  }

  const formulaEdit = replaceTokens(tokens, subject.end, formula.tokenCount, formula.replacement);
  const laterEdits = editsAfterFormula(tokens, subject, formula);
  if (!formulaEdit || !laterEdits) {
    return undefined;
  }

  const opening = putVerbBefore(note, subject, asFirstWord(note, formula.verb, subject.first));
  return {
    edits: [opening.edit, formulaEdit, ...laterEdits],
    isSure: formula.isSure && opening.isSure && !wouldMixTenses(note),
  };
}
