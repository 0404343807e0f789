import type { Vocabulary } from './vocabulary';

/**
 * How a project words its notes. What is absent is not known, and is left as the author wrote it.
 */
export interface HouseStyle {
  tense?: 'past' | 'imperative';
  /** Whether a note starts with a capital, or in lower case. */
  capital?: boolean;
  /** Whether a note ends with a period, or without. */
  period?: boolean;
  /** Whether a note may start like a commit, as in `fix(scope):`. */
  commitPrefix?: boolean;
  /**
   * Whether notes follow the formulas of Kubernetes' release team, such as "Promoted X to Beta".
   */
  formulas?: boolean;
  /** The case of a stage of maturity: "Beta" or "beta". */
  stages?: 'capital' | 'lower';
  /** A program's name as a note's prefix: "`kubelet`:", "kubelet:" or "Kubelet:". */
  component?: 'code' | 'plain' | 'capital';
}

/** All that a note is checked against. A repository's profile can be passed as a style guide. */
export interface StyleGuide {
  style: HouseStyle;
  vocabulary: Vocabulary;
}

/** The style of whole sentences that tell what was done: "Fixed a leak." */
export const PAST_SENTENCES: HouseStyle = {
  tense: 'past',
  capital: true,
  period: true,
  commitPrefix: false,
};

/** How Kubernetes' release team edited the notes of 1.37. */
export const RELEASE_TEAM_STYLE: HouseStyle = {
  ...PAST_SENTENCES,
  formulas: true,
  stages: 'capital',
  component: 'code',
};
