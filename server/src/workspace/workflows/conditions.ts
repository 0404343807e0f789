/** Tells from a job's or a step's `if` that it never runs on a contributor's open pull request. */

import { sequenceOf } from '../../text/patterns';
import type { Step } from './workflow';

/** The comparisons that are false on an open pull request, whatever else holds. */
const FALSE_ON_PULLS = [
  // github.event_name == 'push'
  /^github\.event_name ?== ?'(?!pull_request(?:_target)?')\w+'$/,
  // github.event_name != 'pull_request'
  /^github\.event_name ?!= ?'pull_request'$/,
  // github.ref == 'refs/heads/main', startsWith(github.ref, 'refs/tags/')
  sequenceOf(
    [
      /^(?:github\.ref ?== ?|(?:startsWith|contains)\(github\.(?:event\.)?ref, ?)/,
      /'refs\/(?:tags|heads)\b[^']*'\)?$/,
    ],
    'i',
  ),
  /^github\.ref_type ?== ?'tag'$/,
  // github.event.pull_request.merged == true
  /^github\.event\.pull_request\.merged(?: ?== ?'?true'?)?$/,
  /^github\.event\.action ?== ?'closed'$/,
  // github.actor == 'dependabot[bot]'
  sequenceOf([
    /^github\.(?:actor|event\.(?:pull_request\.user|sender)\.login)/,
    / ?== ?'[^']*\[bot\]'$/,
  ]),
];

/** Deeper parentheses are taken to be possibly true. */
const DEEPEST_NESTING = 8;

/** A string in quotes, a parenthesis, `||` or `&&`. */
const TOKEN = /'[^']*'|[()]|\|\||&&/g;
const EXPRESSION_BRACES = /\$\{\{|\}\}/g;

/** The operands of an operator that stands outside all parentheses and strings. */
function operandsOf(expression: string, operator: '||' | '&&'): string[] {
  const operands: string[] = [];
  let depth = 0;
  let start = 0;
  for (const match of expression.matchAll(TOKEN)) {
    const token = match[0];
    if (token === '(') {
      depth += 1;
    } else if (token === ')') {
      depth -= 1;
    } else if (token === operator && depth <= 0) {
      operands.push(expression.slice(start, match.index).trim());
      start = match.index + operator.length;
    }
  }
  operands.push(expression.slice(start).trim());
  return operands;
}

/** An operand is one comparison, or an expression in parentheses. */
function isFalseOperand(operand: string, nesting: number): boolean {
  if (operand.startsWith('(') && operand.endsWith(')')) {
    return nesting < DEEPEST_NESTING && isFalse(operand.slice(1, -1), nesting + 1);
  }
  return FALSE_ON_PULLS.some((pattern) => pattern.test(operand));
}

/** `a && b || c` is false if each alternative has a false operand. */
function isFalse(expression: string, nesting: number): boolean {
  return operandsOf(expression, '||').every((alternative) => {
    const operands = operandsOf(alternative, '&&');
    return operands.some((operand) => isFalseOperand(operand, nesting));
  });
}

/** An `if` on one line, without the `${{ }}` that it may have. */
export function expressionOf(condition: string): string {
  return condition.replace(EXPRESSION_BRACES, '').replace(/\s+/g, ' ').trim();
}

/** Whether an `if` is surely false on a contributor's open pull request. */
export function rulesOutPulls(condition: string): boolean {
  return isFalse(expressionOf(condition), 0);
}

/** Whether a step may run on a contributor's open pull request, and its failure would fail the check. */
export function canFailPull(step: Step): boolean {
  return !step.mayFail && !step.conditions.some(rulesOutPulls);
}
