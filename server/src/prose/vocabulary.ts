/**
 * A project's own words, which the style rules use. A `.relnote.yaml` can add to `code`, `plain`
 * and `terms`.
 */
export interface Vocabulary {
  /** Terms that belong in a code span, such as the names of programs. */
  code: readonly string[];
  /** Names that stay bare although they look like code, such as API kinds and products. */
  plain: readonly string[];
  /** A spelling to avoid, and the one to use. */
  terms: Readonly<Record<string, string>>;
  /** API kinds. They stay bare, keep their capitals, and can be a command's argument. */
  kinds?: readonly string[];
  /** A program or command, and the subcommands that can follow it, separated by blanks. */
  commands?: Readonly<Record<string, string>>;
  /** Commands that can be followed by a kind, such as `kubectl get`. */
  commandsOnKinds?: readonly string[];
  /** What the `commandsOnKinds` accept in place of a kind's name, such as `po` for Pod. */
  shortKinds?: readonly string[];
  /**
   * What the project calls the things that it names in code, besides "flag", "field" and the like.
   */
  codeNouns?: readonly string[];
  /**
   * Matches the project's own two-part release numbers. If it is given, versions are written with a
   * `v`.
   */
  release?: RegExp;
  /** Whether the project writes "for example" and not "e.g.". */
  avoidsLatin?: boolean;
}

export const NO_VOCABULARY: Vocabulary = { code: [], plain: [], terms: {} };
