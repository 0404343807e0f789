/**
 * The copy editor for a release note's English: plain text and a style guide in, problems and edits
 * out.
 */
import type { Fix } from '../text/fix';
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
import { parseNote } from './parse/parsed-note';
import type { StyleProblem } from './problem';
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

/** What a problem is about. Each topic is one of the `style-*` rules. */
export type ProseTopic = keyof typeof CHECKS;

const TOPICS = Object.keys(CHECKS) as readonly ProseTopic[];

export interface ProseProblem extends StyleProblem {
  topic: ProseTopic;
}

function onlyOffered({ title, edits }: Fix): Fix {
  return { title, edits };
}

/**
 * The problems in one note, by topic and then in text order. No fix touches the `reserved` spans,
 * which are sorted.
 */
export function problemsIn(
  text: string,
  guide: StyleGuide,
  reserved: readonly Span[] = [],
): ProseProblem[] {
  const note = parseNote(text, guide, reserved);
  const problems: ProseProblem[] = [];
  for (const topic of TOPICS) {
    for (const { span, message, fixes } of CHECKS[topic](note)) {
      problems.push({
        topic,
        span,
        message,
        fixes: note.isSurelyEnglish ? fixes : fixes.map(onlyOffered),
      });
    }
  }
  return problems;
}
