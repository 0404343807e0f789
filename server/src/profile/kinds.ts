/** When to use each kind that projects commonly have, the most used first. */
export const KIND_USES: ReadonlyMap<string, string> = new Map([
  ['bug', 'Corrects behaviour that was wrong.'],
  ['feature', 'Adds something that users can do.'],
  ['cleanup', 'Improves code, tests or tooling without changing behaviour.'],
  ['documentation', 'Changes documentation only.'],
  ['dependency', 'Updates or replaces a dependency.'],
  ['api-change', 'Adds, removes or changes an API. Use it beside the main kind.'],
  ['deprecation', 'Marks something for removal. It needs a release note.'],
  ['failing-test', 'Mends a test that fails every time.'],
  ['flake', 'Mends a test that fails now and then.'],
  ['regression', 'Restores behaviour that an earlier release had.'],
  ['design', 'Proposes or records a design.'],
  ['support', 'Answers a support question. Seldom right for a pull request.'],
]);

/** A label and a line on when to use it, which is empty unless the label is a common kind. */
export function describeLabel(label: string): [string, string] {
  if (!label.startsWith('kind/')) {
    return [label, ''];
  }
  const kind = label.slice('kind/'.length);
  return [label, KIND_USES.get(kind) ?? ''];
}
