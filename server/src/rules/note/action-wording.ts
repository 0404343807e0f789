import type { DraftNote } from '../../draft/note';
import { ACTION_MARKER } from '../../prose/english/word-classes';
import { replace } from '../../text/edits';
import { matchesOf, matchSpan } from '../../text/span';
import { quote } from '../../text/words';
import { inBlock, noteRule, offer, type Problem } from '../rule';
import { realNotes } from './meaning';

const NEAR_MISS = new RegExp(ACTION_MARKER, 'gi');
/** A near miss counts as a marker only where it is set apart, since prose may speak of actions. */
const SET_APART_BEFORE = /(?:^|[\n.:[(*])\s*(?:user )?$/i;
const DENIAL_BEFORE = /\b(?:no|not|without|never)\s+(?:[\w-]+\s+){0,2}$/i;
const INSTRUCTION = /\b(?:use|must|should|need|migrate|instead|update|switch|set|replace|remove|run|please)\b/i;
const WINDOW = 48;

function* nearMisses({ prose, content }: DraftNote): Generator<Problem> {
  for (const match of matchesOf(NEAR_MISS, prose)) {
    const before = prose.slice(Math.max(0, match.index - WINDOW), match.index);
    const isMarker = SET_APART_BEFORE.test(before) || /^[A-Z\W_]+$/.test(match[0]);
    if (!isMarker || DENIAL_BEFORE.test(before)) continue;
    const span = matchSpan(match, content.start);
    yield {
      span,
      message: `Prow will not flag this note for upgraders because it needs the exact words \`action required\`, not ${quote(match[0])}.`,
      fixes: [offer('Write ACTION REQUIRED', replace(span, 'ACTION REQUIRED'))],
    };
  }
}

function* falseFlags({ text, content }: DraftNote): Generator<Problem> {
  const markers = matchesOf(/action required/gi, text);
  for (const match of markers) {
    const span = matchSpan(match, content.start);
    const before = text.slice(Math.max(0, match.index - WINDOW), match.index);
    const after = text.slice(match.index + match[0].length);
    const isAnsweredNo = /^\W{1,4}(?:none|no|n\/a)\W*(?:\.|$)/i.test(after.slice(0, WINDOW));
    if (DENIAL_BEFORE.test(before) || /[a-z]$/i.test(before) || isAnsweredNo) {
      const rewording = offer('Write "action is needed"', replace(span, `${match[0].slice(0, 6)} is needed`));
      yield {
        span,
        message:
          'Prow will flag this note as urgent because it contains `action required`, whatever the words around it. Reword it.',
        fixes: /^\W{1,4}n/i.test(after) ? [] : [rewording],
      };
    } else if (markers.length === 1 && /^\W*(?:(?:tbd|todo|tba)\W*)?$/i.test(after) && !INSTRUCTION.test(text)) {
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
    for (const note of realNotes(description))
      yield* /action required/i.test(note.text) ? falseFlags(note) : nearMisses(note);
  },
});
