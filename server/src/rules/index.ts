import type { Rule } from './rule';
import { STYLE_RULES } from './style/index';

export const RULES: readonly Rule[] = [...STYLE_RULES];
