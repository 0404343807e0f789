import type { DraftNote } from '../../draft/note';
import { ACTION_MARKER } from '../../prose/english/word-classes';
import { replace } from '../../text/edits';
import { matchesOf, matchSpan, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { inBlock, noteRule, offer, type Problem } from '../rule';
import { realNotes } from './meaning';

const NEAR_MISS = new RegExp(ACTION_MARKER, 'gi');
/** The start of a sentence, a bracket or bold type sets a marker apart from the prose. */
const SET_APART_BEFORE = /(?:^|[\n.:[(*])\s*(?:user )?$/i;
const CAPITALS = /^[A-Z\W_]+$/;
/** The words before the marker deny it, as in "no user action required". */
const DENIAL_BEFORE = /\b(?:no|not|without|never)\s+(?:[\w-]+\s+){0,2}$/i;
/** The words after the marker deny it, as in "Action required: none." */
const DENIAL_AFTER = /^\W{1,4}(?:none|no|n\/a)\W*(?:\.|$)/i;
const NOTHING_AFTER = /^\W*(?:(?:tbd|todo|tba)\W*)?$/i;
const INSTRUCTION_WORDS =
  'use|must|should|need|migrate|instead|update|switch|set|replace|remove|run|please';
const INSTRUCTION = new RegExp(String.raw`\b(?:${INSTRUCTION_WORDS})\b`, 'i');
/** This much of the text on each side of a marker is read. */
const WINDOW = 48;

function textBefore(match: RegExpExecArray): string {
  return match.input.slice(Math.max(0, match.index - WINDOW), match.index);
}

/** Words such as "Action needed", where they are meant as the marker and are not just prose. */
function* nearMisses(note: DraftNote): Generator<Problem> {
  for (const match of matchesOf(NEAR_MISS, note.prose)) {
    const before = textBefore(match);
    const isMarker = SET_APART_BEFORE.test(before) || CAPITALS.test(match[0]);
    if (!isMarker || DENIAL_BEFORE.test(before)) {
      continue;
    }

    const span = matchSpan(match, note.content.start);
    yield {
      span,
      message: `Prow will not flag this note for upgraders because it needs the exact words \`action required\`, not ${quote(match[0])}.`,
      fixes: [offer('Write ACTION REQUIRED', replace(span, 'ACTION REQUIRED'))],
    };
  }
}

/** Whether the words are denied, or are only the end of others, as in "interaction required". */
function isUnmeant(before: string, after: string): boolean {
  if (DENIAL_BEFORE.test(before) || DENIAL_AFTER.test(after.slice(0, WINDOW))) {
    return true;
  }
  return /[a-z]$/i.test(before);
}

function unmeantMarker(span: Span, written: string, after: string): Problem {
  const action = written.slice(0, 'action'.length);
  const rewording = offer('Write "action is needed"', replace(span, `${action} is needed`));
  // "Action is needed: none" would be no better.
  const isBeforeNone = /^\W{1,4}n/i.test(after);
  return {
    span,
    message:
      'Prow will flag this note as urgent because it contains `action required`, whatever the words around it. Reword it.',
    fixes: isBeforeNone ? [] : [rewording],
  };
}

/** The exact words `action required`, where they are not meant or no steps go with them. */
function* misusedMarkers({ text, content }: DraftNote): Generator<Problem> {
  const markers = matchesOf(/action required/gi, text);
  for (const match of markers) {
    const span = matchSpan(match, content.start);
    const after = text.slice(matchSpan(match).end);
    if (isUnmeant(textBefore(match), after)) {
      yield unmeantMarker(span, match[0], after);
    } else if (markers.length === 1 && NOTHING_AFTER.test(after) && !INSTRUCTION.test(text)) {
      yield { span, message: 'Upgraders will be told to act, but not how. Say what they must do.' };
    }
  }
}

export const actionWording = noteRule({
  id: 'action-wording',
  severity: 'warning',
  scope: 'noteLabels',
  summary: 'The note nearly says `action required`, denies it, or says it without any steps.',
  why: 'Prow looks for exactly those two words, in any case, and does not read the words around them.',
  fix: 'Offered: write the exact words, or reword the denial.',
  examples: [
    {
      wrong: inBlock('Action needed: Removed `--gadget`. Use `--gadgets`.'),
      right: inBlock('ACTION REQUIRED: Removed `--gadget`. Use `--gadgets`.'),
    },
    {
      wrong: inBlock('Moved the cache, with no action required.'),
      right: inBlock('Moved the cache. No action is needed.'),
    },
  ],
  *check(description) {
    for (const note of realNotes(description)) {
      if (/action required/i.test(note.text)) {
        yield* misusedMarkers(note);
      } else {
        yield* nearMisses(note);
      }
    }
  },
});
