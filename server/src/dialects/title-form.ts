/**
 * A repository's rule for titles, in the manner of Conventional Commits: `type(scope)!: subject`.
 */

/** What a part of a title may be: a plain name, or a regular expression from a workflow. */
export interface TitlePattern {
  source: string;
  /** Gives the match and its groups. It is absent if the pattern is invalid or a `${{ }}` value. */
  exec?: (text: string) => (string | undefined)[] | undefined;
}

/** The form of a whole title, and the names of its groups. */
export interface TitleHeader {
  pattern: TitlePattern;
  groups: readonly string[];
}

export interface TitleForm {
  /** Absent where any type will do. */
  types?: readonly TitlePattern[];
  /** What stands before the colon, if it is not a type with a scope. */
  prefixName?: string;
  /** Absent where any scope will do. */
  scopes?: readonly TitlePattern[];
  disallowedScopes?: readonly TitlePattern[];
  requireScope?: boolean;
  subject?: TitlePattern;
  /** The form of the whole title, where that is not `USUAL_HEADER`. */
  header?: TitleHeader;
  /** A pull request with one of these labels is not checked. */
  ignoreLabels?: readonly string[];
  /** A title that starts with `[WIP] ` is not checked. */
  allowsWip?: boolean;
  /** GitHub proposes a sole commit's subject for the squash, so that is held to the rule too. */
  checksSoleCommit?: boolean;
  /** The subject of a branch's only commit must equal the title. */
  equalsSoleCommit?: boolean;
  /** The name of a check that is known to refuse any other title. */
  checkedBy?: string;
  /** The path of the workflow that checks titles. */
  workflow?: string;
  /** Runs work that uses the patterns, which may never finish. It gives up after a time limit. */
  withinTime?: <Result>(work: () => Result) => { result: Result } | undefined;
}

/** `fix(api)!: close idle pools`. Its groups are numbered, as those of a workflow's pattern are. */
const CONVENTIONAL_TITLE = /^(\w*)(?:\((.*)\))?!?: (.*)$/;

export const USUAL_HEADER: TitleHeader = {
  pattern: {
    source: CONVENTIONAL_TITLE.source,
    exec: (title) => CONVENTIONAL_TITLE.exec(title) ?? undefined,
  },
  groups: ['type', 'scope', 'subject'],
};

export const CONVENTIONAL_TYPES =
  'feat fix docs style refactor perf test build ci chore revert'.split(' ');

/** The pattern that matches only this name. */
export const exactly = (name: string): TitlePattern => ({
  source: name,
  exec: (text) => (text === name ? [text] : undefined),
});

/** Those of the patterns that are plain names, and so can be offered. */
export const namesOf = (patterns: readonly TitlePattern[] = []): string[] =>
  patterns.map(({ source }) => source).filter((source) => /^[\w/ -]+$/.test(source));
