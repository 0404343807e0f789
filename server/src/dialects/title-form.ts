/** A repository's rule for titles, in the manner of Conventional Commits: `type(scope)!: subject`. */

/** A name, or a pattern of a workflow's. */
export interface Pattern {
  source: string;
  /** The match and its groups. Absent for an expression or an invalid pattern, which is not judged. */
  exec?: (text: string) => (string | undefined)[] | undefined;
}

/** The form of a whole title, and the names of its groups. */
export interface Header {
  pattern: Pattern;
  groups: readonly string[];
}

export interface TitleForm {
  /** Absent where any type will do. */
  types?: readonly Pattern[];
  /** What stands before the colon, if it is not a type with a scope. */
  prefixName?: string;
  /** Absent where any scope will do. */
  scopes?: readonly Pattern[];
  disallowedScopes?: readonly Pattern[];
  requireScope?: boolean;
  subject?: Pattern;
  /** In place of the usual one. */
  header?: Header;
  /** A pull request with one of these labels is not checked. */
  ignoreLabels?: readonly string[];
  /** Nor is a title that starts with `[WIP] `. */
  allowsWip?: boolean;
  /** GitHub proposes a sole commit's subject for the squash, so that is held to the rule too. */
  checksSoleCommit?: boolean;
  /** That subject must also be the title. */
  equalsSoleCommit?: boolean;
  /** The name of a check that is known to refuse any other title. */
  checkedBy?: string;
  /** The path of the workflow that may fail on it. */
  workflow?: string;
  /** Runs work with a repository's own patterns, which may backtrack without end. Nothing if it takes too long. */
  withinTime?: <Result>(work: () => Result) => { result: Result } | undefined;
}

const CONVENTIONAL_TITLE = /^(\w*)(?:\((.*)\))?!?: (.*)$/;

export const USUAL_HEADER: Header = {
  pattern: { source: CONVENTIONAL_TITLE.source, exec: (title) => CONVENTIONAL_TITLE.exec(title) ?? undefined },
  groups: ['type', 'scope', 'subject'],
};

export const CONVENTIONAL_TYPES = 'feat fix docs style refactor perf test build ci chore revert'.split(' ');

export const exactly = (name: string): Pattern => ({
  source: name,
  exec: (text) => (text === name ? [text] : undefined),
});

/** Those of the patterns that are plain names, and so can be offered. */
export const namesOf = (patterns: readonly Pattern[] = []): string[] =>
  patterns.map(({ source }) => source).filter((source) => /^[\w/ -]+$/.test(source));
