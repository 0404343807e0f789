import type { Rule } from '../rule';

export const STYLE_RULES: readonly Rule[] = [];
