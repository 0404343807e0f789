/** Builds a long pattern from parts. The flags of the parts are ignored. */

/** A pattern that matches where any of the choices does. */
export function anyOf(choices: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(choices.map((choice) => choice.source).join('|'), flags);
}

/** A pattern that matches the parts one after the other. */
export function sequenceOf(parts: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(parts.map((part) => `(?:${part.source})`).join(''), flags);
}

/** Like `anyOf` for the sources of patterns. It gives a group, which fits into a longer source. */
export function choiceOf(...sources: string[]): string {
  return `(?:${sources.join('|')})`;
}
