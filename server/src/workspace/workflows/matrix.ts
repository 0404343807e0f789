/** Fills a job's `strategy.matrix` into its steps, since a step may run a command that only the matrix names. */
import type { Job, Step } from './workflow';

/** Matches `${{ matrix.task.run }}`. The key is the last name, `run`. */
const MATRIX_EXPRESSION = /\$\{\{ ?matrix(?:\.[\w-]+){0,3}\.(?<key>[\w-]+) ?\}\}/g;
/** GitHub runs a matrix at most this many times. */
const MOST_VARIANTS = 256;
/** A value lies no deeper than in `include: [{ task: { run: … } }]`. */
const DEEPEST_VALUE = 4;

/** The texts in a matrix, by the key that each stands under. What it excludes is left out. */
export function matrixValuesOf(matrix: unknown): Job['matrix'] {
  const values = new Map<string, Set<string>>();
  // Through aliases, YAML may reach one mapping very many times.
  const visited = new Set<object>();

  function collect(value: unknown, key: string, depth: number): void {
    if (typeof value === 'string') {
      const texts = values.get(key) ?? new Set();
      values.set(key, texts.add(value));
      return;
    }
    if (typeof value !== 'object' || value === null) {
      return;
    }
    if (key === 'exclude' || depth >= DEEPEST_VALUE || visited.has(value)) {
      return;
    }

    visited.add(value);
    for (const [name, child] of Object.entries(value)) {
      // The items of a list stand under the list's key.
      collect(child, Array.isArray(value) ? key : name, depth + 1);
    }
  }

  collect(matrix, '', 0);
  return values;
}

/** A copy of the step for each value that the matrix can put into its script or its name, one expression at a time. */
export function variantsOf(step: Step, matrix: Job['matrix']): Step[] {
  const variants: Step[] = [];
  for (const match of `${step.name}\n${step.script}`.matchAll(MATRIX_EXPRESSION)) {
    for (const value of matrix.get(match.groups?.key ?? '') ?? []) {
      if (variants.length === MOST_VARIANTS) {
        return variants;
      }
      const fillIn = (text: string): string => text.replace(match[0], () => value);
      variants.push({ ...step, name: fillIn(step.name), script: fillIn(step.script) });
    }
  }
  return variants;
}
