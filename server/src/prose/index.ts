/** The copy editor for a release note's English: plain text and a style guide in, problems and edits out. */
import type { Span } from '../text/span';
import { capitalProblems } from './checks/capital';
import { codeSpanProblems } from './checks/code-span';
import { commitPrefixProblems } from './checks/commit-prefix';
import { periodProblems } from './checks/period';
import { selfReferenceProblems } from './checks/self-reference';
import { spellingProblems } from './checks/spelling';
import { tenseProblems } from './checks/tense';
import { terminologyProblems } from './checks/terminology';
import { vagueProblems } from './checks/vague';
import { wordingProblems } from './checks/wording';
import type { Problem } from './problem';
import { parseNote } from './parse/parsed-note';
import type { StyleGuide } from './style';

/** Where two fixes start at one place, the earlier check goes first. */
const CHECKS = {
  'commit-prefix': commitPrefixProblems,
  'self-reference': selfReferenceProblems,
  tense: tenseProblems,
  wording: wordingProblems,
  capital: capitalProblems,
  'code-span': codeSpanProblems,
  terminology: terminologyProblems,
  spelling: spellingProblems,
  period: periodProblems,
  vague: vagueProblems,
};

export type Topic = keyof typeof CHECKS;

const TOPICS = Object.keys(CHECKS) as readonly Topic[];

export interface ProseProblem extends Problem {
  topic: Topic;
}

/** The problems in one note, by topic and then in text order. No fix touches the `reserved` spans, which are sorted. */
export function problemsIn(text: string, guide: StyleGuide, reserved: readonly Span[] = []): ProseProblem[] {
  const note = parseNote(text, guide, reserved);
  return TOPICS.flatMap((topic) =>
    Array.from(CHECKS[topic](note), ({ span, message, fixes }) => {
      const offered = note.isSurelyEnglish ? fixes : fixes.map(({ title, edits }) => ({ title, edits }));
      return { topic, span, message, fixes: offered };
    }),
  );
}
