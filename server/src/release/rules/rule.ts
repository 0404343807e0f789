import type { Fix, Problem, Rule } from '../../rules/rule';
import type { Edit } from '../../text/edits';
import type { Release, ReleaseFile } from '../release';
import type { RELEASE_RULE_IDS } from './ids';

/** Its edits have the file's own line ends. */
export type ReleaseFix = Fix;

export interface ReleaseProblem extends Omit<Problem, 'fixes' | 'choices'> {
  /** The pull request that it is about. */
  pull?: number;
  fixes?: ReleaseFix[];
  /** Made only when someone asks, since it takes reading another file again. */
  choices?: () => ReleaseFix[];
  /** Whether `relnote sync` mends it. */
  awaitsSync?: boolean;
}

export interface ReleaseExample {
  /** The file that is judged. */
  name: string;
  wrong: string;
  right: string;
  /** The release's other files, and how the reference describes them. */
  given?: { text: string; files: Record<string, string> };
}

/** Like a description's rule, it is one declaration whose examples run as tests and make its entry in the reference. */
export interface ReleaseRule extends Pick<Rule, 'severity' | 'summary' | 'why' | 'source' | 'fix'> {
  id: (typeof RELEASE_RULE_IDS)[number];
  examples: () => readonly [ReleaseExample, ...ReleaseExample[]];
  check(file: ReleaseFile, release: Release): Iterable<ReleaseProblem>;
}

export const MAP_FORMAT =
  "[krel's reading of maps](https://github.com/kubernetes/release/blob/master/pkg/notes/notes_map.go)";

/** A fix whose edits are worked out when first used, since each is tried on the file and most are never applied. */
export function deferred({ title, auto }: Pick<Fix, 'title' | 'auto'>, compute: () => Edit[]): ReleaseFix {
  let edits: Edit[] | undefined;
  return {
    title,
    auto,
    get edits() {
      return (edits ??= compute());
    },
  };
}
