/** The first of each value, in their order. */
export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** The pieces of a text between its separators, trimmed, without the blank ones. */
export function splitAndTrim(text: string, separator: string | RegExp): string[] {
  const pieces = text.split(separator).map((piece) => piece.trim());
  return pieces.filter((piece) => piece !== '');
}
