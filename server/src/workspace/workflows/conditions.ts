/** Tells from a job's or a step's `if` that it never runs on a contributor's open pull request. */

/** Tests that are false there, whatever else holds. */
const FALSE_ON_PULLS = [
  // github.event_name == 'push'
  /^github\.event_name ?== ?'(?!pull_request(?:_target)?')\w+'$/,
  // github.event_name != 'pull_request'
  /^github\.event_name ?!= ?'pull_request'$/,
  // github.ref == 'refs/heads/main', startsWith(github.ref, 'refs/tags/')
  /^(?:github\.ref ?== ?|(?:startsWith|contains)\(github\.(?:event\.)?ref, ?)'refs\/(?:tags|heads)\b[^']*'\)?$/i,
  /^github\.ref_type ?== ?'tag'$/,
  // github.event.pull_request.merged == true
  /^github\.event\.pull_request\.merged(?: ?== ?'?true'?)?$/,
  /^github\.event\.action ?== ?'closed'$/,
  // github.actor == 'dependabot[bot]'
  /^github\.(?:actor|event\.(?:pull_request\.user|sender)\.login) ?== ?'[^']*\[bot\]'$/,
];

/** Deeper parentheses are taken to be possibly true. */
const DEEPEST_NESTING = 8;

/** The operands of an operator that stands outside all parentheses and strings. */
function operandsOf(expression: string, operator: '||' | '&&'): string[] {
  const operands: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of expression.matchAll(/'[^']*'|[()]|\|\||&&/g)) {
    if (token === '(') depth += 1;
    if (token === ')') depth -= 1;
    if (token !== operator || depth > 0) continue;
    operands.push(expression.slice(start, index).trim());
    start = index + operator.length;
  }
  return [...operands, expression.slice(start).trim()];
}

function isFalse(expression: string, nesting: number): boolean {
  const isFalseTest = (test: string): boolean => {
    const isGroup = test.startsWith('(') && test.endsWith(')');
    if (isGroup) return nesting < DEEPEST_NESTING && isFalse(test.slice(1, -1), nesting + 1);
    return FALSE_ON_PULLS.some((pattern) => pattern.test(test));
  };
  return operandsOf(expression, '||').every((alternative) => operandsOf(alternative, '&&').some(isFalseTest));
}

export function rulesOutPulls(condition: string): boolean {
  const expression = condition.replace(/\$\{\{|\}\}/g, '').replace(/\s+/g, ' ');
  return isFalse(expression, 0);
}
