import type { Rule } from '../rule';
import { capital } from './capital';
import { codeSpan } from './code-span';
import { commitPrefix } from './commit-prefix';
import { pastTense } from './past-tense';
import { period } from './period';
import { selfReference } from './self-reference';
import { terminology } from './terminology';
import { vague } from './vague';

export const STYLE_RULES: readonly Rule[] = [
  commitPrefix,
  selfReference,
  pastTense,
  capital,
  codeSpan,
  terminology,
  period,
  vague,
];
