/** A project's own words, which the style rules use. A `.relnote.yaml` can add to each field. */
export interface Vocabulary {
  /** Terms that belong in a code span, such as the names of programs. */
  code: readonly string[];
  /** Names that stay bare although they look like code, such as API kinds and products. */
  plain: readonly string[];
  /** A spelling to avoid, and the one to use. */
  terms: Readonly<Record<string, string>>;
}

export const NO_VOCABULARY: Vocabulary = { code: [], plain: [], terms: {} };
